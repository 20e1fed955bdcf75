//! The server's end: a host has sessions and rooms, and a room has a referee and players.

mod conduct;
mod host;
mod inputs;
mod lobby;
mod options;
mod referee;
mod room;
mod session;
mod timetable;
mod view;

pub use host::{Host, HostStats};
pub use options::{HostOptions, RoomOptions};
pub use referee::{Player, Referee, Tick};
pub use room::Room;
