//! Where widgets go.

mod cells;
mod flex;
mod geometry;
mod place;

pub(crate) use cells::Cells;
pub(crate) use flex::{BOX_PADDING, trimming};
pub(crate) use geometry::{
    beside, distance_along, grown, has_area, moved, placed, thumb, whole_fit,
};
pub(crate) use place::{place, reveal};
