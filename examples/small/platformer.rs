//! A platformer on a Tiled map. The arrows run, space jumps, and down drops through a plank.

use std::f32::consts::TAU;

use warpweft::anim::{Animator, Facing, Humanoid, PosePlayer, RigModule};
use warpweft::math;
use warpweft::physics::{Body, Character, Collider, ContactBegan, Solids, Velocity};
use warpweft::physics::{PhysicsModule, PhysicsSettings};
use warpweft::prelude::*;
use warpweft::stage::Follow;
use warpweft::tilemap::{CollisionGrid, CollisionRules, Fill};
use warpweft::tilemap::{ObjectView, Spawn, Tilemap, TilemapModule};

const GRAVITY: Vec2 = vec2(0.0, 1500.0);
const RUN: f32 = 220.0;
const GRIP: f32 = 2000.0;
const JUMP: f32 = 580.0;
const LIFT_SECONDS: f32 = 5.0;

actions! {
    enum Action { Left, Right, Jump, Drop }
}

#[derive(Component, Clone)]
struct Hero {
    start: Vec2,
    coins: u32,
}

#[derive(Component, Clone)]
struct Coin;

/// A platform that goes to the right and back.
#[derive(Component, Clone)]
struct Lift {
    start: f32,
    reach: f32,
}

fn game(setup: &mut Setup) -> SystemResult {
    let input = InputModule::default()
        .bind(Action::Left, Key::Left)
        .bind(Action::Right, Key::Right)
        .bind(Action::Drop, Key::Down)
        .bind(Action::Jump, Key::Space);
    let maps = TilemapModule::default()
        .with_spawner("hero", spawn_hero)
        .with_fallback_spawner(spawn_thing);
    setup.add(input)?.add(maps)?.add(RigModule::default())?;
    setup.add(
        PhysicsModule::default().with_settings(PhysicsSettings::default().with_gravity(GRAVITY)),
    )?;

    setup.world().spawn(Tilemap::new(Handle::new("level.tmx")));
    setup.world().spawn((BitmapText::new(""), Layer::Screen, Transform2d::at(16.0, 12.0)));
    setup.add_system(When::Fixed, make_ground).add_system(When::Fixed, move_lifts);
    setup.add_system(When::Fixed, steer).add_system(When::FixedEnd, animate);
    setup.add_system(When::FixedEnd, collect).add_system(When::FixedEnd, rescue);
    setup.add_system(When::Update, watch);
    Ok(())
}

fn spawn_hero(spawn: &Spawn, commands: &mut Commands) -> SystemResult {
    let hero = Hero { start: spawn.object.position, coins: 0 };
    let collider = Collider::capsule(20.0, 62.0).with_offset(vec2(0.0, -31.0));
    let skin = Humanoid::skin(Color::hex(0xd8483e), Color::hex(0x34466e), Color::hex(0xf2c29b));
    commands.insert(spawn.entity, (hero, Character::default().with_strength(2e6), collider));
    commands.insert(spawn.entity, (PosePlayer::new(Humanoid::handle()), skin, Depth(1.0)));
    Ok(())
}

fn spawn_thing(&Spawn { entity, object, .. }: &Spawn, commands: &mut Commands) -> SystemResult {
    // A tile object's origin is its bottom left corner.
    let middle = object.size * vec2(0.5, -0.5);
    let block = Collider::rect(object.size.x, object.size.y).with_offset(middle);
    commands.insert(entity, ObjectView);
    match object.class.as_str() {
        "coin" => commands
            .insert(entity, (Coin, Collider::circle(10.0).with_offset(middle).with_sensor(true))),
        "crate" => commands.insert(entity, (Body::DYNAMIC, block)),
        "lift" => {
            let reach = object.properties.float("reach").ok_or("it has no `reach`")? as f32;
            let lift = Lift { start: object.position.x, reach };
            commands.insert(entity, (lift, Body::KINEMATIC, block.with_one_way(true)))
        }
        _ => return Err("this game has no such class".into()),
    };
    Ok(())
}

