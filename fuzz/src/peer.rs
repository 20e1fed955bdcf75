//! hecs, as a second opinion on which entities are alive and which components they have.

use std::any::TypeId;
use std::collections::BTreeMap;

use hecs::EntityBuilder;
use warpweft_ecs::Entity;

use crate::catalog::Kinds;

/// The kinds that hecs is told of. It has no links or requirements.
pub(crate) const SHARED: Kinds = Kinds(0xff);

/// A request to change one entity, which may not be alive.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    Spawn(Entity, Kinds),
    Insert(Entity, Kinds),
    Discard(Entity, Kinds),
    Despawn(Entity),
    /// Forgets every entity, since a restore hands out ids again.
    Reset,
}

/// Stands for one kind of component.
struct Marker<const KIND: usize>;

struct Calls {
    type_id: TypeId,
    add: fn(&mut EntityBuilder),
    remove: fn(&mut hecs::World, hecs::Entity),
}

const fn calls<const KIND: usize>() -> Calls {
    Calls {
        type_id: TypeId::of::<Marker<KIND>>(),
        add: |builder| _ = builder.add(Marker::<KIND>),
        remove: |world, entity| _ = world.remove_one::<Marker<KIND>>(entity),
    }
}

#[rustfmt::skip]
const MARKERS: [Calls; 8] = [
    calls::<0>(), calls::<1>(), calls::<2>(), calls::<3>(),
    calls::<4>(), calls::<5>(), calls::<6>(), calls::<7>(),
];

/// Each entity carries our handle as a component.
#[derive(Default)]
pub(crate) struct Peer {
    world: hecs::World,
    /// The dead stay here, so that it is hecs that refuses them.
    handles: BTreeMap<Entity, hecs::Entity>,
    builder: EntityBuilder,
}

impl Peer {
    pub(crate) fn follow(&mut self, step: Step) {
        let Self { world, handles, builder } = self;
        let theirs = |entity| handles.get(&entity).copied().unwrap_or(hecs::Entity::DANGLING);
        if let Step::Spawn(_, kinds) | Step::Insert(_, kinds) = step {
            kinds.and(SHARED).iter().for_each(|kind| (MARKERS[kind].add)(builder));
        }
        match step {
            Step::Spawn(entity, _) => {
                let earlier = handles.insert(entity, world.spawn(builder.add(entity).build()));
                assert_eq!(earlier, None, "the handle {entity} was given out twice");
            }
            Step::Insert(entity, _) => _ = world.insert(theirs(entity), builder.build()),
            Step::Discard(entity, kinds) => {
                kinds
                    .and(SHARED)
                    .iter()
                    .for_each(|kind| (MARKERS[kind].remove)(world, theirs(entity)));
            }
            Step::Despawn(entity) => _ = world.despawn(theirs(entity)),
            Step::Reset => *self = Self::default(),
        }
    }

    /// Every entity with its kinds, sorted.
    pub(crate) fn structure(&self) -> Vec<(Entity, Kinds)> {
        let mut structure = Vec::new();
        for archetype in self.world.archetypes().filter(|archetype| !archetype.is_empty()) {
            let found = MARKERS.map(|marker| archetype.has_dynamic(marker.type_id).then_some(()));
            let kinds = Kinds::present_in(&found);
            let entities = archetype.get::<&Entity>().expect("each was spawned with its handle");
            structure.extend(entities.iter().map(|&entity| (entity, kinds)));
        }
        structure.sort();
        structure
    }
}
