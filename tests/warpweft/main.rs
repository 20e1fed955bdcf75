//! The workspace as a whole: its import rules, its modules together, its stored formats, and its command.

mod architecture;
#[cfg(feature = "cli")]
mod command;
#[cfg(all(
    feature = "diagnostics",
    feature = "effects",
    feature = "miniquad",
    feature = "pixel",
    feature = "tilemap"
))]
mod lost_context;
mod portable_maths;
#[cfg(feature = "default")]
mod stored;
#[cfg(all(feature = "anim", feature = "physics"))]
mod together;
mod workspace;
