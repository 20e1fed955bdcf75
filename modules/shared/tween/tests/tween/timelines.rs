use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use warpweft_ecs::World;
use warpweft_tween::{Curve, Ease, Tween, TweenError, Tweens};

use crate::{Bench, Point, say};

#[test]
fn each_tween_of_a_sequence_starts_where_the_last_ended_even_within_one_frame() {
    let mut bench = Bench::new();
    bench.play(Tween::sequence([bench.x_to(4.0, 1.0), Tween::wait(1.0), bench.x_to(0.0, 2.0)]));
    assert_eq!(bench.xs(2.5), [3.0, 0.0]);
}

#[test]
fn parallel_tweens_nest_in_a_sequence_and_end_with_the_longest() {
    let mut bench = Bench::new();
    let both = Tween::parallel([bench.x_to(2.0, 1.0).with_yoyo(true), bench.y_to(4.0, 4.0)]);
    bench.play(Tween::sequence([both, bench.x_to(9.0, 1.0)]));
    let points = [(); 5].map(|()| bench.advance(1.0)).map(|point| (point.x, point.y));
    assert_eq!(points, [(2.0, 1.0), (0.0, 2.0), (0.0, 3.0), (0.0, 4.0), (9.0, 4.0)]);
}

#[test]
fn a_timelines_ease_is_that_of_each_field_in_it() {
    let mut bench = Bench::new();
    let both = Tween::sequence([bench.x_to(4.0, 1.0), bench.y_to(8.0, 1.0)]);
    bench.play(both.with_ease(Ease::In(Curve::Quad)));
    assert_eq!([bench.advance(0.5).x, bench.advance(1.0).y], [1.0, 2.0]);
}

#[test]
fn calls_of_one_frame_are_made_in_the_order_of_their_times() {
    let mut bench = Bench::new();
    let late = Tween::sequence([say("first"), Tween::wait(2.0), say("third")]);
    bench.play(Tween::parallel([late, say("second").with_delay(1.0)]));
    bench.advance(5.0);
    assert_eq!(bench.take_log(), ["first", "second", "third"]);
}

fn there_and_back() -> Tween {
    Tween::sequence([say("near"), Tween::wait(1.0), say("middle"), Tween::wait(1.0), say("far")])
}

#[test]
fn a_call_at_a_turnaround_fires_once() {
    for (hold, seconds) in [0.0, 0.5].into_iter().flat_map(|it| [(it, 0.25), (it, 0.7), (it, 99.0)])
    {
        let mut bench = Bench::new();
        bench.play(there_and_back().with_yoyo(true).with_hold(hold).with_repeats(1));
        bench.xs::<40>(seconds);
        let expected =
            ["near", "middle", "far", "middle", "near", "middle", "far", "middle", "near"];
        assert_eq!(bench.take_log(), expected, "hold {hold}, frames of {seconds}");
    }
}

#[test]
fn a_call_fires_once_where_play_is_reversed_or_sought() {
    let mut bench = Bench::new();
    let id = bench.tweens().play(there_and_back()).set_kept(true).id();
    bench.xs::<3>(1.0);
    assert!(bench.playback(id).is_finished());
    bench.playback(id).set_reversed(true);
    bench.xs::<3>(1.0);
    assert_eq!(bench.take_log(), ["near", "middle", "far", "middle", "near"]);

    bench.tweens().play(there_and_back().with_yoyo(true)).seek(2.0);
    bench.advance(0.5);
    assert_eq!(bench.take_log(), ["far"]);
}

#[test]
fn a_repeat_makes_every_call_again_and_undoes_the_last_round() {
    let mut bench = Bench::new();
    let round = [say("start"), bench.x_to(1.0, 1.0), bench.y_to(5.0, 1.0), say("end")];
    bench.play(Tween::sequence(round).with_repeats(1));
    bench.advance(1.75);
    assert_eq!(bench.advance(0.75), Point { x: 0.5, y: 0.0 });
    assert_eq!(bench.advance(9.0), Point { x: 1.0, y: 5.0 });
    assert_eq!(bench.take_log(), ["start", "end", "start", "end"]);
}

