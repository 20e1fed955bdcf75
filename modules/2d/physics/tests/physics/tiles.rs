use crate::*;

fn parts(shape: &ColliderShape) -> &Parts {
    let ColliderShape::Parts(parts) = shape else { panic!("{shape:?} has no parts") };
    parts
}

#[test]
fn like_tiles_merge_into_boxes_but_platforms_stay_a_row_high() {
    let shape = level(&["###  --", "###  --", "#######", "#######"]);
    let boxes: Vec<_> =
        parts(&shape).iter().map(|(at, one_way)| (at[0] / 16.0, at[2] / 16.0, one_way)).collect();
    let wanted = [
        (vec2(5.0, 0.0), vec2(7.0, 1.0), true),
        (vec2(0.0, 0.0), vec2(3.0, 2.0), false),
        (vec2(5.0, 1.0), vec2(7.0, 2.0), true),
        (vec2(0.0, 2.0), vec2(7.0, 4.0), false),
    ];
    assert_eq!(boxes, wanted);
}

#[test]
fn the_merged_shape_is_solid_exactly_where_the_grid_is() {
    let is_solid = |cell: glam::UVec2| (cell.x * 7 + cell.y / 2 * 13) % 11 < 6;
    let tile = |cell| if is_solid(cell) { Solidity::Solid } else { Solidity::Empty };
    let tiles =
        Solids::new().with_grid(vec2(-40.0, 24.0), vec2(8.0, 12.0), uvec2(20, 15), tile).unwrap();
    let (mut bare, mut found) = (Bare::new(), Vec::new());
    bare.world.spawn((Collider::new(tiles.into_shape()), Transform2d::at(1000.0, 0.0)));
    bare.run(1);
    for cell in (0..300).map(|index| uvec2(index % 20, index / 20)) {
        let middle = vec2(960.0, 24.0) + (cell.as_vec2() + 0.5) * vec2(8.0, 12.0);
        bare.physics().at_point(middle, ColliderFilter::SOLID, &mut found).unwrap();
        assert_eq!(found.len(), usize::from(is_solid(cell)));
    }
}

#[test]
fn an_empty_grid_is_a_collider_with_nothing_in_it() {
    let mut bare = Bare::new();
    bare.level(&["   "]);
    bare.run(1);
    assert_eq!(bare.physics().outlines().count(), 0);
}

/// A level surface at y = 0 that is made of a separate square for each 16 pixels.
fn squares() -> ColliderShape {
    let square = |x: u8| {
        [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|at| (at + Vec2::X * f32::from(x)) * 16.0)
    };
    (0..80)
        .fold(Solids::new(), |tiles, x| tiles.with_polygon(&square(x), Solidity::Solid).unwrap())
        .into_shape()
}

#[test]
fn nothing_snags_on_the_seams_of_a_floor() {
    for shape in shapes() {
        for speed in [37.0, 310.0, 1000.0] {
            let mut bare = Bare::new();
            bare.world.spawn(Collider::new(squares()));
            let body = bare.dynamic(Collider::new(shape.clone()).with_friction(0.0), 20.0, -8.0);
            bare.world.insert(body, Body::DYNAMIC.with_gravity_scale(4.0)).unwrap();
            bare.velocity(body).x = speed;
            for _ in 0..60 {
                bare.run(1);
                assert_close(bare.at(body).y, -8.0, 0.1);
            }
            assert_close(bare.at(body).x, 20.0 + speed, 0.005 * speed);
        }
    }
}

#[test]
fn nothing_snags_on_the_seams_of_a_wall_that_it_is_pressed_against() {
    for shape in shapes() {
        let mut bare = Bare::new();
        bare.level(&[" # ", " ##"].repeat(20));
        let body = bare.dynamic(Collider::new(shape.clone()).with_friction(0.0), 4.0, 10.0);
        bare.world.insert(body, Body::DYNAMIC.with_rotation_locked(true)).unwrap();
        for _ in 0..60 {
            bare.velocity(body).x = 150.0;
            bare.run(1);
        }
        assert_close(bare.at(body).y, 502.0, 1.0);
    }
}

