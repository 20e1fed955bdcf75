//! Playing a game as a rollback netcode would at its worst.

use warpweft_ecs::{Checkpoint, Error, World};

use crate::Game;

/// A game that goes back some steps after every frame, and replays them with the same input.
pub struct Rewinding<G> {
    game: G,
    /// The world before each of the latest steps, at the step's number modulo the length.
    ring: Vec<Checkpoint>,
    frame: u32,
    replayed_steps: u64,
}

impl<G: Game> Rewinding<G> {
    /// With a `depth` of 0 the game is played straight, and no checkpoint is taken.
    pub fn new(game: G, depth: u32) -> Self {
        let ring = (0..depth).map(|_| Checkpoint::scoped()).collect();
        Self { game, ring, frame: 0, replayed_steps: 0 }
    }

    fn slot(&self, step: u32) -> usize {
        step as usize % self.ring.len()
    }

    fn save_and_step(&mut self, step: u32) -> Result<(), Error> {
        let (slot, world) = (self.slot(step), self.game.world_mut());
        world.set_step(step.into());
        world.save(&mut self.ring[slot])?;
        self.game.play_script(step)?;
        self.game.step()
    }
}

impl<G: Game> Game for Rewinding<G> {
    const NAME: &'static str = G::NAME;

    fn world(&self) -> &World {
        self.game.world()
    }

    fn world_mut(&mut self) -> &mut World {
        self.game.world_mut()
    }

    fn play_script(&mut self, frame: u32) -> Result<(), Error> {
        self.frame = frame;
        self.game.play_script(frame)
    }

    fn step(&mut self) -> Result<(), Error> {
        if self.ring.is_empty() {
            return self.game.step();
        }
        self.save_and_step(self.frame)?;
        let oldest = (self.frame + 1).saturating_sub(self.ring.len() as u32);
        let slot = self.slot(oldest);
        self.game.world_mut().restore(&self.ring[slot])?;
        for step in oldest..=self.frame {
            self.save_and_step(step)?;
            self.replayed_steps += 1;
        }
        Ok(())
    }

    fn replayed_steps(&self) -> u64 {
        self.replayed_steps
    }

    fn counts(&self) -> Result<Vec<(&'static str, u64)>, Error> {
        self.game.counts()
    }
}
