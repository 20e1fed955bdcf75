//! The derives, used as a crate that forbids unsafe code uses them.

#![forbid(unsafe_code)]

use crate::fixtures::*;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
struct N<const I: usize>(u32);

#[test]
fn any_send_and_sync_type_derives_component_resource_and_event() {
    #[derive(Component, Resource, Event, Debug, PartialEq)]
    enum Either<L, R = ()>
    where
        L: Copy,
    {
        Left(L),
        Right(R),
    }
    #[derive(Component)]
    struct Callback(Box<dyn Fn() -> u32 + Send + Sync>);

    let mut world = strict_world();
    let entity = world.spawn((Either::<u8>::Left(1), Callback(Box::new(|| 7))));
    world.insert_resource(Either::<u8, &str>::Right("r"));
    world.send(Either::<u8>::Left(2));
    assert_eq!(world.get::<Either<u8>>(entity).unwrap(), &Either::Left(1));
    assert_eq!(world.get::<Callback>(entity).unwrap().0(), 7);
    assert_eq!(world.resource::<Either<u8, &str>>().unwrap(), &Either::Right("r"));
    assert_eq!(world.stats().channels, 1);
}

#[test]
fn a_component_can_be_both_sparse_and_immutable_and_is_replaced_by_insert() {
    #[derive(Component)]
    #[component(sparse, immutable)]
    struct Team(u8);

    let mut world = strict_world();
    let entity = world.spawn(Id(0));
    world.insert(entity, Team(1)).unwrap();
    world.insert(entity, Team(2)).unwrap();
    assert_eq!((world.get::<Team>(entity).unwrap().0, world.stats().tables), (2, 1));
}

#[test]
fn bundles_can_be_unit_tuple_generic_and_nested_structs() {
    #[derive(Bundle, Clone, Debug, PartialEq)]
    struct Unit;
    #[derive(Bundle, Clone, Debug, PartialEq)]
    struct Pair(Id, Loose);
    #[derive(Bundle, Clone, Debug, PartialEq)]
    struct Outer<T, const I: usize = 9>
    where
        T: Clone,
    {
        unit: Unit,
        pair: Pair,
        extra: T,
        r#type: (N<I>, N<1>),
    }

    let bundle: Outer<_> =
        Outer { unit: Unit, pair: Pair(Id(1), Loose(2)), extra: N::<0>(3), r#type: (N(4), N(5)) };
    for route in Route::all() {
        let mut world = strict_world();
        let entities = [world.spawn(Unit), world.spawn(Unit)];
        route.insert(&mut world, &entities, bundle.clone());
        assert_eq!(world.get::<N<9>>(entities[0]).unwrap().0, 4);
        assert_eq!(world.remove::<Outer<N<0>>>(entities[1]).unwrap(), bundle);
        assert_eq!(matching::<With<Loose>>(&world), entities[..1]);
    }
}

#[test]
fn public_bundles_and_parameters_can_name_private_components() {
    mod hidden {
        use crate::fixtures::*;

        #[derive(Component, Default)]
        struct Secret;
        #[derive(Bundle, Default)]
        pub(super) struct Agent {
            secret: Secret,
        }
        #[derive(SystemParam)]
        pub(super) struct Agents<'w> {
            all: Query<'w, &'static Secret>,
        }

        impl Agents<'_> {
            pub(super) fn count(&self) -> usize {
                self.all.count()
            }
        }
    }
    let mut world = strict_world();
    world.spawn(hidden::Agent::default());
    world.run_once(|agents: hidden::Agents| assert_eq!(agents.count(), 1)).unwrap();
}

#[derive(QueryData)]
struct Reading<'w> {
    entity: Entity,
    id: &'w Id,
    first: Option<&'w N<0>>,
    #[query(has = Red)]
    red: bool,
}

#[derive(QueryData)]
struct Writing<'w>(&'w mut N<1>, Reading<'w>);

fn two_tables() -> (World, [Entity; 2]) {
    let mut world = strict_world();
    let entities =
        [world.spawn((Id(1), N::<1>(10), Red)), world.spawn((Id(2), N::<0>(5), N::<1>(20)))];
    (world, entities)
}

#[test]
fn a_query_struct_yields_its_fields_by_row_and_by_slice() {
    let (world, [a, b]) = two_tables();
    let (mut query, mut slices) = (world.query::<Reading>(), Vec::new());
    let rows: Vec<_> =
        query.iter().map(|row| (row.entity, row.id.0, row.first.copied(), row.red)).collect();
    assert_eq!(rows, [(a, 1, None, true), (b, 2, Some(N(5)), false)]);
    query.for_each_slice(|rows| {
        slices.push((
            rows.entity.get(0).unwrap(),
            rows.id[0].0,
            rows.first.map(|all| all[0]),
            rows.red,
        ))
    });
    assert_eq!(slices, rows);
}

