//! Sampling the ground into a tile.

use std::array;

use glam::{DVec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};
use warpweft_runtime::PureJob;

use super::{Quadtree, TileError, TileKey};
use crate::terrain::ground::normal_between;
use crate::terrain::{Area, Ground};

const SIDE: usize = Tile::CELLS + 1;
/// Samples past the edge, for the coarser level's normals.
const APRON: usize = 2;

/// A square of ground, as vertices in rows along x. Each vertex is given twice: as it is, and as the next
/// coarser level has that place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    heights: Vec<[f32; 2]>,
    surface: Vec<[u8; 4]>,
    span: [f32; 2],
}

impl Tile {
    /// The cells along a side. Each is two triangles, which share the diagonal from its least x and z.
    pub const CELLS: usize = 32;

    /// Makes one tile of a quadtree, here and now. [`Tiles`](super::Tiles) does that on jobs.
    ///
    /// # Errors
    /// If a height in it is not finite.
    pub fn new(ground: &Ground, quadtree: &Quadtree, key: TileKey) -> Result<Self, TileError> {
        let made = MakeTile::new(ground, quadtree, key).run();
        made.map_err(|cause| TileError { key, area: quadtree.area(key), cause })
    }

    /// 33 rows of 33 vertices, each with its own height and the coarser level's.
    pub fn heights(&self) -> &[[f32; 2]] {
        &self.heights
    }

    /// A picture of 66 by 66 texels, in four squares of one texel for each vertex. The left two are the
    /// tile's own, and the right two the coarser level's.
    ///
    /// The upper squares hold the sRGB of grass and earth, and path. The lower hold the normal's x and z,
    /// from -1 to 1, rock, and snow. Path, rock and snow have their edges at a half.
    pub fn surface(&self) -> &[[u8; 4]] {
        &self.surface
    }

    /// The least and the greatest of its heights.
    pub fn span(&self) -> [f32; 2] {
        self.span
    }

    /// What the tile for a square is made from.
    pub(super) fn sampled(area: Area) -> Area {
        area.grown((area.max.x - area.min.x) * APRON as f64 / Self::CELLS as f64)
    }
}

/// The pure job that makes a [`Tile`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct MakeTile {
    ground: Ground,
    area: Area,
}

impl MakeTile {
    pub(super) fn new(ground: &Ground, quadtree: &Quadtree, key: TileKey) -> Self {
        Self { ground: ground.clone(), area: quadtree.area(key) }
    }
}

impl PureJob for MakeTile {
    type Output = Result<Tile, String>;

    fn run(self) -> Self::Output {
        let spacing = (self.area.max.x - self.area.min.x) / Tile::CELLS as f64;
        let place = |x: usize, z: usize| {
            self.area.min + (DVec2::new(x as f64, z as f64) - APRON as f64) * spacing
        };
        let mut field = [[0.0; SIDE + 2 * APRON]; SIDE + 2 * APRON];
        for (z, row) in field.iter_mut().enumerate() {
            for (x, height) in row.iter_mut().enumerate() {
                *height = self.ground.raw_height(place(x, z));
                if !height.is_finite() {
                    let at = place(x, z);
                    return Err(format!("the height at {at} is not finite; mend the ground there"));
                }
            }
        }

        let texels = |x: usize, z: usize, step: usize| {
            let (x, z, spacing) = (x * step + APRON, z * step + APRON, spacing * step as f64);
            let sides =
                [field[z][x - step], field[z][x + step], field[z - step][x], field[z + step][x]];
            let normal = normal_between(sides, spacing);
            let coat = self.ground.coat(place(x, z), field[z][x], normal, spacing as f32);
            let ([_, path, rock, snow], Vec3 { x, z, .. }) = (coat.layers, normal * 0.5 + 0.5);
            [coat.soil.extend(path * 255.0), Vec4::new(x, z, rock, snow) * 255.0]
        };
        let coarse: [[_; SIDE / 2 + 1]; SIDE / 2 + 1] =
            array::from_fn(|z| array::from_fn(|x| texels(x, z, 2)));

        let mut heights = Vec::with_capacity(SIDE * SIDE);
        let mut surface = vec![[0; 4]; 4 * SIDE * SIDE];
        let bytes = |texel: Vec4| (texel + 0.5).to_array().map(|value| value as u8);
        for (x, z) in (0..SIDE * SIDE).map(|vertex| (vertex % SIDE, vertex / SIDE)) {
            let ([left, right], [top, bottom]) = ([x / 2, x.div_ceil(2)], [z / 2, z.div_ceil(2)]);
            let height = |x: usize, z: usize| field[z + APRON][x + APRON];
            let on_diagonal = height(2 * left, 2 * top).midpoint(height(2 * right, 2 * bottom));
            heights.push([height(x, z), on_diagonal]);

            for (square, own) in texels(x, z, 1).into_iter().enumerate() {
                let pair = |row: usize| coarse[row][left][square] + coarse[row][right][square];
                let at = (square * SIDE + z) * 2 * SIDE + x;
                surface[at] = bytes(own);
                surface[at + SIDE] = bytes((pair(top) + pair(bottom)) / 4.0);
            }
        }
        let extreme =
            |pick: fn(f32, f32) -> f32| heights.iter().map(|it| it[0]).fold(f32::NAN, pick);
        let span = [extreme(f32::min), extreme(f32::max)];
        Ok(Tile { heights, surface, span })
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::terrain::{Feature, Footpath, GroundNoise, Heightmap, Mask};
    use crate::testing::same_everywhere;

    #[test]
    fn a_tile_has_the_same_bytes_everywhere() {
        let (at, to) = (DVec2::ZERO, dvec2(-45.0, -120.0));
        let far_out = Mask::around([at]).with_rise(350.0, 1200.0);
        let ground = Ground::default()
            .with_feature(GroundNoise::new(1, 260.0, 14.0))
            .with_feature(Feature::Hill { at, radius: 400.0, height: 25.0 })
            .with_feature(Feature::Cliff { from: at, to, height: 24.0, width: 16.0, depth: 90.0 })
            .with_feature(GroundNoise::ridged(2, 900.0, 330.0).with_mask(far_out))
            .with_feature(Heightmap::new(Area::of([at, to]), 2, [0.0, 4.0, 1.0, 9.0]))
            .with_paths([Footpath::new([at, to], 3.0)]);
        for key in [0, 3, 7].map(|level| TileKey { level, x: -1, z: -1 }) {
            same_everywhere(MakeTile::new(&ground, &Quadtree::default(), key));
        }
    }
}
