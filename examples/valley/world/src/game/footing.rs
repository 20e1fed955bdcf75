//! Keeping what is set down on the ground, which changes as regions come and go.

use warpweft::landscape::terrain::{Terrain, TerrainCursor};
use warpweft::math::{DVec2, DVec3, Vec3Swizzles};
use warpweft::motion::Body;
use warpweft::prelude::*;
use warpweft::transform::Transform3d;

use crate::events::JumpAsked;
use crate::hero::Hero;

/// The most seconds that the hero waits in the air for a floor.
const PATIENCE: f32 = 8.0;

/// Marks what stands on the ground.
#[derive(Component, Clone, Copy)]
pub(super) struct Grounded;

/// On the ground as it is now.
pub(super) fn at(world: &World, place: DVec2) -> Result<Transform3d, warpweft::ecs::Error> {
    let height = world.resource::<Terrain>()?.ground().height(place);
    Ok(Transform3d::at(place.x, height.into(), place.y))
}

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup.add_system(When::Input, settle).add_system(When::FixedStart, await_floor);
    Ok(())
}

fn settle(
    terrain: Res<Terrain>,
    mut things: Query<&mut Transform3d, With<Grounded>>,
    mut seen: Local<TerrainCursor>,
) {
    if terrain.changes_since(&mut seen).next().is_some() {
        things.for_each(|it| it.position.y = terrain.ground().height(it.position.xz()).into());
    }
}

/// A jump can end on a roof whose region is still on its way. The hero waits there for it.
fn await_floor(
    mut jumps: EventReader<JumpAsked>,
    mut heroes: Query<&mut Body, With<Hero>>,
    time: Res<DeltaTime>,
    mut waiting: Local<Option<(DVec3, f32)>>,
) {
    let Some(body) = heroes.iter_mut().next() else { return };
    if let Some(&JumpAsked { to, .. }) = jumps.read().last() {
        *waiting = Some((to, PATIENCE));
    } else if let Some((to, left)) = waiting.take()
        && left > 0.0
        && !body.contact().grounded
    {
        body.teleport(to);
        *waiting = Some((to, left - time.seconds()));
    }
}