/// Makes the map solid once it has loaded.
fn make_ground(
    tilemaps: Query<(Entity, &Tilemap), Without<Collider>>,
    assets: Outside<Assets>,
    mut commands: Commands,
) -> SystemResult {
    for (entity, tilemap) in &tilemaps {
        let Some(map) = assets.get(tilemap.map()) else { continue };
        let rules = CollisionRules::default()
            .with_layer("Ground", Fill::Solid)
            .with_property("plank", Fill::OneWay);
        let tiles = Solids::new().with_map(&CollisionGrid::from_map(map, &rules)?)?;
        commands.insert(entity, Collider::new(tiles.into_shape()));
    }
    Ok(())
}

fn move_lifts(mut lifts: Query<(&Lift, &mut Transform2d)>, time: Res<FixedTime>) {
    let out = 0.5 - 0.5 * math::cos(time.seconds() as f32 * TAU / LIFT_SECONDS);
    lifts.for_each(|(lift, transform)| transform.position.x = lift.start + lift.reach * out);
}

fn steer(
    mut heroes: Query<(&mut Character, &mut Velocity, &mut Facing)>,
    controls: Actions<Action>,
    dt: Res<DeltaTime>,
) {
    let (way, grip) = (controls.axis(Action::Left, Action::Right), GRIP * dt.seconds());
    for (character, Velocity { linear, .. }, facing) in &mut heroes {
        facing.turn_to(way);
        linear.x += (way * RUN - linear.x).clamp(-grip, grip);
        if controls.pressed(Action::Jump) && character.ground().is_some() {
            linear.y = -JUMP;
        }
        // Letting go early makes a lower jump.
        if controls.released(Action::Jump) && linear.y < 0.0 {
            linear.y /= 2.0;
        }
        if controls.pressed(Action::Drop) {
            character.drop_through();
        }
    }
}

fn animate(mut heroes: Query<(&Character, &Velocity, &mut Animator)>) {
    for (character, Velocity { linear, .. }, animator) in &mut heroes {
        animator.play(match character.ground() {
            None if linear.y < 0.0 => "jump",
            None => "fall",
            Some(_) if character.wall().is_some() => "push",
            Some(_) if linear.x != 0.0 => "run",
            Some(_) => "idle",
        });
    }
}

fn collect(
    mut contacts: EventReader<ContactBegan>,
    mut heroes: Query<(Entity, &mut Hero)>,
    coins: Query<Entity, With<Coin>>,
    mut commands: Commands,
) {
    for contact in contacts.read() {
        for (entity, hero) in &mut heroes {
            if let Some(coin) = contact.other(entity).filter(|&other| coins.contains(other)) {
                commands.despawn(coin);
                hero.coins += 1;
            }
        }
    }
}

/// Puts a hero who has fallen off the map back at the start.
fn rescue(mut heroes: Query<(&Hero, &mut Transform2d, &mut Velocity, &mut Interpolated2d)>) {
    for (hero, transform, velocity, interpolated) in &mut heroes {
        if transform.position.y > hero.start.y + 400.0 {
            (transform.position, *velocity) = (hero.start, Velocity::ZERO);
            interpolated.teleport();
        }
    }
}

/// Keeps the camera and the score on the hero.
fn watch(
    heroes: Query<(Entity, &Hero)>,
    coins: Query<Entity, With<Coin>>,
    mut score: Query<&mut BitmapText>,
    mut camera: ResMut<Camera>,
) -> SystemResult {
    for (entity, hero) in &heroes {
        camera.follow = Some(
            Follow::new(entity).with_offset(vec2(0.0, -60.0)).with_dead_zone(vec2(48.0, 96.0)),
        );
        let all = hero.coins as usize + coins.count();
        score.single_mut()?.set(format_args!("Coins: {} of {all}", hero.coins));
    }
    Ok(())
}

fn main() -> SystemResult {
    let assets = AssetsModule::default()
        .with_embedded("level.tmx", include_bytes!("platformer/level.tmx"))
        .with_embedded("tiles.png", include_bytes!("platformer/tiles.png"));
    let mut camera = Camera::fit(640.0, 360.0).with_background(Color::hex(0x7fb8e6));
    (camera.bounds, camera.snap) = (Some(Rect::new(0.0, 0.0, 56.0 * 32.0, 16.0 * 32.0)), true);
    let stage = StageModule::default().with_camera(camera);
    let engine = Engine::builder("platformer").with(assets).with(stage).with_scene(game);
    Ok(engine.run(Miniquad::window()?)?)
}
