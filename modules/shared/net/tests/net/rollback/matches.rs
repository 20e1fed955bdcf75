//! Matches between honest peers.

use std::time::Duration;

use warpweft_backend_api::Network;
use warpweft_headless::MemoryNetwork;
use warpweft_net::rollback::{
    MatchStatus, Participant, PeerDriver, RollbackError, RollbackOptions,
};

use super::table::{PLAIN, Table, Told, address, delay, failures, script, seen, state, straight};

fn options() -> RollbackOptions {
    RollbackOptions::default()
}

fn ends_as_a_straight_run(mut table: Table, input_delay: u32, steps: u64) -> Table {
    table.finish();
    let truth = straight(table.peers.len(), input_delay.into(), steps);
    let checksum = truth.world().unwrap().checksum();
    for peer in &table.peers {
        let state = state(peer);
        assert_eq!((&state.status, failures(peer)), (&MatchStatus::Finished, 0));
        assert_eq!((state.confirmed_steps, state.agreed_steps), (steps, steps));
        assert_eq!(state.agreed_checksum, Some(checksum));
        assert_eq!(peer.world().unwrap().checksum(), checksum);
        assert_eq!(seen(peer), seen(&truth));
    }
    table
}

#[test]
fn over_a_bad_link_peers_confirm_just_what_a_straight_run_does() {
    let bad = delay(150).with_jitter(Duration::from_millis(40)).with_loss(0.2);
    let table = ends_as_a_straight_run(Table::new(2, options().with_length(600), bad), 2, 600);
    for state in table.peers.iter().map(state) {
        assert!(state.rollbacks > 50 && state.replayed_steps > 4 * state.rollbacks, "{state:?}");
        assert_eq!(state.refused_datagrams, 0);
    }
}

#[test]
fn every_extreme_of_the_options_plays_to_the_end() {
    for (input_delay, window, lag) in [(0, 1, 30), (16, 1, 200), (0, 32, 500), (16, 32, 900)] {
        let options = options().with_input_delay(input_delay).with_prediction_window(window);
        let table = Table::new(2, options.with_length(300), delay(lag).with_loss(0.1));
        ends_as_a_straight_run(table, input_delay, 300);
    }
}

#[test]
fn four_can_play() {
    ends_as_a_straight_run(Table::new(4, options().with_length(200), delay(80)), 2, 200);
}

#[test]
fn three_who_start_at_different_times_play_one_match() {
    let bad = delay(100).with_jitter(Duration::from_millis(80)).with_loss(0.2);
    let mut table = Table::new(3, options().with_length(120), bad);
    // Each waits for longer than the timeout.
    table.play_on(&[0], 320);
    table.play_on(&[0, 2], 320);
    assert_eq!((table.step(0), table.step(2)), (0, 0));
    ends_as_a_straight_run(table, 2, 120);
}

#[test]
fn when_one_of_three_goes_both_of_the_others_name_it() {
    let mut table = Table::new(3, options(), delay(100));
    table.play(60);
    table.play_on(&[0, 1], 330);
    for peer in &table.peers[..2] {
        assert_eq!(state(peer).status, MatchStatus::Disconnected { player: 2 });
    }
}

#[test]
fn a_frame_that_is_longer_than_the_timeout_is_not_taken_for_the_peers_silence() {
    let mut table = Table::new(2, options().with_length(120), delay(50));
    for _ in 0..3 {
        table.play(31);
        table.peers.iter_mut().for_each(|peer| peer.frame(10.0));
    }
    ends_as_a_straight_run(table, 2, 120);
}

#[test]
fn a_step_replayed_after_its_checksum_was_recorded_has_the_replays_checksum() {
    let mut table = Table::new(2, options().with_length(10), delay(0));
    table.play(2);
    // The second peer hangs, so the first saves every step to the last on a guess.
    table.play_on(&[0], 20);
    assert_eq!(table.step(0), 10);
    assert!(state(&table.peers[0]).confirmed_steps < 6);
    let guess = table.peers[0].world().unwrap().checksum();

    let table = ends_as_a_straight_run(table, 2, 10);
    assert_ne!(state(&table.peers[0]).agreed_checksum, Some(guess));
}

#[test]
fn an_input_delay_that_covers_the_link_leaves_nothing_to_replay() {
    let mut table = Table::new(2, options().with_input_delay(8), delay(50));
    table.play(300);
    assert!(table.step(0) > 280);
    assert!(table.peers.iter().all(|peer| state(peer).rollbacks == 0));
}

#[test]
fn a_link_within_the_window_costs_no_steps_and_its_round_trip_is_measured() {
    let mut table = Table::new(2, options(), delay(210));
    table.play(600);
    for state in table.peers.iter().map(state) {
        assert!(state.skipped_steps <= 2 && state.confirmed_steps > 560, "{state:?}");
        assert!((420..=470).contains(&state.ping.unwrap().as_millis()), "{state:?}");
    }
}

