//! Finding a point's cell and hashing it, by operations that every vector unit has.

use crate::random::stir;

/// The greatest whole number that is not above `value`, as a float and as an integer.
///
/// Adding 1.5 × 2²³ rounds, and leaves the integer in the low bits. `floor` would be a call on
/// SSE2, and a saturating cast is done a lane at a time.
#[inline(always)]
pub(super) fn floor(value: f32) -> (f32, i32) {
    const SHIFT: f32 = 12_582_912.0;
    let shifted = value + SHIFT;
    let (nearest, cell) = (shifted - SHIFT, shifted.to_bits().wrapping_sub(SHIFT.to_bits()) as i32);
    let above = nearest > value;
    (nearest - one_if(above), cell.wrapping_sub(above.into()))
}

#[inline(always)]
pub(super) fn one_if(condition: bool) -> f32 {
    if condition { 1.0 } else { 0.0 }
}

/// What is kept of a seed. Neighbouring seeds get unrelated keys.
pub(super) const fn key(seed: u64) -> u32 {
    (stir(!seed) >> 32) as u32
}

/// Each coordinate goes through a round of its own, so no two regions have the same pattern.
#[inline(always)]
pub(super) fn hash(key: u32, [x, y, z]: [i32; 3], is_3d: bool) -> u32 {
    let plane = scramble(scramble(x as u32, key) ^ y as u32, key);
    if is_3d { scramble(plane ^ z as u32, key) } else { plane }
}

/// For one key, no two inputs give one output.
#[inline(always)]
pub(super) fn scramble(bits: u32, key: u32) -> u32 {
    let bits = (bits ^ bits >> 16 ^ key).wrapping_mul(0x7FEB_352D);
    let bits = (bits ^ bits >> 15).wrapping_mul(0x846C_A68B);
    bits ^ bits >> 16
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_floor_is_the_standard_one_within_the_stated_reach() {
        let wholes = [0.0f32, 1.0, 2.0, 3.0, 1000.0, 65_536.0, 4_000_000.0];
        let near = wholes.into_iter().flat_map(|at| [at.next_down(), at, at.next_up(), at + 0.5]);
        for value in near.flat_map(|value| [value, -value]) {
            assert_eq!(super::floor(value), (value.floor(), value.floor() as i32), "{value}");
        }
    }
}
