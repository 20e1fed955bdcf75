//! The village, played through its real input path.

mod command;
mod controls;
mod hand;
mod kept;
mod mishaps;
mod pictures;
mod play;
mod rig;
mod story;
mod tour;
