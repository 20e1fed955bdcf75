//! Building the chunks of an object layer.

use std::collections::BTreeMap;

use glam::{Affine2, IVec2, Vec2};
use warpweft_runtime::math::Rect;
use warpweft_stage::Color;

use super::chunk::{Chunk, Piece, Source, Turn};
use super::gallery::Gallery;
use super::shelf::{Key, within};
use super::{ShownObjects, fit, marks};
use crate::spawn::Spawners;
use crate::{Fit, Map, MapObject, ObjectLayer, ObjectShape};

/// The side of a chunk of objects, in pixels. One holds those whose middles are in it.
const SIDE: f32 = 1024.0;
/// The chunk of those that are too large for any other, which is always in view.
const LARGE: Key = (i32::MIN, i32::MIN);

/// Which of a layer's objects are in each chunk: their places in the order, and their indices.
#[derive(Default)]
pub(super) struct Index(BTreeMap<Key, Vec<(usize, usize)>>);

impl Index {
    pub(super) fn keys_near(&self, seen: Rect) -> impl Iterator<Item = Key> {
        let corners = [seen.min - SIDE / 2.0, seen.max + SIDE / 2.0].map(chunk_of);
        let near = within(corners, |from| self.0.range(from..).next().map(|(&key, _)| key));
        self.0.contains_key(&LARGE).then_some(LARGE).into_iter().chain(near)
    }
}

fn chunk_of(point: Vec2) -> IVec2 {
    (point / SIDE).floor().as_ivec2().max(IVec2::MIN + 1)
}

#[derive(Clone, Copy)]
pub(super) struct Objects<'a> {
    pub(super) map: &'a Map,
    pub(super) gallery: &'a Gallery,
    pub(super) shown: ShownObjects,
}

impl Objects<'_> {
    /// Finds where each object is drawn, by building it in `trial`.
    pub(super) fn index(
        &self,
        layer: &ObjectLayer,
        spawners: &Spawners,
        trial: &mut Chunk,
    ) -> Index {
        let drawn =
            |(_, object): &(usize, &MapObject)| object.visible && spawners.of(object).is_none();
        let mut sorted = Vec::from_iter(layer.objects.iter().enumerate().filter(drawn));
        if layer.sorts_by_y {
            sorted.sort_by(|(_, a), (_, b)| a.position.y.total_cmp(&b.position.y));
        }
        let mut chunks = BTreeMap::<_, Vec<_>>::new();
        for (rank, (index, object)) in sorted.into_iter().enumerate() {
            trial.clear();
            self.add(trial, (rank, index), object);
            let bounds = trial.runs.iter().map(|run| run.bounds).reduce(Rect::union);
            let Some(bounds) = bounds else { continue };
            let IVec2 { x, y } = chunk_of(bounds.min.midpoint(bounds.max));
            let key = if bounds.size().max_element() <= SIDE { (y, x) } else { LARGE };
            chunks.entry(key).or_default().push((rank, index));
        }
        Index(chunks)
    }

    pub(super) fn build(&self, chunk: &mut Chunk, layer: &ObjectLayer, index: &Index, key: Key) {
        for &(rank, index) in index.0.get(&key).into_iter().flatten() {
            self.add(chunk, (rank, index), &layer.objects[index]);
        }
    }

    fn add(&self, chunk: &mut Chunk, (rank, index): (usize, usize), object: &MapObject) {
        let turn = Turn { order: (rank as i64, 0), follows: false, foot: object.position.y };
        let is_marked =
            matches!(object.shape, ObjectShape::Text(_)) || self.shown == ShownObjects::All;
        if !self.add_picture(chunk, turn, object, object.affine()) && is_marked {
            chunk.extend_run(turn, Source::Mark(index), marks::bounds(object));
        }
    }

    /// Adds an object's tile with its pivot at the origin of `place`, and says whether it has one.
    pub(super) fn add_picture(
        &self,
        chunk: &mut Chunk,
        mut turn: Turn,
        object: &MapObject,
        place: Affine2,
    ) -> bool {
        let Some(shown) = object.tile else { return false };
        let Some(art) = self.gallery.art(self.map, shown.tile, shown.region) else { return true };
        // An old map may state the size of neither an object nor its image.
        let size = Vec2::select(object.size.cmpeq(Vec2::ZERO), art.size, object.size);
        let frame = Rect::at(-object.pivot * size, size);
        let color = Color::WHITE.faded(object.opacity);
        match (art.source, shown.fit) {
            // LDtk's own icons are in the editor, and in no file.
            (Source::Missing, _) if shown.region.is_some() && art.tileset.sheet.is_none() => {
                return false;
            }
            (Source::Missing, _) | (_, Fit::Stretch) => {
                let fitted =
                    self.map.layout.place_in_frame(frame, shown.tile, art.tileset, art.size);
                chunk.push_art(turn, &art, place * fitted, color);
            }
            (source, how) => fit::cut(how, art.region, (frame, object.pivot), |area, region| {
                chunk.push(turn, source, Piece { place: place * area.to_affine(), region, color });
                turn.follows = true;
            }),
        }
        true
    }
}
