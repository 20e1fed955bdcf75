//! Faults that the fuzz targets or their model showed, and that no other test pins.

use crate::fixtures::*;

#[derive(Component)]
struct Held(Token);

#[test]
fn a_back_link_cannot_be_discarded_in_a_world_that_has_met_no_link() {
    let mut world = World::new();
    let entity = world.spawn(Red);
    assert_matches!(world.discard::<Children>(entity), Err(Error::KeptByWorld { .. }));
}

#[test]
fn a_refused_spawn_gives_its_reserved_id_back_though_its_destructor_panics() {
    let (mut world, ledger) = (lenient_world(), Ledger::default());
    let reserved = world.commands().spawn((Held(ledger.bomb()), ChildOf(Entity::DEAD)));
    assert_eq!(failures(&mut world, |world| world.flush().unwrap()), 1);
    assert_eq!((world.spawn(Red).index(), ledger.live()), (reserved.index(), 0));
}

#[test]
fn an_events_destructor_that_panics_in_a_restore_loses_no_cancellation() {
    #[derive(Event, Clone)]
    #[expect(dead_code, reason = "the token is there to be dropped")]
    struct Bang(#[inspect(skip)] Token);

    let (mut world, ledger) = (strict_world(), Ledger::default());
    let mut cursor = EventCursor::<Bang>::new(&mut world);
    let mut checkpoint = scoped(&mut world);
    let bang = |world: &mut World| {
        world.send(Bang(ledger.token()));
        world.publish_events().unwrap();
        world.set_step(world.step() + 1);
    };
    // The reader's own copy of the first event is the bomb, and no restore can undo its step.
    ledger.arm_next_clone();
    bang(&mut world);
    world.checkpoint_into(&mut checkpoint).unwrap();
    bang(&mut world);
    assert_eq!(cursor.reader(&world).unwrap().read().count(), 2);

    assert!(panics(|| world.restore(&checkpoint)));
    world.restore(&checkpoint).unwrap();
    world.set_step(2);
    let mut reader = cursor.reader(&world).unwrap();
    assert_eq!(Vec::from_iter(reader.cancelled().map(|(step, _)| step)), [1]);
}

#[test]
fn an_observers_failure_as_a_state_ends_is_blamed_on_no_system() {
    let mut world = lenient_world();
    world.insert_resource(State::new(0u8));
    world.on(|_: &OnRemove<Red>, _| Err::<(), _>("no"));
    world.on_enter(1u8, |_: &mut World| {});
    world.spawn((During(0u8), Red));
    world.resource_mut::<State<u8>>().unwrap().set(1);
    step(&mut world);
    assert_eq!(Vec::from_iter(world.reports().iter().map(|report| report.system())), [None]);
}
