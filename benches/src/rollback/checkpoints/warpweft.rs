//! Ours, through its public API.

use warpweft_ecs::Checkpoint;
use warpweft_ecs::prelude::*;

use super::Rewind;
use crate::ecs::components::*;
use crate::rollback::population::{self, Population, Tags};

impl Rewind for World {
    type Saved = Checkpoint;

    fn blank() -> Checkpoint {
        Checkpoint::whole()
    }

    fn save_to(&mut self, saved: &mut Checkpoint) {
        self.checkpoint_into(saved).unwrap();
    }

    fn restore_from(&mut self, saved: &Checkpoint) {
        self.restore(saved).unwrap();
    }
}

impl Population for World {
    type Handle = Entity;

    fn unpopulated() -> Self {
        Self::new()
    }

    fn add(&mut self, _: usize, body: Body, tags: Tags) -> Entity {
        population::add(self, body, tags)
    }

    fn discard(&mut self, id: Entity) {
        self.despawn(id).unwrap();
    }

    fn rewrite_all(&mut self) {
        self.query_mut::<(&mut Position, &mut Velocity, &mut Health, &mut Color)>()
            .unwrap()
            .for_each(population::rewrite);
    }

    fn read(&self, id: Entity) -> Option<(Body, Tags)> {
        let (position, velocity) = (*self.get(id).ok()?, *self.get(id).ok()?);
        let (health, color) = (*self.get(id).ok()?, *self.get(id).ok()?);
        let tags = [self.get::<Tag0>(id).is_ok(), self.get::<Tag1>(id).is_ok()];
        Some(((position, velocity, health, color), tags))
    }

    fn headcount(&self) -> usize {
        self.len()
    }
}
