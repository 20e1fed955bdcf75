//! The workspace as a whole: its import rules and what its libraries may hold.

mod architecture;
mod workspace;