#[test]
fn a_box_slides_down_a_slope_of_tiles_as_down_a_smooth_one() {
    let rows = ["\\     ", "#\\    ", "##\\   ", "###\\  ", "####\\ ", "#####\\"];
    let [on_tiles, on_wedge] = [true, false].map(|is_tiled| {
        let mut bare = Bare::new();
        match is_tiled {
            true => bare.level(&rows),
            false => bare.polygon(&[[0.0, 0.0], [96.0, 96.0], [0.0, 96.0]]),
        };
        let start = Transform2d::at(15.66, 4.34).with_rotation(45_f32.to_radians());
        let parcel = bare.world.spawn((Body::DYNAMIC, Collider::rect(16.0, 16.0), start));
        bare.run(45);
        bare.at(parcel)
    });
    assert!(on_wedge.x > 70.0);
    assert_near(on_tiles, on_wedge.into(), 0.3);
}

#[test]
fn a_box_in_the_corner_of_a_floor_and_a_wall_is_held_by_both() {
    let mut bare = Bare::new();
    bare.level(&["   #", "####"]);
    let parcel = bare.parcel(30.0, 8.0);
    for _ in 0..90 {
        bare.world.get_mut::<Forces>(parcel).unwrap().add_force(vec2(2e5, 0.0));
        bare.run(1);
    }
    assert_near(bare.at(parcel), [40.0, 8.0], 0.1);
    assert_close(bare.angle(parcel), 0.0, 0.005);
}

#[test]
fn a_level_can_be_moved_and_replaced() {
    let mut bare = Bare::new();
    let ground = bare.level(&["   ", "###", "# #"]);
    let ball = bare.dynamic(Collider::circle(4.0), 24.0, 0.0);
    bare.transform(ground).position.y = 10.0;
    bare.run(60);
    bare.transform(ground).position.y = 20.0;
    bare.run(60);
    assert_near(bare.at(ball), [24.0, 32.0], 0.1);
    bare.world.get_mut::<Collider>(ground).unwrap().shape = level(&["   ", "# #", "###"]);
    bare.run(60);
    assert_near(bare.at(ball), [24.0, 48.0], 0.1);
}

#[test]
fn nothing_snags_where_a_platform_meets_a_ledge_but_the_ledge_is_a_wall_below_it() {
    for shape in shapes() {
        let mut bare = Bare::new();
        bare.level(&["        ", "----####", "    ####", "########"]);
        let collider = Collider::new(shape).with_friction(0.0);
        let [above, below] = [8.0, 40.0].map(|y| {
            bare.world.spawn((
                Body::DYNAMIC,
                collider.clone(),
                Transform2d::at(20.0, y),
                Velocity::new(90.0, 0.0),
            ))
        });
        bare.run(60);
        assert!(bare.at(above).distance(vec2(110.0, 8.0)) < 0.2, "{} {collider:?}", bare.at(above));
        assert!(bare.at(below).x < 56.1);
    }
}

#[test]
fn a_line_is_solid_along_its_points_whichever_way_they_run() {
    let mut points =
        [[-50.0, 0.0], [0.0, 0.0], [0.0, 0.0], [50.0, -20.0], [50.0, -90.0]].map(Vec2::from);
    for _ in 0..2 {
        let mut bare = Bare::new();
        bare.world.spawn(Collider::new(
            Solids::new().with_line(&points, Solidity::Solid).unwrap().into_shape(),
        ));
        let hero = bare.world.spawn((
            Character::default(),
            Collider::rect(8.0, 8.0),
            Transform2d::at(-40.0, -9.0),
        ));
        bare.run(20);
        assert_near(bare.at(hero), [-40.0, -4.0], 0.01);
        for _ in 0..100 {
            bare.velocity(hero).x = 80.0;
            bare.run(1);
        }
        assert_near(bare.at(hero), [45.5, -23.8], 0.6);
        points.reverse();
    }
}
