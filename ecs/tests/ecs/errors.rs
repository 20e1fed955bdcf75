//! Messages name the thing and the remedy.

use crate::fixtures::*;

#[track_caller]
fn says<T>(outcome: Result<T, Error>, thing: &str, remedy: &str) {
    let message = outcome.err().expect("it should fail").to_string();
    assert!(message.contains(thing) && message.contains(remedy), "{message}");
}

#[test]
fn errors_about_entities_and_queries_name_the_thing_and_the_remedy() {
    let mut world = strict_world();
    let all = spawn_ids(&mut world, 3);
    world.despawn(all[2]).unwrap();
    says(world.despawn(all[2]), "2v1", "`World::contains`");
    says(world.get::<Red>(all[1]), "1v1 has no `ecs::fixtures::Red`", "insert one");
    says(world.try_spawn((Red, Red)), "`ecs::fixtures::Red` twice", "keep one");
    says(
        world.spawn_columns((&mut vec![Id(0)], &mut Vec::<Red>::new())),
        "Red` has 0",
        "give every column",
    );
    says(world.reserve::<Id>(usize::MAX), &usize::MAX.to_string(), "spawn fewer");
    says(world.query::<&Red>().get(all[0]), "0v1", "`Query::contains`");
    says(world.query::<&Id>().single(), "matches 2", "change its filter");
    says(world.query::<&Id>().get_many_mut([all[1]; 2]), "1v1", "name each entity once");
    says(world.query_mut::<(&mut Id, &Id)>(), "`ecs::fixtures::Id` twice", "keep only");
    says(
        CachedQuery::<()>::new(&mut world).unwrap().query(&World::new()),
        "cached query",
        "one for each world",
    );
}

#[test]
fn errors_about_systems_name_the_thing_and_the_remedy() {
    fn again(world: &mut World) {
        world.commands().run(again);
    }
    let mut world = strict_world();
    let dead = Entity::from_bits(5 << 32 | 4).unwrap();
    says(world.resource::<Score>(), "Score", "insert it");
    says(world.run_once(|_: Outside<u8>| {}), "`u8`", "`Context::lend`");
    says(world.run_once(|_: OutsideMut<u8>| {}), "`u8`", "`Context::lend_mut`");
    says(
        world.run_once((|_: Query<&mut Id>, _: Query<&Id>| {}).named("both")),
        "`both` can reach `ecs::fixtures::Id`",
        "`QuerySet`",
    );
    says(world.run_once((|| {}).after("ghost")), "`ghost`", "correct the name");
    says(
        world.run_once((|| {}).named("loop").before("loop")),
        "`loop` before `loop`",
        "remove one",
    );
    says(
        world.run_once(move |queue: &mut CommandQueue| queue.despawn(dead)),
        "4v5",
        "queue it before",
    );
    says(world.update(-2.0), "-2", "0 or more");
    says(
        world.add_system(|world: &mut World| world.update(0.0)).update(0.0),
        "`World::update`",
        "`World::run_once`",
    );
    says(Schedule::new().run(&mut world), "`World::update` and by a `Schedule`", "one of them");
    world.set_event_capacity::<Ping>(0);
    world.send(Ping(0));
    says(world.publish_events(), "Ping", "`World::set_event_capacity`");
    says(world.run_once(again), "100 rounds", "queues itself");
}

#[test]
fn a_systems_own_error_can_be_recovered_from_its_report() {
    let Err(Error::Failed(report)) = strict_world().run_once(|| "x".parse::<u8>().map(drop)) else {
        panic!("it should fail")
    };
    assert_matches!(report.error(), Error::System(error) if error.is::<std::num::ParseIntError>());
}
