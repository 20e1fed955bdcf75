//! bones_ecs: `World::clone`.

use bones_ecs::components::ComponentIterBitset;
use bones_ecs::entities::{Entities as Pool, Entity};
use bones_ecs::prelude::World;

use super::Rewind;
use crate::ecs::components::*;
use crate::ecs::store::Entities;
use crate::rollback::population::{self, Population, Tags};

impl Rewind for World {
    type Saved = World;

    /// Without the pool of ids that `World::new` allocates, which takes megabytes.
    fn blank() -> World {
        World { resources: Default::default(), components: Default::default() }
    }

    fn save_to(&mut self, saved: &mut World) {
        saved.restore_from(self);
    }

    fn restore_from(&mut self, saved: &World) {
        // Dropped first, so that the clone can take its memory.
        *self = Self::blank();
        *self = saved.clone();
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
        self.destroy(id);
    }

    fn rewrite_all(&mut self) {
        let (mut a, mut b) = (self.component_mut(), self.component_mut());
        let (mut c, mut d) = (self.component_mut(), self.component_mut());
        for id in self.resource::<Pool>().iter() {
            let (a, b) = (a.get_mut(id).unwrap(), b.get_mut(id).unwrap());
            population::rewrite((a, b, c.get_mut(id).unwrap(), d.get_mut(id).unwrap()));
        }
    }

    fn read(&self, id: Entity) -> Option<(Body, Tags)> {
        // The stores do not look at generations.
        if !self.resource::<Pool>().is_alive(id) {
            return None;
        }
        let (position, velocity) = (*self.component().get(id)?, *self.component().get(id)?);
        let (health, color) = (*self.component().get(id)?, *self.component().get(id)?);
        let tags = [self.component::<Tag0>().contains(id), self.component::<Tag1>().contains(id)];
        Some(((position, velocity, health, color), tags))
    }

    fn headcount(&self) -> usize {
        self.resource::<Pool>().iter().count()
    }
}