#[test]
fn seeking_sets_fields_and_skips_calls_either_way() {
    let mut bench = Bench::new();
    let inner = Tween::sequence([Tween::wait(1.0), Tween::label("top"), bench.x_to(0.0, 2.0)]);
    let id =
        bench.play(Tween::sequence([bench.x_to(4.0, 1.0), say("passed"), inner]).with_delay(1.0));
    bench.playback(id).set_paused(true).seek(4.0);
    assert_eq!(bench.advance(1.0).x, 2.0);
    bench.playback(id).seek(1.25);
    assert_eq!(bench.advance(1.0).x, 1.0);
    assert_eq!(bench.playback(id).seek_label("top").unwrap().set_paused(false).time(), 3.0);
    assert_eq!(bench.advance(0.5).x, 3.0);
    assert_eq!(bench.take_log(), [""; 0]);
    let missing = bench.playback(id).seek_label("bottom").err();
    assert_eq!(missing, Some(TweenError::UnknownLabel { label: "bottom".into() }));
}

#[test]
fn reversing_undoes_every_tween_even_one_that_takes_no_time() {
    let mut bench = Bench::new();
    let parts = [bench.x_to(2.0, 1.0), bench.x_to(6.0, 1.0), bench.y_to(1.0, 0.0)];
    let id = bench.tweens().play(Tween::sequence(parts)).set_kept(true).id();
    assert_eq!(bench.advance(2.0), Point { x: 6.0, y: 1.0 });
    bench.playback(id).set_reversed(true);
    assert_eq!(
        [bench.advance(0.5), bench.advance(9.0)],
        [Point { x: 4.0, y: 0.0 }, Point::default()]
    );
}

#[test]
fn a_timeline_goes_on_past_a_target_that_is_gone() {
    let mut bench = Bench::new();
    bench.play(Tween::sequence([bench.x_to(1.0, 1.0), say("end")]));
    bench.world.despawn(bench.point).unwrap();
    bench.advance(1.0);
    assert_eq!(bench.take_log(), ["end"]);
}

#[test]
fn what_follows_an_endless_part_never_plays() {
    let mut bench = Bench::new();
    let parts = [bench.x_to(4.0, 4.0).forever(), Tween::label("never"), say("never")];
    let id = bench.play(Tween::sequence(parts).with_yoyo(true));
    assert_eq!((bench.xs(3.0), bench.take_log()), ([3.0, 2.0, 1.0], vec![]));
    assert!(bench.playback(id).seek_label("never").is_err());
}

#[test]
fn a_call_can_start_a_tween_and_one_that_fails_spares_the_rest() {
    let mut bench = Bench::new();
    let next = bench.x_to(1.0, 1.0);
    let start =
        move |world: &mut World| _ = world.resource_mut::<Tweens>().unwrap().play(next.clone());
    bench.play(Tween::sequence([Tween::call(|_| Err("no luck")), Tween::call(start)]));
    assert_eq!(bench.xs(0.5), [0.0, 0.5]);
    assert!(bench.world.reports()[0].to_string().ends_with("failed: no luck"));
}

#[derive(Clone, Debug)]
enum Shape {
    Move(u8, u8),
    Call,
    Sequence(Vec<Shape>, (u8, u8, bool, u8)),
}

fn build(shape: &Shape, bench: &Bench, calls: &mut usize) -> Tween {
    match *shape {
        Shape::Move(to, seconds) => bench.x_to(to.into(), seconds.into()),
        Shape::Call => {
            *calls += 1;
            say(["a", "b", "c", "d", "e"][*calls % 5])
        }
        Shape::Sequence(ref parts, (delay, hold, yoyo, repeats)) => {
            let parts: Vec<_> = parts.iter().map(|part| build(part, bench, calls)).collect();
            let tween = Tween::sequence(parts).with_delay(delay.into()).with_hold(hold.into());
            tween.with_yoyo(yoyo).with_repeats(repeats.into())
        }
    }
}

fn shapes() -> impl Strategy<Value = Shape> {
    let leaf =
        prop_oneof![(0..9u8, 0..3u8).prop_map(|(a, b)| Shape::Move(a, b)), Just(Shape::Call)];
    leaf.prop_recursive(3, 12, 4, |inner| {
        (prop::collection::vec(inner, 1..4), (0..2u8, 0..2u8, any::<bool>(), 0..2u8))
            .prop_map(|(parts, pacing)| Shape::Sequence(parts, pacing))
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), cases: 400, failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_frame_rate_changes_neither_the_calls_nor_the_values(shape in shapes(), wholes in 0..12u8) {
        let play = |frame: f32| {
            let mut bench = Bench::new();
            bench.play(build(&shape, &bench, &mut 0));
            let mut left = f32::from(wholes) + 0.5;
            while left > 0.0 {
                bench.advance(frame.min(left));
                left -= frame;
            }
            (bench.advance(0.0), bench.advance(999.0), bench.take_log())
        };
        prop_assert_eq!(play(99.0), play(0.5));
        prop_assert_eq!(play(99.0), play(0.375));
    }
}
