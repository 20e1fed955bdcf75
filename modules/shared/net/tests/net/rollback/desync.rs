//! Worlds that part, between peers and in a sync test.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use warpweft_ecs::prelude::*;
use warpweft_net::rollback::{Desync, MatchStatus, RollbackOptions, SyncTestDriver};
use warpweft_runtime::{Engine, FixedTime, Setup, StepInputs, Steps, When};

use super::table::{FRAME, Runner, Table, delay, failures, race, script, seen, state, straight};

#[derive(Component, Clone)]
struct Pebble(u32);

#[derive(Resource, Clone)]
struct Weather(u32);

fn desync(engine: &Engine) -> Desync {
    match &state(engine).status {
        MatchStatus::Desynced(desync) => desync.clone(),
        other => panic!("it is {other:?}"),
    }
}

/// What each peer says, over a link that loses datagrams. None is larger than a network carries whole.
fn quarrel(extras: &[fn(&mut Setup<'_>)]) -> Vec<Desync> {
    let seats = Vec::from_iter(extras.iter().map(|&extra| (RollbackOptions::default(), extra)));
    let mut table = Table::of(&seats, delay(150).with_loss(0.2));
    let largest = Arc::new(AtomicUsize::new(0));
    let note = largest.clone();
    table.meddle(move |datagram| _ = note.fetch_max(datagram.len(), Relaxed));
    table.play_until(|peer| failures(peer) > 0);
    table.play(30);
    assert!(largest.load(Relaxed) < 1200);
    for peer in &table.peers {
        assert_eq!((peer.world().unwrap().step(), failures(peer)), (desync(peer).step, 1));
    }
    table.peers.iter().map(desync).collect()
}

fn beach(setup: &mut Setup<'_>) {
    (0..600).for_each(|size| _ = setup.world().spawn(Pebble(size)));
    setup.world().insert_resource(Weather(0));
}

#[test]
fn both_peers_name_the_step_the_entity_and_the_component() {
    let chipped = |setup: &mut Setup<'_>| {
        beach(setup);
        setup.add_system(When::Fixed, |mut pebbles: Query<&mut Pebble>, time: Res<FixedTime>| {
            if time.steps() == 20 {
                pebbles.for_each(|pebble| pebble.0 += u32::from(pebble.0 >= 417));
            }
        });
    };
    for (place, desync) in quarrel(&[beach, chipped]).iter().enumerate() {
        let other = 1 - place;
        let expected = format!(
            "this world and that of the peer at place {other} differ after step 20: \
             the `net::rollback::desync::Pebble` of entity 419v1 differs"
        );
        assert_eq!(desync.to_string(), expected);
    }
}

#[test]
fn a_resource_that_differs_from_the_start_is_named_to_all_three() {
    let calm = |setup: &mut Setup<'_>| _ = setup.world().insert_resource(Weather(0));
    let stormy = |setup: &mut Setup<'_>| _ = setup.world().insert_resource(Weather(1));
    let desyncs = quarrel(&[calm, calm, stormy]);
    assert_eq!(Vec::from_iter(desyncs.iter().map(|it| it.player)), [Some(2), Some(2), Some(0)]);
    for text in desyncs.iter().map(Desync::to_string) {
        assert!(
            text.contains("from the start: the resource") && text.ends_with("Weather` differs")
        );
    }
}

#[test]
fn what_one_peer_lacks_is_missing_from_that_side() {
    let with_entity = |setup: &mut Setup<'_>| _ = setup.world().spawn(());
    let with_resource = |setup: &mut Setup<'_>| _ = setup.world().insert_resource(Weather(0));
    for (extra, is_entity) in [(with_entity as fn(&mut Setup<'_>), true), (with_resource, false)] {
        let differences =
            Vec::from_iter(quarrel(&[extra, |_| {}]).into_iter().flat_map(|it| it.difference));
        assert_eq!(
            [differences[0].present, differences[1].present],
            [[true, false], [false, true]]
        );
        assert!(differences.iter().all(|it| it.entity.is_some() == is_entity));
    }
}

#[test]
fn a_desync_is_reported_without_its_difference_if_the_peer_goes() {
    let options = RollbackOptions::default();
    let mut table =
        Table::of(&[(options, |_| {}), (options, |it| _ = it.world().spawn(()))], delay(50));
    table.finish();
    table.play_on(&[1], 310);
    assert_eq!((desync(&table.peers[1]).difference, failures(&table.peers[1])), (None, 1));
}

fn sync_test(extra: fn(&mut Setup<'_>)) -> Engine {
    let options = RollbackOptions::default().with_prediction_window(4).with_length(50);
    let mut engine = race(2, extra, move || SyncTestDriver::new(2, options, script).unwrap());
    (0..60).for_each(|_| engine.frame(FRAME));
    engine
}

#[test]
fn a_sync_test_passes_a_sound_game_and_changes_nothing() {
    let (tested, truth) = (sync_test(|_| {}), straight(2, 2, 50));
    let state = state(&tested);
    assert_eq!((&state.status, failures(&tested)), (&MatchStatus::Finished, 0));
    assert_eq!(state.agreed_checksum, Some(truth.world().unwrap().checksum()));
    assert!(state.replayed_steps >= 4 * 45);
    assert_eq!(seen(&tested), seen(&truth));
}

#[test]
fn a_sync_test_names_what_only_the_first_run_of_a_step_does() {
    let tested = sync_test(|setup| {
        let has_happened = AtomicBool::new(false);
        setup.add_system(When::Fixed, move |mut all: Query<&mut Runner>, time: Res<FixedTime>| {
            if time.steps() == 30 && !has_happened.swap(true, Relaxed) {
                all.for_each(|runner| runner.trail += runner.place as u64);
            }
        });
    });
    let text = desync(&tested).to_string();
    assert!(text.starts_with("the first run and its replay differ after step 30: "), "{text}");
    assert!(text.ends_with("Runner` of entity 1v1 differs"), "{text}");
    assert_eq!(failures(&tested), 1);
}

#[test]
fn a_world_that_cannot_be_saved_fails_once() {
    #[derive(Component)]
    struct Unique;

    let tested = sync_test(|setup| _ = setup.world().spawn(Unique));
    assert_eq!((&state(&tested).status, failures(&tested)), (&MatchStatus::Failed, 1));
}

#[test]
fn an_input_of_over_63_bytes_is_an_error_and_is_not_played() {
    for (len, steps) in [(62, 1), (63, 0)] {
        let input = move |_: &mut Steps<'_>, _| Ok(vec![1_u8; len]);
        let options = RollbackOptions::default();
        let idle =
            |setup: &mut Setup<'_>| _ = setup.world().insert_resource(StepInputs::<u8>::default());
        let mut engine = race(0, idle, move || SyncTestDriver::new(1, options, input).unwrap());
        engine.frame(FRAME);
        assert_eq!((engine.world().unwrap().step(), failures(&engine)), (steps, 1 - steps));
    }
}
