//! Cutting a sprite into the pieces of a nine-slice or a tiling.

use glam::{Affine2, Vec2};

use crate::{NineSlice, Rect, Region, Tiling};

/// Past this many tiles in sight along a side, a sprite stretches its image along that side.
const MOST_TILES: f32 = 512.0;

/// A stretch along one axis: where it is in the sprite, and which of the image's pixels fill it.
#[derive(Clone, Copy)]
struct Band {
    from: f32,
    to: f32,
    first: u16,
    pixels: u16,
}

impl Band {
    /// The copies of the band's pixels, each `scale` wide, that fill it and are in sight.
    fn tiles(
        self,
        tiling: Option<(f32, f32)>,
        [least, most]: [f32; 2],
    ) -> impl Iterator<Item = Self> {
        let (least, most) = (least.max(self.from), most.min(self.to));
        let repeat = tiling.map(|(scale, offset)| (scale * f32::from(self.pixels), offset)).filter(
            |&(tile, offset)| {
                tile > 0.0 && (most - least) / tile <= MOST_TILES && (tile + offset).is_finite()
            },
        );
        let (tile, offset) = repeat.unwrap_or((self.to - self.from, 0.0));
        let anchor = self.from + offset.rem_euclid(tile);
        let start = anchor + ((least - anchor) / tile).floor() * tile;
        let count = if self.pixels > 0 { ((most - start) / tile).ceil() as u16 } else { 0 };
        (0..count.min(MOST_TILES as u16 + 2)).filter_map(move |index| {
            let [left, right] = [index, index + 1].map(|edge| start + f32::from(edge) * tile);
            let (from, to) = (left.max(self.from), right.min(self.to));
            // A region is whole pixels, so a cut tile is stretched by under one.
            let pixel = |at: f32| ((at - left) / tile * f32::from(self.pixels)).round() as u16;
            let first = pixel(from).min(self.pixels - 1);
            let pixels = pixel(to).clamp(first + 1, self.pixels) - first;
            (to > from).then_some(Self { from, to, first: self.first + first, pixels })
        })
    }
}

/// Calls `emit` for each piece of a sprite of `size`, with its rectangle in the sprite and its
/// region. `affine` maps the sprite to the layer, of which `seen` is in sight.
pub(super) fn cut(
    (region, size): (Region, Vec2),
    (slice, tiling): (Option<&NineSlice>, Option<&Tiling>),
    (affine, seen): (&Affine2, Rect),
    mut emit: impl FnMut(Rect, Region),
) {
    if !affine.matrix2.determinant().is_normal() || !size.is_finite() {
        return;
    }
    let seen = seen.mapped(&affine.inverse());
    let along = |axis: usize| {
        let (first, pixels) = [(region.x, region.width), (region.y, region.height)][axis];
        let NineSlice { borders, scale } = slice.copied().unwrap_or(NineSlice::new([0; 4]));
        let near = borders[axis].min(pixels);
        let far = borders[axis + 2].min(pixels - near);
        let corner_scale = scale.max(0.0).min(size[axis] / f32::from((near + far).max(1)));
        let [near_end, far_start] =
            [f32::from(near) * corner_scale, size[axis] - f32::from(far) * corner_scale];
        let tiling = tiling.map(|tiling| match slice {
            Some(_) => (scale, 0.0),
            None => (tiling.scale[axis], tiling.offset[axis]),
        });
        let middle = pixels - near - far;
        [
            (Band { from: 0.0, to: near_end, first, pixels: near }, None),
            (Band { from: near_end, to: far_start, first: first + near, pixels: middle }, tiling),
            (
                Band { from: far_start, to: size[axis], first: first + near + middle, pixels: far },
                None,
            ),
        ]
        .into_iter()
        .flat_map(move |(band, tiling)| band.tiles(tiling, [seen.min[axis], seen.max[axis]]))
    };
    for row in along(1) {
        for column in along(0) {
            let rect =
                Rect { min: Vec2::new(column.from, row.from), max: Vec2::new(column.to, row.to) };
            emit(rect, Region::new(column.first, row.first, column.pixels, row.pixels));
        }
    }
}