#[test]
fn a_writing_query_struct_marks_and_its_read_only_form_does_not() {
    let (mut world, [_, b]) = two_tables();
    let mut changed = Watch::<Changed<N<1>>>::caught_up(&mut world);
    let query = world.query_mut::<Writing>().unwrap();
    assert_eq!(query.iter().map(|row| row.0.0 + row.1.id.0).collect::<Vec<_>>(), [11, 22]);
    assert_eq!(changed.ids(&world), NONE);
    let mut query = world.query_mut::<Writing>().unwrap();
    let Writing(number, rest) = query.get_mut(b).unwrap();
    number.0 = u32::from(rest.red);
    assert_eq!(changed.ids(&world), [2]);
    world.query_mut::<Writing>().unwrap().for_each_slice(|rows| rows.0[0].0 += rows.1.id[0].0);
    assert_eq!((changed.ids(&world), world.get::<N<1>>(b).unwrap().0), (vec![1, 2], 2));
}

#[test]
fn query_structs_can_be_unit_generic_and_nested_writers_and_can_join() {
    #[derive(QueryData)]
    struct Unit;
    #[derive(QueryData)]
    struct Generic<'w, R: Component, W: Component<Mutability = warpweft_ecs::Mutable>> {
        from: &'w R,
        to: Mut<'w, W>,
    }
    #[derive(QueryData)]
    struct Any<'w, T: Component>(&'w T);
    #[derive(QueryData)]
    #[query(mutable)]
    struct Nested<'w> {
        _unit: Unit,
        inner: Writing<'w>,
        copy: Generic<'w, Id, Loose>,
    }

    let (mut world, [_, b]) = two_tables();
    world.insert(b, Loose(0)).unwrap();
    let system = |mut query: Query<Nested>| {
        query.for_each(|mut row| row.copy.to.0 = row.copy.from.0 + row.inner.0.0);
        assert_eq!(query.single().unwrap().copy.to.0, 22);
    };
    world.run_once(system).unwrap();
    assert_eq!(world.query::<Any<Loose>>().single().unwrap().0.0, 22);
    let mut lengths = Vec::new();
    world.query::<Any<Id>>().for_each_slice(|rows| lengths.push(rows.0.len()));
    assert_eq!(lengths, [1, 1]);
}

#[test]
fn a_query_struct_can_name_a_component_called_its_view() {
    #[derive(Component)]
    struct CameraView(u32);
    #[derive(QueryData)]
    struct Camera<'w>(&'w mut CameraView);

    let mut world = strict_world();
    world.spawn(CameraView(3));
    assert_eq!(world.query_mut::<Camera>().unwrap().single_mut().unwrap().0.0, 3);
}

#[test]
fn parameter_structs_nest_keep_state_and_serve_as_conditions_if_they_only_read() {
    #[derive(SystemParam)]
    struct Unit;
    #[derive(SystemParam)]
    struct Reads<'w, R: Resource>(Res<'w, R>, Query<'w, &'static Id>, Unit);
    #[derive(SystemParam)]
    struct Spawner<'w> {
        reads: Reads<'w, Score>,
        runs: Local<'w, u32>,
        commands: Commands<'w>,
    }

    fn spawn(mut spawner: Spawner) {
        *spawner.runs += 1;
        spawner.commands.spawn(Id(spawner.reads.0.0 + *spawner.runs));
    }
    let mut world = strict_world();
    world.insert_resource(Score(10));
    world.add_system(spawn.run_if(|Reads(_, all, Unit): Reads<Score>| all.count() < 2));
    (0..3).for_each(|_| step(&mut world));
    assert_eq!(ids::<()>(&world), [11, 12]);
}

#[test]
fn derived_structs_declare_their_access() {
    #[derive(SystemParam)]
    struct Writer<'w> {
        _query: Query<'w, Writing<'static>>,
    }

    let mut world = strict_world();
    assert_matches!(
        world.run_once(|_: Writer, _: Query<&N<1>>| {}),
        Err(Error::ConflictingParameters { .. })
    );
    assert_matches!(world.query_mut::<(Writing, &N<1>)>().err(), Some(Error::AliasedQuery { .. }));
}

macro_rules! many_fields {
    ($($field:ident $i:literal)*) => {
        #[test]
        fn every_derive_takes_more_than_sixteen_fields() {
            #[derive(Bundle)]
            struct Big { $($field: N<$i>),* }
            #[derive(QueryData)]
            struct BigQuery<'w> { $($field: &'w mut N<$i>),* }
            #[derive(SystemParam)]
            struct BigParam<'w> { $($field: Query<'w, &'static N<$i>>),* }
            #[derive(Fields)]
            struct Row { $($field: u32),* }

            let mut world = strict_world();
            world.spawn((Big { $($field: N($i)),* }, Row { $($field: $i),* }));
            let mut query = world.query_mut::<(BigQuery, RowRef)>().unwrap();
            query.for_each(|(big, row)| { $(big.$field.0 += row.$field;)* });
            let check = |big: BigParam| {
                assert_eq!([$(big.$field.single().unwrap().0),*], [$($i + $i),*]);
            };
            world.run_once(check).unwrap();
        }
    };
}
many_fields!(a 0 b 1 c 2 d 3 e 4 f 5 g 6 h 7 i 8 j 9 k 10 l 11 m 12 n 13 o 14 p 15 q 16 r 17);
