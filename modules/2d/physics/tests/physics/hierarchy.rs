use std::f32::consts::FRAC_PI_2;

use crate::*;

/// Where an entity is drawn.
fn placement(bare: &Bare, entity: Entity) -> glam::Affine2 {
    let own = bare.world.get::<Transform2d>(entity).unwrap().to_affine();
    bare.world.get::<ChildOf>(entity).map_or(own, |parent| placement(bare, parent.0) * own)
}

fn outline(bare: &Bare, entity: Entity) -> ColliderOutline {
    bare.physics().outlines().find(|outline| outline.entity == entity).unwrap()
}

#[test]
fn the_colliders_of_descendants_are_part_of_a_body() {
    let mut bare = Bare::new();
    bare.floor();
    let table =
        bare.world.spawn((Body::DYNAMIC, Collider::rect(40.0, 4.0), Transform2d::at(0.0, -50.0)));
    let under = bare.world.spawn((Transform2d::at(0.0, 12.0), ChildOf(table)));
    let legs = [-16.0, 16.0].map(|x| {
        bare.world.spawn((Collider::rect(4.0, 20.0), Transform2d::at(x, 0.0), ChildOf(under)))
    });
    bare.world.spawn((Collider::circle(100.0).with_sensor(true), ChildOf(table)));
    bare.run(90);
    assert_near(bare.at(table), [0.0, -22.0], 0.1);
    assert_eq!(bare.physics().mass(table), Some(320.0));

    bare.transform(under).position.y = 6.0;
    bare.run(60);
    assert_near(bare.at(table), [0.0, -16.0], 0.1);
    legs.into_iter().for_each(|leg| bare.world.despawn(leg).unwrap());
    bare.run(60);
    assert_near(bare.at(table), [0.0, -2.0], 0.1);
}

#[test]
fn a_body_under_a_parent_is_simulated_in_the_world_and_written_back_locally() {
    let mut bare = Bare::new();
    let room = bare.world.spawn(Transform2d::at(500.0, 100.0).with_rotation(FRAC_PI_2));
    bare.world.spawn((Collider::rect(10.0, 100.0), Transform2d::at(55.0, 0.0), ChildOf(room)));
    let ball = bare.world.spawn((Body::DYNAMIC, Collider::circle(5.0), ChildOf(room)));
    bare.run(90);
    assert_near(bare.at(ball), [45.0, 0.0], 0.1);
    assert!(bare.physics().is_asleep(ball));
    assert_near(bare.physics().ground(ball).unwrap().point, [500.0, 150.0], 0.1);
}

#[test]
fn a_mirrored_body_mirrors_the_places_of_its_children() {
    let mut bare = Bare::weightless();
    let hero = bare.world.spawn((Body::KINEMATIC, Transform2d::at(100.0, 0.0)));
    bare.world.spawn((Collider::circle(2.0), Transform2d::at(10.0, 0.0), ChildOf(hero)));
    for facing in [1.0, -1.0] {
        bare.transform(hero).scale.x = facing;
        bare.run(1);
        let fist = bare.physics().outlines().next().unwrap();
        assert_eq!(fist.corners(), [vec2(100.0 + 10.0 * facing, 0.0)]);
    }
}

#[test]
fn a_limb_lies_along_what_is_drawn_under_mirrored_and_scaled_ancestors() {
    let scales = [Vec2::ONE, vec2(-1.0, 1.0), vec2(2.0, -2.0)];
    for (outer, inner) in scales.into_iter().flat_map(|outer| scales.map(|inner| (outer, inner))) {
        let mut bare = Bare::weightless();
        let turned = |x, rotation| Transform2d::at(x, 5.0).with_rotation(rotation);
        let room = bare.world.spawn(turned(100.0, 0.2).with_scale(outer));
        let spinning = (Body::DYNAMIC, Velocity::ZERO.with_spin(2.0));
        let torso =
            bare.world.spawn((spinning, turned(20.0, 0.3).with_scale(inner), ChildOf(room)));
        let arm =
            bare.world.spawn((Collider::capsule(22.0, 2.0), turned(10.0, 0.4), ChildOf(torso)));
        bare.run(10);
        let (drawn, outline) = (placement(&bare, arm), outline(&bare, arm));
        let &[a, b] = outline.corners() else { panic!("it is not a capsule") };
        assert_near(a.midpoint(b), drawn.translation.into(), 1e-3);
        assert_close((b - a).normalize().perp_dot(drawn.matrix2.x_axis), 0.0, 1e-3);
    }
}

