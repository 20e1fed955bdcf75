//! Named runs of frames.

use crate::{Direction, Name, UserData};

/// A named run of frames, as the file has it. An atlas makes a [`Clip`](crate::Clip) of each.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tag {
    /// Two tags may share one.
    pub name: Name,
    /// Its earliest frame, from 0.
    pub from: usize,
    /// Its latest frame, which is included.
    pub to: usize,
    /// The order in which they play.
    pub direction: Direction,
    /// How many passes it makes, or 0 for no end.
    pub repeat: u32,
    /// Its colour, and whatever else the artist added.
    pub user_data: UserData,
}
