//! glam's vectors and matrices, a rectangle, and the functions whose results differ between platforms.
//!
//! Simulation code calls these in place of the methods of `f32`, so that one place decides how they
//! are computed: by the platform, or with the `deterministic` feature by libm, which gives the same
//! bits everywhere. Arithmetic and `sqrt` are exact everywhere, and need no such care.

mod rect;

pub use glam::*;
pub use rect::Rect;

macro_rules! functions {
    ($($(#[$doc:meta])* $name:ident($first:ident $(, $second:ident)?) -> $output:ty = $libm:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name($first: f32 $(, $second: f32)?) -> $output {
            cfg_select! {
                feature = "deterministic" => libm::$libm($first $(, $second)?),
                _ => $first.$name($($second)?),
            }
        }
    )*};
}

functions! {
    /// The sine of an angle.
    sin(radians) -> f32 = sinf;
    /// The cosine of an angle.
    cos(radians) -> f32 = cosf;
    /// The sine and the cosine of an angle.
    sin_cos(radians) -> (f32, f32) = sincosf;
    /// The tangent of an angle.
    tan(radians) -> f32 = tanf;
    /// The angle that has this sine, from −π/2 to π/2.
    asin(sine) -> f32 = asinf;
    /// The angle that has this cosine, from 0 to π.
    acos(cosine) -> f32 = acosf;
    /// The angle of the direction (x, y), from −π to π.
    atan2(y, x) -> f32 = atan2f;
    /// e to a power.
    exp(power) -> f32 = expf;
    /// The natural logarithm.
    ln(value) -> f32 = logf;
    /// A number to a power.
    powf(base, power) -> f32 = powf;
}

/// The nearest number from `min` to `max`. Unlike `f32::clamp` it never panics, and NaN gives `min`.
#[inline]
pub fn clamp(value: f32, min: f32, max: f32) -> f32 {
    if value > min { value.min(max) } else { min }
}

/// The nearest number from 0 to 1. NaN gives 0.
#[inline]
pub fn saturate(value: f32) -> f32 {
    clamp(value, 0.0, 1.0)
}

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the lower. Equal ends make a step, and
/// NaN gives 0.
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = saturate((value - from) / (to - from));
    share * share * (3.0 - 2.0 * share)
}
