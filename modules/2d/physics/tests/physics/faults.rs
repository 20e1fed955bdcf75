use crate::*;

const NAN: f32 = f32::NAN;

/// Steps once for the error, and then on, which must report nothing more and harm nothing else.
#[track_caller]
fn assert_refused(spoil: impl FnOnce(&mut World, Entity), holder: &str, words: &str) {
    let mut bare = Bare::new();
    bare.floor();
    let (spoiled, bystander) = (bare.parcel(0.0, -50.0), bare.parcel(100.0, -50.0));
    bare.run(2);
    spoil(&mut bare.world, spoiled);
    let message = bare.try_step().unwrap_err().to_string();
    let lead = format!("`{holder}` of entity {spoiled}: ");
    assert!(message.contains(&lead) && message.contains(words), "{message}");
    bare.run(40);
    assert_near(bare.at(bystander), [100.0, -8.0], 0.1);
}

#[test]
fn a_bad_collider_is_named_once() {
    let ball = || Collider::circle(4.0);
    for (collider, words) in [
        (Collider::circle(0.0), "the radius is 0; keep it from 0.1 to 10000000"),
        (Collider::circle(NAN), "the radius is NaN"),
        (Collider::rect(-1.0, 5.0), "the width is -1"),
        (Collider::capsule(5.0, f32::INFINITY), "the height is inf"),
        (ball().with_offset(Vec2::NAN), "the offset is NaN"),
        (ball().with_friction(-1.0), "the friction is -1"),
        (ball().with_bounce(2.0), "the bounce is 2"),
        (ball().with_mass(0.0), "the density is 0"),
    ] {
        assert_refused(|world, entity| world.insert(entity, collider).unwrap(), "Collider", words);
    }
}

#[test]
fn bad_motion_is_named_once() {
    fn refuses(component: impl Bundle, holder: &str, words: &str) {
        assert_refused(|world, entity| world.insert(entity, component).unwrap(), holder, words);
    }
    refuses(Transform2d::at(NAN, 0.0), "Transform2d", "the position is NaN");
    refuses(Transform2d::at(0.0, 1e30), "Transform2d", "the position is 1");
    refuses(Transform2d::IDENTITY.with_rotation(NAN), "Transform2d", "the rotation is NaN");
    refuses((Body::STATIC, Transform2d::at(NAN, 0.0)), "Transform2d", "the position is NaN");
    refuses(Velocity::new(0.0, NAN), "Velocity", "the velocity is NaN");
    refuses((Body::KINEMATIC, Velocity::ZERO.with_spin(NAN)), "Velocity", "the spin is NaN");
    refuses((Body::KINEMATIC, Character::default(), Velocity::new(NAN, 0.0)), "Velocity", "NaN");
    refuses(Body::DYNAMIC.with_drag(-1.0), "Body", "the drag is -1");
    refuses(Body::DYNAMIC.with_gravity_scale(NAN), "Body", "the gravity scale is NaN");
    refuses(Character::default(), "Body", "a `Character` needs a kinematic body");
    let mut forces = Forces::default();
    forces.add_impulse(Vec2::NAN);
    refuses(forces, "Forces", "the impulse is NaN");
}

#[test]
fn a_bad_joint_is_named_once() {
    let joints: [(fn(Entity, Entity) -> Joint, &str); 8] = [
        (|a, _| Joint::new(JointKind::Weld, a, a), "to itself"),
        (|a, _| Joint::new(JointKind::Weld, a, Entity::DEAD), "is dead or has no `Body`"),
        (|a, b| Joint::new(JointKind::Weld, a, b).with_anchors(Vec2::NAN, Vec2::ZERO), "anchor"),
        (|a, b| Joint::new(JointKind::Hinge, a, b).with_limits(1.0, 0.0), "the upper limit is 0"),
        (|a, b| Joint::new(JointKind::Hinge, a, b).with_motor(NAN, 1.0), "motor's speed"),
        (|a, b| Joint::new(JointKind::Slider { axis: Vec2::ZERO }, a, b), "axis's length is 0"),
        (|a, b| Joint::new(JointKind::Rope { length: 0.0 }, a, b), "the length is 0"),
        (
            |a, b| {
                Joint::new(JointKind::Spring { length: 1.0, stiffness: -1.0, damping: 0.0 }, a, b)
            },
            "stiffness",
        ),
    ];
    for (joint, words) in joints {
        let spoil = |world: &mut World, entity| {
            let post = world.spawn(Body::STATIC);
            world.insert(entity, joint(entity, post)).unwrap();
        };
        assert_refused(spoil, "Joint", words);
    }
}

