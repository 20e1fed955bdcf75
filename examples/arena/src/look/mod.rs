//! What the rooms and the duel share: colours, fighters, sparks and sounds. All are made by code.

pub mod palette;
pub mod skin;
pub mod sounds;
pub mod sparks;

use serde::{Deserialize, Serialize};
use warpweft::prelude::*;

/// One of the two sides.
#[derive(Inspect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Team {
    /// Orange, from the left.
    #[default]
    Ember,
    /// Blue, from the right.
    Frost,
}

impl Team {
    /// Both, in the order of `team as usize`.
    pub const ALL: [Self; 2] = [Self::Ember, Self::Frost];

    /// The other one.
    pub fn rival(self) -> Self {
        Self::ALL[1 - self as usize]
    }

    /// What the screen calls it.
    pub fn name(self) -> &'static str {
        ["EMBER", "FROST"][self as usize]
    }

    /// Its colour. Orange and blue stay apart under every common kind of colour blindness.
    pub fn color(self) -> Color {
        [Color::hex(0xff5a2b), Color::hex(0x1fb4ff)][self as usize]
    }

    /// Its colour where that shines.
    pub fn light(self) -> Color {
        [Color::hex(0xffc46b), Color::hex(0xa5f0ff)][self as usize]
    }

    /// Its colour in the shade.
    pub fn dark(self) -> Color {
        [Color::hex(0xa82a24), Color::hex(0x1a5cc4)][self as usize]
    }
}
