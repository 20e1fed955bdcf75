//! Aliasing, conflicts, and caches that belong to one world.

use super::stored::*;

#[test]
fn fault_14_one_entitys_component_is_never_lent_twice() {
    fn refused<D: QueryData + 'static>() {
        let mut world = strict_world();
        world.spawn(A(0));
        for _ in 0..2 {
            let errors = [
                world.query_mut::<D>().err(),
                world.query_filtered_mut::<D, With<A>>().err(),
                CachedQuery::<D>::new(&mut world).err(),
                world.run_once(|_: Query<D>| {}).err(),
                world.run_once(|_: QuerySet<(Query<&B>, Query<D>)>| {}).err(),
            ];
            for error in errors {
                assert_matches!(error, Some(Error::AliasedQuery { component, .. }) if component.ends_with("::A"));
            }
        }
    }
    refused::<(&mut A, &mut A)>();
    refused::<(&A, (Entity, Mut<A>))>();
    refused::<(Option<&mut A>, Option<&A>)>();

    let mut world = strict_world();
    let all = spawn_numbered(&mut world, 2);
    let mut query = world.query_mut::<&mut A>().unwrap();
    assert_matches!(query.get_many_mut([all[0], all[1], all[0]]), Err(Error::RepeatedEntity { entity }) if entity == all[0]);
    assert_matches!(
        world.run_once(|_: Query<&mut A>, _: Query<&A>| {}),
        Err(Error::ConflictingParameters { .. })
    );
    let beside_a_set = |_: QuerySet<(Query<&B>, Query<&mut A>)>, _: Query<&A>| {};
    assert_matches!(world.run_once(beside_a_set), Err(Error::ConflictingParameters { .. }));
}

/// Whether two queries conflict, which must be the same within one system and between two.
fn conflict<D: QueryData + 'static, F: QueryFilter, E: QueryData + 'static, G: QueryFilter>() -> bool
{
    let within = strict_world().run_once(|_: Query<D, F>, _: Query<E, G>| {}).is_err();
    let mut schedule = Schedule::new();
    schedule
        .add_phase("p")
        .add_system("p", |_: Query<E, G>| {})
        .add_system("p", |_: Query<D, F>| {});
    assert_eq!(schedule.ambiguities(&mut strict_world()).unwrap().len(), usize::from(within));
    within
}

#[test]
fn fault_15_or_and_option_do_not_prove_two_writers_disjoint() {
    assert!(conflict::<&mut A, Or<(With<Red>, With<Blue>)>, &mut A, Without<Red>>());
    assert!(conflict::<&mut A, Or<(Without<Red>, Without<Blue>)>, &mut A, With<Red>>());
    assert!(conflict::<(&mut A, Option<&Red>), (), &mut A, Without<Red>>());
    assert!(conflict::<(&mut A, Has<Red>), (), &mut A, Without<Red>>());
    assert!(conflict::<Option<&mut A>, (), Option<&mut A>, With<Red>>());
    assert!(conflict::<Entity, Or<(Changed<A>, With<Red>)>, &mut A, Without<Red>>());
}

#[test]
fn fault_15_only_table_filters_prove_two_writers_disjoint() {
    assert!(conflict::<&mut A, With<Flag>, &mut A, Without<Flag>>());
    assert!(!conflict::<&mut A, With<Red>, &mut A, Without<Red>>());
    assert!(
        !conflict::<&mut A, Or<(With<Red>, With<Blue>)>, &mut A, (Without<Red>, Without<Blue>)>()
    );
    assert!(!conflict::<&mut A, (), Has<A>, With<A>>());
}

#[test]
fn fault_16_caches_and_schedules_refuse_another_world() {
    let [mut home, mut other] = [(); 2].map(|()| strict_world());
    [&mut home, &mut other].into_iter().for_each(|world| _ = world.spawn(A(0)));
    let mut cached = CachedQuery::<&A>::new(&mut home).unwrap();
    let mut cursor = EventCursor::<Ping>::new(&mut home);
    let mut schedule = Schedule::new();
    schedule.add_phase("p").add_system("p", |mut all: Query<&mut A>| all.for_each(|a| a.0 += 1));
    schedule.run(&mut home).unwrap();
    schedule.add_system("p", |_: Query<&B>| {});
    let errors = [
        cached.query(&other).err(),
        cached.query_mut(&mut other).err(),
        cursor.reader(&other).err(),
        schedule.prepare(&mut other).err(),
        schedule.run(&mut other).err(),
        schedule.run_with(&mut other, &mut Context::new()).err(),
        schedule.run_phase("p", &mut other).err(),
        schedule.run_phase_with("p", &mut other, &mut Context::new()).err(),
        schedule.ambiguities(&mut other).err(),
        schedule.to_mermaid(&mut other).err(),
    ];
    errors.into_iter().for_each(|error| assert_matches!(error, Some(Error::WrongWorld { .. })));
    let mut moved = Box::new(home);
    schedule.run(&mut moved).unwrap();
    step(&mut other);
    assert_eq!((values(&moved), values(&other)), (vec![2], vec![0]));
}

#[test]
fn fault_18_systems_that_share_a_type_in_different_tables_each_get_their_rows() {
    fn read<With: Component>(mut rows: Query<(&A, &With)>, log: Res<Log<(usize, u32)>>) {
        rows.for_each(|(a, _)| log.push((size_of::<With>(), a.0)));
    }
    for threads in [1, 2] {
        let mut world = strict_world();
        world.set_threads(eager_threads(threads));
        let log = Log::<(usize, u32)>::of(&mut world);
        world.spawn((A(1), B(0)));
        world.spawn((A(2), Red));
        step(world.add_system(read::<B>).add_system(read::<Red>));
        assert_eq!(sorted(log.take()), [(0, 2), (4, 1)]);
    }
}
