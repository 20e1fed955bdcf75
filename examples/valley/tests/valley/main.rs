//! The valley, played through its real input path.

mod command;
mod flight;
mod game;
mod game_rig;
mod screens;
