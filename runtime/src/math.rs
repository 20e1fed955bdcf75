//! glam's vectors and matrices, and the functions whose results differ between platforms.
//!
//! Simulation code calls these in place of the methods of `f32`, so that one place decides how they
//! are computed. Arithmetic and `sqrt` are exact everywhere, and need no such care.

pub use glam::*;

macro_rules! functions {
    ($($(#[$doc:meta])* $name:ident($first:ident $(, $second:ident)?) -> $output:ty;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name($first: f32 $(, $second: f32)?) -> $output {
            $first.$name($($second)?)
        }
    )*};
}

functions! {
    /// The sine of an angle.
    sin(radians) -> f32;
    /// The cosine of an angle.
    cos(radians) -> f32;
    /// The sine and the cosine of an angle.
    sin_cos(radians) -> (f32, f32);
    /// The tangent of an angle.
    tan(radians) -> f32;
    /// The angle that has this sine, from −π/2 to π/2.
    asin(sine) -> f32;
    /// The angle that has this cosine, from 0 to π.
    acos(cosine) -> f32;
    /// The angle of the direction (x, y), from −π to π.
    atan2(y, x) -> f32;
    /// e to a power.
    exp(power) -> f32;
    /// The natural logarithm.
    ln(value) -> f32;
    /// A number to a power.
    powf(base, power) -> f32;
}

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the lower. Equal ends make a step, and
/// NaN gives 0.
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = (value - from) / (to - from);
    let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
    share * share * (3.0 - 2.0 * share)
}
