//! The limits of a room and of a host.

use std::time::Duration;

use warpweft_options::options;

/// The limits of a [`Room`](crate::server::Room).
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoomOptions {
    /// The most players, with those who are away.
    #[default(32)]
    pub max_players: usize,
    /// How far a player sees. Keep it under 4,095 for [`NetBody`](crate::movement::NetBody).
    #[default(1024.0)]
    pub interest_radius: f64,
}

/// The limits of a [`Host`](crate::server::Host).
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HostOptions {
    /// The version that a [`Hello`](crate::Hello) must have.
    #[default(0)]
    pub version: u32,
    /// The limits of each room.
    pub room: RoomOptions,
    /// The most rooms.
    #[default(64)]
    pub max_rooms: usize,
    /// The most connections.
    #[default(1000)]
    pub max_connections: usize,
    /// The most bytes that may wait for one client, and so the longest message that can be sent.
    /// A [`Client`](crate::client::Client) takes no message of over 1 MiB.
    #[default(256 * 1024)]
    pub max_backlog: usize,
    /// How long a drain lets players go on.
    #[default(Duration::from_secs(25))]
    pub drain: Duration,
}
