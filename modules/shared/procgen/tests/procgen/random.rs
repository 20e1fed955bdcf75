use std::collections::BTreeSet;
use std::iter::repeat_with;

use warpweft_procgen::Random;

use crate::{assert_shares, correlation};

const DRAWS: usize = 20_000;

fn draws<T>(mut draw: impl FnMut(&mut Random) -> T) -> impl Iterator<Item = T> {
    let mut random = Random::new(11);
    repeat_with(move || draw(&mut random)).take(DRAWS)
}

#[test]
fn a_stream_does_not_depend_on_what_was_drawn_from_its_source() {
    let (fresh, mut used) = (Random::new(5), Random::new(5));
    used.bits();
    assert_eq!((fresh.stream(2), fresh.named("loot")), (used.stream(2), used.named("loot")));
}

#[test]
fn neighboring_seeds_streams_and_names_are_unrelated() {
    let (zero, one) = (Random::new(0), Random::new(1));
    let mut sources = vec![zero.stream(0), zero.stream(1), one.stream(0), one.stream(1)];
    sources.extend([zero.stream(0).stream(1), zero.stream(1).stream(0), zero.stream(97)]);
    sources.extend(["", "a", "b", "ab", "ba", "a\0"].map(|name| zero.named(name)));
    sources.extend([zero.named("a").named("b"), zero, one]);
    let bits: BTreeSet<_> =
        sources.iter().cloned().flat_map(|mut source| [(); 100].map(|()| source.bits())).collect();
    assert_eq!(bits.len(), 100 * sources.len());
    let samples: Vec<_> =
        sources.into_iter().map(|mut source| [(); 4000].map(|()| source.fraction())).collect();
    for (at, a) in samples.iter().enumerate() {
        assert!(samples[..at].iter().all(|b| correlation(a, b).abs() < 0.07), "source {at}");
    }
}

#[test]
fn the_first_draws_of_consecutive_streams_are_even() {
    let source = Random::new(0);
    assert_shares(&[1.0; 16], (0..DRAWS as u64).map(|number| source.stream(number).within(0..16)));
}

#[test]
fn ranges_are_even_and_reach_both_ends() {
    assert_shares(&[1.0; 10], draws(|random| (random.fraction() * 10.0) as usize));
    assert_shares(&[1.0; 7], draws(|random| (random.within(-3..=3) + 3) as usize));
    assert_shares(&[1.0; 256], draws(|random| random.within(i8::MIN..=i8::MAX) as u8 as usize));
    assert_shares(&[1.0; 4], draws(|random| (random.within(-1.5f64..2.5) + 1.5) as usize));
    assert_shares(&[1.0; 2], draws(|random| (random.within(f32::MIN..f32::MAX) > 0.0).into()));
    assert_shares(&[1.0; 4], draws(|random| (random.within(0..=u64::MAX) >> 62) as usize));
}

#[test]
fn a_range_of_three_quarters_of_all_numbers_favours_none() {
    assert_shares(&[1.0; 3], draws(|random| (random.within(0..3u64 << 62) % 3) as usize));
}

#[test]
fn a_float_never_rounds_up_to_the_end_of_its_range() {
    assert!(draws(|random| random.within(1.0..1.0f32.next_up())).all(|value| value == 1.0));
}

#[test]
#[expect(clippy::reversed_empty_ranges)]
fn an_empty_range_gives_its_start_and_an_empty_list_nothing() {
    let mut random = Random::new(1);
    assert_eq!([random.within(4..4), random.within(4..1), random.within(4..=1)], [4; 3]);
    assert_eq!([random.within(0u8..0), random.within(255..255)], [0, 255]);
    assert_eq!(
        [random.within(2.0..2.0), random.within(2.0..1.0), random.within(2.0..f32::NAN)],
        [2.0; 3]
    );
    assert_eq!(random.pick::<u8>(&[]), None);
    assert_eq!(random.pick_weighted(&[0.0, -1.0, f32::NAN, f32::INFINITY], |&weight| weight), None);
}

#[test]
fn chances_hold_and_are_certain_at_their_ends() {
    assert_shares(&[0.7, 0.3], draws(|random| random.chance(0.3).into()));
    assert!(
        draws(|random| [0.0, f32::NAN, 1.0].map(|odds| random.chance(odds)))
            .all(|all| all == [false, false, true])
    );
}

#[test]
fn a_thing_happens_as_often_at_any_frame_rate() {
    let mut random = Random::new(2);
    let times = [30, 60, 144].into_iter().enumerate().flat_map(|(kind, rate)| {
        vec![kind; (0..rate * 500).filter(|_| random.happens(4.0, 1.0 / rate as f32)).count()]
    });
    let times: Vec<_> = times.collect();
    assert!((5700..6300).contains(&times.len()));
    assert_shares(&[1.0; 3], times.into_iter());
}

#[test]
fn picks_follow_their_weights() {
    assert_shares(&[1.0; 3], draws(|random| *random.pick(&[0, 1, 2]).unwrap()));
    let items = [(0, 0.0), (1, 1.0), (2, f32::NAN), (3, 3.0), (4, -2.0)];
    let picked = draws(|random| random.pick_weighted(&items, |item| item.1).unwrap().0);
    assert_shares(&[0.0, 1.0, 0.0, 3.0, 0.0], picked);
}

#[test]
fn a_shuffle_gives_every_order_alike() {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let shuffled = draws(|random| {
        let mut items = orders[0];
        random.shuffle(&mut items);
        orders.iter().position(|&order| order == items).unwrap()
    });
    assert_shares(&[1.0; 6], shuffled);
}

#[test]
fn points_and_directions_are_spread_evenly() {
    let twelfth = |turn: f32| (turn.rem_euclid(1.0) * 12.0) as usize % 12;
    assert_shares(
        &[1.0; 12],
        draws(|random| twelfth(random.direction_2d().to_angle() / std::f32::consts::TAU)),
    );
    assert_shares(&[1.0; 8], draws(|random| ((random.direction_3d().z + 1.0) * 3.9999) as usize));
    assert_shares(&[1.0, 3.0], draws(|random| (random.in_disc().length() * 2.0) as usize));
    assert_shares(&[1.0, 7.0], draws(|random| (random.in_ball().length() * 2.0) as usize));
    assert!(
        draws(
            |random| random.direction_2d().is_normalized() && random.direction_3d().is_normalized()
        )
        .all(|unit| unit)
    );
}
