use warpweft_ecs::prelude::*;
use warpweft_headless::Headless;
use warpweft_runtime::{Clock, Engine, Scene, Scenes, Setup, When};
use warpweft_transform::glam::{Quat, Vec3};
use warpweft_transform::*;

use crate::{assert_near, drawn};

/// Four steps a second, in each of which a runner goes 8 to the right. It has a child.
fn running() -> (Engine, Entity, Entity) {
    #[derive(Component, Clone)]
    struct Runs;
    let run = |setup: &mut Setup<'_>| {
        setup.services().get_mut::<Clock>()?.set_step_rate(4.0)?;
        setup.add_system(When::Fixed, |mut all: Query<&mut Transform2d, With<Runs>>| {
            all.for_each(|transform| transform.position.x += 8.0);
        });
        Ok(())
    };
    let mut engine = Engine::builder("test")
        .with(TransformModule::default())
        .with(run)
        .start(Headless::new().devices())
        .unwrap();
    let world = engine.world_mut().unwrap();
    let runner = world.spawn((Runs, Transform2d::IDENTITY, Interpolated2d::default()));
    let hat = world.spawn((Transform2d::at(0.0, -1.0), ChildOf(runner)));
    (engine, runner, hat)
}

#[test]
fn an_entity_is_drawn_between_its_last_two_steps_and_its_child_follows() {
    let (mut engine, runner, hat) = running();
    engine.frame(0.25);
    for x in [2.0, 4.0, 6.0, 8.0, 10.0] {
        engine.frame(0.0625);
        assert_near(drawn(engine.world().unwrap(), runner), x, 0.0);
        assert_near(drawn(engine.world().unwrap(), hat), x, -1.0);
    }
    engine.world_mut().unwrap().despawn(hat).unwrap();
    engine.frame(0.0625);
    assert_near(drawn(engine.world().unwrap(), runner), 12.0, 0.0);

    engine.world_mut().unwrap().remove::<Interpolated2d>(runner).unwrap();
    engine.frame(0.0625);
    assert_near(drawn(engine.world().unwrap(), runner), 16.0, 0.0);
}

#[test]
fn neither_a_teleport_nor_a_spawn_is_smeared() {
    let (mut engine, runner, hat) = running();
    engine.frame(0.25);
    let world = engine.world_mut().unwrap();
    world.get_mut::<Transform2d>(runner).unwrap().position.x = 1000.0;
    world.get_mut::<Interpolated2d>(runner).unwrap().teleport();
    let newborn = world.spawn((Transform2d::at(500.0, 0.0), Interpolated2d::default()));
    engine.frame(0.125);
    assert_near(drawn(engine.world().unwrap(), hat), 1000.0, -1.0);
    assert_near(drawn(engine.world().unwrap(), newborn), 500.0, 0.0);
    engine.frame(0.25);
    assert_near(drawn(engine.world().unwrap(), hat), 1004.0, -1.0);
}

#[test]
fn a_covered_scene_holds_still() {
    struct Menu;
    impl Scene for Menu {}

    let (mut engine, runner, _) = running();
    engine.frame(0.25);
    engine.services_mut().get_mut::<Scenes>().unwrap().push(Menu);
    engine.frame(0.0625);
    engine.services_mut().get_mut::<Scenes>().unwrap().pop();
    engine.frame(0.125);
    assert_near(drawn(engine.world().unwrap(), runner), 2.0, 0.0);
}

#[test]
fn turns_take_the_shortest_arc() {
    let [from, to] = [3.0, -3.0].map(|angle| Transform2d::IDENTITY.with_rotation(angle));
    assert!((from.lerp(&to, 0.5).rotation - std::f32::consts::PI).abs() < 1e-5);
    let [from, to] =
        [3.0, -3.0].map(|angle| Transform3d::IDENTITY.with_rotation(Quat::from_rotation_y(angle)));
    assert!((from.lerp(&to, 0.5).rotation * Vec3::X).abs_diff_eq(Vec3::NEG_X, 1e-5));
}
