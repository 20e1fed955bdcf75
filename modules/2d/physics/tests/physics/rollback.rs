use warpweft_ecs::{Codecs, SyncTest};

use crate::*;

#[derive(Resource, Clone, Default, serde::Serialize, serde::Deserialize)]
struct Script {
    step: u32,
    /// A digest of every event so far, in order.
    heard: u32,
    contacts: u32,
}

/// Drops shapes and chains into a level, and takes some of what is there away, all the time.
fn direct(
    mut script: ResMut<Script>,
    mut bodies: Query<(Entity, &Body, &mut Forces), Without<Character>>,
    mut heroes: Query<(&Character, &mut Velocity)>,
    joints: Query<(Entity, &Joint)>,
    mut commands: Commands,
) {
    script.step += 1;
    let (step, x) = (script.step, (script.step * 37 % 130 + 30) as f32);
    if step % 5 == 0 {
        let collider = Collider::new(shapes()[step as usize / 5 % 5].clone()).with_bounce(0.2);
        let velocity = Velocity::new(0.0, if step % 15 == 0 { 3000.0 } else { 100.0 });
        let mut last = commands.spawn((Body::DYNAMIC, collider, Transform2d::at(x, 0.0), velocity));
        for link in (1..4_u8).filter(|_| step % 20 == 0) {
            let place = Transform2d::at(x, f32::from(link) * -14.0);
            let next = commands.spawn((Body::DYNAMIC, Collider::circle(4.0), place));
            commands.spawn(
                Joint::new(JointKind::Hinge, last, next).with_anchors(Vec2::ZERO, vec2(0.0, 14.0)),
            );
            last = next;
        }
    }
    let mut dynamic = bodies.iter_mut().filter(|(_, body, _)| body.kind == BodyKind::Dynamic);
    match dynamic.nth(step as usize % 7) {
        Some((entity, ..)) if step % 9 == 0 => {
            commands.despawn(entity);
            for (joint, _) in joints.iter().filter(|(_, joint)| joint.bodies.contains(&entity)) {
                commands.despawn(joint);
            }
        }
        Some((_, _, forces)) if step % 4 == 0 => forces.add_impulse(vec2(9000.0, -20000.0)),
        _ => {}
    }
    for (character, velocity) in &mut heroes {
        velocity.linear.x = if step % 80 < 40 { 150.0 } else { -150.0 };
        if character.wall().is_some() && character.ground().is_some() {
            velocity.linear.y = -300.0;
        }
    }
}

fn listen(
    mut began: EventReader<ContactBegan>,
    mut ended: EventReader<ContactEnded>,
    mut script: ResMut<Script>,
) {
    let began = began.read().map(|it| it.speed.to_bits() ^ it.entities[1].to_bits() as u32);
    for word in began.chain(ended.read().map(|it| it.entities[0].to_bits() as u32)) {
        script.heard = script.heard.wrapping_mul(31).wrapping_add(word);
        script.contacts += 1;
    }
}

fn game() -> Bare {
    let mut bare = Bare::with(PhysicsSettings::default(), |setup| {
        setup.add_system(When::Fixed, direct).add_system(When::FixedEnd, listen);
    });
    bare.world.insert_resource(Script::default());
    bare.level(&[
        "#          #",
        "#          #",
        "#  --      #",
        "#          #",
        "#      /\\  #",
        "############",
    ]);
    bare.world.spawn((Collider::circle(12.0).with_sensor(true), Transform2d::at(90.0, 40.0)));
    let paddle = (Body::KINEMATIC, Collider::rect(24.0, 4.0), Velocity::ZERO.with_spin(3.0));
    bare.world.spawn((paddle, Transform2d::at(150.0, 40.0)));
    let hero = bare.world.spawn((
        Character::default(),
        Collider::capsule(8.0, 16.0),
        Transform2d::at(40.0, 70.0),
    ));
    bare.world.spawn((Collider::circle(10.0).with_sensor(true), ChildOf(hero)));
    // Two that sleep apart from the rest.
    bare.block([300.0, 400.0], [0.0, 10.0]);
    bare.parcel(320.0, -8.0);
    bare.parcel(320.0, -24.0);
    bare
}

fn codecs(add: fn(&mut Codecs) -> Result<(), warpweft_ecs::SnapshotError>) -> Codecs {
    let mut codecs = Codecs::new();
    add(&mut codecs).unwrap();
    codecs.resource::<Script>("script", 1).unwrap();
    codecs
}

#[test]
fn spawns_despawns_joints_and_contacts_pass_the_sync_test_in_a_bare_world() {
    let (mut bare, mut test) = (game(), SyncTest::new(4));
    for _ in 0..130 {
        let Bare { world, schedule, .. } = &mut bare;
        test.advance(world, |world| schedule.run_kind(PhaseKind::Simulation, world)).unwrap();
    }
    assert!(bare.world.resource::<Script>().unwrap().contacts > 100);
    assert!(bare.world.unhashed().is_empty(), "{:?}", bare.world.unhashed());
}

