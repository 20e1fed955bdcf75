//! The colours that belong to neither team. They are dull, so that the teams' stand out.

use warpweft::prelude::Color;

/// Outlines, and whatever lies beyond the walls.
pub const INK: Color = Color::hex(0x080a12);
/// The ground.
pub const GROUND: Color = Color::hex(0x171c2b);
/// The sides of things, in the shade.
pub const SLATE: Color = Color::hex(0x272f47);
/// The tops of things.
pub const STEEL: Color = Color::hex(0x4b5878);
/// Edges that catch the light, and words that matter less.
pub const MIST: Color = Color::hex(0x93a1c2);
/// Words.
pub const SNOW: Color = Color::hex(0xf1f5ff);
/// Whatever is the player's own, or needs their attention.
pub const GOLD: Color = Color::hex(0xffe066);
/// All is well.
pub const MINT: Color = Color::hex(0x6df0a8);
