use warpweft_ecs::Inspect;

use super::lattice::{floor, hash, key, scramble};
use super::{Noise, Point, Points, sealed, up_to};

/// The distance to the nearest of scattered sites, from 0 to at most 1: scales, cobbles, craters.
/// Each square or cube of the whole-number grid holds one site.
#[derive(Clone, Copy, Debug, PartialEq, Inspect)]
pub struct Cells {
    key: u32,
    jitter: f32,
}

/// One of the sites of [`Cells`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Site<P> {
    /// Where it is.
    pub position: P,
    /// How far it is from the point that was asked about.
    pub distance: f32,
    /// Random bits of its own, to choose a colour or a biome by.
    pub bits: u32,
}

impl Cells {
    /// The sites of this seed, each anywhere in its square.
    pub const fn new(seed: u64) -> Self {
        Self { key: key(seed), jitter: 1.0 }
    }

    /// Sets how much of its square a site can be in, from 0, the middle, to 1, all of it.
    #[must_use]
    pub const fn with_jitter(self, jitter: f32) -> Self {
        Self { jitter: up_to(1.0, jitter), ..self }
    }

    /// The site that is nearest to a point. It looks further than [`at`](Noise::at) needs to, and
    /// so takes several times as long.
    pub fn nearest<P: Point>(&self, point: P) -> Site<P> {
        let point = point.coordinates();
        let sites = neighbors::<P>(2).map(|step| self.site::<P>(self.key, point, step));
        let nearest = sites.min_by(|(a, _), (b, _)| squared(*a).total_cmp(&squared(*b)));
        let (offset, bits) = nearest.expect("a square is among its own neighbours");
        Site {
            position: P::from_coordinates([0, 1, 2].map(|axis| point[axis] + offset[axis])),
            distance: squared(offset).sqrt(),
            // The site's own bits gave its place.
            bits: scramble(bits, !self.key),
        }
    }

    /// The way from a point to the site of the square that is a `step` from the point's.
    #[inline(always)]
    fn site<P: Point>(&self, key: u32, point: [f32; 3], step: [i32; 3]) -> ([f32; 3], u32) {
        let floors = [floor(point[0]), floor(point[1]), floor(point[2])];
        let cell = |axis: usize| floors[axis].1.wrapping_add(step[axis]);
        let bits = hash(key, [cell(0), cell(1), cell(2)], P::IS_3D);
        let offset = |axis: usize| {
            let scatter = ((bits >> (10 * axis) & 1023) as i32 as f32 - 511.5) / 1024.0;
            step[axis] as f32 + 0.5 + scatter * self.jitter - (point[axis] - floors[axis].0)
        };
        ([offset(0), offset(1), if P::IS_3D { offset(2) } else { 0.0 }], bits)
    }
}

/// The steps to the squares or cubes within `reach` of one.
#[inline(always)]
fn neighbors<P: Point>(reach: i32) -> impl Iterator<Item = [i32; 3]> {
    let (side, depth) = (2 * reach + 1, if P::IS_3D { reach } else { 0 });
    (0..side * side * (2 * depth + 1))
        .map(move |at| [at % side - reach, at / side % side - reach, at / (side * side) - depth])
}

#[inline(always)]
fn squared([x, y, z]: [f32; 3]) -> f32 {
    x * x + y * y + z * z
}

impl Noise for Cells {}

impl sealed::Field for Cells {
    /// Any site beyond the adjoining squares is at least 1 away, so the cap makes the search exact.
    #[inline(always)]
    fn lanes<P: Point, const N: usize>(&self, at: &Points<N>, salt: u32, values: &mut [f32; N]) {
        let [x, y, z] = at;
        *values = [1.0; N];
        for step in neighbors::<P>(1) {
            for lane in 0..N {
                let found =
                    squared(self.site::<P>(self.key ^ salt, [x[lane], y[lane], z[lane]], step).0);
                values[lane] = if found < values[lane] { found } else { values[lane] };
            }
        }
        for value in values {
            *value = value.sqrt();
        }
    }
}
