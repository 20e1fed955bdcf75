use glam::{Vec3, vec3};

use crate::*;

fn at(minute: f32) -> DayClock {
    let mut clock = DayClock::default();
    clock.set(0, minute).unwrap();
    clock
}

#[test]
fn it_runs_at_its_rate_and_holds_at_zero() {
    let mut clock = DayClock::default();
    for (rate, minute) in [(1.0, 730.0), (0.0, 730.0), (2.5, 755.0)] {
        clock.set_rate(rate).unwrap();
        assert_eq!((clock.advance(10.0), clock.minute(), clock.rate()), (0, minute, rate));
    }
    for seconds in [-1.0, f32::NAN, f32::INFINITY] {
        assert_eq!((clock.advance(seconds), clock.minute()), (0, 755.0));
    }
}

#[test]
fn a_frame_of_two_and_a_half_days_counts_both_midnights() {
    let mut clock = at(60.0);
    assert_eq!((clock.advance(2.5 * DAY_MINUTES), clock.day(), clock.minute()), (2, 2, 780.0));
    assert_eq!(clock.elapsed(), 3660.0);
    assert_eq!((clock.advance(f32::MAX), clock.day()), (u32::MAX - 2, u32::MAX));
}

#[test]
fn it_is_the_same_at_any_frame_rate_and_never_reads_1440() {
    for rate in [30_u16, 144] {
        let mut clock = at(1400.0);
        let midnights: u32 = (0..rate * 100).map(|_| clock.advance(1.0 / f32::from(rate))).sum();
        assert_eq!(midnights, 1);
        assert_close(clock.minute(), 60.0, 1e-3);
    }
    let mut clock = at(DAY_MINUTES.next_down());
    clock.advance(1e-4);
    assert!(clock.day() == 0 && clock.minute() < DAY_MINUTES);
    assert_eq!((at(DAY_MINUTES).day(), at(DAY_MINUTES).minute()), (1, 0.0));
}

#[test]
fn a_bad_time_or_rate_is_refused_and_changes_nothing() {
    let mut clock = DayClock::default();
    assert_eq!(
        clock.set(3, 2000.0).unwrap_err().to_string(),
        "the minute is 2000; keep it from 0 to 1440"
    );
    assert!(clock.set(3, f32::NAN).is_err() && clock.set_rate(-1.0).is_err());
    assert_eq!(clock, DayClock::default());
}

#[test]
fn phases_have_names_and_night_goes_from_0_to_1() {
    let hours = [
        (0.0, "night", 1.0),
        (6.0, "dawn", 0.5),
        (7.0, "day", 0.0),
        (18.5, "dusk", 0.25),
        (20.0, "night", 1.0),
    ];
    for (hour, phase, night) in hours {
        let clock = at(hour * 60.0);
        assert_eq!((clock.phase().as_str(), clock.night()), (phase, night));
    }
    let phases = Daily::new([(600.0, "market".into()), (700.0, "curfew".into())]).unwrap();
    for (value, night) in [(3.0, 1.0), (f32::NAN, 0.0)] {
        let own =
            at(10.0).with_phases(phases.clone()).with_night(Daily::new([(0.0, value)]).unwrap());
        assert_eq!((own.phase().as_str(), own.night()), ("curfew", night));
    }
}

#[test]
fn keyframes_interpolate_through_midnight() {
    let tint = Daily::new([(1320.0, Vec3::ZERO), (120.0, vec3(4.0, 8.0, 0.0))]).unwrap();
    for (minute, x) in [
        (1320.0, 0.0),
        (1380.0, 1.0),
        (0.0, 2.0),
        (DAY_MINUTES, 2.0),
        (-60.0, 1.0),
        (60.0, 3.0),
        (720.0, 2.0),
    ] {
        assert_eq!(tint.at(minute), vec3(x, 2.0 * x, 0.0), "{minute}");
    }
    assert_eq!(tint.at(f32::NAN), tint.at(0.0));
}

#[test]
fn keyframes_may_be_one_or_share_a_minute_but_not_be_none() {
    assert_eq!(Daily::new([(300.0, 7.0_f32)]).unwrap().at(100.0), 7.0);
    let ramp =
        Daily::new([(0.0, 0.0_f32), (720.0, 1.0), (720.0, 5.0), (DAY_MINUTES, 7.0)]).unwrap();
    assert_eq!([0.0, 360.0, 720.0, 1080.0].map(|minute| ramp.at(minute)), [0.0, 0.5, 5.0, 6.0]);
    assert!(ramp.at(-1e-9).is_finite());
    assert_eq!(Daily::<f32>::new([]), Err(ClimateError::Empty("keyframes")));
    assert!(Daily::new([(f32::NAN, 1.0)]).is_err());
    assert!(serde_json::from_str::<Daily<f32>>(r#"{"keys": []}"#).is_err());
}
