//! A part of a layer, as quads that are ready to be drawn.
//!
//! Tall and isometric tiles overlap those of other chunks, so chunks cannot be drawn one after
//! another. Their quads are kept in *runs*, which nothing from elsewhere can come between.

use std::ops::Range;

use glam::{Affine2, Vec2};
use warpweft_runtime::math::Rect;
use warpweft_stage::{Color, Region};

use super::gallery::Art;

/// What a run is drawn with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    /// One of the gallery's images.
    Image(u32),
    /// The present frame of the tile of this global id.
    Animated(u32),
    Missing,
    /// Colour alone.
    Plain,
    /// No quads, but the text or the outline of the layer's object of this index.
    Mark(usize),
}

/// A place in a layer's order: a line, and a place along it.
pub(super) type Order = (i64, i64);

/// Where a quad comes among the others.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) order: Order,
    /// Whether it comes straight after the last quad that this chunk was given.
    pub(super) follows: bool,
    /// The y by which it is sorted among sprites.
    pub(super) foot: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// From the unit square to the layer.
    pub(super) place: Affine2,
    pub(super) region: Region,
    pub(super) color: Color,
}

pub(super) struct Run {
    pub(super) order: Order,
    pub(super) foot: f32,
    pub(super) source: Source,
    pub(super) bounds: Rect,
    pub(super) pieces: Range<usize>,
}

#[derive(Default)]
pub(super) struct Chunk {
    pub(super) pieces: Vec<Piece>,
    pub(super) runs: Vec<Run>,
}

impl Chunk {
    pub(super) fn clear(&mut self) {
        self.pieces.clear();
        self.runs.clear();
    }

    /// Adds a tile's picture, whose full size `place` maps to.
    pub(super) fn push_art(&mut self, turn: Turn, art: &Art, place: Affine2, color: Color) {
        let place = place * Affine2::from_scale(art.share());
        self.push(turn, art.source, Piece { place, region: art.region, color });
    }

    pub(super) fn push(&mut self, turn: Turn, source: Source, piece: Piece) {
        self.pieces.push(piece);
        self.extend_run(turn, source, Rect::at(Vec2::ZERO, Vec2::ONE).mapped(&piece.place));
    }

    /// Has a run take the pieces that have none yet, and cover `bounds`.
    pub(super) fn extend_run(&mut self, turn: Turn, source: Source, bounds: Rect) {
        let (Turn { order, follows, foot }, end) = (turn, self.pieces.len());
        match self.runs.last_mut() {
            Some(run) if follows && (run.source, run.foot) == (source, foot) => {
                (run.bounds, run.pieces.end) = (run.bounds.union(bounds), end);
            }
            last => {
                let pieces = last.map_or(0, |run| run.pieces.end)..end;
                self.runs.push(Run { order, foot, source, bounds, pieces });
            }
        }
    }
}
