//! Moving the player at once, and mending that when the server has spoken.

use std::collections::VecDeque;
use std::fmt;

use crate::client::Smoothing;
use crate::rules::distance;
use crate::{Rules, Wire};

/// The player's own state, ahead of the server by the inputs that it has not yet acknowledged.
pub struct Prediction<R: Rules> {
    rules: R,
    smoothing: Smoothing,
    confirmed: R::State,
    state: R::State,
    /// The last of these has the number `last_number`.
    pending: VecDeque<R::Input>,
    last_number: u32,
    /// From the predicted position to the shown one.
    error: [f64; 2],
    /// How far the shown position moved in the last step.
    motion: [f64; 2],
}

impl<R: Rules> fmt::Debug for Prediction<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prediction").field("pending", &self.pending()).finish_non_exhaustive()
    }
}

impl<R: Rules> Prediction<R> {
    /// Starts from a state that the server has given.
    pub fn new(rules: R, state: R::State, smoothing: Smoothing) -> Self {
        Self {
            rules,
            smoothing,
            confirmed: state.clone(),
            state,
            pending: VecDeque::with_capacity(64),
            last_number: 0,
            error: [0.0; 2],
            motion: [0.0; 2],
        }
    }

    /// The parameters that it predicts by.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// The predicted state.
    pub fn state(&self) -> &R::State {
        &self.state
    }

    /// The state that the server last gave.
    pub fn confirmed(&self) -> &R::State {
        &self.confirmed
    }

    /// How many steps the server has yet to acknowledge.
    pub fn pending(&self) -> usize {
        self.pending.len()
    }

    /// Where to draw the player, with corrections smoothed. `alpha` goes from 0 before the last step to
    /// 1 after it.
    pub fn position(&self, alpha: f64) -> [f64; 2] {
        let exact = R::position(&self.state);
        [0, 1].map(|axis| exact[axis] + self.error[axis] - self.motion[axis] * (1.0 - alpha))
    }

    /// Runs a step, and returns the input's number. They count from 1.
    pub fn step(&mut self, input: R::Input) -> u32 {
        let before = self.position(1.0);
        self.rules.step(&mut self.state, &input);
        self.pending.push_back(input);
        self.error = self.error.map(|error| error * self.smoothing.decay);
        self.motion = difference(self.position(1.0), before);
        self.last_number = self.last_number.wrapping_add(1);
        self.last_number
    }

    /// Adopts the server's `state` after the input numbered `acknowledged`, and replays the later ones.
    pub fn reconcile(&mut self, acknowledged: u32, state: R::State) {
        let shown = self.position(1.0);
        let later = self.last_number.saturating_sub(acknowledged) as usize;
        self.pending.drain(..self.pending.len().saturating_sub(later));
        self.confirmed = state;
        self.state.clone_from(&self.confirmed);
        self.pending.iter().for_each(|input| self.rules.step(&mut self.state, input));

        let exact = R::position(&self.state);
        if distance(shown, exact) < self.smoothing.snap {
            self.error = difference(shown, exact);
        } else {
            (self.error, self.motion) = Default::default();
        }
    }

    /// Writes the message that carries the next step's input.
    pub(super) fn write_next(&self, input: &R::Input, out: &mut Vec<u8>) {
        self.last_number.wrapping_add(1).write(out);
        1u8.write(out);
        input.write(out);
    }

    /// Shows the player at rest, in a step that has no input.
    pub(super) fn stand(&mut self) {
        self.motion = [0.0; 2];
    }
}

fn difference(to: [f64; 2], from: [f64; 2]) -> [f64; 2] {
    [to[0] - from[0], to[1] - from[1]]
}
