//! A match between two peers, with rollback.