#[test]
fn the_peer_that_is_ahead_slows_until_they_are_level() {
    let mut table = Table::new(2, options().with_prediction_window(30), delay(50));
    table.play(60);
    table.play_on(&[0], 16);
    assert!(table.step(0) >= table.step(1) + 14);
    table.play(240);
    assert!(table.step(0).abs_diff(table.step(1)) <= 2);
    assert!((12..=18).contains(&state(&table.peers[0]).skipped_steps));
    assert_eq!(state(&table.peers[1]).skipped_steps, 0);
}

#[test]
fn a_silent_peer_is_waited_for_then_missed_and_at_last_given_up() {
    let mut table = Table::new(2, options(), delay(0));
    table.play_on(&[0], 600);
    assert_eq!((table.step(0), &state(&table.peers[0]).status), (0, &MatchStatus::Synchronizing));
    table.play(60);

    let known = table.step(1) + 2;
    table.play_on(&[0], 25);
    assert_eq!(
        (table.step(0), &state(&table.peers[0]).status),
        (known + 12, &MatchStatus::Waiting)
    );
    table.play_on(&[0], 10);
    table.play(240);
    table.play_on(&[0], 295);
    assert!(!state(&table.peers[0]).status.is_over());
    table.play_on(&[0], 10);

    let mut told = table.peers[0].services().get::<Told>().unwrap().0.clone();
    told.retain(|status| *status != MatchStatus::Waiting);
    told.dedup();
    let (playing, missed) = (MatchStatus::Playing, MatchStatus::Interrupted { player: 1 });
    let gone = MatchStatus::Disconnected { player: 1 };
    assert_eq!(told, [playing.clone(), missed.clone(), playing, missed, gone]);

    // The other is not left waiting for ever.
    table.finish();
    assert_eq!(state(&table.peers[1]).status, MatchStatus::Disconnected { player: 0 });
    assert!(table.peers.iter().all(|peer| failures(peer) == 0));
}

#[test]
fn a_peer_may_leave_as_soon_as_it_has_finished() {
    let mut table = Table::new(2, options().with_length(100), delay(150).with_loss(0.2));
    table.play(1);
    for _ in 0..400 {
        let is_there = |&place: &usize| !state(&table.peers[place]).status.is_over();
        table.play_on(&Vec::from_iter((0..2).filter(is_there)), 1);
    }
    assert!(table.peers.iter().all(|peer| state(peer).status == MatchStatus::Finished));
}

#[test]
fn a_simulated_match_repeats_exactly_whatever_the_wall_clock_does() {
    let play = |pause| {
        let mut table = Table::new(2, options(), delay(150));
        for frames in [2, 10, 20, 100] {
            table.play(frames);
            std::thread::sleep(pause);
        }
        Vec::from_iter(table.peers.iter().map(|peer| state(peer).clone()))
    };
    assert_eq!(play(Duration::ZERO), play(Duration::from_millis(250)));
}

#[test]
fn peers_with_other_terms_do_not_start_and_say_why() {
    let seats = [(options(), PLAIN), (options().with_input_delay(3), PLAIN)];
    let mut table = Table::of(&seats, delay(20));
    table.play(30);
    for (place, peer) in table.peers.iter().enumerate() {
        assert_eq!(state(peer).status, MatchStatus::Mismatched { player: 1 - place });
        assert_eq!((table.step(place), failures(peer)), (0, 1));
    }
}

#[test]
fn another_match_is_not_heard() {
    let seats = [(options(), PLAIN), (options().with_match_id(9), PLAIN)];
    let mut table = Table::of(&seats, delay(0));
    table.play(30);
    for state in table.peers.iter().map(state) {
        assert!(state.status == MatchStatus::Synchronizing && state.refused_datagrams > 5);
    }
}

#[test]
fn bad_terms_are_errors_that_name_the_cause() {
    let start = |players: &[Participant], options| {
        let socket = MemoryNetwork::new().bind(address(0)).unwrap();
        PeerDriver::new(socket, players, options, script).err().unwrap()
    };
    let (local, remote) = (Participant::Local, Participant::Remote(address(1)));
    let far = Participant::Remote(address(2));
    for players in [&[local, local][..], &[remote, far], &[local, remote, remote]] {
        assert_eq!(start(players, options()), RollbackError::InvalidPlayers);
    }
    let message = |players, options| start(players, options).to_string();
    assert_eq!(
        message(&[Participant::Local], options()),
        "the number of players is 1; keep it from 2 to 8"
    );
    let both = [local, remote];
    assert!(message(&both, options().with_input_delay(17)).ends_with("from 0 to 16"));
    assert!(message(&both, options().with_prediction_window(33)).ends_with("from 1 to 32"));
    assert!(message(&both, options().with_length(0)).starts_with("the length is 0"));
    let hasty = options().with_timeout(Duration::from_millis(499));
    assert!(message(&both, hasty).starts_with("the timeout in seconds is 0.499; keep it from 0.5"));
}
