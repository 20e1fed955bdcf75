//! The village, played through its real input path.

mod command;
mod controls;
mod pictures;
mod play;
mod rig;
