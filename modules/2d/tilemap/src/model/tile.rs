//! What a cell holds.

use std::fmt;

use serde::{Deserialize, Serialize};
use warpweft_ecs::Inspect;

/// A tile of one of a map's tilesets, and how it is flipped. It has the bits of Tiled's global id.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Inspect, Serialize, Deserialize)]
pub struct Tile(u32);

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
const HEX_TURN: u32 = 1 << 28;

impl Tile {
    /// No tile.
    pub const EMPTY: Self = Self(0);
    /// The highest global id.
    pub const MAX_GID: u32 = HEX_TURN - 1;

    /// From a global id, whose top four bits may be flags. Ids count from 1, through all the
    /// tilesets of a map.
    #[inline]
    pub const fn new(bits: u32) -> Self {
        Self(bits)
    }

    /// The global id with its flags.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The global id without its flags.
    #[inline]
    pub const fn gid(self) -> u32 {
        self.0 & Self::MAX_GID
    }

    /// Whether it is no tile.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.gid() == 0
    }

    /// Whether it is flipped or turned in any way.
    pub const fn is_flagged(self) -> bool {
        self.0 > Self::MAX_GID
    }

    /// Whether left and right are swapped.
    pub const fn has_flip_x(self) -> bool {
        self.0 & FLIP_X != 0
    }

    /// Whether top and bottom are swapped.
    pub const fn has_flip_y(self) -> bool {
        self.0 & FLIP_Y != 0
    }

    /// Whether x and y are swapped, before the other flips. On a hexagonal map it is a turn of 60
    /// degrees instead, after them.
    pub const fn has_diagonal_flip(self) -> bool {
        self.0 & DIAGONAL != 0
    }

    /// Whether it is turned by 120 degrees on a hexagonal map.
    pub const fn has_hex_turn(self) -> bool {
        self.0 & HEX_TURN != 0
    }

    /// Sets [`has_flip_x`](Self::has_flip_x).
    #[must_use]
    pub const fn with_flip_x(self, flips: bool) -> Self {
        self.with(FLIP_X, flips)
    }

    /// Sets [`has_flip_y`](Self::has_flip_y).
    #[must_use]
    pub const fn with_flip_y(self, flips: bool) -> Self {
        self.with(FLIP_Y, flips)
    }

    /// Sets [`has_diagonal_flip`](Self::has_diagonal_flip).
    #[must_use]
    pub const fn with_diagonal_flip(self, flips: bool) -> Self {
        self.with(DIAGONAL, flips)
    }

    /// Sets [`has_hex_turn`](Self::has_hex_turn).
    #[must_use]
    pub const fn with_hex_turn(self, turns: bool) -> Self {
        self.with(HEX_TURN, turns)
    }

    /// The tile that is `ids` further on in its tileset.
    #[must_use]
    pub const fn plus(self, ids: u32) -> Self {
        self.with_gid(self.gid().saturating_add(ids))
    }

    /// Without its flags if it is no tile, so that all empty cells are equal.
    #[inline]
    pub(crate) const fn or_empty(self) -> Self {
        if self.is_empty() { Self::EMPTY } else { self }
    }

    /// Another tile with the same flags. An id that does not fit becomes the highest.
    pub(crate) const fn with_gid(self, gid: u32) -> Self {
        Self(self.0 & !Self::MAX_GID | if gid < Self::MAX_GID { gid } else { Self::MAX_GID })
    }

    const fn with(self, flag: u32, is_set: bool) -> Self {
        Self(if is_set { self.0 | flag } else { self.0 & !flag })
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile({}", self.gid())?;
        let names = [(FLIP_X, "x"), (FLIP_Y, "y"), (DIAGONAL, "diagonal"), (HEX_TURN, "hex turn")];
        for (_, name) in names.iter().filter(|(flag, _)| self.0 & flag != 0) {
            write!(f, ", {name}")?;
        }
        f.write_str(")")
    }
}
