use glam::{IVec2, IVec3};
use warpweft_ecs::Inspect;

use super::lattice::{floor, hash, key};
use super::{Noise, Point, Points, sealed};
use crate::random::fraction_of;

/// Random bits for each square or cube of the whole-number grid, unrelated to its neighbours': a
/// tile's variant, or whether a tree grows there. As [`Noise`], it is from 0 up to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Inspect)]
pub struct PositionHash {
    key: u32,
}

impl PositionHash {
    /// The hashes of this seed.
    pub const fn new(seed: u64) -> Self {
        // Were the key that of `Cells`, this would give away where their sites are.
        Self { key: key(seed).rotate_left(16) }
    }

    /// The bits of one square.
    #[inline]
    pub fn bits_2d(&self, square: IVec2) -> u32 {
        hash(self.key, [square.x, square.y, 0], false)
    }

    /// The bits of one cube.
    #[inline]
    pub fn bits_3d(&self, cube: IVec3) -> u32 {
        hash(self.key, cube.to_array(), true)
    }
}

impl Noise for PositionHash {}

impl sealed::Field for PositionHash {
    #[inline(always)]
    fn lanes<P: Point, const N: usize>(&self, at: &Points<N>, salt: u32, values: &mut [f32; N]) {
        let [x, y, z] = at;
        for lane in 0..N {
            let cell = [floor(x[lane]).1, floor(y[lane]).1, floor(z[lane]).1];
            values[lane] = fraction_of(hash(self.key ^ salt, cell, P::IS_3D));
        }
    }
}
