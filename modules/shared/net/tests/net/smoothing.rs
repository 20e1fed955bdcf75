//! Prediction, interpolation, the clock and the cadence, each by itself.

use std::f64::consts::PI;

use warpweft_net::client::*;
use warpweft_net::movement::*;
use warpweft_net::server::Referee;
use warpweft_net::*;
use warpweft_procgen::Random;

use crate::fixtures::*;

fn ten_steps_right() -> Prediction<Movement> {
    let mut prediction =
        Prediction::new(Field::new().rules().clone(), MoveState::at(START), Smoothing::default());
    (1..=10).for_each(|number| assert_eq!(prediction.step(walk(1, 0)), number));
    prediction
}

#[test]
fn a_right_prediction_drops_what_is_acknowledged_and_does_not_move() {
    let mut prediction = ten_steps_right();
    prediction.reconcile(4, MoveState::at([104.0, 100.0]));
    assert_eq!((prediction.pending(), prediction.confirmed().position[0]), (6, 104.0));
    assert_eq!([0.0, 0.5, 1.0].map(|alpha| prediction.position(alpha)[0]), [109.0, 109.5, 110.0]);
    prediction.reconcile(u32::MAX, MoveState::at(START));
    assert_eq!((prediction.pending(), prediction.state().position), (0, START));
}

#[test]
fn an_error_under_64_pixels_decays_by_four_fifths_a_step_and_a_larger_one_snaps() {
    let mut prediction = ten_steps_right();
    prediction.reconcile(4, MoveState::at([104.0, 36.5]));
    assert_eq!(
        (prediction.state().position, prediction.position(1.0)),
        ([110.0, 36.5], [110.0, 100.0])
    );
    for steps in 1..5 {
        prediction.step(walk(0, 0));
        assert!((prediction.position(1.0)[1] - 36.5 - 63.5 * 0.8f64.powi(steps)).abs() < 1e-9);
    }
    let mut prediction = ten_steps_right();
    prediction.reconcile(4, MoveState::at([104.0, 36.0]));
    assert_eq!(prediction.position(0.0), [110.0, 36.0]);
}

fn track(samples: &[(u64, NetBody)]) -> Interpolation<NetBody> {
    let mut track = Interpolation::new(Smoothing::default());
    samples.iter().for_each(|&(time, body)| track.push(ms(time), body));
    track
}

#[test]
fn a_body_waits_for_its_first_sample_and_outruns_its_last_by_120_ms() {
    assert_eq!(track(&[]).at(ms(5)), None);
    assert_eq!(track(&[(1, at(1, 2.0, 3.0))]).at(ms(5)), Some(at(1, 2.0, 3.0)));
    let track = track(&[(100, at(1, 0.0, 0.0)), (150, at(1, 5.0, 0.0)), (200, at(1, 15.0, 0.0))]);
    let places =
        [0, 125, 175, 200, 250, 320, 9000].map(|time| track.at(ms(time)).unwrap().position[0]);
    assert_eq!(places, [0.0, 2.5, 10.0, 15.0, 25.0, 39.0, 39.0]);
}

#[test]
fn stale_samples_are_ignored() {
    let stale = at(1, 50.0, 50.0);
    let track = track(&[(0, at(1, 0.0, 0.0)), (100, at(1, 8.0, 0.0)), (100, stale), (50, stale)]);
    assert_eq!(track.at(ms(50)), Some(at(1, 4.0, 0.0)));
}

#[test]
fn an_aim_turns_by_the_shortest_arc_and_the_rest_changes_on_time() {
    let [from, to] =
        [(3.0, 1), (-3.0, 2)].map(|(aim, anim)| NetBody { aim, anim, ..NetBody::default() });
    let track = track(&[(0, from), (100, to)]);
    let [early, late, past] = [25, 75, 150].map(|time| track.at(ms(time)).unwrap());
    let quarter = (PI - 3.0) / 2.0;
    assert!((early.aim - 3.0 - quarter).abs() < 1e-9 && (late.aim + 3.0 + quarter).abs() < 1e-9);
    assert_eq!((early.anim, late.anim, past), (1, 1, to));
}

#[test]
fn a_jump_is_neither_slid_over_nor_overshot() {
    let track = track(&[(0, at(1, 0.0, 0.0)), (50, at(1, 500.0, 0.0))]);
    assert_eq!(
        [49, 50, 99].map(|time| track.at(ms(time)).unwrap().position[0]),
        [0.0, 500.0, 500.0]
    );
}

#[test]
fn the_clock_believes_the_quickest_ping_of_the_last_minute() {
    let mut clock = ServerClock::default();
    clock.record(ms(9), ms(0), ms(8));
    assert_eq!((clock.time(ms(0)), clock.round_trip()), (None, None));
    // The server is 5 s ahead. All of a ping's delay over 40 ms is on the way there.
    let mut ping = |sent, trip| {
        clock.record(ms(sent), ms(sent + 5000 + trip - 20), ms(sent + trip));
        assert_eq!(clock.round_trip(), Some(ms(trip)));
        clock.time(ms(100_000)).unwrap().as_millis() - 105_000
    };
    let errors = [(0, 240), (1000, 40), (2000, 100), (60_000, 300), (61_000, 300), (62_500, 200)];
    assert_eq!(errors.map(|(sent, trip)| ping(sent, trip)), [100, 0, 0, 0, 30, 80]);
}

#[test]
fn a_cadence_forgives_jitter_and_not_haste() {
    let (mut random, fresh) = (Random::new(3), Cadence::new(ms(100), ms(80)));
    let mut cadence = fresh;
    assert!((0..1000).all(|turn| cadence.allow(ms(turn * 100 + random.within(0..=80u32) as u64))));
    let mut cadence = fresh;
    assert_eq!((50_000..60_000).filter(|&time| cadence.allow(ms(time))).count(), 101);
}

#[test]
fn the_clock_does_not_grow_with_a_flood_of_ever_slower_pongs() {
    let mut clock = ServerClock::default();
    let flood = || (0..1000).rev().for_each(|sent| clock.record(ms(sent), ms(5000), ms(999)));
    assert_eq!(allocation_counter::measure(flood).count_total, 0);
    assert_eq!(clock.time(ms(999)), Some(ms(5000)));
}
