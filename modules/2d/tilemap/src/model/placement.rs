//! Where a tile's picture lands, with its flips and its tileset's settings.

use glam::{Affine2, IVec2, Mat2, Vec2, Vec2Swizzles, vec2};
use warpweft_runtime::math::Rect;

use super::{Layout, Orientation, Tile, Tileset};

/// Turns of 0, 60, 120 and 180 degrees.
const HEX_TURNS: [Vec2; 4] =
    [Vec2::X, vec2(0.5, 0.866_025_4), vec2(-0.5, 0.866_025_4), Vec2::NEG_X];

impl Layout {
    /// The map from the unit square of a tile's picture, whose size is `picture`, to the layer's pixels.
    pub(crate) fn place_in_cell(
        &self,
        cell: IVec2,
        tile: Tile,
        tileset: &Tileset,
        picture: Vec2,
    ) -> Affine2 {
        let area = self.cell_area(cell);
        let size = if tileset.fills_cell { self.cell_size.as_vec2() } else { picture };
        let frame = Rect::at(vec2(area.min.x, area.max.y - size.y), size);
        self.place_in_frame(frame, tile, tileset, picture)
    }

    /// As [`place_in_cell`](Self::place_in_cell), for a tile that is fitted to a rectangle.
    pub(crate) fn place_in_frame(
        &self,
        frame: Rect,
        tile: Tile,
        tileset: &Tileset,
        picture: Vec2,
    ) -> Affine2 {
        let room = frame.size();
        let size =
            if tileset.keeps_aspect { picture * (room / picture).min_element() } else { room };
        let mut center = frame.min + room / 2.0 + tileset.offset * size / picture;
        let mirror = 1.0 - 2.0 * vec2(tile.has_flip_x().into(), tile.has_flip_y().into());
        let axes = if let Orientation::Hexagonal { .. } = self.orientation {
            let turn = usize::from(tile.has_diagonal_flip()) + 2 * usize::from(tile.has_hex_turn());
            let across = HEX_TURNS[turn];
            Mat2::from_cols(across, across.perp()) * Mat2::from_diagonal(size * mirror)
        } else if tile.has_diagonal_flip() {
            // Its sides are swapped, and its bottom left corner stays.
            center += (room.y - room.x) / 2.0;
            let sides = size.yx() * mirror;
            Mat2::from_cols(vec2(0.0, sides.y), vec2(sides.x, 0.0))
        } else {
            Mat2::from_diagonal(size * mirror)
        };
        Affine2::from_mat2_translation(axes, center - axes * Vec2::splat(0.5))
    }
}
