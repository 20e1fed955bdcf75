//! The tiles of one kind of ground.

use std::collections::BTreeMap;

use crate::{Tile, Tileset, WangKind, WangSet};

const SIDES: u8 = 0b0101_0101;

/// Which neighbours decide a tile.
///
/// A mask has a bit for each that joins the cell, clockwise from the top: 1 is up, 2 up and right,
/// 4 right, and so on to 128 for up and left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Masks {
    /// The four sides, which make 16 masks.
    Sides,
    /// The sides, and each corner whose two sides both join. They make 47.
    Blob,
}

impl Masks {
    /// Each mask, from the least.
    pub fn all(self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(move |&mask| self.reduce(mask) == mask)
    }

    fn reduce(self, mask: u8) -> u8 {
        let sides = mask & SIDES;
        match self {
            Self::Sides => sides,
            Self::Blob => sides | mask & sides.rotate_left(1) & sides.rotate_right(1),
        }
    }
}

/// A kind of ground, with a tile or several for each mask.
#[derive(Clone, Debug, PartialEq)]
pub struct TerrainTiles {
    masks: Masks,
    variants: BTreeMap<u8, Vec<(Tile, f32)>>,
    fallback: Option<Tile>,
    pub(super) joins: Vec<i32>,
}

impl TerrainTiles {
    /// One with no tiles yet.
    pub fn new(masks: Masks) -> Self {
        Self { masks, variants: BTreeMap::new(), fallback: None, joins: Vec::new() }
    }

    /// One whose 16 or 47 tiles follow `first` in their tileset, in the order of [`Masks::all`].
    pub fn in_order(masks: Masks, first: Tile) -> Self {
        let tiles = masks.all().zip(0..);
        tiles.fold(Self::new(masks), |it, (mask, id)| it.with_tile(mask, first.plus(id), 1.0))
    }

    /// One colour, counted from 1, of an edge or mixed set from Tiled, where it borders on no other.
    /// `first` is the tileset's tile of id 0. A corner set gives none.
    pub fn from_wang_set(first: Tile, tileset: &Tileset, set: &WangSet, color: u8) -> Option<Self> {
        let masks = match set.kind {
            WangKind::Edge => Masks::Sides,
            WangKind::Mixed => Masks::Blob,
            WangKind::Corner => return None,
        };
        let own =
            set.tiles.iter().filter(|(_, parts)| parts.iter().all(|it| [0, color].contains(it)));
        Some(own.fold(Self::new(masks), |terrain, (&id, parts)| {
            let mask = parts.iter().rev().fold(0, |mask, &part| mask << 1 | u8::from(part != 0));
            let weight = tileset.tiles.get(&id).map_or(1.0, |info| info.probability);
            terrain.with_tile(mask, first.plus(id), weight)
        }))
    }

    /// Adds a tile for a mask. Where there are several, a cell picks one by their weights.
    #[must_use]
    pub fn with_tile(mut self, mask: u8, tile: Tile, weight: f32) -> Self {
        self.variants.entry(self.masks.reduce(mask)).or_default().push((tile, weight.max(0.0)));
        self
    }

    /// Sets the tile for masks that have none. Without one, they take the mask that differs in the
    /// fewest sides, and then in the fewest corners.
    #[must_use]
    pub fn with_fallback(self, tile: Tile) -> Self {
        Self { fallback: Some(tile), ..self }
    }

    /// Makes it run up to cells of another value as if they were its own. They need not do the same.
    #[must_use]
    pub fn with_join(mut self, value: i32) -> Self {
        self.joins.push(value);
        self
    }

    /// The tile for all eight neighbours' bits, and a roll from 0 to 1.
    pub(super) fn tile(&self, joined: u8, roll: f32) -> Tile {
        let mask = self.masks.reduce(joined);
        let variants = match (self.variants.get(&mask), self.fallback) {
            (Some(variants), _) => variants,
            (None, Some(fallback)) => return fallback,
            (None, None) => {
                let unlike =
                    |other: u8| [SIDES, !SIDES].map(|it| ((mask ^ other) & it).count_ones());
                let nearest = self.variants.iter().min_by_key(|(other, _)| unlike(**other));
                let Some((_, variants)) = nearest else { return Tile::EMPTY };
                variants
            }
        };
        let mut left = roll * variants.iter().map(|(_, weight)| weight).sum::<f32>();
        let picked = variants.iter().find(|(_, weight)| {
            left -= weight;
            left < 0.0
        });
        picked.unwrap_or(&variants[0]).0
    }
}