#[test]
fn a_collider_that_loses_its_parent_is_static_where_its_transform_says() {
    let mut bare = Bare::new();
    let parcel = bare.parcel(100.0, 0.0);
    let lid =
        bare.world.spawn((Collider::circle(2.0), Transform2d::at(0.0, -10.0), ChildOf(parcel)));
    bare.run(5);
    bare.world.discard::<ChildOf>(lid).unwrap();
    bare.run(1);
    assert_eq!(bare.physics().mass(parcel), Some(256.0));
    bare.world.despawn(parcel).unwrap();
    bare.run(1);
    let outline = outline(&bare, lid);
    assert_eq!((outline.kind, outline.corners()), (BodyKind::Static, &[vec2(0.0, -10.0)][..]));
}

#[test]
fn an_impulse_meets_the_mass_that_is_left_in_the_step_that_a_part_goes() {
    let losses: [fn(&mut World, Entity); 2] = [
        |world, part| world.despawn(part).unwrap(),
        |world, part| {
            let other = world.spawn((Body::STATIC, Transform2d::at(0.0, 500.0)));
            world.insert(part, ChildOf(other)).unwrap();
        },
    ];
    for lose in losses {
        let mut bare = Bare::weightless();
        let rocket = bare.dynamic(Collider::circle(4.0).with_mass(1.0), 0.0, 0.0);
        let tank = bare.world.spawn((Collider::circle(4.0).with_mass(9.0), ChildOf(rocket)));
        bare.run(1);
        lose(&mut bare.world, tank);
        bare.world.get_mut::<Forces>(rocket).unwrap().add_impulse(vec2(50.0, 0.0));
        bare.run(1);
        assert_near(*bare.velocity(rocket), [50.0, 0.0], 1e-3);
    }
}

/// Three links that tumble to the floor, each of which may be a child of the last.
fn chain(bare: &mut Bare, is_nested: bool) -> [Entity; 3] {
    bare.floor();
    let origin = bare.world.spawn(Transform2d::IDENTITY);
    // The deepest is spawned before the others, so the order of entities is of no help.
    let links = [40.0, 20.0, 0.0].map(|x| bare.dynamic(Collider::capsule(18.0, 6.0), x, -60.0));
    for &[link, above] in links.array_windows() {
        let hinge = Joint::new(JointKind::Hinge, above, link);
        bare.world.spawn(hinge.with_anchors(vec2(10.0, 0.0), vec2(-10.0, 0.0)));
        if is_nested {
            bare.world.insert(link, (Transform2d::at(20.0, 0.0), ChildOf(above))).unwrap();
        } else {
            // Both chains are then solved in one order, so they round alike.
            bare.world.insert(link, ChildOf(origin)).unwrap();
        }
    }
    bare.world.insert(links[2], Velocity::new(40.0, -100.0).with_spin(5.0)).unwrap();
    links
}

#[test]
fn bodies_under_a_dynamic_body_move_as_if_they_had_no_parent_until_it_jumps() {
    let (mut flat, mut nested) = (Bare::new(), Bare::new());
    let (twins, links) = (chain(&mut flat, false), chain(&mut nested, true));
    let assert_alike = |flat: &Bare, nested: &Bare, offset: Vec2| {
        for (twin, link) in twins.into_iter().zip(links) {
            let (wanted, drawn) = (placement(flat, twin), placement(nested, link));
            assert_near(drawn.translation, (wanted.translation + offset).into(), 0.01);
            assert_near(drawn.matrix2.x_axis, wanted.matrix2.x_axis.into(), 1e-3);
        }
    };
    for _ in 0..240 {
        flat.run(1);
        nested.run(1);
        assert_alike(&flat, &nested, Vec2::ZERO);
    }
    assert!(links.iter().all(|&link| nested.physics().is_asleep(link)));
    nested.transform(links[2]).position.x += 300.0;
    nested.run(1);
    assert_alike(&flat, &nested, vec2(300.0, 0.0));
}

#[test]
fn a_tree_of_bodies_that_comes_apart_passes_the_sync_test() {
    fn shed(
        parts: Query<(Entity, &ChildOf), Without<Body>>,
        all: Query<&Transform2d>,
        mut commands: Commands,
    ) {
        for (part, parent) in &parts {
            if all.get(parent.0).is_ok_and(|at| at.position.y > -20.0) {
                commands.remove::<ChildOf>(part);
            }
        }
    }
    let mut bare = Bare::with(PhysicsSettings::default(), |setup| {
        setup.add_system(When::Fixed, shed);
    });
    let links = chain(&mut bare, true);
    let hat =
        bare.world.spawn((Collider::circle(2.0), Transform2d::at(0.0, -5.0), ChildOf(links[2])));
    let mut test = warpweft_ecs::SyncTest::new(3);
    for _ in 0..50 {
        let Bare { world, schedule, .. } = &mut bare;
        test.advance(world, |world| schedule.run_kind(PhaseKind::Simulation, world)).unwrap();
    }
    assert_eq!(outline(&bare, hat).kind, BodyKind::Static);
}
