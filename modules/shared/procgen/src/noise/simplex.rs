use warpweft_ecs::Inspect;

use super::lattice::{floor, key, one_if, scramble};
use super::{Noise, Point, Points, sealed};

/// Smooth hills and hollows from -1 to 1, with no favoured direction.
///
/// ```
/// use warpweft_procgen::{Noise, Simplex, glam::vec2};
///
/// let height = 30.0 * Simplex::new(7).at(vec2(410.0, 95.0) / 200.0);
/// assert!(height.abs() <= 30.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Inspect)]
pub struct Simplex {
    key: u32,
}

impl Simplex {
    /// The noise of this seed.
    pub const fn new(seed: u64) -> Self {
        Self { key: key(seed) }
    }
}

impl Noise for Simplex {}

impl sealed::Field for Simplex {
    #[inline(always)]
    fn lanes<P: Point, const N: usize>(&self, at: &Points<N>, salt: u32, values: &mut [f32; N]) {
        let ([x, y, z], key) = (at, self.key ^ salt);
        for lane in 0..N {
            values[lane] = match P::IS_3D {
                false => in_plane(key, x[lane], y[lane]),
                true => in_space(key, x[lane], y[lane], z[lane]),
            };
        }
    }
}

/// A corner's number is the sum of its coordinates times these, so its neighbours' cost an addition.
const STRIDES: [u32; 3] = [0x8DA6_B343, 0xD816_3841, 0xCB1A_B31F];

/// The plane is skewed into squares of two triangles, and each corner of the point's triangle adds a
/// slope that fades with distance.
#[inline(always)]
fn in_plane(key: u32, x: f32, y: f32) -> f32 {
    // (√3 − 1) / 2 and (3 − √3) / 6.
    const SKEW: f32 = 0.366_025_4;
    const UNSKEW: f32 = 0.211_324_87;
    let skew = (x + y) * SKEW;
    let (u, v) = (x + skew, y + skew);
    let ((left, column), (top, row)) = (floor(u), floor(v));
    // Unskewing the remainders, and not the corner, keeps the noise whole far from the origin.
    let (u, v) = (u - left, v - top);
    let unskew = (u + v) * UNSKEW;
    let (x, y) = (u - unskew, v - unskew);
    let first = number([column, row, 0]);

    let corner = |[along_x, along_y]: [bool; 2], steps: f32| {
        let (x, y) = (x - one_if(along_x) + steps * UNSKEW, y - one_if(along_y) + steps * UNSKEW);
        let bits = scramble(step(first, [along_x, along_y, false]), key);
        // Eight directions, turned by 22.5 degrees so that none lies along an axis.
        let (long, short) = if bits & 4 == 0 { (x, y) } else { (y, x) };
        let slope = signed(long, bits) * 0.923_879_5 + signed(short, bits >> 1) * 0.382_683_43;
        slope * fade(x * x + y * y)
    };
    let sum = corner([false; 2], 0.0) + corner([u >= v, u < v], 1.0) + corner([true; 2], 2.0);
    sum * 99.2
}

/// The same with cubes of six tetrahedra. The order of the remainders tells which.
#[inline(always)]
fn in_space(key: u32, x: f32, y: f32, z: f32) -> f32 {
    const UNSKEW: f32 = 1.0 / 6.0;
    let skew = (x + y + z) * (1.0 / 3.0);
    let (u, v, w) = (x + skew, y + skew, z + skew);
    let ((left, column), (top, row), (front, layer)) = (floor(u), floor(v), floor(w));
    let (u, v, w) = (u - left, v - top, w - front);
    let unskew = (u + v + w) * UNSKEW;
    let (x, y, z) = (u - unskew, v - unskew, w - unskew);
    let first = number([column, row, layer]);

    let (uv, vw, uw) = (u >= v, v >= w, u >= w);
    let greatest = [uv & uw, !uv & vw, !uw & !vw];
    let all_but_least = [uv | uw, !uv | vw, !uw | !vw];
    let mut sum = 0.0;
    for (along, steps) in
        [([false; 3], 0.0), (greatest, 1.0), (all_but_least, 2.0), ([true; 3], 3.0)]
    {
        let back = steps * UNSKEW;
        let (x, y, z) =
            (x - one_if(along[0]) + back, y - one_if(along[1]) + back, z - one_if(along[2]) + back);
        let bits = scramble(step(first, along), key);
        // Twelve directions, to the middles of a cube's edges: one axis of the three is left out.
        let omitted = ((bits >> 16) * 3) >> 16;
        let (a, b) = (if omitted == 0 { z } else { x }, if omitted == 1 { z } else { y });
        sum += (signed(a, bits) + signed(b, bits >> 1)) * fade(x * x + y * y + z * z);
    }
    sum * 76.8
}

#[inline(always)]
fn number([x, y, z]: [i32; 3]) -> u32 {
    let part = |coordinate: i32, axis: usize| (coordinate as u32).wrapping_mul(STRIDES[axis]);
    part(x, 0).wrapping_add(part(y, 1)).wrapping_add(part(z, 2))
}

/// The number of the corner that is one step further along some axes.
#[inline(always)]
fn step(number: u32, along: [bool; 3]) -> u32 {
    let part = |axis: usize| if along[axis] { STRIDES[axis] } else { 0 };
    number.wrapping_add(part(0)).wrapping_add(part(1)).wrapping_add(part(2))
}

/// Negates the value if the lowest bit is set.
#[inline(always)]
fn signed(value: f32, bits: u32) -> f32 {
    f32::from_bits(value.to_bits() ^ bits << 31)
}

/// It reaches 0 before the far side of any simplex, so the noise has no seams.
#[inline(always)]
fn fade(distance_squared: f32) -> f32 {
    let left = if distance_squared < 0.5 { 0.5 - distance_squared } else { 0.0 };
    (left * left) * (left * left)
}
