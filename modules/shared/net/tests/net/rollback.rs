//! Peer-to-peer rollback.

mod desync;
mod matches;
mod nonsense;
mod table;
