//! A player's inputs, let through no faster than time passes.

use std::collections::VecDeque;

use crate::protocol::{MAX_INPUTS, STEPS_A_SECOND};
use crate::wire::{finish, require};
use crate::{Wire, WireError};

/// So many inputs may wait without being hurried. They cover the next late one, and so keep a player
/// with jitter moving evenly for the others.
const CUSHION: usize = 6;

pub(super) struct InputQueue<I> {
    waiting: VecDeque<(u32, I)>,
    /// A message's inputs, until all of it is known to be good.
    unchecked: Vec<I>,
    last_received: u32,
    last_applied: u32,
    /// The steps that it has been given and has not taken.
    credit: usize,
    /// The fewest that were left waiting in this second, and how many ticks of it have passed.
    fewest: usize,
    ticks: u32,
}

impl<I: Wire> InputQueue<I> {
    pub(super) fn new() -> Self {
        Self {
            waiting: VecDeque::with_capacity(MAX_INPUTS),
            unchecked: Vec::new(),
            last_received: 0,
            last_applied: 0,
            credit: 0,
            fewest: 0,
            ticks: 0,
        }
    }

    /// A new connection numbers its inputs afresh.
    pub(super) fn restart(&mut self) {
        self.waiting.clear();
        (self.last_received, self.last_applied) = (0, 0);
    }

    pub(super) fn last_applied(&self) -> u32 {
        self.last_applied
    }

    /// Takes all of a message or none. In a full queue the oldest inputs give way.
    pub(super) fn receive(&mut self, mut bytes: &[u8]) -> Result<(), WireError> {
        let (first, count) = (u32::read(&mut bytes)?, u8::read(&mut bytes)?);
        require((1..=MAX_INPUTS).contains(&count.into()), "a message must have 1 to 30 inputs")?;
        require(first > self.last_received, "an input's number must be over the last one's")?;
        let last = first.checked_add(u32::from(count) - 1);
        let last = last.ok_or(WireError::Invalid("an input's number is over 32 bits"))?;
        self.unchecked.clear();
        for _ in 0..count {
            self.unchecked.push(I::read(&mut bytes)?);
        }
        finish(bytes)?;

        self.last_received = last;
        let excess = (self.waiting.len() + self.unchecked.len()).saturating_sub(MAX_INPUTS);
        self.waiting.drain(..excess);
        self.waiting.extend((first..=last).zip(self.unchecked.drain(..)));
        Ok(())
    }

    /// Adds the inputs for one tick to `due`.
    pub(super) fn tick(&mut self, due: &mut Vec<I>) {
        self.credit = (self.credit + 1).min(MAX_INPUTS);
        due.extend(self.take());

        let (is_behind, has_idle) = (self.waiting.len() > CUSHION, self.has_idle_inputs());
        if self.credit > 0 && (is_behind || has_idle) {
            due.extend(self.take());
        } else if is_behind && has_idle {
            // The client's clock is faster than ours, and its lag would only grow.
            self.waiting.pop_front();
        }
    }

    fn take(&mut self) -> Option<I> {
        let (number, input) = self.waiting.pop_front()?;
        (self.last_applied, self.credit) = (number, self.credit - 1);
        Some(input)
    }

    /// True at the end of a second in which the cushion was never needed.
    fn has_idle_inputs(&mut self) -> bool {
        self.fewest = self.fewest.min(self.waiting.len());
        self.ticks = (self.ticks + 1) % STEPS_A_SECOND;
        self.ticks == 0 && std::mem::replace(&mut self.fewest, usize::MAX) > 1
    }
}
