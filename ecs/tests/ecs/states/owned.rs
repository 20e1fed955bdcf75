//! Entities that last as long as a state.

use super::*;

#[derive(Component)]
struct Held(Token);

#[test]
fn a_states_entities_end_after_its_exit_systems_and_before_the_next_enter_by_any_route() {
    for birth in Birth::all() {
        let (mut world, _) = in_menu(strict_world());
        let log = Log::<usize>::of(&mut world);
        let count = |all: Query<Entity>, log: Res<Log<usize>>| log.push(all.count());
        world.on_exit(Menu, count).on_enter(Game, count);
        world.on_exit(Menu, |mut commands: Commands| _ = commands.spawn(During(Menu)));
        birth.spawn(&mut world, [Menu, Game, Menu, Over].map(During));
        world.spawn(During(0u8));
        set(&mut world, Game);
        step(&mut world);
        assert_eq!((log.take(), sorted(ids::<()>(&world))), (vec![5, 3], vec![1, 3]));
    }
}

#[test]
fn fault_34_a_disabled_entity_is_despawned_when_the_state_that_owns_it_ends() {
    for route in Route::all() {
        let (mut world, _) = in_menu(strict_world());
        let all = spawn_ids(&mut world, 3);
        route.insert(&mut world, &all[..2], (During(Menu), Loose(0)));
        route.insert(&mut world, &all[..2], Disabled);
        set(&mut world, Game);
        step(&mut world);
        assert_eq!(matching::<EvenDisabled>(&world), [all[2]]);
    }
}

#[test]
fn an_owned_entity_takes_its_descendants_and_a_restart_ends_it_too() {
    let (mut world, _) = in_menu(strict_world());
    let kept = world.spawn(());
    let panel = world.spawn((During(Menu), ChildOf(kept)));
    let button = world.spawn((During(Menu), ChildOf(panel)));
    world.spawn((During(Game), ChildOf(button)));
    world.resource_mut::<State<Screen>>().unwrap().restart();
    step(&mut world);
    assert_eq!((matching::<()>(&world), children(&world, kept)), (vec![kept], vec![]));
}

#[test]
fn what_their_observers_queue_is_applied_before_the_phase_ends() {
    for has_enter_system in [false, true] {
        let mut world = strict_world();
        world.insert_resource(State::new(Menu));
        world.on(|_: &OnRemove<Red>, world| _ = world.commands().spawn(Blue));
        world.spawn((During(Menu), Red));
        world.add_system(setter(Game));
        if has_enter_system {
            world.on_enter(Game, || {});
        }
        step(&mut world);
        world.checkpoint().unwrap();
        assert_eq!(matching::<With<Blue>>(&world).len(), 1);
    }
}

#[test]
fn a_destructor_that_panics_is_reported_and_spares_the_others_and_the_change() {
    let ((mut world, log), ledger) = (in_menu(strict_world()), Ledger::default());
    for token in [ledger.token(), ledger.bomb(), ledger.token()] {
        world.spawn((During(Menu), Held(token)));
    }
    set(&mut world, Game);
    assert_matches!(cause(world.update(0.25)), Error::Panicked { .. });
    assert_eq!((log.take(), screen(&world)), (vec!["-menu", "+game"], Game));
    assert_eq!([world.len(), ledger.live()], [0, 0]);
}

#[test]
fn an_observer_that_swaps_the_world_leaves_the_new_ones_state_alone() {
    let (mut world, _) = in_menu(strict_world());
    world.on(|_: &OnRemove<Red>, world| *world = logged(strict_world()).0);
    world.spawn((During(Menu), Red));
    set(&mut world, Game);
    assert_matches!(world.update(0.25), Err(Error::WrongWorld { .. }));
    assert_eq!(screen(&world), Menu);
}

#[test]
fn a_copy_of_an_owned_entity_is_owned_too() {
    let (mut world, _) = in_menu(strict_world());
    let original = world.spawn(During(Menu));
    let clone = world.clone_entity(original).unwrap();
    world.discard::<During<Screen>>(original).unwrap();
    set(&mut world, Game);
    step(&mut world);
    assert!(world.contains(original) && !world.contains(clone));
}
