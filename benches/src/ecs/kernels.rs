//! The arithmetic of the workloads, inlined into every library's loop.
//!
//! Each kernel reads all its input before it writes, so it is as fast where the compiler cannot
//! tell that its arguments are apart.

use super::components::{Health, Matrix, Position, Velocity};

/// The seconds in a step.
pub const DT: f32 = 1.0 / 60.0;

/// `position += velocity * DT`.
#[inline(always)]
pub fn advance(position: &mut Position, velocity: &Velocity) {
    let ([x, y], [dx, dy]) = (position.0, velocity.0);
    position.0 = [x + dx * DT, y + dy * DT];
}

/// Heads for the origin: at full speed from afar, and slower within a radius.
///
/// About a fifth of the input is within the radius, in no pattern.
#[inline(always)]
pub fn steer(velocity: &mut Velocity, position: &Position) {
    const RADIUS: f32 = 500.0;
    const SPEED: f32 = 100.0;
    let [x, y] = position.0;
    let distance = (x * x + y * y).sqrt();
    let scale = if distance > RADIUS { -SPEED / distance } else { -SPEED / RADIUS };
    velocity.0 = [x * scale, y * scale];
}

/// Applies a kernel to each row of two columns.
///
/// Not inlined: the compiler would forget that the slices are apart, and might not vectorise.
#[inline(never)]
pub fn zip<A, B>(written: &mut [A], read: &[B], kernel: impl Fn(&mut A, &B)) {
    for (a, b) in written.iter_mut().zip(read) {
        kernel(a, b);
    }
}

/// Adds a position that was looked up to a sum.
#[inline(always)]
pub fn add_position(sum: u64, position: &Position) -> u64 {
    sum.wrapping_add(position.0[0].to_bits().into())
}

/// Adds a health to a sum.
#[inline(always)]
pub fn add_health(sum: u64, health: &Health) -> u64 {
    sum.wrapping_add(health.0.cast_unsigned().into())
}

/// The event of the `events` workload.
#[derive(Clone, Copy, Debug, warpweft_ecs::Event)]
#[cfg_attr(feature = "peers", derive(bevy_ecs::message::Message))]
pub struct Ping {
    source: u32,
    amount: u32,
}

/// The events of one run.
#[inline(always)]
pub fn pings(count: usize) -> impl ExactSizeIterator<Item = Ping> {
    (0..count as u32).map(|source| Ping { source, amount: source ^ 0x5555 })
}

/// What the first reader does with an event.
#[inline(always)]
pub fn add_source(sum: u64, ping: &Ping) -> u64 {
    sum.wrapping_add(ping.source.into())
}

/// What the second reader does with an event.
#[inline(always)]
pub fn add_amount(sum: u64, ping: &Ping) -> u64 {
    sum.wrapping_add(ping.amount.into())
}

/// The whole work of a tiny system.
#[inline(always)]
pub fn bump(counter: &mut u64) {
    *counter = counter.wrapping_add(1);
}

/// Inverts a matrix five times.
///
/// Not inlined, so that every library runs the same machine code and only its threading differs.
#[inline(never)]
pub fn churn(matrix: &mut Matrix) {
    for _ in 0..5 {
        matrix.0 = inverse(&matrix.0);
    }
}

/// The adjugate over the determinant.
#[inline(always)]
fn inverse(matrix: &[f32; 16]) -> [f32; 16] {
    let at = |row: usize, column: usize| matrix[row % 4 * 4 + column % 4];
    let mut adjugate = [0.0; 16];
    for row in 0..4 {
        for column in 0..4 {
            // Rotating three rows or columns keeps their determinant, so indices may wrap.
            let m = |down: usize, across: usize| at(row + down, column + across);
            let minor = m(1, 1) * (m(2, 2) * m(3, 3) - m(2, 3) * m(3, 2))
                - m(1, 2) * (m(2, 1) * m(3, 3) - m(2, 3) * m(3, 1))
                + m(1, 3) * (m(2, 1) * m(3, 2) - m(2, 2) * m(3, 1));
            adjugate[column * 4 + row] = if (row + column) % 2 == 0 { minor } else { -minor };
        }
    }
    let determinant: f32 = (0..4).map(|column| at(0, column) * adjugate[column * 4]).sum();
    let scale = 1.0 / determinant;
    adjugate.map(|entry| entry * scale)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ecs::inputs;

    #[test]
    fn a_matrix_times_its_inverse_is_the_identity() {
        let matrix = inputs::matrix(7).0;
        let inverse = inverse(&matrix);
        for (row, column) in (0..16).map(|index| (index / 4, index % 4)) {
            let entry: f32 = (0..4).map(|k| matrix[row * 4 + k] * inverse[k * 4 + column]).sum();
            assert!((entry - f32::from(row == column)).abs() < 1e-5, "{row}, {column}: {entry}");
        }
    }
}
