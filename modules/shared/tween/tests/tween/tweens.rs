use warpweft_ecs::prelude::*;
use warpweft_tween::{Curve, Ease, TweenFinished, TweenId};

use crate::{Bench, Point};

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
    let tween = bench.x_to(2.0, 2.0).with_delay(1.0).with_hold(1.0).with_yoyo().with_repeats(1);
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
        let id = bench.play(bench.x_to(3.0, seconds).with_yoyo().forever());
        assert!((0.0..=3.0).contains(&bench.advance(1e9).x));
        bench.playback(id).seek(f32::INFINITY);
        assert!((0.0..=3.0).contains(&bench.advance(1.0).x));
    }
}
