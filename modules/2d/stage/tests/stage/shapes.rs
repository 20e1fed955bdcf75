use crate::*;

fn area_of(instances: &[Instance]) -> f32 {
    instances.iter().map(|half| half.axes()[0].perp_dot(half.axes()[1]).abs() / 2.0).sum()
}

#[test]
fn a_shape_is_a_fill_under_an_outline_and_either_may_be_absent() {
    let mut game = Game::new();
    let ring = Shape::circle(10.0).with_outline(BLUE, 2.0);
    game.put(50.0, 50.0, ring.clone().with_fill(RED));
    game.put(50.0, 50.0, ring.with_fill(Color::TRANSPARENT));
    game.put(50.0, 50.0, Shape::line(Vec2::ZERO, vec2(0.0, 20.0), 4.0));
    game.put(50.0, 50.0, Shape::rect(-5.0, 5.0));
    let drawn = game.draw();
    assert_eq!(Vec::from_iter(drawn.iter().map(Instance::color)), [RED, BLUE, BLUE, Color::WHITE]);
    assert_eq!(drawn[1].bounds(), Rect::new(40.0, 40.0, 20.0, 20.0));
    assert_eq!(drawn[3].bounds(), Rect::new(48.0, 48.0, 4.0, 24.0));
}

#[test]
fn any_star_shaped_polygon_is_covered_exactly_in_either_direction() {
    let mut below = dice();
    let mut game = Game::new();
    let entity = game.put(100.0, 50.0, ());
    for round in 0..100 {
        let count = 4 + below(30);
        let turn = std::f32::consts::TAU / count as f32 * if round % 2 == 0 { 1.0 } else { -1.0 };
        let points = Vec::from_iter(
            (0..count).map(|at| Vec2::from_angle(at as f32 * turn) * (5 + below(40)) as f32),
        );
        let twice: f32 =
            points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum();
        game.world().insert(entity, Shape::polygon(Polygon::new(points).unwrap())).unwrap();
        assert!((area_of(&game.draw()) - twice.abs() / 2.0).abs() < 0.1);
    }
}

#[test]
fn a_polygon_may_repeat_points_and_have_some_in_a_line() {
    let points = [[0, 0], [5, 0], [10, 0], [10, 0], [10, 10], [5, 5], [0, 10], [0, 5], [0, 0]];
    let mut game = Game::new();
    game.put(
        9.0,
        9.0,
        Shape::polygon(
            Polygon::new(points.map(|[x, y]: [u8; 2]| vec2(x.into(), y.into()))).unwrap(),
        ),
    );
    assert_eq!(area_of(&game.draw()), 75.0);
}

#[test]
fn points_that_make_no_polygon_are_refused_with_the_reason() {
    let reason = |points: &[Vec2]| Polygon::new(points.iter().copied()).unwrap_err().to_string();
    assert!(reason(&[]).contains("three or more"));
    assert!(reason(&[Vec2::ZERO, Vec2::X, Vec2::X * 2.0]).contains("not in a line"));
    assert!(reason(&[Vec2::ZERO, Vec2::ONE, Vec2::X, Vec2::Y]).contains("cross"));
    assert!(reason(&[Vec2::ZERO, Vec2::X, Vec2::NAN]).contains("NaN"));
    assert!(Polygon::new(std::iter::repeat(Vec2::X)).unwrap_err().to_string().contains("over 512"));
}
