//! Building a chunk of a grid: its tiles, its stamps and its IntGrid values.

use glam::{IVec2, ivec2};
use warpweft_runtime::math::Rect;
use warpweft_stage::{Color, Region};

use super::chunk::{Chunk, Order, Piece, Source, Turn};
use super::gallery::Gallery;
use crate::model::{CHUNK_CELLS, CHUNK_SIDE, locate};
use crate::paint::Patch;
use crate::{Layout, Map, Orientation, RenderOrder, Tile, TileLayer};

/// The first and the last chunk that can have anything in `seen`, where tiles `reach` so far out of
/// their cells.
pub(super) fn chunks_near(layout: &Layout, seen: Rect, reach: f32) -> [IVec2; 2] {
    let margin = reach + layout.cell_size.max_element() as f32;
    let cells = Rect { min: seen.min - margin, max: seen.max + margin };
    let Rect { min, max } = cells.mapped(&layout.lattice().inverse());
    match min.is_finite() && max.is_finite() {
        true => [min, max].map(|corner| locate(corner.floor().as_ivec2()).0),
        // A skew can flatten the whole grid into a line.
        false => [IVec2::MIN, IVec2::MAX],
    }
}

pub(super) struct Grid<'a> {
    pub(super) map: &'a Map,
    pub(super) gallery: &'a Gallery,
    pub(super) layer: &'a TileLayer,
    /// The chunk's place.
    pub(super) at: IVec2,
    /// What is painted over its tiles, and over its values.
    pub(super) paint: [Option<&'a Patch>; 2],
}

impl Grid<'_> {
    /// `cells` is room to sort in.
    pub(super) fn build(&self, chunk: &mut Chunk, cells: &mut Vec<(Order, IVec2, Tile, i32)>) {
        chunk.pieces.reserve(CHUNK_CELLS);
        let (layout, stamped) = (self.layer.layout(), self.stamps(chunk));
        let (tiles, values) =
            (self.layer.tiles().chunk(self.at), self.layer.values().chunk(self.at));
        cells.clear();
        cells.extend((0..CHUNK_CELLS).filter_map(|index| {
            let [tile, value] = self.paint.map(|patch| patch?.get(index));
            let own = tiles.filter(|_| !stamped[index]).map(|tiles| tiles[index]);
            let tile = tile.map(Tile::new).or(own).unwrap_or_default();
            let value = value.map(u32::cast_signed).or(values.map(|values| values[index]));
            let value = value.filter(|_| self.layer.shows_values).unwrap_or(0);
            let within = ivec2(index as i32 % CHUNK_SIDE, index as i32 / CHUNK_SIDE);
            let cell = self.at * CHUNK_SIDE + within;
            (!tile.is_empty() || value != 0).then(|| (order(layout, cell), cell, tile, value))
        }));
        cells.sort_unstable_by_key(|&(order, ..)| order);

        let mut line = None;
        for &(order, cell, tile, value) in cells.iter() {
            let follows = line == Some(order.0);
            let (turn, before) =
                (Turn { order, follows, foot: foot(layout, cell) }, chunk.pieces.len());
            if tile.is_empty() {
                self.value(chunk, turn, cell, value);
            } else if let Some(art) = self.gallery.art(self.map, tile, None) {
                let place = layout.place_in_cell(cell, tile, art.tileset, art.size);
                chunk.push_art(turn, &art, place, Color::WHITE);
            }
            if chunk.pieces.len() > before {
                line = Some(order.0);
            }
        }
    }

    /// Adds the stamps that are not painted over, under all the rest, and says which cells have any.
    fn stamps(&self, chunk: &mut Chunk) -> [bool; CHUNK_CELLS] {
        let (layout, mut stamped, mut next) = (self.layer.layout(), [false; CHUNK_CELLS], None);
        for (number, stamp) in self.layer.stamps_in(self.at) {
            let (_, index) = locate(stamp.cell);
            stamped[index] = true;
            if self.paint[0].is_some_and(|patch| patch.get(index).is_some()) {
                continue;
            }
            let size =
                self.map.tile(stamp.tile).map_or(layout.cell_size, |it| it.tileset.tile_size);
            let region = [stamp.source[0], stamp.source[1], size.x, size.y];
            let Some(art) = self.gallery.art(self.map, stamp.tile, Some(region)) else { continue };
            let frame = Rect::at(stamp.position, art.size);
            let place = layout.place_in_frame(frame, stamp.tile, art.tileset, art.size);
            let follows = next.replace(number + 1) == Some(number);
            let turn = Turn { order: (i64::MIN, number.into()), follows, foot: frame.max.y };
            chunk.push_art(turn, &art, place, Color::WHITE.faded(stamp.opacity));
        }
        stamped
    }

    fn value(&self, chunk: &mut Chunk, turn: Turn, cell: IVec2, value: i32) {
        let Some(info) = self.layer.legend().iter().find(|info| info.value == value) else {
            return;
        };
        let place = self.layer.layout().cell_area(cell).to_affine();
        let art = info.tile.and_then(|shown| self.gallery.art(self.map, shown.tile, shown.region));
        match art.filter(|art| art.source != Source::Missing) {
            Some(art) => chunk.push_art(turn, &art, place, Color::WHITE),
            None => {
                let piece = Piece { place, region: Region::ALL, color: info.color.into() };
                chunk.push(turn, Source::Plain, piece);
            }
        }
    }
}

/// Lines run across the screen and follow one another down it, unless the map says otherwise.
fn order(layout: &Layout, cell: IVec2) -> Order {
    let [x, y] = cell.to_array().map(i64::from);
    match (layout.orientation, layout.stagger(), layout.order) {
        (Orientation::Isometric, ..) => (x + y, x),
        (_, Some((stagger, _)), _) if stagger.shifts_columns() => {
            (2 * y + i64::from(stagger.shifts(cell)), x)
        }
        (_, Some(_), _) | (.., RenderOrder::RightDown) => (y, x),
        (.., RenderOrder::RightUp) => (-y, x),
        (.., RenderOrder::LeftDown) => (y, -x),
        (.., RenderOrder::LeftUp) => (-y, -x),
    }
}

/// A thing stands on the bottom edge of a square, and in the middle of a diamond or a hexagon.
fn foot(layout: &Layout, cell: IVec2) -> f32 {
    let point = match layout.orientation {
        Orientation::Orthogonal | Orientation::Oblique { .. } => layout.cell_area(cell).max,
        _ => layout.cell_center(cell),
    };
    point.y
}
