use warpweft_ecs::prelude::*;
use warpweft_tween::{Curve, Ease, Tween, TweenFinished, TweenId, Tweens};

use crate::{Bench, Point, say};

#[derive(Resource, Default)]
struct Finished(Vec<TweenId>);

fn listening() -> Bench {
    let mut bench = Bench::new();
    bench.world.insert_resource(Finished::default());
    let listen = |mut events: EventReader<TweenFinished>, mut all: ResMut<Finished>| {
        all.0.extend(events.read().map(|event| event.id));
    };
    bench.schedule.add_phase("listen").add_system("listen", listen);
    bench
}

fn finished(bench: &Bench) -> &[TweenId] {
    &bench.world.resource::<Finished>().unwrap().0
}

#[test]
fn a_tween_moves_one_field_and_tells_once_when_it_has_finished() {
    let mut bench = listening();
    let id = bench.play(bench.x_to(8.0, 1.0).with_ease(Ease::In(Curve::Quad)));
    assert_eq!(bench.xs(0.25), [0.5, 2.0, 4.5]);
    assert_eq!(finished(&bench), []);
    assert_eq!([bench.advance(9.0), bench.advance(1.0)], [Point { x: 8.0, y: 0.0 }; 2]);
    assert_eq!(finished(&bench), [id]);
    assert!(bench.tweens().is_empty());
}

#[test]
fn the_start_value_is_read_after_the_delay() {
    let mut bench = Bench::new();
    bench.play(bench.x_to(10.0, 1.0).with_delay(1.0));
    bench.advance(0.5);
    bench.world.get_mut::<Point>(bench.point).unwrap().x = 6.0;
    assert_eq!(bench.xs(0.25), [6.0, 6.0, 7.0, 8.0]);
}

#[test]
fn a_yoyo_holds_and_comes_back_in_each_round() {
    let mut bench = Bench::new();
    let tween = bench.x_to(2.0, 2.0).with_delay(1.0).with_hold(1.0).with_yoyo(true).with_repeats(1);
    assert_eq!(tween.seconds(), 11.0);
    bench.play(tween);
    assert_eq!(bench.xs(1.0), [0.0, 1.0, 2.0, 2.0, 1.0, 0.0, 1.0, 2.0, 2.0, 1.0, 0.0]);
    assert!(bench.tweens().is_empty());
}

#[test]
fn a_repeat_starts_again_from_the_first_start_value() {
    let mut bench = Bench::new();
    bench.play(bench.x_to(4.0, 4.0).with_repeats(2));
    assert_eq!(bench.xs(2.5), [2.5, 1.0, 3.5, 2.0, 4.0]);
}

#[test]
fn a_length_that_is_a_whole_number_of_frames_takes_that_many() {
    for (rate, tenths) in
        [30, 60, 240].into_iter().flat_map(|rate| (1..20).map(move |it| (rate, it)))
    {
        let mut bench = Bench::new();
        bench.play(bench.x_to(1.0, tenths as f32 / 10.0));
        let frames = (1..).find(|_| bench.advance(1.0 / rate as f32).x == 1.0);
        assert_eq!(frames, Some(rate * tenths / 10));
    }
}

#[test]
fn a_tween_whose_entity_or_component_is_gone_is_dropped_with_no_event() {
    for despawns in [true, false] {
        let mut bench = listening();
        bench.play(bench.x_to(1.0, 1.0).with_delay(5.0).forever());
        match despawns {
            true => bench.world.despawn(bench.point).unwrap(),
            false => bench.world.discard::<Point>(bench.point).unwrap(),
        }
        bench.advance(0.1);
        assert!(bench.tweens().is_empty() && finished(&bench).is_empty());
        assert!(bench.world.reports().is_empty());
    }
}

#[test]
fn a_tween_can_be_paused_and_stopped() {
    let mut bench = listening();
    let id = bench.play(bench.x_to(4.0, 4.0));
    bench.advance(1.0);
    bench.playback(id).set_paused(true);
    assert_eq!(bench.advance(1.0).x, 1.0);
    bench.playback(id).set_paused(false);
    assert_eq!((bench.advance(1.0).x, bench.playback(id).time()), (2.0, 2.0));
    assert_eq!([bench.tweens().stop(id), bench.tweens().stop(id)], [true, false]);
    assert_eq!((bench.advance(9.0).x, finished(&bench)), (2.0, &[][..]));
}

#[test]
fn odd_lengths_neither_hang_nor_spoil_the_field() {
    for seconds in [0.0, -1.0, f32::NAN] {
        let mut bench = Bench::new();
        bench.play(bench.x_to(3.0, seconds).with_delay(seconds).with_hold(seconds).forever());
        assert_eq!(bench.advance(0.1).x, 3.0);
        assert!(bench.tweens().is_empty());
    }
    for seconds in [1e-30, f32::INFINITY] {
        let mut bench = Bench::new();
        let id = bench.play(bench.x_to(3.0, seconds).with_yoyo(true).forever());
        assert!((0.0..=3.0).contains(&bench.advance(1e9).x));
        bench.playback(id).seek(f32::INFINITY);
        assert!((0.0..=3.0).contains(&bench.advance(1.0).x));
    }
}

#[test]
fn a_tween_whose_field_panics_is_reported_and_dropped_and_spares_the_rest() {
    #[derive(Component)]
    struct Bars(Vec<f32>);
    let mut bench = Bench::new();
    let bars = bench.world.spawn(Bars(Vec::new()));
    bench.play(Tween::to(bars, |bars: &mut Bars| &mut bars.0[3], 1.0, 9.0));
    bench.play(bench.x_to(4.0, 4.0));
    assert_eq!((bench.xs(1.0), bench.tweens().len()), ([1.0, 2.0], 1));
    let [report] = bench.world.reports() else { panic!("one report was expected") };
    assert!(report.count() == 1 && report.to_string().contains("index out of bounds"));
}

/// Plays a timeline that does something to its own playback after a second, and ends at two.
fn meddling(meddle: fn(&mut Tweens, TweenId)) -> Bench {
    #[derive(Resource)]
    struct Own(TweenId);
    let meddle = Tween::call(move |world: &mut World| -> SystemResult {
        let id = world.resource::<Own>()?.0;
        meddle(world.resource_mut()?, id);
        Ok(())
    });
    let mut bench = listening();
    let parts = [say("start"), meddle.with_delay(1.0), say("end").with_delay(1.0)];
    let id = bench.play(Tween::sequence(parts));
    bench.world.insert_resource(Own(id));
    bench
}

#[test]
fn a_timeline_that_a_call_stops_makes_no_later_call_and_no_event_at_any_frame_rate() {
    for seconds in [1.0, 9.0] {
        let mut bench = meddling(|tweens, id| assert!(tweens.stop(id)));
        bench.xs::<3>(seconds);
        assert_eq!((bench.take_log(), finished(&bench)), (vec!["start"], &[][..]));
    }
}

#[test]
fn a_call_can_send_its_timeline_back_even_in_the_frame_that_would_have_ended_it() {
    for seconds in [1.0, 9.0] {
        let mut bench = meddling(|tweens, id| _ = tweens.get_mut(id).unwrap().seek(0.0));
        bench.xs::<3>(seconds);
        assert_eq!((bench.take_log(), finished(&bench)), (vec!["start"; 3], &[][..]));
    }
}
