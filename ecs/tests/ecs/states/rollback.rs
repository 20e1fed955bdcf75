//! States in checkpoints and checksums.

use warpweft_ecs::SyncTest;

use super::*;

#[test]
fn a_restore_takes_back_a_change_without_running_its_systems_and_revives_its_entities() {
    for empty in [Checkpoint::whole, Checkpoint::scoped] {
        let ((mut world, log), mut before) = (in_menu(strict_world()), empty());
        let button = world.spawn(During(Menu));
        world.checkpoint_into(&mut before).unwrap();
        set(&mut world, Game);
        step(&mut world);
        set(&mut world, Over);
        log.take();
        assert_eq!(world.restore(&before).unwrap().revived(), [button]);
        step(&mut world);
        assert_eq!((log.take(), screen(&world)), (vec![], Menu));
    }
}

#[test]
fn a_change_that_was_due_at_the_checkpoint_is_made_again_in_the_replay() {
    let (mut world, log) = logged(strict_world());
    set(&mut world, Game);
    let before = scoped(&mut world);
    for _ in 0..2 {
        step(&mut world);
        assert_eq!(log.take(), ["+menu", "-menu", "+game"]);
        world.restore(&before).unwrap();
    }
}

#[test]
fn a_state_first_inserted_in_a_discarded_future_goes() {
    let mut world = strict_world();
    let (before, checksum) = (world.checkpoint().unwrap(), world.checksum());
    let (mut world, log) = in_menu(world);
    world.restore(&before).unwrap();
    step(&mut world);
    assert_eq!((log.take(), world.checksum()), (vec![], checksum));
}

#[test]
fn a_checksum_sees_the_state_the_request_whether_it_is_entered_and_each_owner() {
    let (mut world, _) = logged(strict_world());
    let entity = world.spawn(During(Over));
    let edits: [&dyn Fn(&mut World); 6] =
        [&|_| {}, &step, &|world| set(world, Over), &|world| set(world, Game), &step, &|world| {
            world.insert(entity, During(Game)).unwrap()
        }];
    let checksums = edits.map(|edit| {
        edit(&mut world);
        world.checksum()
    });
    assert_eq!(std::collections::BTreeSet::from(checksums).len(), 6);
    assert_eq!(world.unhashed(), []);
}

#[test]
fn enter_systems_can_neither_save_nor_restore() {
    let (mut world, _) = logged(strict_world());
    world.on_enter(Menu, |world: &mut World| world.checkpoint().map(drop));
    assert_says(&cause(world.update(0.25)), &["do it between steps"]);
}

#[test]
fn a_game_that_keeps_changing_state_passes_the_sync_test_and_ends_as_a_straight_run_does() {
    fn wander(
        mut dice: ResMut<Dice>,
        mut state: ResMut<State<Screen>>,
        mut out: EventWriter<Ping>,
    ) {
        out.send(Ping(dice.below(100) as u32));
        match dice.below(6) {
            3 => state.restart(),
            choice => [Menu, Game, Over].get(choice).into_iter().for_each(|&next| state.set(next)),
        }
    }
    fn build(mut commands: Commands, mut visits: Local<u32>, mut pings: EventReader<Ping>) {
        *visits += 1 + pings.read().map(|ping| ping.0).sum::<u32>();
        let level = commands.spawn((During(Game), Id(*visits)));
        commands.spawn((ChildOf(level), Disabled));
        commands.spawn((During(Over), Id(*visits)));
    }
    fn tally(new: Query<&Id, Added<Id>>, mut score: ResMut<Score>) {
        score.0 += new.iter().map(|id| id.0).sum::<u32>();
    }
    let run = |mut test: Option<SyncTest>| {
        let mut world = strict_world();
        world.insert_resource(State::new(Menu));
        world.insert_resource(Dice(5));
        world.insert_resource(Score(0));
        world.add_system(wander).on_enter(Game, build).on_exit(Game, tally);
        for _ in 0..80 {
            match &mut test {
                Some(test) => test.advance(&mut world, |world| world.update(0.25)).unwrap(),
                None => step(&mut world),
            }
        }
        assert!(world.resource::<Score>().unwrap().0 > 0);
        (world.checksum(), matching::<EvenDisabled>(&world))
    };
    assert_eq!(run(Some(SyncTest::new(5))), run(None));
}
