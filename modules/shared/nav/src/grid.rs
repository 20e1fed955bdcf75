//! How the caller's grid is read.

use glam::{IVec2, Vec2};

/// Tiles further than this from zero, along either axis, are never entered. It keeps sums of
/// coordinates and of costs far from overflow.
pub(crate) const EXTENT: u32 = 1 << 24;

pub(crate) fn is_within_extent(tile: IVec2) -> bool {
    tile.x.unsigned_abs().max(tile.y.unsigned_abs()) <= EXTENT
}

/// What a tile is to something that moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Footing {
    /// Crossing it costs 1.
    Open,
    /// Crossing it costs this much more: from 0 to 4,095, to the nearest sixteenth.
    Costly(f32),
    /// A path may end on it, but not pass through: a door, a chest, another body.
    EndOnly,
    /// A path may start on it, but never enter it.
    Blocked,
}

impl Footing {
    /// Whether a path may pass through it.
    #[inline]
    pub fn is_passable(self) -> bool {
        matches!(self, Self::Open | Self::Costly(_))
    }

    /// What a body that lies on both is on.
    #[inline]
    pub(crate) fn worse(self, other: Self) -> Self {
        match (self, other) {
            (Self::Blocked, _) | (_, Self::Blocked) => Self::Blocked,
            (Self::EndOnly, _) | (_, Self::EndOnly) => Self::EndOnly,
            (Self::Costly(one), Self::Costly(other)) => Self::Costly(one.max(other)),
            (Self::Open, ground) | (ground, Self::Open) => ground,
        }
    }
}

/// True is open, and false is blocked.
impl From<bool> for Footing {
    #[inline]
    fn from(is_open: bool) -> Self {
        if is_open { Self::Open } else { Self::Blocked }
    }
}

/// A grid of tiles with no set size. It is asked about tiles outside any area that it has, and should
/// call them blocked.
///
/// A closure from an `IVec2` to a [`Footing`], or to whether the tile is open, is one.
pub trait NavGrid {
    /// What a tile is.
    fn footing(&self, tile: IVec2) -> Footing;

    /// Whether a tile hides what is behind it. By default those that are blocked do.
    fn is_opaque(&self, tile: IVec2) -> bool {
        self.footing(tile) == Footing::Blocked
    }

    /// A tile's width and height in the world; 1 by default.
    fn tile_size(&self) -> Vec2 {
        Vec2::ONE
    }

    /// Where the top left corner of tile (0, 0) is in the world; zero by default.
    fn corner(&self) -> Vec2 {
        Vec2::ZERO
    }

    /// The tile that a point of the world is in.
    fn tile_at(&self, point: Vec2) -> IVec2 {
        ((point - self.corner()) / self.tile_size()).floor().as_ivec2()
    }

    /// The middle of a tile, in the world.
    fn center_of(&self, tile: IVec2) -> Vec2 {
        self.corner() + (tile.as_vec2() + 0.5) * self.tile_size()
    }
}

impl<F: Fn(IVec2) -> G, G: Into<Footing>> NavGrid for F {
    #[inline]
    fn footing(&self, tile: IVec2) -> Footing {
        self(tile).into()
    }
}