#[test]
fn a_joint_whose_body_is_despawned_is_named_and_lets_go() {
    let mut bare = Bare::new();
    let (post, parcel) = (bare.world.spawn(Body::STATIC), bare.parcel(0.0, 0.0));
    let joint = bare.world.spawn(Joint::new(JointKind::Weld, post, parcel));
    bare.run(60);
    bare.world.despawn(post).unwrap();
    let message = bare.try_step().unwrap_err().to_string();
    assert!(
        message.contains(&format!("`Joint` of entity {joint}: entity {post} is dead")),
        "{message}"
    );
    bare.run(30);
    assert!(bare.at(parcel).y > 100.0);
}

#[test]
fn every_fault_of_a_step_is_named_and_each_can_be_mended() {
    let mut bare = Bare::new();
    let floor = bare.world.spawn((Collider::rect(100.0, 0.0), Transform2d::at(0.0, 5.0)));
    let parcel = bare.parcel(NAN, 0.0);
    let message = bare.try_step().unwrap_err().to_string();
    assert!(
        [floor, parcel].iter().all(|it| message.contains(&format!("entity {it}:"))),
        "{message}"
    );
    bare.world.insert(floor, Collider::rect(100.0, 10.0)).unwrap();
    bare.transform(parcel).position = vec2(0.0, -20.0);
    bare.run(40);
    assert_near(bare.at(parcel), [0.0, -8.0], 0.1);
}

#[test]
fn a_bad_velocity_does_not_keep_out_a_body_whose_place_is_mended() {
    let mut bare = Bare::new();
    let parcel = bare.parcel(NAN, 0.0);
    bare.velocity(parcel).x = NAN;
    assert!(bare.try_step().unwrap_err().to_string().contains("the position is NaN"));
    bare.transform(parcel).position.x = 0.0;
    assert!(bare.try_step().unwrap_err().to_string().contains("the velocity is NaN"));
    bare.run(30);
    assert!(bare.at(parcel).y > 100.0);
}

#[test]
fn bad_settings_and_characters_are_named_until_they_are_mended() {
    let mut bare = Bare::new();
    let hero = bare.world.spawn((Character::default().with_max_slope(2.0), Collider::circle(4.0)));
    assert!(bare.try_step().unwrap_err().to_string().contains("the steepest slope is 2"));
    bare.world.insert(hero, Character::default()).unwrap();
    for (settings, words) in [
        (PhysicsSettings::default().with_gravity(Vec2::NAN), "the gravity is NaN"),
        (PhysicsSettings::default().with_scale(0.0), "the scale is 0"),
        (PhysicsSettings::default().with_substeps(0), "the number of substeps is 0"),
    ] {
        bare.world.insert_resource(settings);
        assert!(bare.try_step().unwrap_err().to_string().contains(words));
    }
    bare.world.insert_resource(PhysicsSettings::default());
    bare.run(10);
    assert!(bare.at(hero).y > 10.0);
}

