//! What is known of one other player: whether it is there, how far it has come, and its checksums.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::ops::Range;
use std::time::Duration;

use super::wire::{Pulse, Terms};

/// The most checksums that are sent at once, or that wait to be compared. No peer plays this many
/// steps past those that it has compared.
const MOST_CHECKSUMS: u32 = 128;
/// The share of a new measure that goes into an average.
const SMOOTHING: f32 = 0.25;

pub(super) struct Peer {
    pub(super) place: usize,
    pub(super) address: SocketAddr,
    /// As this side sends them.
    terms: Terms,
    heard: Option<Heard>,
    pub(super) ping: Option<Duration>,
    /// How many steps this side is ahead of it, on average.
    pub(super) ahead: f32,
    /// Those that wait to be compared.
    pub(super) checksums: VecDeque<u64>,
    checksums_received: u32,
    /// How many of ours it has.
    checksums_delivered: u32,
    /// When each side turned out to have the last of the other's.
    served_at: Option<Duration>,
}

/// Of the latest pulse.
#[derive(Clone, Copy)]
struct Heard {
    at: Duration,
    time: u64,
    step: u32,
    /// How far this side was past that step.
    lead: i16,
}

/// The pulse is from a peer that was set up for another match.
pub(super) struct OtherTerms;

impl Peer {
    pub(super) fn new(address: SocketAddr, terms: Terms) -> Self {
        Self {
            place: terms.to.into(),
            address,
            terms,
            heard: None,
            ping: None,
            ahead: 0.0,
            checksums: VecDeque::new(),
            checksums_received: 0,
            checksums_delivered: 0,
            served_at: None,
        }
    }

    /// How long it has been silent, if it has ever been heard.
    pub(super) fn silence(&self, now: Duration) -> Option<Duration> {
        self.heard.map(|heard| now.saturating_sub(heard.at))
    }

    /// For how long it has been known to need nothing more.
    pub(super) fn served_for(&self, now: Duration) -> Option<Duration> {
        self.served_at.map(|at| now.saturating_sub(at))
    }

    /// Takes in a pulse, and returns whether it was news. `step` is this side's.
    pub(super) fn hear(
        &mut self,
        pulse: &Pulse<'_>,
        now: Duration,
        step: u32,
    ) -> Result<bool, OtherTerms> {
        if pulse.terms != (Terms { from: self.terms.to, to: self.terms.from, ..self.terms }) {
            return Err(OtherTerms);
        }
        let reach = self.terms.prediction_window + self.terms.input_delay;
        let is_stale =
            self.heard.is_some_and(|heard| pulse.time <= heard.time || pulse.step < heard.step);
        // One that is too far on is still in a match with an earlier run of this program.
        if is_stale || pulse.step > step + 2 * reach {
            return Ok(false);
        }
        let lead = step.wrapping_sub(pulse.step) as i16;
        self.heard = Some(Heard { at: now, time: pulse.time, step: pulse.step, lead });
        if let Some(echo) = pulse.echo {
            let trip = now.saturating_sub(Duration::from_millis(echo));
            let average = |ping: Duration| ping.mul_f32(1.0 - SMOOTHING) + trip.mul_f32(SMOOTHING);
            self.ping = Some(self.ping.map_or(trip, average));
            // Each lead includes the link's delay, which their difference does not.
            let ahead = (f32::from(lead) - f32::from(pulse.lead)) / 2.0;
            self.ahead += (ahead - self.ahead) * SMOOTHING;
        }
        self.take_checksums(pulse, now);
        Ok(true)
    }

    fn take_checksums(&mut self, pulse: &Pulse<'_>, now: Duration) {
        if let Some(known) = self.checksums_received.checked_sub(pulse.first_checksum) {
            let room = MOST_CHECKSUMS as usize - self.checksums.len();
            for &checksum in pulse.checksums.as_chunks().0.iter().skip(known as usize).take(room) {
                self.checksums.push_back(u64::from_le_bytes(checksum));
                self.checksums_received += 1;
            }
        }
        self.checksums_delivered = self.checksums_delivered.max(pulse.checksums_received);
        if self.checksums_delivered.min(self.checksums_received) > self.terms.length {
            self.served_at.get_or_insert(now);
        }
    }

    /// The steps whose checksums it lacks, of the first `count`.
    pub(super) fn lacks(&self, count: u32) -> Range<u32> {
        let first = self.checksums_delivered.min(count);
        first..count.min(first + MOST_CHECKSUMS)
    }

    /// A pulse with no checksums and no receipt for inputs.
    pub(super) fn pulse(&self, now: Duration, step: u32) -> Pulse<'static> {
        let millis = |time: Duration| time.as_millis() as u64;
        let echo = |heard: Heard| heard.time.saturating_add(millis(now.saturating_sub(heard.at)));
        Pulse {
            terms: self.terms,
            time: millis(now),
            echo: self.heard.map(echo),
            step,
            lead: self.heard.map_or(0, |heard| heard.lead),
            inputs_received: 0,
            checksums_received: self.checksums_received,
            checksums: &[],
            first_checksum: 0,
        }
    }
}
