//! The past, as a few checkpoints and every step's input. Any step between two checkpoints can be
//! reached by replaying.

use warpweft::prelude::*;
use warpweft::runtime::Steps;

use crate::pointer::Pointer;

/// How far back the player can go: five seconds.
const REACH: u64 = 300;
/// The most entities in all the checkpoints for that, at about 60 bytes each.
const ROOM: u64 = 3_000_000;

pub(crate) struct History {
    /// Far apart, for the player.
    keyframes: Ring,
    /// One for each of the latest steps, for `--rollback`.
    latest: Ring,
    /// At each step's number modulo the length.
    inputs: Vec<Pointer>,
    /// The earliest step that is still in reach.
    horizon: u64,
}

/// The world before every so many steps.
struct Ring {
    every: u64,
    checkpoints: Vec<Checkpoint>,
}

impl Ring {
    fn new(every: u64, len: u64) -> Self {
        Self { every, checkpoints: (0..len).map(|_| Checkpoint::scoped()).collect() }
    }

    fn slot(&mut self, step: u64) -> Option<&mut Checkpoint> {
        let index = (step / self.every).checked_rem(self.checkpoints.len() as u64)?;
        self.checkpoints.get_mut(index as usize).filter(|_| step.is_multiple_of(self.every))
    }

    fn find(&mut self, step: u64) -> Option<&Checkpoint> {
        self.slot(step).map(|slot| &*slot).filter(|checkpoint| checkpoint.step() == Some(step))
    }
}

impl History {
    pub(crate) fn new(entities: u32, rollback: u32) -> Self {
        let count = (ROOM / u64::from(entities.max(1))).clamp(1, 30);
        let every = REACH.div_ceil(count);
        Self {
            keyframes: Ring::new(every, count + 1),
            latest: Ring::new(1, rollback.into()),
            inputs: vec![Pointer::default(); (REACH + every).max(rollback.into()) as usize],
            horizon: 0,
        }
    }

    /// Runs a new step, and remembers it.
    pub(crate) fn advance(&mut self, steps: &mut Steps, pointer: Pointer) -> SystemResult {
        let (world, len) = (steps.world(), self.inputs.len() as u64);
        let step = world.step();
        for checkpoint in [self.keyframes.slot(step), self.latest.slot(step)].into_iter().flatten()
        {
            world.checkpoint_into(checkpoint)?;
        }
        if step == 1 {
            // Every table and queue is in use by now. Taking the memory spares later frames.
            let unused = self.keyframes.checkpoints.iter_mut().filter(|it| it.step().is_none());
            unused.into_iter().try_for_each(|checkpoint| world.checkpoint_into(checkpoint))?;
        }
        self.inputs[(step % len) as usize] = pointer;
        self.horizon = self.horizon.max((step + 1).saturating_sub(REACH));
        Ok(steps.run(&[pointer])?)
    }

    /// Goes back by up to `count` steps, and returns how many it has replayed to get there.
    pub(crate) fn rewind(&mut self, steps: &mut Steps, count: u64) -> Replayed {
        let now = steps.world().step();
        let goal = now.saturating_sub(count).max(self.horizon);
        let from = goal - goal % self.keyframes.every;
        let Some(checkpoint) = self.keyframes.find(from).filter(|_| goal < now) else {
            return Ok(0);
        };
        steps.world().restore(checkpoint)?;
        self.replay(steps, goal)
    }

    /// Plays the latest steps again, as a rollback netcode would at its worst, and returns how many.
    pub(crate) fn roll_back(&mut self, steps: &mut Steps) -> Replayed {
        let now = steps.world().step();
        let oldest = now.saturating_sub(self.latest.checkpoints.len() as u64);
        let from = (oldest..now).find(|&step| self.latest.find(step).is_some());
        let Some(checkpoint) = from.and_then(|step| self.latest.find(step)) else { return Ok(0) };
        steps.world().restore(checkpoint)?;
        self.replay(steps, now)
    }

    fn replay(&self, steps: &mut Steps, goal: u64) -> Replayed {
        let from = steps.world().step();
        for step in from..goal {
            steps.run(&[self.inputs[(step % self.inputs.len() as u64) as usize]])?;
        }
        Ok(goal - from)
    }
}

type Replayed = Result<u64, warpweft::runtime::Error>;
