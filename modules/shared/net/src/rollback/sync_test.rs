//! Finding on one machine what would put two out of step.

use std::fmt;

use ggrs::{GgrsRequest, SessionBuilder, SyncTestSession};
use warpweft_ecs::{Digest, SystemResult};
use warpweft_runtime::{Driver, Steps};

use super::input::{Config, Fallible, Packed, Source};
use super::timeline::Timeline;
use super::{Desync, MatchStatus, PlayerInput, RollbackError, RollbackOptions, SessionState};

/// Drives a scene through a ggrs sync-test session. Before each step it goes back by the prediction
/// window and replays, and it stops at the first state that comes out differently.
pub struct SyncTestDriver<I> {
    session: SyncTestSession<Config>,
    options: RollbackOptions,
    source: Source<I>,
    timeline: Timeline<I>,
    /// The world as each of the latest steps first began. ggrs compares replays with each other, and
    /// by checksum. These bring in the first run, and say what differs.
    digests: Vec<Digest>,
    state: SessionState,
}

impl<I> fmt::Debug for SyncTestDriver<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SyncTestDriver").finish_non_exhaustive()
    }
}

impl<I: PlayerInput> SyncTestDriver<I> {
    /// A test with 1 to 8 players. `input` is called once a step for each, with its place.
    ///
    /// # Errors
    /// [`RollbackError::OutOfRange`].
    pub fn new(
        players: usize,
        options: RollbackOptions,
        input: impl FnMut(&mut Steps<'_>, usize) -> Fallible<I> + 'static,
    ) -> Result<Self, RollbackError> {
        options.check(players, 1)?;
        let window = options.prediction_window;
        let session = SessionBuilder::new()
            .with_input_delay(options.input_delay as usize)
            .with_check_distance(window as usize)
            .with_max_prediction_window(window as usize + 1)
            .with_num_players(players)
            .and_then(SessionBuilder::start_synctest_session)
            .expect("the options have been checked");
        Ok(Self {
            session,
            options,
            source: Box::new(input),
            timeline: Timeline::new(window + 1, options.steps()),
            digests: vec![Digest::default(); window as usize + 2],
            state: SessionState { status: MatchStatus::Playing, ..SessionState::default() },
        })
    }

    fn play(&mut self, steps: &mut Steps<'_>) -> SystemResult {
        for _ in 0..steps.due() {
            if self.state.status.is_over() {
                break;
            }
            for player in 0..self.session.num_players() {
                let input = Packed::new(&(self.source)(steps, player)?)?;
                self.session.add_local_input(player, input)?;
            }
            self.advance(steps).inspect_err(|_| {
                if !self.state.status.is_over() {
                    self.state.status = MatchStatus::Failed;
                }
            })?;
        }
        Ok(())
    }

    fn advance(&mut self, steps: &mut Steps<'_>) -> SystemResult {
        let (newest, length) = (self.timeline.step(), self.options.steps());
        for request in self.session.advance_frame()? {
            let is_step = matches!(request, GgrsRequest::AdvanceFrame { .. });
            self.timeline.obey(request, steps, &mut self.state)?;
            let step = self.timeline.step();
            if is_step && step <= length {
                self.check(step, steps.world().digest(), step > newest)?;
            }
        }
        let settled = (newest + 1).saturating_sub(self.options.prediction_window).min(length);
        self.timeline.confirm(settled, steps.world(), &mut self.state);
        self.state.agreed_steps = settled.into();
        self.state.agreed_checksum = Some(self.timeline.checksum(settled));
        if settled == length && newest >= length {
            self.state.status = MatchStatus::Finished;
        }
        Ok(())
    }

    fn check(&mut self, step: u32, digest: Digest, is_new: bool) -> Result<(), RollbackError> {
        let slot = step as usize % self.digests.len();
        if is_new {
            self.digests[slot] = digest;
        } else if let difference @ Some(_) = self.digests[slot].difference(&digest) {
            let desync = Desync { step: step.into(), player: None, difference };
            self.state.status = MatchStatus::Desynced(desync.clone());
            return Err(RollbackError::Desynced(desync));
        }
        Ok(())
    }
}

impl<I: PlayerInput> Driver for SyncTestDriver<I> {
    fn drive(&mut self, steps: &mut Steps<'_>) -> SystemResult {
        let outcome = self.play(steps);
        self.state.publish(steps);
        outcome
    }
}
