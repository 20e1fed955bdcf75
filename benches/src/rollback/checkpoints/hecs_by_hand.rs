//! A floor: the known columns of a hecs world, copied out to `Vec`s and back in.
//!
//! That cannot undo a spawn or a despawn, so here a place keeps its entity, in use or not.

use hecs::{Archetype, Entity, World};

use super::Rewind;
use crate::ecs::components::*;
use crate::rollback::population::{Population, Tags};

#[derive(Default)]
pub(super) struct FixedWorld {
    world: World,
    places: Vec<Entity>,
    in_use: usize,
}

impl Rewind for FixedWorld {
    type Saved = (Columns, usize);

    fn blank() -> Self::Saved {
        Default::default()
    }

    fn save_to(&mut self, ((a, b, c, d), in_use): &mut Self::Saved) {
        copy_out(&self.world, a);
        copy_out(&self.world, b);
        copy_out(&self.world, c);
        copy_out(&self.world, d);
        *in_use = self.in_use;
    }

    fn restore_from(&mut self, ((a, b, c, d), in_use): &Self::Saved) {
        copy_in(&self.world, a);
        copy_in(&self.world, b);
        copy_in(&self.world, c);
        copy_in(&self.world, d);
        self.in_use = *in_use;
    }
}

fn copy_out<T: Part>(world: &World, saved: &mut Vec<T>) {
    saved.clear();
    for column in world.archetypes().filter_map(Archetype::get::<&T>) {
        saved.extend_from_slice(&column);
    }
}

fn copy_in<T: Part>(world: &World, mut saved: &[T]) {
    for mut column in world.archetypes().filter_map(Archetype::get::<&mut T>) {
        let rows = saved.split_off(..column.len()).unwrap();
        column.copy_from_slice(rows);
    }
}

impl Population for FixedWorld {
    type Handle = Entity;

    fn unpopulated() -> Self {
        Self::default()
    }

    fn add(&mut self, place: usize, body: Body, tags: Tags) -> Entity {
        match self.places.get(place) {
            Some(&id) => self.world.insert(id, body).unwrap(),
            None => self.places.push(self.world.add(place, body, tags)),
        }
        self.in_use += 1;
        self.places[place]
    }

    fn discard(&mut self, _: Entity) {
        self.in_use -= 1;
    }

    fn rewrite_all(&mut self) {
        self.world.rewrite_all();
    }

    fn read(&self, id: Entity) -> Option<(Body, Tags)> {
        self.world.read(id)
    }

    fn headcount(&self) -> usize {
        self.in_use
    }
}
