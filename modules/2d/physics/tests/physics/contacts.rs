use crate::*;

fn contacts(bare: &Bare) -> &Contacts {
    bare.world.resource().unwrap()
}

#[test]
fn a_landing_begins_one_contact_and_a_jump_ends_it() {
    let mut bare = Bare::new();
    let (floor, ball) = (bare.floor(), bare.dynamic(Collider::circle(8.0), 30.0, -57.0));
    bare.run(120);
    let [began] = bare.began()[..] else { panic!("there is not one") };
    assert_eq!((began.entities, began.sensor), ([floor, ball], false));
    assert_near(began.normal, [0.0, -1.0], 1e-4);
    assert_near(began.point, [30.0, 0.0], 0.5);
    assert_close(began.speed, 310.0, 20.0);
    assert!(bare.ended().is_empty() && contacts(&bare).is_touching(ball, floor));
    assert!(contacts(&bare).of(floor).eq([ball]));

    bare.velocity(ball).y = -400.0;
    bare.run(5);
    let [ended] = bare.ended()[..] else { panic!("there is not one") };
    assert_eq!((ended.other(floor), ended.other(Entity::DEAD)), (Some(ball), None));
    assert_eq!(contacts(&bare).iter().count(), 0);
}

#[test]
fn every_kind_of_removal_ends_a_contact_once() {
    let removals: [fn(&mut World, Entity); 4] = [
        |world, entity| world.despawn(entity).unwrap(),
        |world, entity| world.discard::<Collider>(entity).unwrap(),
        |world, entity| world.insert(entity, Disabled).unwrap(),
        |world, entity| world.get_mut::<Collider>(entity).unwrap().layers = 0,
    ];
    for remove in removals {
        for (sensor, side) in [(false, 0), (false, 1), (true, 0), (true, 1)] {
            let mut bare = Bare::weightless();
            let mut collider = Collider::rect(16.0, 16.0);
            collider.sensor = sensor;
            let entities = [bare.world.spawn(collider), bare.parcel(16.0 - f32::from(sensor), 0.0)];
            bare.run(60);
            assert_eq!((bare.began().len(), bare.ended().len()), (1, 0));
            remove(&mut bare.world, entities[side]);
            bare.run(1);
            let ended: Vec<_> = bare.ended().iter().map(|it| (it.entities, it.sensor)).collect();
            assert_eq!(ended, [(entities, sensor)]);
            bare.run(5);
            assert_eq!((bare.began().len(), bare.ended().len()), (0, 0));
        }
    }
}

#[test]
fn a_newcomer_in_the_place_of_a_despawned_body_has_a_contact_of_its_own() {
    let mut bare = Bare::new();
    let (floor, old) = (bare.floor(), bare.parcel(0.0, -8.0));
    bare.run(2);
    bare.began();
    bare.world.despawn(old).unwrap();
    let new = bare.parcel(0.0, -8.0);
    bare.run(1);
    assert_eq!(
        (bare.ended()[0].other(floor), bare.began()[0].other(floor)),
        (Some(old), Some(new))
    );
}

#[test]
fn a_contact_lasts_through_a_change_of_collider_and_across_pieces() {
    let mut bare = Bare::new();
    bare.level(&["                ", "####-----#######"]);
    let parcel = bare.dynamic(Collider::rect(16.0, 16.0).with_friction(0.0), 10.0, 8.0);
    bare.velocity(parcel).x = 120.0;
    bare.run(50);
    bare.world.get_mut::<Collider>(parcel).unwrap().shape = ColliderShape::circle(8.0);
    bare.run(50);
    assert_near(bare.at(parcel), [210.0, 8.0], 0.1);
    assert_eq!((bare.began().len(), bare.ended().len()), (1, 0));
}

#[test]
fn a_sensor_reports_what_passes_and_does_not_slow_it() {
    let mut bare = Bare::weightless();
    let zone = bare.world.spawn(Collider::rect(40.0, 40.0).with_sensor(true));
    bare.block([-5.0, 5.0], [15.0, 30.0]);
    let ball = bare.dynamic(Collider::circle(5.0), -50.0, 0.0);
    bare.velocity(ball).x = 60.0;
    bare.run(50);
    assert!(matches!(bare.began()[..], [ContactBegan { sensor: true, .. }]));
    assert!(contacts(&bare).is_touching(zone, ball));
    bare.run(50);
    assert!(matches!(bare.ended()[..], [ContactEnded { sensor: true, .. }]));
    assert_near(bare.at(ball), [50.0, 0.0], 0.01);
}

#[test]
fn a_character_touches_floors_and_sensors() {
    let mut bare = Bare::new();
    let floor = bare.floor();
    let coin =
        bare.world.spawn((Collider::circle(4.0).with_sensor(true), Transform2d::at(40.0, -8.0)));
    let walker = (Character::default(), Collider::capsule(8.0, 16.0), Velocity::new(60.0, 0.0));
    let hero = bare.world.spawn((walker, Transform2d::at(0.0, -8.0)));
    bare.run(80);
    assert!(bare.began().iter().map(|it| it.other(hero)).eq([Some(floor), Some(coin)]));
    assert!(bare.ended().iter().map(|it| it.other(hero)).eq([Some(coin)]));
}

#[test]
fn the_events_of_a_step_are_in_order_of_entity() {
    let mut bare = Bare::new();
    let parcels = [60.0, -30.0, 30.0, -60.0, 0.0].map(|x| bare.parcel(x, -8.0));
    let floor = bare.floor();
    bare.run(1);
    assert!(bare.began().iter().map(|it| it.entities).eq(parcels.map(|parcel| [parcel, floor])));
}

#[test]
fn a_sensor_that_is_put_over_what_is_at_rest_reports_it() {
    for is_spawned in [false, true] {
        let mut bare = Bare::new();
        bare.floor();
        let parcel = bare.parcel(0.0, -8.0);
        let hero = (Character::default(), Collider::circle(8.0), Transform2d::at(30.0, -8.0));
        let hero = bare.world.spawn(hero);
        let blast = Collider::circle(50.0).with_sensor(true);
        let waiting = bare.world.spawn((blast.clone(), Transform2d::at(0.0, -500.0)));
        bare.run(90);
        let zone = if is_spawned { bare.world.spawn(blast) } else { waiting };
        bare.transform(zone).position = Vec2::ZERO;
        bare.run(1);
        assert!(contacts(&bare).of(zone).eq([parcel, hero]));
    }
}

#[test]
fn a_contact_has_ended_by_a_fourteenth_of_the_scale() {
    let mut bare = Bare::weightless();
    bare.floor();
    let parcel = bare.parcel(0.0, -8.0);
    bare.run(1);
    assert_eq!(bare.began().len(), 1);
    bare.velocity(parcel).y = -6.0;
    bare.run(24);
    assert_near(bare.at(parcel), [0.0, -10.4], 0.05);
    assert_eq!(bare.ended().len(), 1);
}
