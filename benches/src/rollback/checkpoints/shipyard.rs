//! shipyard: `World::clone`.

use shipyard::sparse_set::SparseSet;
use shipyard::{EntitiesView, EntityId, Get, IntoIter, View, ViewMut, World};

use super::Rewind;
use crate::ecs::components::*;
use crate::rollback::population::{self, Population, Tags};

impl Rewind for World {
    type Saved = World;

    fn blank() -> World {
        Self::new()
    }

    fn save_to(&mut self, saved: &mut World) {
        copy(self, saved);
    }

    fn restore_from(&mut self, saved: &World) {
        copy(saved, self);
    }
}

fn copy(from: &World, to: &mut World) {
    // Dropped first, so that the clone can take its memory.
    *to = World::new();
    *to = from.clone();
    // A clone forgets what was registered, and its own clones would have no components.
    register(to);
}

fn register(world: &mut World) {
    world.register_clone::<(SparseSet<Position>, SparseSet<Velocity>, SparseSet<Health>)>();
    world.register_clone::<(SparseSet<Color>, SparseSet<Tag0>, SparseSet<Tag1>)>();
}

impl Population for World {
    type Handle = EntityId;

    fn unpopulated() -> Self {
        let mut world = Self::new();
        register(&mut world);
        world
    }

    fn add(&mut self, _: usize, body: Body, tags: Tags) -> EntityId {
        population::add(self, body, tags)
    }

    fn discard(&mut self, id: EntityId) {
        self.delete_entity(id);
    }

    fn rewrite_all(&mut self) {
        let (mut a, mut b, mut c, mut d) = self
            .borrow::<(ViewMut<Position>, ViewMut<Velocity>, ViewMut<Health>, ViewMut<Color>)>()
            .unwrap();
        (&mut a, &mut b, &mut c, &mut d).iter().for_each(population::rewrite);
    }

    fn read(&self, id: EntityId) -> Option<(Body, Tags)> {
        let (a, b, c, d) =
            self.borrow::<(View<Position>, View<Velocity>, View<Health>, View<Color>)>().unwrap();
        let (tag0, tag1) = self.borrow::<(View<Tag0>, View<Tag1>)>().unwrap();
        let (&a, &b, &c, &d) = (&a, &b, &c, &d).get(id).ok()?;
        Some(((a, b, c, d), [tag0.contains(id), tag1.contains(id)]))
    }

    fn headcount(&self) -> usize {
        self.run(|entities: EntitiesView| entities.iter().count())
    }
}
