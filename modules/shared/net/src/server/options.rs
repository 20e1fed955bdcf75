//! The limits of a room and of a host.

use std::time::Duration;

/// The limits of a [`Room`](crate::Room).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoomOptions {
    /// The most players, with those who are away. 32 by default.
    pub players: usize,
    /// How far a player sees. 1,024 by default. Keep it under 4,095 for [`Body`](crate::Body).
    pub interest_radius: f64,
}

impl Default for RoomOptions {
    fn default() -> Self {
        Self { players: 32, interest_radius: 1024.0 }
    }
}

impl RoomOptions {
    /// Sets the most players.
    #[must_use]
    pub fn with_players(self, players: usize) -> Self {
        Self { players, ..self }
    }

    /// Sets how far a player sees.
    #[must_use]
    pub fn with_interest_radius(self, interest_radius: f64) -> Self {
        Self { interest_radius, ..self }
    }
}

/// The limits of a [`Host`](crate::Host).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HostOptions {
    /// The version that a [`Hello`](crate::Hello) must have. 0 by default.
    pub version: u32,
    /// The limits of each room.
    pub room: RoomOptions,
    /// The most rooms. 64 by default.
    pub rooms: usize,
    /// The most connections. 1,000 by default.
    pub connections: usize,
    /// The most bytes that may wait for one client, and so the longest message that can be sent.
    /// 256 KiB by default. A [`Client`](crate::Client) takes no message of over 1 MiB.
    pub backlog: usize,
    /// How long a drain lets players go on. 25 s by default.
    pub drain: Duration,
}

impl Default for HostOptions {
    fn default() -> Self {
        Self {
            version: 0,
            room: RoomOptions::default(),
            rooms: 64,
            connections: 1000,
            backlog: 256 << 10,
            drain: Duration::from_secs(25),
        }
    }
}

impl HostOptions {
    /// Sets the game's version.
    #[must_use]
    pub fn with_version(self, version: u32) -> Self {
        Self { version, ..self }
    }

    /// Sets the limits of each room.
    #[must_use]
    pub fn with_room(self, room: RoomOptions) -> Self {
        Self { room, ..self }
    }

    /// Sets the most rooms.
    #[must_use]
    pub fn with_rooms(self, rooms: usize) -> Self {
        Self { rooms, ..self }
    }

    /// Sets the most connections.
    #[must_use]
    pub fn with_connections(self, connections: usize) -> Self {
        Self { connections, ..self }
    }

    /// Sets the most bytes that may wait for one client.
    #[must_use]
    pub fn with_backlog(self, backlog: usize) -> Self {
        Self { backlog, ..self }
    }

    /// Sets how long a drain lets players go on.
    #[must_use]
    pub fn with_drain(self, drain: Duration) -> Self {
        Self { drain, ..self }
    }
}