#[test]
fn a_wrong_prediction_leaves_no_trace_beside_a_run_that_never_left() {
    let (mut straight, mut rewound, mut before) = (game(), game(), Checkpoint::scoped());
    for round in 0..30_u8 {
        rewound.world.checkpoint_into(&mut before).unwrap();
        let [a, b] = [60.0, 76.0].map(|x| rewound.parcel(x + f32::from(round), 50.0));
        rewound.world.spawn(Joint::new(JointKind::Rope { length: 20.0 }, a, b));
        rewound.run(3);
        rewound.world.restore(&before).unwrap();
        rewound.run(7);
        straight.run(7);
        assert_eq!(
            rewound.world.digest().difference(&straight.world.digest()),
            None,
            "round {round}"
        );
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let [one, many] = [Threads::single(), Threads::default()].map(|threads| {
        let mut bare = game();
        bare.world.set_threads(threads);
        bare.run(60);
        bare.world.checksum()
    });
    assert_eq!(one, many);
}

#[test]
fn a_late_joiner_and_an_exact_save_go_on_as_the_host_does() {
    let (codecs, mut host) = (codecs(add_exact_codecs), game());
    for _ in 0..3 {
        let [mut loaded, mut guest] = [game(), game()];
        host.run(27);
        loaded.run(5);
        let text = serde_json::to_string(&codecs.save(&host.world).unwrap()).unwrap();
        let save = codecs.deserialize(&mut serde_json::Deserializer::from_str(&text)).unwrap();
        loaded.world.load(save).unwrap();
        let checkpoint = host.world.checkpoint().unwrap();
        let exact = codecs.save_checkpoint(&host.world, &checkpoint).unwrap().to_bytes().unwrap();
        guest.world.load(codecs.read(&exact).unwrap()).unwrap();
        for _ in 0..30 {
            let digests = [&mut host, &mut loaded, &mut guest].map(|bare| {
                bare.run(1);
                bare.world.digest()
            });
            assert_eq!([1, 2].map(|other| digests[0].difference(&digests[other])), [None, None]);
        }
    }
}

#[test]
fn a_save_file_goes_on_alike_whatever_world_it_is_loaded_into() {
    let (codecs, mut host) = (codecs(add_codecs), game());
    host.run(50);
    let save = codecs.save(&host.world).unwrap().to_bytes().unwrap();
    let [fresh, used] = [game(), host].map(|mut bare| {
        bare.world.load(codecs.read(&save).unwrap()).unwrap();
        bare.run(30);
        bare.world.digest()
    });
    assert_eq!(fresh.difference(&used), None);
}

#[test]
fn a_save_file_keeps_motion_and_does_not_begin_its_contacts_again() {
    let (codecs, mut host, mut loaded) = (codecs(add_codecs), Bare::new(), Bare::weightless());
    host.level(&["   ", "###"]);
    let (resting, flying) = (host.parcel(24.0, 8.0), host.parcel(100.0, 0.0));
    host.velocity(flying).x = 50.0;
    host.run(20);
    loaded
        .world
        .load(codecs.read(&codecs.save(&host.world).unwrap().to_bytes().unwrap()).unwrap())
        .unwrap();
    host.run(20);
    loaded.run(20);
    assert_near(loaded.at(resting), host.at(resting).into(), 0.02);
    assert_near(loaded.at(flying), host.at(flying).into(), 1e-3);
    assert_eq!((loaded.began().len(), loaded.ended().len()), (0, 0));
    loaded.world.despawn(resting).unwrap();
    loaded.run(1);
    assert_eq!(loaded.ended().len(), 1);
}

#[test]
fn a_merged_copy_is_joined_to_its_own_bodies() {
    let (codecs, mut bare) = (codecs(add_codecs), Bare::new());
    let (hook, weight) = (bare.world.spawn(Body::STATIC), bare.parcel(0.0, 30.0));
    let rope = bare.world.spawn(Joint::new(JointKind::Rope { length: 50.0 }, hook, weight));
    bare.run(1);
    let file = codecs.save_entities(&bare.world, [hook, weight, rope]).unwrap().to_bytes().unwrap();
    let copy = bare.world.merge(codecs.read(&file).unwrap()).unwrap();
    [hook, weight].iter().for_each(|old| bare.transform(copy[old]).position.x = 200.0);
    bare.run(60);
    assert_near(bare.at(weight), [0.0, 50.0], 0.2);
    assert_near(bare.at(copy[&weight]), [200.0, 50.0], 0.2);
}
