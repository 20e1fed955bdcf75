use std::f32::consts::PI;

use crate::*;

const MIDDLE: Vec2 = vec2(20.0, 20.0);

fn paint(paint: impl FnOnce(&mut Brush<'_>)) -> Pixels {
    let mut image = blank(40, 40);
    paint(&mut Brush::new(&mut image));
    pixels_of(&image)
}

/// How much lighter the pixels are on one side of a line through the middle than on the other.
fn lighter_toward(pixels: &Pixels, way: Vec2) -> f32 {
    let mean = |sign: f32| {
        let side = pixels
            .iter()
            .filter(|(at, _)| (IVec2::from(**at).as_vec2() + 0.5 - MIDDLE).dot(way) * sign > 0.0);
        side.clone().map(|(_, color)| f32::from(color.r)).sum::<f32>() / side.count() as f32
    };
    mean(1.0) - mean(-1.0)
}

/// Each shape, about a point and of a size.
const SHAPES: [fn(&mut Brush<'_>, Vec2, f32); 10] = [
    |brush, at, size| brush.dot(at, size, &GREYS),
    |brush, at, size| brush.blob(at, size, &GREYS, &mut Random::new(1)),
    |brush, at, size| brush.puff(at, size, &GREYS, &mut Random::new(1)),
    |brush, at, size| brush.ring(at, size, 3.0, &GREYS),
    |brush, at, size| brush.line(at - vec2(size, 0.0), at + vec2(size, 0.0), 5.0, &GREYS),
    |brush, at, size| brush.shard(at + vec2(0.0, size), at - vec2(0.0, size), 7.0, &GREYS),
    |brush, at, size| brush.streak(at - vec2(size, 0.0), at + vec2(size, 0.0), 4.0, &GREYS),
    |brush, at, size| brush.arc(at, size, 5.0, 0.0..4.0, &GREYS),
    |brush, at, size| brush.dust(at, size, 0.4, &GREYS, &mut Random::new(1)),
    |brush, at, size| brush.sparks(at, size, 0.2, &GREYS, &mut Random::new(1)),
];

#[test]
fn every_shape_shades_itself_from_its_tones_alone_and_keeps_to_its_size() {
    for (index, shape) in SHAPES.iter().enumerate() {
        let pixels = paint(|brush| shape(brush, MIDDLE, 14.0));
        let used = GREYS.iter().filter(|tone| pixels.values().any(|color| color == *tone));
        assert!(used.count() >= 3 && pixels.values().all(|color| GREYS.contains(color)), "{index}");
        let [least, most] = extent(&pixels);
        assert!(least.min_element() >= 5 && most.max_element() <= 34, "{index}");
    }
}

#[test]
fn solid_shapes_are_lit_from_the_top_left_or_from_where_the_brush_says() {
    let ways =
        [Vec2::NEG_ONE, Vec2::NEG_ONE, Vec2::NEG_ONE, Vec2::NEG_ONE, Vec2::NEG_Y, Vec2::NEG_X];
    for (index, (shape, way)) in SHAPES.iter().zip(ways).enumerate() {
        let usual = paint(|brush| shape(brush, MIDDLE, 14.0));
        let other = paint(|brush| shape(&mut brush.lit_from(Vec2::ONE), MIDDLE, 14.0));
        assert!(
            lighter_toward(&usual, way) > 15.0 && lighter_toward(&other, -way) > 15.0,
            "{index}"
        );
    }
}

#[test]
fn odd_numbers_neither_hang_nor_panic_and_those_that_are_not_finite_paint_nothing() {
    for (shape, odd) in SHAPES.iter().flat_map(|shape| ODD.map(|odd| (shape, odd))) {
        let far = paint(|brush| shape(&mut brush.at(IVec2::MAX), vec2(odd, odd), 9.0));
        let moved = paint(|brush| shape(brush, vec2(odd, 20.0), 9.0));
        let sized =
            paint(|brush| shape(&mut brush.squashed(odd).lit_from(Vec2::splat(odd)), MIDDLE, odd));
        assert!(odd.is_finite() || far.len() + moved.len() + sized.len() == 0, "{odd}");
    }
    assert_eq!(paint(|brush| brush.dot(MIDDLE, 1e9, &GREYS)).len(), 1600);
    assert_eq!(paint(|brush| brush.line(vec2(-1e6, 3.0), vec2(1e6, 3.0), 1.0, &GREYS)).len(), 40);
    assert_eq!(paint(|brush| brush.dot(MIDDLE, 9.0, &[])).len(), 0);
}

#[test]
fn a_thin_line_has_one_pixel_a_step_and_both_its_ends() {
    for to in (0..40).flat_map(|at| [ivec2(at, 1), ivec2(38, at), ivec2(at, 20), ivec2(0, at)]) {
        let pixels = paint(|brush| brush.line(MIDDLE, to.as_vec2(), 1.0, &[RED]));
        assert_eq!(pixels.len() as i32, (to - 20).abs().max_element() + 1, "{to}");
        assert!(pixels.contains_key(&(20, 20)) && pixels.contains_key(&to.into()), "{to}");
    }
    for width in 1..6 {
        let pixels =
            paint(|brush| brush.line(vec2(5.0, 9.0), vec2(14.0, 9.0), width as f32, &[RED]));
        assert_eq!(pixels.len(), 10 * width);
    }
}

#[test]
fn a_streak_widens_and_lightens_to_its_head_and_a_shard_comes_to_a_point() {
    let column = |pixels: &Pixels, x| pixels.keys().filter(|at| at.0 == x).count();
    let streak = paint(|brush| brush.streak(vec2(5.0, 20.0), vec2(35.0, 20.0), 5.0, &GREYS));
    assert_eq!([5, 30].map(|x| column(&streak, x)), [1, 5]);
    assert!(lighter_toward(&streak, Vec2::X) > 60.0);
    let shard = paint(|brush| brush.shard(vec2(5.0, 20.0), vec2(35.0, 20.0), 7.0, &GREYS));
    assert_eq!([14, 35].map(|x| column(&shard, x)), [7, 1]);
}

#[test]
fn an_arc_keeps_between_its_angles_and_is_lightest_at_the_second() {
    for (angles, is_below) in [(0.0..PI, true), (0.0..-PI, false)] {
        let pixels = paint(|brush| brush.arc(MIDDLE, 15.0, 5.0, angles, &GREYS));
        assert!(pixels.keys().all(|at| (at.1 >= 20) == is_below));
        assert!(lighter_toward(&pixels, Vec2::NEG_X) > 30.0);
    }
}

#[test]
fn on_the_ground_a_circle_is_two_to_one_and_a_ring_has_no_gap() {
    let disc = paint(|brush| brush.on_ground().disc(MIDDLE, 12.0, RED));
    assert_eq!(extent(&disc), [ivec2(8, 14), ivec2(31, 25)]);
    let flatter = paint(|brush| brush.squashed(3.0).disc(MIDDLE, 12.0, RED));
    assert_eq!(extent(&flatter), [ivec2(8, 16), ivec2(31, 23)]);

    let ring = paint(|brush| brush.on_ground().ring(MIDDLE, 12.0, 1.0, &[RED]));
    assert!(extent(&ring) == extent(&disc) && !ring.contains_key(&(20, 20)));
    assert!((8..32).all(|x| ring.keys().filter(|at| at.0 == x).count() >= 2));
}

#[test]
fn a_burst_spreads_as_it_goes_and_is_gone_at_its_end() {
    for is_dust in [true, false] {
        let at = |progress, seed| {
            paint(|brush| {
                let burst = if is_dust { Brush::dust } else { Brush::sparks };
                burst(brush, MIDDLE, 18.0, progress, &GREYS, &mut Random::new(seed));
            })
        };
        let width = |progress| (extent(&at(progress, 1))[1] - extent(&at(progress, 1))[0]).x;
        assert!(width(0.0) + 6 < width(0.6) && at(1.0, 1).is_empty());
        assert!(at(0.5, 1) == at(0.5, 1) && at(0.5, 1) != at(0.5, 2));
    }
}

#[test]
fn the_fade_is_the_four_by_four_bayer_matrix() {
    let rank = |x, y| {
        (0..16).position(|step| Bayer::default().covers(ivec2(x, y), (step + 1) as f32 / 16.0))
    };
    let matrix = [0, 1, 2, 3].map(|y| [0, 1, 2, 3].map(|x| rank(x - 4, y + 8).unwrap()));
    assert_eq!(matrix, [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]);

    for (pattern, steps) in [(Bayer::Two, 4), (Bayer::Four, 16), (Bayer::Eight, 64)] {
        for step in 0..=steps {
            let (all, opacity) = (Rect::new(0.0, 0.0, 8.0, 8.0), step as f32 / steps as f32);
            let pixels = paint(|brush| brush.patterned(pattern).faded(opacity).rect(all, RED));
            assert_eq!(pixels.len(), 64 * step / steps);
        }
    }
}

#[test]
fn a_brush_can_move_paint_behind_and_erase() {
    let pixels = paint(|brush| {
        brush.at(ivec2(3, 4)).pixel(vec2(1.9, 0.2), RED);
        brush.behind().rect(Rect::new(3.0, 4.0, 3.0, 1.0), BLUE);
        brush.pixel(vec2(3.0, 4.0), Color::TRANSPARENT);
        brush.rect(Rect::new(9.0, 9.0, -5.0, 5.0), RED);
    });
    assert_eq!(pixels, [((4, 4), RED), ((5, 4), BLUE)].into());
}