#[test]
fn a_bad_polygon_or_grid_is_refused_when_it_is_made() {
    let polygon = |corners: &[[f32; 2]]| {
        ColliderShape::polygon(&corners.iter().copied().map(Vec2::from).collect::<Vec<_>>())
            .unwrap_err()
    };
    assert_eq!(polygon(&[]), PhysicsError::FlatPolygon);
    assert_eq!(polygon(&[[0., 0.], [5., 5.], [9., 9.]]), PhysicsError::FlatPolygon);
    assert_eq!(polygon(&[[1., 1.]; 5]), PhysicsError::FlatPolygon);
    let bow_tie = polygon(&[[0., 0.], [9., 9.], [9., 0.], [0., 9.]]);
    assert_eq!(bow_tie, PhysicsError::CrossedPolygon { near: Vec2::ZERO });
    assert!(
        polygon(&[[0., 0.], [NAN, 9.], [9., 0.]]).to_string().contains("corner's place is NaN")
    );
    assert!(polygon(&[[0., 0.]; 1025]).to_string().contains("number of corners is 1025"));

    let grid = |cell: f32, side| {
        let never = |_| unreachable!("it is refused before any cell is read");
        Solids::new()
            .with_grid(Vec2::ZERO, Vec2::splat(cell), uvec2(side, side), never)
            .unwrap_err()
    };
    assert!(grid(0.0, 4).to_string().contains("cell's size is 0"));
    assert!(grid(1.0, 1 << 20).to_string().contains("number of cells"));
}

#[test]
fn a_bad_query_is_an_error() {
    let (bare, filter) = (Bare::new(), ColliderFilter::SOLID);
    let (physics, mut found) = (bare.physics(), Vec::new());
    let name = |error| match error {
        PhysicsError::OutOfRange(fault) => fault.what,
        other => panic!("{other}"),
    };
    assert_eq!(name(physics.cast_ray(Vec2::NAN, Vec2::X, filter).unwrap_err()), "position");
    assert_eq!(name(physics.cast_ray(Vec2::X, Vec2::INFINITY, filter).unwrap_err()), "end");
    assert_eq!(
        name(
            physics.cast_shape(&ColliderShape::circle(0.0), Vec2::X, Vec2::Y, filter).unwrap_err()
        ),
        "radius"
    );
    assert_eq!(
        name(
            physics
                .overlaps(&ColliderShape::circle(1.0), Vec2::NAN, filter, &mut found)
                .unwrap_err()
        ),
        "position"
    );
}

#[test]
fn values_at_their_limits_never_panic_or_leave_a_nan() {
    for size in [0.1, 1e7] {
        for density in [1e-9, 1e6] {
            let mut bare = Bare::new();
            bare.floor();
            let bodies = [
                ColliderShape::circle(size),
                ColliderShape::rect(size, 0.1),
                ColliderShape::capsule(0.1, size),
                ColliderShape::circle(5.0),
            ]
            .map(|shape| bare.dynamic(Collider::new(shape).with_density(density), 0.0, 0.0));
            let spring = JointKind::Spring { length: 1e7, stiffness: 1e15, damping: 0.0 };
            bare.world.spawn(Joint::new(spring, bodies[0], bodies[3]));
            bare.world.insert(bodies[2], Velocity::new(1e9, -1e9).with_spin(1e9)).unwrap();
            for _ in 0..6 {
                let forces = bare.world.get_mut::<Forces>(bodies[1]).unwrap();
                *forces = Forces::default();
                forces.add_impulse_at(Vec2::splat(1e15), Vec2::X);
                if let Err(error) = bare.try_step() {
                    assert!(error.to_string().contains("overflowed"), "{error}");
                }
                for body in bodies {
                    assert!(bare.at(body).is_finite() && bare.velocity(body).is_finite());
                }
            }
        }
    }
}

#[test]
fn a_saved_shape_that_is_not_convex_does_not_load() {
    let text = r#"{"Parts":[[[[0,0],[0,9],[9,0]],false]]}"#;
    assert!(
        serde_json::from_str::<ColliderShape>(text).unwrap_err().to_string().contains("not convex")
    );
}
