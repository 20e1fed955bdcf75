//! Pure functions of a point.
//!
//! Each is written once, for a number of lanes: one for a single point, and many for a fill, which
//! the compiler turns into vector instructions. They use only operations that IEEE 754 defines
//! exactly, and no branch, so every width and every platform gives the same bits.

mod cells;
mod lattice;
mod octaves;
mod position_hash;
mod simplex;

use glam::{Vec2, Vec3};

pub use cells::{Cells, Site};
pub use octaves::Octaves;
pub use position_hash::PositionHash;
pub use simplex::Simplex;

/// Enough for the compiler to keep a loop, which it vectorises more surely than straight code.
const LANES: usize = 64;

/// A value for every point of the plane or of space. Its features are about 1 across, so scale the
/// points to make them larger.
///
/// Coordinates should stay within 4 million of the origin, and are best far nearer: at 10,000 an
/// `f32` moves in steps of a thousandth.
pub trait Noise: sealed::Field {
    /// The value at one point.
    #[inline]
    fn at<P: Point>(&self, point: P) -> f32 {
        let mut value = [0.0];
        self.lanes::<P, 1>(&point.coordinates().map(|coordinate| [coordinate]), 0, &mut value);
        value[0]
    }

    /// Sets each value to [`at`](Self::at) the point for its index, many at a time.
    fn fill<P: Point>(&self, values: &mut [f32], point: impl FnMut(usize) -> P) {
        pulp::Arch::new().dispatch(Fill { noise: self, values, point });
    }

    /// As [`fill`](Self::fill), for rows of `width` values. `point` is given a column and a row.
    fn fill_grid<P: Point>(
        &self,
        values: &mut [f32],
        width: usize,
        mut point: impl FnMut(usize, usize) -> P,
    ) {
        let (mut column, mut row) = (0, 0);
        self.fill(values, |_| {
            let found = point(column, row);
            (column, row) = if column + 1 < width { (column + 1, row) } else { (0, row + 1) };
            found
        });
    }
}

/// A fill, which is compiled once for each level of vector instructions.
struct Fill<'a, N: ?Sized, F> {
    noise: &'a N,
    values: &'a mut [f32],
    point: F,
}

impl<N: Noise + ?Sized, P: Point, F: FnMut(usize) -> P> pulp::WithSimd for Fill<'_, N, F> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(mut self, _: S) {
        let (mut points, mut found) = ([[0.0; LANES]; 3], [0.0; LANES]);
        for (block, values) in self.values.chunks_mut(LANES).enumerate() {
            let [xs, ys, zs] = &mut points;
            for lane in 0..values.len() {
                [xs[lane], ys[lane], zs[lane]] = (self.point)(block * LANES + lane).coordinates();
            }
            self.noise.lanes::<P, LANES>(&points, 0, &mut found);
            values.copy_from_slice(&found[..values.len()]);
        }
    }
}

/// Keeps a parameter from 0 to `most`. One that is not a number counts as 0.
const fn up_to(most: f32, value: f32) -> f32 {
    if value > 0.0 { value.min(most) } else { 0.0 }
}

/// [`Vec2`] or [`Vec3`].
pub trait Point: sealed::Coordinates {}

impl Point for Vec2 {}
impl Point for Vec3 {}

/// The x, y and z of each lane.
type Points<const N: usize> = [[f32; N]; 3];

mod sealed {
    use super::{Point, Points, Vec2, Vec3};

    pub trait Field {
        /// Another `salt` gives the values of another seed.
        fn lanes<P: Point, const N: usize>(&self, at: &Points<N>, salt: u32, values: &mut [f32; N]);
    }

    pub trait Coordinates: Copy {
        const IS_3D: bool;

        /// In the plane, z is 0.
        fn coordinates(self) -> [f32; 3];

        fn from_coordinates(coordinates: [f32; 3]) -> Self;
    }

    impl Coordinates for Vec2 {
        const IS_3D: bool = false;

        #[inline(always)]
        fn coordinates(self) -> [f32; 3] {
            [self.x, self.y, 0.0]
        }

        fn from_coordinates([x, y, _]: [f32; 3]) -> Self {
            Self::new(x, y)
        }
    }

    impl Coordinates for Vec3 {
        const IS_3D: bool = true;

        #[inline(always)]
        fn coordinates(self) -> [f32; 3] {
            self.to_array()
        }

        fn from_coordinates(coordinates: [f32; 3]) -> Self {
            coordinates.into()
        }
    }
}
