//! Faults that similar libraries have shipped. Number 19 needs the change clock's insides, and is a
//! unit test beside it.

mod access;
mod batches;
mod copying;
mod layout;
mod liveness;
mod queues;
mod rollback;
mod unwinding;

use super::stored;
