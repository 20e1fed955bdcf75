//! Rectangles in an image.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Inspect;

/// A part of an image, in its pixels. What lies outside the image is left off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Inspect, Serialize, Deserialize)]
pub struct Region {
    /// The left edge.
    pub x: u16,
    /// The top edge.
    pub y: u16,
    /// How far it reaches to the right.
    pub width: u16,
    /// How far it reaches down.
    pub height: u16,
}

impl Region {
    /// The whole of any image.
    pub const ALL: Self = Self::new(0, 0, u16::MAX, u16::MAX);

    /// From its left, top, width and height.
    #[inline]
    pub const fn new(x: u16, y: u16, width: u16, height: u16) -> Self {
        Self { x, y, width, height }
    }

    /// The width and the height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        vec2(self.width.into(), self.height.into())
    }

    /// The part of this region that `part` names, counting from this one's corner.
    #[inline]
    pub(crate) fn part(&self, part: Self) -> Option<Self> {
        let width = part.width.min(self.width.saturating_sub(part.x));
        let height = part.height.min(self.height.saturating_sub(part.y));
        (width > 0 && height > 0)
            .then(|| Self::new(self.x + part.x, self.y + part.y, width, height))
    }

    /// Where a part of a picture is, if this region holds the picture a quarter turn clockwise.
    pub(crate) fn turned_part(&self, part: Self) -> Self {
        let left = self.x + self.width - part.y - part.height;
        Self::new(left, self.y + part.x, part.height, part.width)
    }
}

/// From the left, top, width and height that a sheet gives for a cell.
impl From<[u32; 4]> for Region {
    fn from(numbers: [u32; 4]) -> Self {
        let [x, y, width, height] = numbers.map(|number| number.try_into().unwrap_or(u16::MAX));
        Self { x, y, width, height }
    }
}
