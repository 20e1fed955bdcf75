//! Playing a match with other machines.

mod talk;

use std::fmt;
use std::time::Duration;

use warpweft_backend_api::Datagrams;
use warpweft_ecs::SystemResult;
use warpweft_runtime::{Clock, Driver, Steps};

use super::diff::Inquiry;
use super::exchange::Exchange;
use super::input::{Fallible, Packed, Source};
use super::peer::Peer;
use super::timeline::Timeline;
use super::wire::{Channel, Terms};
use super::{
    Desync, MatchStatus, Participant, PlayerInput, RollbackError, RollbackOptions, SessionState,
};

/// A silence this long is an interruption.
const INTERRUPTION: Duration = Duration::from_millis(500);
/// How long pulses go on after the last was needed, so that a peer learns that it may leave too.
const FAREWELL: Duration = Duration::from_millis(250);
/// A side that is this many steps ahead of another skips some,
const MOST_AHEAD: f32 = 1.5;
/// with this many played between them, so that it slows and does not stop.
const SKIP_SPACING: u32 = 8;
/// Checkpoints beyond those for a round trip, for the time between pulses.
const SPARE_REACH: u32 = 8;

/// Drives a scene through a ggrs peer-to-peer session. It plays on with a guess of the others'
/// inputs, goes back when a guess was wrong, and compares the checksum of every confirmed step.
///
/// Fixed systems read everyone's input as [`StepInputs<I>`](warpweft_runtime::StepInputs).
pub struct PeerDriver<I> {
    channel: Channel,
    /// For a datagram that is heard, or the checksums in a pulse. Kept for its memory.
    bytes: Vec<u8>,
    exchange: Exchange,
    peers: Vec<Peer>,
    local: usize,
    options: RollbackOptions,
    source: Source<I>,
    timeline: Timeline<I>,
    /// How many steps have a checksum that no replay will replace.
    settled: u32,
    /// How many of those are known to be the same for everyone.
    compared: u32,
    /// The step before which none is skipped.
    next_skip: u32,
    /// The engine's real time, and not the wall's, so that a simulated match repeats.
    now: Duration,
    next_pulse: Duration,
    inquiry: Option<Inquiry>,
    /// Whether the reason why the match ended has been returned as an error.
    has_complained: bool,
    state: SessionState,
}

impl<I> fmt::Debug for PeerDriver<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PeerDriver").finish_non_exhaustive()
    }
}

