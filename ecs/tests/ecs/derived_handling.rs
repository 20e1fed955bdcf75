//! How the derives copy and hash a type, and follow its handles.

use std::collections::{BTreeSet, HashMap};
use std::marker::PhantomData;

use warpweft_ecs::Checksum;

use crate::fixtures::*;

/// It is neither `Clone` nor `Inspect`.
struct Opaque(#[expect(dead_code, reason = "it gives the type a size")] u8);

/// What a world that holds only `bundle` can do with it.
#[derive(Debug, PartialEq)]
struct Abilities {
    copies: bool,
    hashes_all: bool,
}

fn abilities(bundle: impl Bundle) -> Abilities {
    let mut world = World::new();
    world.spawn(bundle);
    Abilities { copies: world.checkpoint().is_ok(), hashes_all: world.unhashed().is_empty() }
}

const BOTH: Abilities = Abilities { copies: true, hashes_all: true };

fn checksum(bundle: impl Bundle) -> u64 {
    let mut world = World::new();
    world.spawn(bundle);
    world.checksum()
}

#[test]
fn a_type_is_copied_if_it_is_clone_and_hashed_by_the_fields_that_can_be() {
    #[derive(Component, Clone)]
    struct Name(String);
    #[derive(Component)]
    struct Half(u32, Opaque);

    assert_eq!(abilities((Id(0), Name(String::new()), Red)), BOTH);
    assert_eq!(abilities(Half(0, Opaque(0))), Abilities { copies: false, hashes_all: false });
    assert_eq!(checksum(Half(0, Opaque(0))), checksum(Half(0, Opaque(1))));
    assert_ne!(checksum(Half(0, Opaque(0))), checksum(Half(1, Opaque(0))));
}

#[test]
fn a_generic_type_is_covered_once_it_states_its_coverage() {
    #[derive(Component, Clone)]
    struct Unstated<T>(T);
    #[derive(Component, Clone)]
    #[component(covered)]
    struct Covered<T, Marker, const N: usize>([Option<T>; N], PhantomData<Marker>)
    where
        T: Default;
    #[derive(Component, Clone)]
    #[component(cosmetic)]
    struct Cosmetic<T>(T);
    #[derive(Component)]
    #[component(sparse, left_out)]
    struct LeftOut<T>(T);

    let covered = |n: u8| Covered([Some(n)], PhantomData::<Red>);
    assert_eq!(abilities(Unstated(0)), Abilities { copies: false, hashes_all: false });
    assert_eq!(abilities((covered(0), Cosmetic(Red), LeftOut(Opaque(0)))), BOTH);
    assert_ne!(checksum(covered(0)), checksum(covered(1)));
    assert_eq!(checksum((Cosmetic(1), LeftOut(2))), checksum(()));
}

#[test]
fn generic_resources_and_events_state_their_coverage_too() {
    #[derive(Resource, Event, Clone)]
    #[resource(covered)]
    #[event(covered)]
    struct Carry<T>(T);

    let mut world = World::new();
    world.insert_resource(Carry(1u8));
    world.send(Carry("event"));
    let (before, checksum) = (world.checkpoint().unwrap(), world.checksum());
    world.insert_resource(Carry(2u8));
    assert_ne!(world.checksum(), checksum);
    world.restore(&before).unwrap();
    assert_eq!((world.checksum(), world.unhashed()), (checksum, vec![]));
}

#[test]
fn an_enum_is_hashed_by_its_variant_and_its_fields() {
    #[derive(Inspect, Clone)]
    enum Never {}
    #[derive(Component, Clone)]
    enum Mood {
        Calm,
        Bored,
        Angry(u8),
        Afraid { r#of: u8, never: Option<Never> },
    }
    let afraid = Mood::Afraid { r#of: 0, never: None };
    let moods = [Mood::Calm, Mood::Bored, Mood::Angry(0), Mood::Angry(1), afraid];
    assert_eq!(abilities(Mood::Calm), BOTH);
    assert_eq!(BTreeSet::from(moods.map(checksum)).len(), 5);
}

#[test]
fn a_union_and_a_packed_struct_are_copied_and_listed_unless_they_implement_inspect() {
    #[derive(Component, Clone, Copy)]
    #[expect(dead_code, reason = "only its bytes are copied")]
    union Bits {
        whole: u32,
        real: f32,
    }
    #[derive(Component, Clone, Copy)]
    #[repr(C, packed(2))]
    struct Tight<const HASHED: bool>(u8, u32);
    #[derive(Component, Clone, Copy)]
    #[repr(C, packed)]
    struct Told(u8, u32);
    impl Inspect for Told {
        fn checksum(&self, sum: &mut Checksum) {
            (self.0, self.1).checksum(sum);
        }
    }
    let copied = Abilities { copies: true, hashes_all: false };
    assert_eq!([&abilities(Bits { whole: 1 }), &abilities(Tight::<false>(0, 0))], [&copied; 2]);
    assert_eq!(abilities(Told(0, 0)), BOTH);
    assert_ne!(checksum(Told(0, 0)), checksum(Told(0, 1)));
}

#[test]
fn a_skipped_field_is_copied_and_not_hashed() {
    #[derive(Inspect, Clone)]
    struct Inner<T, U>(T, #[inspect(skip)] U);
    #[derive(Component, Clone)]
    struct Outer(Inner<u8, Score>, #[inspect(skip)] u8);

    let outer = |kept, skipped| Outer(Inner(kept, Score(3)), skipped);
    assert_eq!(abilities(outer(0, 0)), BOTH);
    assert_eq!(checksum(outer(0, 0)), checksum(outer(0, 1)));
    assert_ne!(checksum(outer(0, 0)), checksum(outer(1, 0)));
    let mut world = World::new();
    let (entity, before) = (world.spawn(outer(0, 7)), world.checkpoint().unwrap());
    world.clear();
    world.restore(&before).unwrap();
    let Outer(Inner(_, inner), skipped) = world.get(entity).unwrap();
    assert_eq!((*inner, *skipped), (Score(3), 7));
}

#[test]
fn a_types_own_inspect_is_used_in_place_of_its_fields() {
    #[derive(Component)]
    struct Angle(u32);
    impl Inspect for Angle {
        fn checksum(&self, sum: &mut Checksum) {
            (self.0 % 360).checksum(sum);
        }
    }
    assert_eq!(checksum(Angle(10)), checksum(Angle(370)));
    assert_ne!(checksum(Angle(10)), checksum(Angle(11)));
}

#[test]
fn field_components_are_covered_unless_they_are_cosmetic() {
    #[derive(Fields)]
    struct Place {
        x: f32,
        y: f32,
    }
    #[derive(Fields)]
    #[fields(cosmetic)]
    struct Sway {
        x: f32,
    }
    assert_eq!(abilities((Place { x: 0.0, y: 0.0 }, Sway { x: 0.0 })), BOTH);
    assert_ne!(checksum(Place { x: 1.0, y: 2.0 }), checksum(Place { x: 2.0, y: 1.0 }));
    assert_eq!(checksum(Sway { x: 1.0 }), checksum(()));
}

#[test]
fn inspect_replaces_the_handles_in_every_kind_of_container_and_not_in_a_skipped_field() {
    #[derive(Inspect, Debug, PartialEq)]
    enum Nest {
        Full {
            listed: Vec<Option<Box<(u8, [Entity; 1])>>>,
            sorted: BTreeSet<Entity>,
            hashed: HashMap<Entity, Result<Entity, Entity>>,
            #[inspect(skip)]
            skipped: Entity,
        },
    }
    let mut world = World::new();
    let [old, new] = [(); 2].map(|()| world.spawn(()));
    let nest = |entity| Nest::Full {
        listed: vec![None, Some(Box::new((1, [entity])))],
        sorted: [entity].into(),
        hashed: [(entity, Err(entity))].into(),
        skipped: old,
    };
    let mut mapped = nest(old);
    mapped.map_entities(&mut |_| new);
    assert_eq!(mapped, nest(new));
}
