//! Giving a snapshot's entities and resources to a world.

use alloc::{collections::BTreeMap, sync::Arc, vec::Vec};

use super::codec::{Codec, Role};
use super::contents::Roll;
use super::late_join::LateJoin;
use super::links::{Order, link_orders};
use super::required::supply_required;
use super::{Snapshot, SnapshotError};
use crate::storage::{Arrivals, Delivery, Values};
use crate::support::unwind::or_abort;
use crate::value::ValueType;
use crate::world::WorldId;
use crate::{Entity, World};

/// # Snapshots
///
/// All is checked first, so after an error the world is as it was. A component that another
/// [requires](crate::Component), and that the snapshot does not mention, is supplied.
impl World {
    /// Replaces every entity with the snapshot's, under the same handles. From a whole world it
    /// also takes the step and the future ids, and the order too if every type was saved.
    ///
    /// Each resource that had a codec is set or removed, and the others stay. No observer is
    /// called. Every row counts as added, and unread events stay, unless the snapshot is
    /// [a checkpoint's](crate::Codecs::save_checkpoint): that is loaded as it would be restored.
    ///
    /// # Errors
    /// [`SnapshotError::Corrupt`] for links that no world could have, [`SnapshotError::Mismatch`],
    /// or as for [`restore`](Self::restore).
    pub fn load(&mut self, mut snapshot: Snapshot) -> Result<(), SnapshotError> {
        self.expect_at_rest()?;
        let late_join = LateJoin::check(self, &mut snapshot)?;
        let whole = snapshot.world.take();
        let mut plan = Plan::new(self, snapshot, late_join.is_none())?;
        let (step, vacant) = match whole {
            Some(whole) => (whole.step, whole.vacant.0),
            None => {
                plan.map_entities(self, &plan.roll.entities.clone());
                (self.step(), plan.roll.unused())
            }
        };

        self.era = WorldId::default();
        self.storage.clear();
        self.storage.start_over(plan.roll.slots(), &vacant, &plan.arrivals);
        self.start_at_step(step);
        let entities = core::mem::take(&mut plan.roll.entities);
        // SAFETY: every slot of the roll is now neither alive nor vacant.
        unsafe { plan.carry_out(self, &entities) };
        late_join.into_iter().for_each(|late_join| late_join.finish(self));
        Ok(())
    }

    /// Spawns the snapshot's entities with new ids, and returns the new handle for each saved one.
    /// Its resources take the place of the world's.
    ///
    /// Handles among the entities are mapped, and any other becomes [`Entity::DEAD`]. Observers are
    /// called once everything is there.
    ///
    /// # Errors
    /// [`SnapshotError::Corrupt`] for links that no world could have, or as for
    /// [`spawn_prefab`](Self::spawn_prefab).
    pub fn merge(
        &mut self,
        mut snapshot: Snapshot,
    ) -> Result<BTreeMap<Entity, Entity>, SnapshotError> {
        self.expect_simulation("spawn an entity")?;
        snapshot.resources.retain(|(_, value)| value.len() > 0);
        let mut plan = Plan::new(self, snapshot, true)?;
        self.storage.entities.make_room(plan.roll.entities.len())?;
        let new: Vec<_> =
            plan.roll.entities.iter().map(|_| self.storage.entities.reserve()).collect();
        plan.map_entities(self, &new);
        // SAFETY: the ids have just been reserved.
        unsafe { plan.carry_out(self, &new) };
        self.tell_of_arrivals(&new);
        Ok(plan.roll.entities.into_iter().zip(new).collect())
    }
}

/// A snapshot in the terms of one world, which nothing can refuse any more.
struct Plan {
    roll: Roll,
    arrivals: Arrivals,
    links: Vec<Order>,
    resources: Vec<(Arc<Codec>, Values)>,
    /// How many of the deliveries hold saved values. Those after them were supplied.
    saved: usize,
}

impl Plan {
    fn new(world: &mut World, snapshot: Snapshot, supply: bool) -> Result<Self, SnapshotError> {
        let Snapshot { roll, tables, components, links, resources, .. } = snapshot;
        let (mut deliveries, mut named) = (Vec::new(), BTreeMap::new());
        for (codec, holders, values) in components {
            let component = codec.register_component(world)?;
            named.insert(codec.name.clone(), component);
            deliveries.push(Delivery { component, holders, values });
        }
        let (registry, saved) = (&world.storage.registry, deliveries.len());
        if supply {
            supply_required(registry, &tables, &mut deliveries);
        }
        let listed =
            links.into_iter().filter_map(|(name, order)| Some((*named.get(&*name)?, order)));
        let links = link_orders(registry, &roll, &tables, &deliveries, listed.collect())?;
        let arrivals = world.storage.seat(tables, deliveries)?;
        Ok(Self { roll, arrivals, links, resources, saved })
    }

    /// Has each saved handle lead to the one at its place in `entities`, or to none.
    fn map_entities(&mut self, world: &mut World, entities: &[Entity]) {
        let mut map =
            |entity| self.roll.place(entity).map_or(Entity::DEAD, |place| entities[place]);
        let mut map_all = |ty: &ValueType, values: &mut Values| {
            values.retype(ty);
            values.map_entities(&mut map);
        };
        for Delivery { component, values, .. } in &mut self.arrivals.deliveries[..self.saved] {
            map_all(&world.storage.registry[*component].ty, values);
        }
        for (codec, values) in &mut self.resources {
            if let Role::Resource { register, .. } = codec.role {
                let index = register(world);
                map_all(&world.resources.types[index], values);
            }
        }
    }

    /// # Safety
    /// `entities` must have one for each of the roll's, and each must be reserved and unplaced in
    /// the world that the plan is for.
    unsafe fn carry_out(&mut self, world: &mut World, entities: &[Entity]) {
        // SAFETY: the caller's promise, and a snapshot's checks are those that `admit` asks for.
        or_abort(|| unsafe { world.storage.admit(entities, &mut self.arrivals) });
        for Order { link, sources } in &self.links {
            world.relink(*link, sources.iter().map(|&place| entities[place as usize]));
        }
        for (codec, values) in &mut self.resources {
            if let Role::Resource { set, .. } = codec.role {
                set(world, values);
            }
        }
    }
}