impl<I: PlayerInput> PeerDriver<I> {
    /// A match of 2 to 8 players, one of them local. `input` is called once for each step that is
    /// played, with that player's place.
    ///
    /// # Errors
    /// [`RollbackError::OutOfRange`] or [`RollbackError::InvalidPlayers`].
    pub fn new(
        datagrams: Box<dyn Datagrams>,
        players: &[Participant],
        options: RollbackOptions,
        input: impl FnMut(&mut Steps<'_>, usize) -> Fallible<I> + 'static,
    ) -> Result<Self, RollbackError> {
        options.check(players.len(), 2)?;
        let are_distinct = (0..players.len()).all(|at| !players[..at].contains(&players[at]));
        let local = players.iter().position(|&player| player == Participant::Local);
        let local = local.filter(|_| are_distinct).ok_or(RollbackError::InvalidPlayers)?;

        let RollbackOptions { input_delay, prediction_window, .. } = options;
        let (count, from, length) = (players.len() as u8, local as u8, options.steps());
        let terms = |to| Terms { players: count, from, to, input_delay, prediction_window, length };
        let peers = players.iter().zip(0..).filter_map(|(player, to)| match player {
            Participant::Remote(address) => Some(Peer::new(*address, terms(to))),
            Participant::Local => None,
        });
        // A step's checkpoint is kept until its checksums have been compared, a round trip later.
        let reach = 2 * (prediction_window + input_delay) + SPARE_REACH;
        Ok(Self {
            channel: Channel::new(datagrams, options.match_id),
            bytes: Vec::new(),
            exchange: Exchange::new(players.len(), local, &options)
                .expect("the players have been checked"),
            peers: peers.collect(),
            local,
            options,
            source: Box::new(input),
            timeline: Timeline::new(reach, length),
            settled: 0,
            compared: 0,
            next_skip: 0,
            now: Duration::ZERO,
            next_pulse: Duration::ZERO,
            inquiry: None,
            has_complained: false,
            state: SessionState::default(),
        })
    }

    fn play(&mut self, steps: &mut Steps<'_>) -> SystemResult {
        self.watch_peers();
        if self.state.status.is_over() || self.state.status == MatchStatus::Synchronizing {
            return Ok(());
        }
        for _ in 0..steps.due() {
            if self.settled > self.options.steps() || self.is_cut_off() {
                break;
            }
            if self.must_wait() || self.skips() {
                self.state.skipped_steps += 1;
                continue;
            }
            let input = Packed::new(&(self.source)(steps, self.local)?)?;
            self.advance(input, steps).inspect_err(|_| self.state.status = MatchStatus::Failed)?;
        }
        self.compare(steps).inspect_err(|_| self.state.status = MatchStatus::Failed)
    }

    /// Sets the status by who has been heard.
    fn watch_peers(&mut self) {
        if self.state.status.is_over() || self.is_cut_off() {
            return;
        }
        let (now, timeout) = (self.now, self.options.timeout);
        let is_silent = |peer: &Peer, time| peer.silence(now).is_some_and(|it| it >= time);
        let silent_for = |time| self.peers.iter().find(|peer| is_silent(peer, time));
        let is_done = |peer: &Peer| {
            let farewell = FAREWELL + peer.ping.unwrap_or_default();
            peer.served_for(now).is_some_and(|it| it >= farewell) || is_silent(peer, timeout)
        };
        self.state.ping = self.peers.iter().filter_map(|peer| peer.ping).max();
        self.state.status = if self.compared > self.options.steps() {
            if self.peers.iter().all(is_done) {
                MatchStatus::Finished
            } else {
                MatchStatus::Waiting
            }
        } else if let Some(peer) = silent_for(timeout) {
            MatchStatus::Disconnected { player: peer.place }
        } else if self.peers.iter().any(|peer| peer.silence(now).is_none()) {
            MatchStatus::Synchronizing
        } else if let Some(peer) = silent_for(INTERRUPTION) {
            MatchStatus::Interrupted { player: peer.place }
        } else if self.must_wait() {
            MatchStatus::Waiting
        } else {
            MatchStatus::Playing
        };
    }

    /// Lets ggrs take in what has arrived, and ends the match if it has given up on a peer.
    fn is_cut_off(&mut self) -> bool {
        let Some(player) = self.exchange.poll() else { return false };
        self.state.status = MatchStatus::Disconnected { player };
        true
    }

    fn must_wait(&self) -> bool {
        let step = self.timeline.step();
        step >= self.exchange.known_steps() + self.options.prediction_window
            || step >= self.compared + self.timeline.reach()
    }

    /// The side that is ahead does all the guessing, so it slows until they are level.
    fn skips(&mut self) -> bool {
        let step = self.timeline.step();
        let skips = step >= self.next_skip && self.peers.iter().any(|peer| peer.ahead > MOST_AHEAD);
        if skips {
            self.next_skip = step + SKIP_SPACING;
        }
        skips
    }

    fn advance(&mut self, input: Packed, steps: &mut Steps<'_>) -> SystemResult {
        for request in self.exchange.advance(input)? {
            self.timeline.obey(request, steps, &mut self.state)?;
        }
        // Only now: until the replay, an input that had arrived had not yet been played.
        let known = self.exchange.known_steps();
        self.timeline.confirm(known, steps.world(), &mut self.state);
        self.settled = self.timeline.step().min(known + 1).min(self.options.steps() + 1);
        Ok(())
    }

    /// Takes each step in turn, with all peers at once, so that they all stop at the same one.
    fn compare(&mut self, steps: &mut Steps<'_>) -> SystemResult {
        while self.compared < self.settled && self.peers.iter().all(|it| !it.checksums.is_empty()) {
            let (step, ours) = (self.compared, self.timeline.checksum(self.compared));
            if let Some(peer) = self.peers.iter().find(|peer| peer.checksums[0] != ours) {
                self.timeline.restore(step, steps.world())?;
                self.inquiry = Some(Inquiry::new(step, steps.world().digest()));
                let desync =
                    Desync { step: step.into(), player: Some(peer.place), difference: None };
                self.state.status = MatchStatus::Desynced(desync);
                break;
            }
            self.peers.iter_mut().for_each(|peer| _ = peer.checksums.pop_front());
            (self.state.agreed_steps, self.state.agreed_checksum) = (step.into(), Some(ours));
            self.compared += 1;
        }
        Ok(())
    }

    /// Gives the error that ended the match, once, when there is no more to learn about it.
    fn complain(&mut self) -> Result<(), RollbackError> {
        let is_gone = |peer: &Peer| peer.silence(self.now) >= Some(self.options.timeout);
        let error = match &self.state.status {
            _ if self.has_complained => return Ok(()),
            &MatchStatus::Mismatched { player } => RollbackError::Mismatched { player },
            MatchStatus::Desynced(it)
                if it.difference.is_some() || self.peers.iter().any(is_gone) =>
            {
                RollbackError::Desynced(it.clone())
            }
            _ => return Ok(()),
        };
        self.has_complained = true;
        Err(error)
    }
}

impl<I: PlayerInput> Driver for PeerDriver<I> {
    fn drive(&mut self, steps: &mut Steps<'_>) -> SystemResult {
        self.now += Duration::from_secs_f32(steps.services().get::<Clock>()?.real_delta());
        self.listen();
        let outcome = self.play(steps);
        self.speak();
        self.state.publish(steps);
        outcome?;
        Ok(self.complain()?)
    }
}
