//! The player's body and the camera that follows it.

mod solids;

use warpweft::landscape::terrain::Terrain;
use warpweft::landscape::vegetation::Trample;
use warpweft::math::{DVec2, dvec2, dvec3};
use warpweft::motion::{
    Body, FollowCamera, FollowCameraModule, FollowView, Intent, LocomotionModule, Orbit,
};
use warpweft::prelude::*;
use warpweft::render3d::Camera3d;
use warpweft::transform::Transform3d;

use crate::events::{HeroSwapped, JumpAsked};
use crate::figures::Figure;
use crate::{Action, lamps};

/// On the ridge.
pub(crate) const START: DVec2 = dvec2(0.0, -2.0);
/// The metres that a notch of the wheel brings the camera.
const ZOOM: f32 = 0.5;

/// Marks the player's entity.
#[derive(Component, Clone, Copy, Debug)]
pub struct Hero;

pub(crate) fn install(setup: &mut Setup<'_>) -> SystemResult {
    let world = setup
        .add(LocomotionModule::default())?
        .add(FollowCameraModule::default())?
        .add(solids::install)?
        .world();
    let height = world.resource::<Terrain>()?.ground().height(START);
    let place = Transform3d::from(dvec3(START.x, height.into(), START.y));
    let mut follow = FollowCamera::default().with_pitch(-0.14).with_distance(5.8);
    follow.height = 1.6;
    let hero = world.spawn((
        Hero,
        Figure::Wren,
        Body::default(),
        place,
        follow,
        Camera3d::default(),
        Trample::new(0.8),
    ));
    world.spawn((lamps::carried(), ChildOf(hero)));
    setup
        .add_system(When::Fixed, steer)
        .add_system(When::Fixed, obey)
        .add_system(When::Camera, look);
    Ok(())
}

fn steer(controls: Actions<Action>, mut heroes: Query<(&mut Intent, &mut Orbit), With<Hero>>) {
    heroes.for_each(|(intent, orbit)| {
        intent.movement = controls.movement();
        intent.walking ^= controls.pressed(Action::Walk);
        intent.sprinting = controls.held(Action::Sprint);
        [intent.dash, intent.jump, intent.attack, intent.drop] =
            [Action::Sprint, Action::Jump, Action::Attack, Action::Drop]
                .map(|it| controls.pressed(it));
        (orbit.look, orbit.zoom) = (controls.look(), controls.zoom() * ZOOM);
        orbit.reset = controls.pressed(Action::ResetCamera);
    });
}

fn obey(
    (mut jumps, mut swaps): (EventReader<JumpAsked>, EventReader<HeroSwapped>),
    mut heroes: Query<(&mut Body, &mut FollowCamera, Mut<Figure>), With<Hero>>,
) {
    let (jump, swap) = (jumps.read().last(), swaps.read().last());
    heroes.for_each(|(body, camera, mut figure)| {
        if let Some(&JumpAsked { to, yaw }) = jump {
            body.teleport(to);
            (body.facing, camera.yaw) = (yaw, yaw);
        }
        if let Some(&HeroSwapped(index)) = swap {
            *figure = [Figure::Wren, Figure::Ash][index % 2];
        }
    });
}

fn look(mut cameras: Query<(&FollowView, &mut Camera3d)>) {
    cameras.for_each(|(view, camera)| (camera.offset, camera.turn) = (view.offset, view.turn));
}
