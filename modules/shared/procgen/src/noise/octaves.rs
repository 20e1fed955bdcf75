use warpweft_ecs::Inspect;

use super::lattice::scramble;
use super::{Noise, Point, Points, sealed, up_to};

/// A noise with finer and fainter copies of itself laid over it: terrain, clouds, rust. It is their
/// weighted mean, so it keeps within the noise's own range.
#[derive(Clone, Copy, Debug, PartialEq, Inspect)]
pub struct Octaves<N> {
    noise: N,
    count: u8,
    lacunarity: f32,
    gain: f32,
}

impl<N: Noise> Octaves<N> {
    /// `count` octaves, from 1 to 24, each twice as fine as the last and half as strong. With more,
    /// an `f32` would have no digits left for them.
    pub fn new(noise: N, count: u8) -> Self {
        Self { noise, count: count.clamp(1, 24), lacunarity: 2.0, gain: 0.5 }
    }

    /// Sets how many times finer each octave is than the last, from 0 to 16.
    #[must_use]
    pub fn with_lacunarity(self, lacunarity: f32) -> Self {
        Self { lacunarity: up_to(16.0, lacunarity), ..self }
    }

    /// Sets the strength of each octave over the last's, from 0 to 16. A higher one is rougher.
    #[must_use]
    pub fn with_gain(self, gain: f32) -> Self {
        Self { gain: up_to(16.0, gain), ..self }
    }
}

impl<N: Noise> Noise for Octaves<N> {}

impl<F: Noise> sealed::Field for Octaves<F> {
    #[inline(always)]
    fn lanes<P: Point, const N: usize>(
        &self,
        at: &Points<N>,
        mut salt: u32,
        values: &mut [f32; N],
    ) {
        // Each octave is moved too, so that their lattices do not all meet at the origin.
        const SHIFTS: [f32; 3] = [0.31, 0.59, 0.83];
        let (mut at, mut octave) = (*at, [0.0; N]);
        let (mut weight, mut total) = (1.0, 0.0);
        *values = [0.0; N];
        for _ in 0..self.count {
            self.noise.lanes::<P, N>(&at, salt, &mut octave);
            for lane in 0..N {
                values[lane] += octave[lane] * weight;
            }
            for (axis, shift) in at.iter_mut().zip(SHIFTS).take(if P::IS_3D { 3 } else { 2 }) {
                for coordinate in axis {
                    *coordinate = *coordinate * self.lacunarity + shift;
                }
            }
            (total, weight) = (total + weight, weight * self.gain);
            salt = scramble(salt, 0x9E37_79B9);
        }
        for value in values {
            *value /= total;
        }
    }
}
