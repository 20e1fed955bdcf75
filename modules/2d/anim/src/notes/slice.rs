//! Named rectangles that can move from frame to frame.

use glam::IVec2;

use crate::{Name, PixelRect, UserData};

/// A named rectangle on a sprite, such as a hit box, a nine-slice or a pivot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slice {
    /// Two slices may share one.
    pub name: Name,
    /// Its changes, in the order of their frames.
    pub keys: Vec<SliceKey>,
    /// Its colour, and whatever else the artist added.
    pub user_data: UserData,
}

/// Where a [`Slice`] is, from one frame until its next key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SliceKey {
    /// From 0.
    pub frame: usize,
    /// In the untrimmed frame. It is empty where the slice is hidden.
    pub area: PixelRect,
    /// The middle of a nine-slice, from the area's corner.
    pub center: Option<PixelRect>,
    /// From the area's corner.
    pub pivot: Option<IVec2>,
}

impl Slice {
    pub(crate) fn new(name: Name, mut keys: Vec<SliceKey>, user_data: UserData) -> Self {
        keys.sort_by_key(|key| key.frame);
        Self { name, keys, user_data }
    }

    /// The key that holds in a frame, unless the slice has not begun or is hidden there.
    pub fn at(&self, frame: usize) -> Option<&SliceKey> {
        let begun = self.keys.partition_point(|key| key.frame <= frame);
        self.keys[..begun].last().filter(|key| key.area.pixels() > 0)
    }
}
