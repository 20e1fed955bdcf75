//! A host's rooms: who gets into which, and keeping one's failure from the rest.

use std::fmt;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use warpweft_backend_api::{Close, SocketListener};
use warpweft_ecs::Error;

use super::conduct::Conduct;
use crate::Hello;
use crate::protocol::code;
use crate::server::{HostOptions, Referee, Room};

type Admit = dyn FnMut(&mut Hello) -> Result<(), String> + Send;

/// A player of a host.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    /// The room's number, which is never given again.
    pub(super) room: u64,
    pub(super) id: i32,
}

pub(super) struct Lobby<G: Referee> {
    pub(super) options: HostOptions,
    pub(super) listener: Box<dyn SocketListener>,
    pub(super) admit: Box<Admit>,
    pub(super) is_draining: bool,
    pub(super) strikes: u64,
    pub(super) failures: u64,
    open: Box<dyn FnMut(&str) -> Option<G> + Send>,
    /// In order of number.
    rooms: Vec<Hosted<G>>,
    opened: u64,
}

struct Hosted<G: Referee> {
    number: u64,
    name: String,
    room: Room<G>,
}

impl<G: Referee> Lobby<G> {
    pub(super) fn new(
        options: HostOptions,
        listener: Box<dyn SocketListener>,
        open: impl FnMut(&str) -> Option<G> + Send + 'static,
    ) -> Self {
        Self {
            options,
            listener,
            admit: Box::new(|_| Ok(())),
            is_draining: false,
            strikes: 0,
            failures: 0,
            open: Box::new(open),
            rooms: Vec::new(),
            opened: 0,
        }
    }

    pub(super) fn rooms(&self) -> impl ExactSizeIterator<Item = (&str, &Room<G>)> {
        self.rooms.iter().map(|hosted| (hosted.name.as_str(), &hosted.room))
    }

    /// Finds a client its old place or a new one, or says why not.
    pub(super) fn seat(&mut self, mut hello: Hello, token: u128) -> Result<Place, Close> {
        let (ours, theirs) = (self.options.version, hello.version);
        if theirs != ours {
            let reason = format!("the host has version {ours} of the game, and not {theirs}");
            return Err(Close::new(code::WRONG_VERSION, &reason));
        }
        let admitted = self.guard("the admission hook", |lobby| (lobby.admit)(&mut hello))?;
        admitted.map_err(|reason| Close::new(code::NOT_ADMITTED, &reason))?;

        let known = self.rooms.iter().find(|it| it.name == hello.room).map(|it| it.number);
        if let Some(room) = known
            && let Some(id) = self.in_room(room, |room| room.resume(token))?
        {
            return Ok(Place { room, id });
        }
        if self.is_draining {
            return Err(draining());
        }
        let room = known.map_or_else(|| self.open_room(&hello.room), Ok)?;
        let token = self.listener.secret();
        let id = self.in_room(room, |room| room.join(&hello.name, token))?;
        Ok(Place { room, id: id.ok_or_else(|| Close::new(code::ROOM_FULL, "the room is full"))? })
    }

    /// Runs `work` in a room. One that panics is closed, and a room that is closed is an error.
    pub(super) fn in_room<T>(
        &mut self,
        number: u64,
        work: impl FnOnce(&mut Room<G>) -> T,
    ) -> Result<T, Close> {
        let index = self.find(number).ok_or_else(failed)?;
        catch(|| work(&mut self.rooms[index].room)).map_err(|error| {
            self.fail(index, &error);
            failed()
        })
    }

    pub(super) fn conduct(&mut self, place: Option<Place>) -> Option<&mut Conduct> {
        let Place { room, id } = place?;
        self.find(room).and_then(|index| self.rooms[index].room.conduct(id))
    }

    /// Steps every room, and closes those that fail or are empty.
    pub(super) fn step(&mut self, time: Duration) {
        for index in (0..self.rooms.len()).rev() {
            // Before the step, so that the last player can learn that it was kicked.
            if self.rooms[index].room.players().is_empty() {
                self.close(index);
                continue;
            }
            let outcome = catch(|| self.rooms[index].room.step(time));
            if let Err(error) = outcome.unwrap_or_else(|panic| Err(panic.into())) {
                self.fail(index, &*error);
            }
        }
    }

    fn find(&self, number: u64) -> Option<usize> {
        self.rooms.binary_search_by_key(&number, |it| it.number).ok()
    }

    fn open_room(&mut self, name: &str) -> Result<u64, Close> {
        if self.rooms.len() >= self.options.max_rooms {
            return Err(Close::new(code::BUSY, "the host has no space for another room"));
        }
        let referee = self.guard("opening a room", |lobby| (lobby.open)(name))?;
        let referee =
            referee.ok_or_else(|| Close::new(code::NOT_ADMITTED, "there is no such room"))?;
        self.opened += 1;
        let room = Room::new(referee, self.options.room);
        self.rooms.push(Hosted { number: self.opened, name: name.into(), room });
        Ok(self.opened)
    }

    /// Runs one of the game's hooks, on what a client has sent.
    fn guard<T>(&mut self, what: &str, hook: impl FnOnce(&mut Self) -> T) -> Result<T, Close> {
        catch(|| hook(self)).map_err(|error| {
            self.report(format_args!("{what} has failed: {error}"));
            failed()
        })
    }

    /// Returns the room's name. Dropping its referee runs the game's code too.
    fn close(&mut self, index: usize) -> String {
        let Hosted { name, room, .. } = self.rooms.remove(index);
        if let Err(error) = catch(|| drop(room)) {
            self.report(format_args!("closing the room {name:?} has failed: {error}"));
        }
        name
    }

    fn fail(&mut self, index: usize, error: &dyn std::error::Error) {
        let name = self.close(index);
        self.report(format_args!("the room {name:?} has failed, and is closed: {error}"));
    }

    /// As in an engine, a failure is not lost for want of a logger.
    pub(super) fn report(&mut self, failure: fmt::Arguments<'_>) {
        self.failures += 1;
        if log::log_enabled!(log::Level::Error) {
            log::error!("{failure}");
        } else {
            _ = writeln!(io::stderr(), "warpweft: {failure}");
        }
    }
}

fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| Error::from_panic(&*panic))
}

fn failed() -> Close {
    Close::new(code::ROOM_FAILED, "the room has failed")
}

pub(super) fn draining() -> Close {
    Close::new(code::DRAINING, "the host is shutting down")
}
