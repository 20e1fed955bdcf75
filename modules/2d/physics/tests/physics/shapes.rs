use std::f32::consts::{PI, TAU};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::*;

#[test]
fn areas_are_those_of_the_figures() {
    let wanted = [PI * 64.0, 256.0, 128.0 + PI * 64.0, 192.0, 208.0];
    for (shape, area) in shapes().into_iter().zip(wanted) {
        assert_close(shape.area(), area, 1e-3);
        let mut bare = Bare::new();
        let body = bare.dynamic(Collider::new(shape).with_density(2.0), 0.0, 0.0);
        bare.run(1);
        assert_close(bare.physics().mass(body).unwrap(), 2.0 * area, 0.01);
    }
}

#[test]
fn a_concave_polygon_holds_a_ball_in_its_hollow() {
    let mut bare = Bare::new();
    bare.polygon(&[
        [-30., -40.],
        [-20., -40.],
        [-20., 0.],
        [20., 0.],
        [20., -40.],
        [30., -40.],
        [30., 10.],
        [-30., 10.],
    ]);
    let ball = bare.dynamic(Collider::circle(5.0), 0.0, -80.0);
    bare.run(60);
    assert_near(bare.at(ball), [0.0, -5.0], 0.1);
}

#[test]
fn a_polygon_may_run_either_way_and_repeat_its_corners() {
    let mut corners = [[0., 0.], [5., 0.], [10., 0.], [10., 10.], [10., 10.], [0., 10.], [0., 0.]]
        .map(Vec2::from);
    for _ in 0..2 {
        assert_eq!(ColliderShape::polygon(&corners).unwrap().area(), 100.0);
        corners.reverse();
    }
}

#[test]
fn outlines_show_every_collider_where_it_is() {
    let mut bare = Bare::weightless();
    let turned = Transform2d::at(100.0, 0.0).with_rotation(PI / 2.0);
    let entities = [
        bare.world.spawn(Collider::rect(4.0, 2.0).with_one_way(true)),
        bare.world.spawn((Body::KINEMATIC, Collider::capsule(4.0, 10.0).with_sensor(true), turned)),
        bare.dynamic(Collider::circle(3.0).with_offset(Vec2::X), 0.0, 50.0),
    ];
    bare.run(60);
    let [slab, pill, ball] = bare.physics().outlines().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!([slab, pill, ball].map(|it| it.entity), entities);
    assert_eq!(slab.corners(), [[-2., -1.], [2., -1.], [2., 1.], [-2., 1.]].map(Vec2::from));
    assert_eq!((slab.kind, slab.radius(), slab.one_way), (BodyKind::Static, 0.0, true));
    assert_near(pill.corners()[0], [103.0, 0.0], 1e-4);
    assert_eq!((pill.kind, pill.radius(), pill.sensor), (BodyKind::Kinematic, 2.0, true));
    assert_eq!(
        (ball.kind, ball.corners(), ball.asleep),
        (BodyKind::Dynamic, &[vec2(1.0, 50.0)][..], true)
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_pieces_of_a_star_add_up_to_it(radii in prop::collection::vec(5.0..100_f32, 3..40), round in any::<bool>()) {
        let turn = TAU / radii.len() as f32;
        let corner = |(index, &radius)| Vec2::from_angle(turn * index as f32) * if round { 50.0 } else { radius };
        let corners: Vec<_> = radii.iter().enumerate().map(corner).collect();
        let area: f32 = (0..corners.len()).map(|at| corners[at].perp_dot(corners[(at + 1) % corners.len()]) / 2.0).sum();
        let shape = ColliderShape::polygon(&corners).unwrap();
        prop_assert!((shape.area() - area).abs() < area * 1e-3);
        let text = serde_json::to_string(&shape).unwrap();
        prop_assert_eq!(serde_json::from_str::<ColliderShape>(&text).unwrap(), shape);
    }

    #[test]
    fn a_skyline_is_cut_into_pieces_despite_its_corners_in_line(heights in prop::collection::vec(1..5_u8, 1..20)) {
        let mut corners = vec![vec2(heights.len() as f32 * 8.0, 0.0), Vec2::ZERO];
        for (x, &height) in (0_u8..).zip(&heights) {
            corners.extend([x, x + 1].map(|x| vec2(x.into(), -f32::from(height)) * 8.0));
        }
        let area = heights.iter().map(|&height| f32::from(height) * 64.0).sum::<f32>();
        prop_assert_eq!(ColliderShape::polygon(&corners).unwrap().area(), area);
    }

    #[test]
    fn any_corners_give_an_error_or_a_shape_that_simulates(corners in prop::collection::vec((-3..3_i8, -3..3_i8), 0..9), size in 0..4_usize) {
        let size = [0.001, 0.1, 8.0, 1e6][size];
        let corners: Vec<_> = corners.into_iter().map(|(x, y)| vec2(x.into(), y.into()) * size).collect();
        if let Ok(shape) = ColliderShape::polygon(&corners) {
            let mut bare = Bare::new();
            bare.floor();
            let body = bare.dynamic(Collider::new(shape), 0.0, 0.0);
            bare.run(3);
            prop_assert!(bare.at(body).is_finite() && bare.physics().mass(body).unwrap() > 0.0);
        }
    }
}
