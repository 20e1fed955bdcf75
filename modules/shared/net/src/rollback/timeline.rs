//! Doing to a world what ggrs asks: saving, going back and stepping.

use ggrs::GgrsRequest;
use warpweft_ecs::{Checkpoint, SystemResult, World};
use warpweft_runtime::Steps;

use super::input::Config;
use super::{PlayerInput, SessionState};

/// Checksums outlast checkpoints, since a peer may ask for one that this side is done with.
const CHECKSUMS: usize = 256;

/// The recent past. A step's checkpoint and checksum are of the world as that step begins, and steps
/// count from the start of the match.
pub(super) struct Timeline<I> {
    checkpoints: Vec<Checkpoint>,
    checksums: Vec<u64>,
    /// The step that ggrs would play next. It goes past `length` while the last inputs come in, and
    /// the world does not follow.
    step: u32,
    /// How many steps have been played at least once.
    played: u32,
    length: u32,
    /// Kept for its memory.
    inputs: Vec<I>,
}

impl<I: PlayerInput> Timeline<I> {
    pub(super) fn new(reach: u32, length: u32) -> Self {
        let checkpoints = (0..reach).map(|_| Checkpoint::scoped()).collect();
        let checksums = vec![0; CHECKSUMS];
        Self { checkpoints, checksums, step: 0, played: 0, length, inputs: Vec::new() }
    }

    pub(super) fn step(&self) -> u32 {
        self.step
    }

    /// How many steps back it can go.
    pub(super) fn reach(&self) -> u32 {
        self.checkpoints.len() as u32
    }

    pub(super) fn checksum(&self, step: u32) -> u64 {
        self.checksums[step as usize % CHECKSUMS]
    }

    pub(super) fn obey(
        &mut self,
        request: GgrsRequest<Config>,
        steps: &mut Steps<'_>,
        state: &mut SessionState,
    ) -> SystemResult {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                if self.step <= self.length {
                    self.save(steps.world())?;
                }
                cell.save(frame, None, Some(self.checksum(self.step.min(self.length)).into()));
            }
            GgrsRequest::LoadGameState { frame, .. } => {
                self.step = frame.try_into()?;
                if self.step < self.length {
                    self.restore(self.step, steps.world())?;
                    state.rollbacks += 1;
                }
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                if self.step < self.length {
                    self.inputs.clear();
                    self.inputs.extend(inputs.iter().map(|(input, _)| input.unpack()));
                    steps.run(&self.inputs)?;
                    state.replayed_steps += u64::from(self.step < self.played);
                }
                self.step += 1;
                self.played = self.played.max(self.step);
            }
        }
        Ok(())
    }

    /// A replay saves each step again, and so replaces the checksum of the guess.
    fn save(&mut self, world: &mut World) -> SystemResult {
        let slot = self.step % self.reach();
        world.checkpoint_into(&mut self.checkpoints[slot as usize])?;
        self.checksums[self.step as usize % CHECKSUMS] = world.checksum();
        Ok(())
    }

    pub(super) fn restore(&self, step: u32, world: &mut World) -> SystemResult {
        world.restore(&self.checkpoints[(step % self.reach()) as usize])?;
        Ok(())
    }

    /// Promises that the first `count` steps will not be played again.
    pub(super) fn confirm(&self, count: u32, world: &mut World, state: &mut SessionState) {
        let played = self.step.min(self.length);
        let count = count.min(played);
        if count > 0 {
            // The world's own numbers need not have started at 0.
            world.confirm_step(world.step() - u64::from(played - count) - 1);
        }
        state.confirmed_steps = count.into();
    }
}
