//! hecs: a new world from column batches, as in its `cloning` example, with the ids kept.

use hecs::{Archetype, ColumnBatch, ColumnBatchBuilder, ColumnBatchType, Entity, World};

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
    // A new world adopts a batch's buffers, where a cleared one would copy them again.
    *to = World::new();
    let free: Vec<_> = from.freelist().collect();
    // Spawning at an id searches the free list, which every id that is skipped would join. That is
    // quadratic once rows are out of order, so all ids start as empty entities.
    to.reserve_entities(from.len() + free.len() as u32);
    to.flush();

    // A query walks the tables in order, and is faster than `find_entity_from_id` for each row.
    let mut handles = Vec::with_capacity(from.len() as usize);
    from.query::<Entity>().iter().for_each(|id| handles.push(id));
    let mut handles = &handles[..];
    for table in from.archetypes().filter(|table| !table.is_empty()) {
        let rows = handles.split_off(..table.len() as usize).unwrap();
        to.spawn_column_batch_at(rows, batch(table));
    }

    let unused: Vec<_> = to.query_mut::<Entity>().without::<&Position>().into_iter().collect();
    unused.into_iter().for_each(|id| to.despawn(id).unwrap());
    to.set_freelist(&free);
}

fn batch(table: &Archetype) -> ColumnBatch {
    fn fill<T: Part>(builder: &ColumnBatchBuilder, table: &Archetype) {
        if let Some(column) = table.get::<&T>() {
            let mut writer = builder.writer::<T>().unwrap();
            column.iter().for_each(|&part| _ = writer.push(part));
        }
    }
    let mut types = ColumnBatchType::new();
    types.add_bundle::<Body>();
    if table.has::<Tag0>() {
        types.add::<Tag0>();
    }
    if table.has::<Tag1>() {
        types.add::<Tag1>();
    }
    let builder = types.into_batch(table.len());
    fill::<Position>(&builder, table);
    fill::<Velocity>(&builder, table);
    fill::<Health>(&builder, table);
    fill::<Color>(&builder, table);
    fill::<Tag0>(&builder, table);
    fill::<Tag1>(&builder, table);
    builder.build().unwrap()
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
            .into_iter()
            .for_each(population::rewrite);
    }

    fn read(&self, id: Entity) -> Option<(Body, Tags)> {
        let entity = self.entity(id).ok()?;
        let mut query = entity.query::<(&Position, &Velocity, &Health, &Color)>();
        let (&a, &b, &c, &d) = query.get().ok()?;
        Some(((a, b, c, d), [entity.has::<Tag0>(), entity.has::<Tag1>()]))
    }

    fn headcount(&self) -> usize {
        self.len() as usize
    }
}
