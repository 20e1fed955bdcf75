//! The bodies that a client can see, a little in the past.

use std::time::Duration;

use super::events::{Events, Tag};
use super::playhead::Playhead;
use crate::client::{Interpolation, Smoothing};
use crate::protocol::{MAX_BODIES, MAX_LABEL};
use crate::wire::{finish, read_bytes, read_count, require};
use crate::{Replica, Wire, WireError};

/// Room is made for this many bodies at first, and doubled when it runs out.
const USUAL_BODIES: usize = 64;
const USUAL_LABEL: usize = 32;

pub(super) struct Sight<B> {
    smoothing: Smoothing,
    /// Those in the last snapshot, in order of id.
    present: Vec<Remote<B>>,
    /// Those that have departed, and when, oldest first. They are shown until then.
    leaving: Vec<(Duration, Remote<B>)>,
    /// Kept for their memory.
    spare: Vec<(Vec<u8>, Interpolation<B>)>,
    /// `None` until a connection's first snapshot.
    playhead: Option<Playhead>,
    last_snapshot: Duration,
}

struct Remote<B> {
    id: i32,
    label: Vec<u8>,
    samples: Interpolation<B>,
    arrives: Duration,
    has_departed: bool,
    shown: Option<B>,
}

impl<B: Replica> Sight<B> {
    pub(super) fn new(smoothing: Smoothing) -> Self {
        let (present, leaving, spare, playhead, last_snapshot) = Default::default();
        Self { smoothing, present, leaving, spare, playhead, last_snapshot }
    }

    /// A new connection starts from nothing. What is on show stays until its first snapshot.
    pub(super) fn restart(&mut self) {
        self.playhead = None;
    }

    pub(super) fn bodies(&self) -> impl Iterator<Item = (&B, &[u8])> {
        let all = self.leaving.iter().map(|(_, remote)| remote).chain(&self.present);
        all.filter_map(|remote| Some((remote.shown.as_ref()?, &*remote.label)))
    }

    pub(super) fn body(&self, id: i32) -> Option<&B> {
        let present = self.find(id).ok().map(|index| &self.present[index]);
        let leaving = self.leaving.iter().map(|(_, remote)| remote).filter(|it| it.id == id);
        present.into_iter().chain(leaving).find_map(|remote| remote.shown.as_ref())
    }

    /// Reads a snapshot from its origin on.
    pub(super) fn receive(
        &mut self,
        mut bytes: &[u8],
        [time, now]: [Duration; 2],
        events: &mut Events,
    ) -> Result<(), WireError> {
        let arrives = self.observe(time, now, events)?;
        let bytes = &mut bytes;
        let origin = Wire::read(bytes)?;
        for _ in 0..read_count(bytes)? {
            self.arrive(i32::read(bytes)?, read_bytes(bytes)?, arrives)?;
        }
        // Putting each in its place, or taking each out, would be quadratic in a crowd.
        self.present.sort_unstable_by_key(|remote| remote.id);
        require(self.present.is_sorted_by(|a, b| a.id < b.id), "a body has arrived twice")?;
        for _ in 0..read_count(bytes)? {
            let index = self.find(i32::read(bytes)?)?;
            self.present[index].has_departed = true;
        }
        let departed = self.present.extract_if(.., |remote| remote.has_departed);
        self.leaving.extend(departed.map(|remote| (time, remote)));
        self.drop_leaving(self.leaving.len().saturating_sub(MAX_BODIES), events);
        for _ in 0..read_count(bytes)? {
            let body = B::read(origin, bytes)?;
            let index = self.find(body.id())?;
            self.present[index].samples.push(time, body);
        }
        finish(bytes)
    }

    /// Moves every body on, and tells of those that come and go.
    pub(super) fn advance(&mut self, now: Duration, events: &mut Events) {
        let Some(playhead) = &mut self.playhead else { return };
        let time = playhead.advance(now).saturating_sub(self.smoothing.delay);
        self.drop_leaving(self.leaving.partition_point(|(leaves, _)| *leaves <= time), events);

        let all = self.leaving.iter_mut().map(|(_, remote)| remote).chain(&mut self.present);
        for remote in all.filter(|remote| remote.arrives <= time) {
            let was_hidden =
                std::mem::replace(&mut remote.shown, remote.samples.at(time)).is_none();
            if was_hidden && remote.shown.is_some() {
                events.push(Tag::Arrived(remote.id), &remote.label);
            }
        }
    }

    /// Returns when this snapshot's arrivals are to be shown.
    fn observe(
        &mut self,
        time: Duration,
        now: Duration,
        events: &mut Events,
    ) -> Result<Duration, WireError> {
        let last = std::mem::replace(&mut self.last_snapshot, time);
        if let Some(playhead) = &mut self.playhead {
            require(time > last, "a snapshot is no later than the last")?;
            playhead.observe(time, now);
            return Ok(time);
        }
        self.playhead = Some(Playhead::new(time, now));
        self.leaving.extend(self.present.drain(..).map(|remote| (time, remote)));
        self.drop_leaving(self.leaving.len(), events);
        Ok(Duration::ZERO)
    }

    fn find(&self, id: i32) -> Result<usize, WireError> {
        let index = self.present.binary_search_by_key(&id, |remote| remote.id);
        index.map_err(|_| WireError::Invalid("a snapshot names a body that has not arrived"))
    }

    fn arrive(&mut self, id: i32, label: &[u8], arrives: Duration) -> Result<(), WireError> {
        // A snapshot's departures come after its arrivals.
        require(self.present.len() < 2 * MAX_BODIES, "a snapshot has too many bodies")?;
        require(label.len() <= MAX_LABEL, "a label is over 1024 bytes")?;
        let (mut text, mut samples) = self.spare.pop().unwrap_or_else(|| self.grow());
        label.clone_into(&mut text);
        samples.clear();
        let (has_departed, shown) = (false, None);
        self.present.push(Remote { id, label: text, samples, arrives, has_departed, shown });
        Ok(())
    }

    /// Makes spares, so that a crowd that swells slowly seldom allocates, and returns one more.
    fn grow(&mut self) -> (Vec<u8>, Interpolation<B>) {
        let used = self.present.len() + self.leaving.len();
        let all = (2 * used).max(USUAL_BODIES);
        self.present.reserve(all - self.present.len());
        self.leaving.reserve(all - self.leaving.len());
        self.spare.reserve(all);
        let fresh = || (Vec::with_capacity(USUAL_LABEL), Interpolation::new(self.smoothing));
        self.spare.resize_with(all - used - 1, fresh);
        fresh()
    }

    fn drop_leaving(&mut self, count: usize, events: &mut Events) {
        for (_, remote) in self.leaving.drain(..count) {
            if remote.shown.is_some() {
                events.push(Tag::Departed(remote.id), &[]);
            }
            self.spare.push((remote.label, remote.samples));
        }
    }
}
