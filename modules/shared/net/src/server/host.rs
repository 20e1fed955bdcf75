//! Many rooms behind one address.

use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use warpweft_backend_api::{Close, Network, NetworkError, SocketLimits};

use super::lobby::{Lobby, draining};
use super::session::{Session, replaced};
use super::timetable::Timetable;
use crate::Hello;
use crate::protocol::{MAX_MESSAGE, code};
use crate::server::{HostOptions, Referee, Room};

/// A message up to this size earns a strike. A longer one is not read, which ends the connection.
const LONGEST_READ: usize = 4 * MAX_MESSAGE;
const ACCEPTS_A_TICK: usize = 64;

/// Runs rooms for the clients that connect. A room opens when a client names it, and closes when it
/// is empty. It reads no clock, except in [`serve`](Self::serve).
pub struct Host<G: Referee> {
    lobby: Lobby<G>,
    /// Oldest first.
    sessions: Vec<Session>,
    timetable: Timetable,
    now: Duration,
    drain_ends: Option<Duration>,
    /// Kept for its memory.
    scratch: Vec<u8>,
}

impl<G: Referee> fmt::Debug for Host<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host").field("stats", &self.stats()).finish_non_exhaustive()
    }
}

/// How a [`Host`] is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct HostStats {
    /// The ticks that have come due.
    pub ticks: u64,
    /// Those that did not start within one step of their time.
    pub late_ticks: u64,
    /// The bad messages so far.
    pub strikes: u64,
    /// The rooms and hooks that have failed so far, and the messages too large to send. Each
    /// is logged as an error.
    pub failures: u64,
    /// The rooms that are open.
    pub rooms: usize,
    /// Their players, with those who are away.
    pub players: usize,
    /// The connections that are open.
    pub connections: usize,
}

impl<G: Referee> Host<G> {
    /// Listens at `address`. `open` makes the referee of a room from its name, which is any text that
    /// a client chose, or answers `None` if there is no such room.
    ///
    /// # Errors
    /// If the network cannot listen there.
    pub fn new(
        network: &dyn Network,
        address: SocketAddr,
        options: HostOptions,
        open: impl FnMut(&str) -> Option<G> + Send + 'static,
    ) -> Result<Self, NetworkError> {
        let limits =
            SocketLimits::default().with_message(LONGEST_READ).with_backlog(options.max_backlog);
        Ok(Self {
            lobby: Lobby::new(options, network.listen(address, limits)?, open),
            sessions: Vec::new(),
            timetable: Timetable::default(),
            now: Duration::ZERO,
            drain_ends: None,
            scratch: Vec::new(),
        })
    }

    /// Sets the admission hook, which sees each hello, those that resume too. It may change the room
    /// or the name, or refuse with a reason for the player. Every room waits while it runs.
    #[must_use]
    pub fn with_admission(
        mut self,
        admit: impl FnMut(&mut Hello) -> Result<(), String> + Send + 'static,
    ) -> Self {
        self.lobby.admit = Box::new(admit);
        self
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.lobby.listener.address()
    }

    /// The open rooms, with their names.
    pub fn rooms(&self) -> impl ExactSizeIterator<Item = (&str, &Room<G>)> {
        self.lobby.rooms()
    }

    /// How it is doing.
    pub fn stats(&self) -> HostStats {
        HostStats {
            ticks: self.timetable.ticks,
            late_ticks: self.timetable.late,
            strikes: self.lobby.strikes,
            failures: self.lobby.failures,
            rooms: self.rooms().len(),
            players: self.rooms().map(|(_, room)| room.players().len()).sum(),
            connections: self.sessions.len(),
        }
    }

    /// Runs the ticks that are due by `now`, five at most, and returns when the next one is.
    pub fn update(&mut self, now: Duration) -> Duration {
        while self.tick(now) {}
        self.timetable.next()
    }

    /// Starts to shut down: the health check fails, and nobody new is let in. Those who are playing
    /// go on, and can resume, until they have left or the [time](HostOptions::drain) is up.
    pub fn drain(&mut self) {
        self.lobby.is_draining = true;
        self.lobby.listener.set_healthy(false);
    }

    /// Whether a drain has ended, so that the host can be dropped.
    pub fn is_drained(&self) -> bool {
        self.drain_ends.is_some_and(|end| self.now >= end) && self.sessions.is_empty()
    }

    /// Runs on the real clock until it is drained. `between` is called with the time before each
    /// tick, to look at the stats, or to [`drain`](Self::drain) when a signal has come.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn serve(&mut self, mut between: impl FnMut(&mut Self, Duration)) {
        let (start, before) = (std::time::Instant::now(), self.now);
        let now = || before + start.elapsed();
        while !self.is_drained() {
            between(self, now());
            std::thread::sleep(self.timetable.next().saturating_sub(now()));
            self.tick(now());
        }
    }

    /// Returns whether one was due.
    fn tick(&mut self, now: Duration) -> bool {
        let Some(time) = self.timetable.take(now) else { return false };
        self.now = now;
        if self.drain_ends.is_none_or(|end| now < end) {
            self.accept();
        }
        (0..self.sessions.len()).for_each(|index| self.read(index));
        self.lobby.step(time);
        self.sessions.iter_mut().for_each(|session| session.write(&mut self.lobby, now));
        self.sessions.retain(|session| !session.has_ended());
        if self.lobby.is_draining {
            self.go_on_draining();
        }
        true
    }

    fn accept(&mut self) {
        for mut socket in (0..ACCEPTS_A_TICK).map_while(|_| self.lobby.listener.accept()) {
            if self.sessions.len() >= self.lobby.options.max_connections {
                let busy = Close::new(code::BUSY, "the host has too many connections");
                // One that has not said hello gives way, or a few silent ones could keep all out.
                let Some(idle) = self.sessions.iter().position(|it| it.place().is_none()) else {
                    socket.close(busy);
                    continue;
                };
                self.sessions.remove(idle).close(busy, self.now);
            }
            self.sessions.push(Session::new(socket, self.now));
        }
    }

    fn read(&mut self, index: usize) {
        let (older, newer) = self.sessions.split_at_mut(index + 1);
        let taken = older[index].read(&mut self.lobby, newer, self.now, &mut self.scratch);

        // A client may resume before its old connection is known to be dead.
        let Some(place) = taken else { return };
        for (other, old) in self.sessions.iter_mut().enumerate() {
            if other != index && old.place() == Some(place) {
                old.close(replaced(), self.now);
            }
        }
    }

    fn go_on_draining(&mut self) {
        let end = self.drain_ends.get_or_insert(self.now.saturating_add(self.lobby.options.drain));
        if self.lobby.rooms().len() == 0 {
            *end = self.now.min(*end);
        }
        if self.now >= *end {
            self.sessions.iter_mut().for_each(|session| session.close(draining(), self.now));
        }
    }
}
