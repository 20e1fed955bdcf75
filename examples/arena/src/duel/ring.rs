//! The place, what stands in it, and the order of a step.

use warpweft::anim::{Humanoid, PosePlayer, RigModule};
use warpweft::physics::{Body, Character, Collider, PhysicsModule, PhysicsSettings};
use warpweft::prelude::*;

use super::blows;
use super::bout::{self, Bout};
use super::fighter::{self, Fighter};
use crate::look::{Team, skin};

/// From the middle to each wall. The floor is at 0.
pub(super) const HALF_WIDTH: f32 = 200.0;
/// The middle of each one's top.
pub(super) const LEDGES: [Vec2; 2] = [vec2(-158.0, -78.0), vec2(158.0, -78.0)];
pub(super) const LEDGE_SIZE: Vec2 = vec2(84.0, 6.0);
pub(super) const CRATE_SIDE: f32 = 28.0;
/// Those on the left. The right has their mirror image.
const CRATES: [Vec2; 4] =
    [vec2(-162.0, -14.0), vec2(-132.0, -14.0), vec2(-147.0, -42.0), vec2(-176.0, -92.0)];
const GRAVITY: Vec2 = vec2(0.0, 1300.0);

const SCENERY: u32 = 1;
const FIGHTERS: u32 = 2;

#[derive(Component, Clone)]
pub(super) struct Crate;

/// Where something is as a round begins.
#[derive(Component, Clone)]
pub(super) struct Home(pub(super) Vec2);

/// The fighters, by place.
#[derive(Resource, Clone, Copy)]
pub(super) struct Corners(pub(super) [Entity; 2]);

/// All that the peers must agree on.
pub(super) fn simulation(setup: &mut Setup) -> SystemResult {
    let physics =
        PhysicsModule::default().with_settings(PhysicsSettings::default().with_gravity(GRAVITY));
    setup.add(physics)?.add(RigModule::default())?;
    build(setup.world());
    debug_assert_eq!(setup.world().unhashed(), [], "no checksum would see these differ");
    setup.add_system(When::Fixed, bout::referee).add_system(When::Fixed, bout::send_home);
    setup.add_system(When::Fixed, fighter::act).add_system(When::Fixed, fighter::animate);
    // By now the bodies have moved and the rigs are posed.
    setup.add_system(When::FixedEnd, blows::find_contacts).add_system(When::FixedEnd, blows::land);
    setup.add_system(When::FixedEnd, blows::scatter_crates);
    Ok(())
}

fn build(world: &mut World) {
    world.insert_resource(Bout::default());
    world.insert_resource(blows::Contacts::default());
    let solid = |size: Vec2| Collider::rect(size.x, size.y).with_layers(SCENERY);
    let at = |place: Vec2| Transform2d::at(place.x, place.y);
    world.spawn((solid(vec2(1000.0, 200.0)), Transform2d::at(0.0, 100.0)));
    let fighters = Team::ALL.map(|team| {
        let ledge = LEDGES[team as usize];
        let side = ledge.x.signum();
        world
            .spawn((solid(vec2(200.0, 2000.0)), Transform2d::at(side * (HALF_WIDTH + 100.0), 0.0)));
        world.spawn((
            solid(LEDGE_SIZE).with_one_way(true),
            at(ledge + vec2(0.0, LEDGE_SIZE.y / 2.0)),
        ));
        for home in CRATES.map(|home| home * vec2(-side, 1.0)) {
            let collider = solid(Vec2::splat(CRATE_SIDE)).with_bounce(0.25).with_friction(0.6);
            world.spawn((Crate, Home(home), at(home), Body::DYNAMIC, collider));
        }
        // Fighters meet only the scenery, so that neither can stand on the other's head.
        let figure = Collider::capsule(22.0, 62.0).with_offset(vec2(0.0, -31.0));
        let body = (
            Character::default().with_strength(2e6),
            figure.with_layers(FIGHTERS).with_mask(SCENERY),
        );
        let rig =
            (PosePlayer::new(Humanoid::handle()).with_fade(0.05), skin::fighter(team), Depth(1.0));
        let home = vec2(side * 64.0, 0.0);
        world.spawn((Fighter::new(team as usize), Home(home), at(home), body, rig))
    });
    world.insert_resource(Corners(fighters));
}
