use warpweft_ecs::World;
use warpweft_tween::{Timer, TimerList, Timers, TweenError};

use crate::{Bench, log};

type List = TimerList<&'static str>;

fn fired(list: &mut List, seconds: f32) -> Vec<&'static str> {
    let mut fired = Vec::new();
    list.tick(seconds, seconds, |word, _| fired.push(word)).unwrap();
    fired
}

#[test]
fn a_timer_fires_once_until_it_is_restarted() {
    let mut timer = Timer::once(1.0);
    assert_eq!((timer.tick(0.75), timer.progress(), timer.remaining()), (0, 0.75, 0.25));
    assert_eq!([timer.tick(5.0), timer.tick(5.0)], [1, 0]);
    assert!(timer.is_finished() && timer.remaining() == 0.0);
    timer.restart();
    assert_eq!([timer.tick(0.5), timer.tick(0.5)], [0, 1]);
}

#[test]
fn a_repeating_timer_does_not_drift_at_any_frame_rate() {
    for rate in [4, 30, 60, 144] {
        let mut timer = Timer::repeating(0.1);
        assert_eq!((0..rate * 100).map(|_| timer.tick(1.0 / rate as f32)).sum::<u32>(), 1000);
    }
}

#[test]
fn a_repeating_timer_of_length_zero_fires_once_a_tick() {
    for seconds in [0.0, -1.0, f32::NAN] {
        let mut list = List::default();
        list.add(Timer::repeating(seconds), "tick");
        assert_eq!([1.0, 1e9, 0.0].map(|seconds| fired(&mut list, seconds)), [["tick"]; 3]);
    }
    assert_eq!(Timer::repeating(1e-30).tick(f32::INFINITY), 256);
}

#[test]
fn a_timer_that_is_paused_on_the_tick_on_which_it_finishes_fires_once() {
    for timer in [Timer::once(1.0), Timer::repeating(1.0)] {
        let mut alone = timer;
        assert_eq!(alone.tick(1.0), 1);
        alone.set_paused(true);
        assert_eq!(alone.tick(1.0), 0);
        alone.set_paused(false);
        assert_eq!(alone.tick(0.25), 0);

        let (mut list, mut words) = (List::default(), Vec::new());
        list.add(Timer::once(0.5), "pauser");
        let paused = list.add(timer, "paused");
        let outcome = list.tick(2.5, 2.5, |word, list| {
            words.push(word);
            list.get_mut(paused).into_iter().for_each(|timer| timer.set_paused(true));
        });
        assert_eq!((outcome, words), (Ok(()), vec!["pauser", "paused"]));
        assert_eq!(fired(&mut list, 9.0), [""; 0]);
    }
}

#[test]
fn timers_fire_in_the_order_in_which_they_were_due_and_then_oldest_first() {
    let mut list = List::default();
    list.add(Timer::once(3.0), "late");
    list.add(Timer::repeating(1.0), "beat");
    list.add(Timer::once(1.5), "early");
    assert_eq!(fired(&mut list, 3.5), ["beat", "early", "beat", "late", "beat"]);
    assert!(list.iter().map(|(.., &word)| word).eq(["beat"]));
}

#[test]
fn a_timer_made_in_a_pass_waits_and_one_cancelled_in_it_does_not_fire() {
    let (mut list, mut words) = (List::default(), Vec::new());
    list.add(Timer::once(1.0), "maker");
    let doomed = list.add(Timer::once(2.0), "doomed");
    let outcome = list.tick(5.0, 5.0, |word, list| {
        words.push(word);
        list.add(Timer::once(0.0), "made");
        assert_eq!([list.cancel(doomed), list.cancel(doomed)], [true, false]);
    });
    assert_eq!((outcome, words), (Ok(()), vec!["maker"]));
    assert_eq!(fired(&mut list, 0.1), ["made"]);
}

#[test]
fn a_timer_that_fails_is_reported_and_dropped_and_the_rest_fire() {
    let mut list = List::default();
    for word in ["errs", "panics", "works"] {
        list.add(Timer::repeating(1.0), word);
    }
    let outcome = list.tick(2.0, 2.0, |word, _| match word {
        "errs" => Err("no luck"),
        "panics" => panic!("worse luck"),
        _ => Ok(()),
    });
    let causes = vec!["no luck".into(), "panicked: worse luck".into()];
    assert_eq!(outcome, Err(TweenError::CallsFailed { causes }));
    assert_eq!(fired(&mut list, 1.0), ["works"]);
}

#[test]
fn a_games_own_list_is_saved_and_goes_on() {
    let mut list = TimerList::default();
    let id = list.add(Timer::once(2.0), 7u8);
    list.tick(1.5, 1.5, |_, _| {}).unwrap();
    let text = serde_json::to_string(&list).unwrap();
    let mut loaded: TimerList<u8> = serde_json::from_str(&text).unwrap();
    assert_eq!(loaded.get(id).map(Timer::remaining), Some(0.5));
    assert_ne!(loaded.add(Timer::once(1.0), 8), id);
}

#[test]
fn a_worlds_timers_call_with_the_world_and_report_to_it() {
    let mut bench = Bench::new();
    let timers = bench.world.resource_mut::<Timers>().unwrap();
    let broken = timers.add(Timer::repeating(0.5), |_| Err("no luck"));
    let cancelled = timers.add(Timer::once(0.5), log("cancelled"));
    timers.cancel(cancelled);
    timers.add(Timer::once(1.0), |world: &mut World| {
        world.resource_mut::<Timers>().unwrap().add(Timer::once(0.0), log("next"));
    });
    bench.advance(1.0);
    assert_eq!(bench.take_log(), [""; 0]);
    bench.advance(1.0);
    assert_eq!(bench.take_log(), ["next"]);
    assert!(bench.world.resource::<Timers>().unwrap().get(broken).is_none());
    let [report] = bench.world.reports() else { panic!("one report was expected") };
    assert_eq!((report.system(), report.count()), (Some("timers"), 1));
}

#[test]
fn a_timer_that_is_restarted_in_a_pass_before_its_turn_counts_from_the_start() {
    for timer in [Timer::once(1.0), Timer::repeating(1.0)] {
        let (mut list, mut words) = (List::default(), Vec::new());
        list.add(Timer::once(0.5), "keep alive");
        let timeout = list.add(timer, "timeout");
        let outcome = list.tick(2.0, 2.0, |word, list| {
            words.push(word);
            list.get_mut(timeout).into_iter().for_each(Timer::restart);
        });
        assert_eq!((outcome, words), (Ok(()), vec!["keep alive"]));
        assert_eq!(fired(&mut list, 1.0), ["timeout"]);
    }
}

#[test]
fn a_timer_that_has_finished_does_not_stay_in_a_list() {
    let (mut list, mut timer) = (List::default(), Timer::once(1.0));
    timer.tick(1.0);
    list.add(timer, "spent");
    assert_eq!((fired(&mut list, 9.0), list.iter().count()), (vec![], 0));
}

#[test]
fn a_repeating_timer_keeps_its_pace_after_an_enormous_tick() {
    for tenths in 1..40 {
        let seconds = tenths as f32 / 10.0;
        let mut timer = Timer::repeating(seconds);
        assert_eq!(timer.tick(f32::INFINITY), 256);
        assert!((10..=11).contains(&(0..10).map(|_| timer.tick(seconds)).sum::<u32>()), "{tenths}");
    }
}
