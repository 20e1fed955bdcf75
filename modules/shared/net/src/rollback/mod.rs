//! Peer-to-peer rollback, on a ggrs session.
