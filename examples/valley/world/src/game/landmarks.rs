//! Beacons, which are lit by coming to them and can be jumped to from then on.

use std::f32::consts::{FRAC_PI_2, TAU};

use serde::{Deserialize, Serialize};
use warpweft::math::{DVec2, DVec3, dvec2, dvec3, sin};
use warpweft::prelude::*;
use warpweft::render3d::{MeshInstance, View3d};
use warpweft::transform::Transform3d;

use super::looks;
use crate::events::{JumpAsked, LandmarkChosen, Quest, QuestEnded, Reached};
use crate::hero::Hero;

const REACH: f64 = 3.0;
/// From a beacon to where a jump ends.
const LANDING: DVec3 = dvec3(0.0, 0.0, 1.2);

/// A place on the map.
#[derive(Debug)]
pub struct Landmark {
    /// What the map calls it.
    pub name: &'static str,
    /// Its x and z.
    pub place: DVec2,
    /// It is stated, since the region that it stands on may not be loaded.
    height: f64,
    /// The quest that lights it. With none, the hero does.
    pub(crate) reward_of: Option<Quest>,
}

/// The three beacons, and the light that answers them.
pub const LANDMARKS: [Landmark; 4] = [
    Landmark { name: "The Old Arcade", place: dvec2(-13.0, -37.0), height: 39.5, reward_of: None },
    Landmark { name: "The Watchtower", place: dvec2(44.0, -72.0), height: 42.0, reward_of: None },
    Landmark { name: "Heron Rock", place: dvec2(36.0, -196.0), height: 1.7, reward_of: None },
    Landmark {
        name: "The Far Light",
        place: dvec2(49_980.0, 0.0),
        height: 62.0,
        reward_of: Some(Quest::Lights),
    },
];

/// Which can be jumped to.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Landmarks {
    /// For each of the [`LANDMARKS`].
    pub lit: [bool; LANDMARKS.len()],
}

/// Stands at one of the [`LANDMARKS`].
#[derive(Component, Clone, Copy, Debug)]
pub struct Beacon(pub usize);

/// The crystal or the shaft of a beacon, and how far it has grown.
#[derive(Component, Clone, Copy)]
#[component(cosmetic)]
struct Glow {
    landmark: usize,
    is_shaft: bool,
    grown: f32,
}

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    let [stand, crystal, shaft] = looks::beacon(setup.services().get_mut()?)?;
    let world = setup.world();
    world.insert_resource(Landmarks::default());
    for (index, &Landmark { place, height, .. }) in LANDMARKS.iter().enumerate() {
        let beacon =
            world.spawn((Beacon(index), stand.clone(), Transform3d::at(place.x, height, place.y)));
        for (look, is_shaft) in [(&crystal, false), (&shaft, true)] {
            let glow = Glow { landmark: index, is_shaft, grown: 0.0 };
            world.spawn((glow, look.clone(), Transform3d::at(0.0, 1.6, 0.0), ChildOf(beacon)));
        }
    }
    setup
        .add_system(When::Fixed, light)
        .add_system(When::Fixed, reward)
        .add_system(When::Fixed, jump)
        .add_system(When::Update, shine);
    Ok(())
}

fn light(
    heroes: Query<&Transform3d, With<Hero>>,
    beacons: Query<(&Beacon, &Transform3d)>,
    mut landmarks: ResMut<Landmarks>,
    mut reached: EventWriter<Reached>,
) {
    let Ok(hero) = heroes.single() else { return };
    for (&Beacon(index), place) in &beacons {
        let is_waiting = !landmarks.lit[index] && LANDMARKS[index].reward_of.is_none();
        if is_waiting && place.position.distance(hero.position) <= REACH {
            landmarks.lit[index] = true;
            reached.send(Reached(index));
        }
    }
}

fn reward(mut ended: EventReader<QuestEnded>, mut landmarks: ResMut<Landmarks>) {
    for &QuestEnded(quest) in ended.read() {
        for (landmark, is_lit) in LANDMARKS.iter().zip(&mut landmarks.lit) {
            *is_lit |= landmark.reward_of == Some(quest);
        }
    }
}

fn jump(
    mut chosen: EventReader<LandmarkChosen>,
    (beacons, landmarks): (Query<(&Beacon, &Transform3d)>, Res<Landmarks>),
    mut jumps: EventWriter<JumpAsked>,
) {
    let Some(&LandmarkChosen(index)) = chosen.read().last() else { return };
    for (_, place) in beacons.iter().filter(|(it, _)| it.0 == index && landmarks.lit[index]) {
        // The Far Light's avenue runs east, and the others look out over the lake.
        let yaw = if LANDMARKS[index].reward_of.is_some() { -FRAC_PI_2 } else { 0.0 };
        jumps.send(JumpAsked { to: place.position + LANDING, yaw });
    }
}

fn shine(
    mut glows: Query<(&mut Glow, &mut Transform3d, &mut MeshInstance)>,
    (landmarks, view): (Res<Landmarks>, Res<View3d>),
    (time, mut angle): (Res<DeltaTime>, Local<f32>),
) {
    *angle = (*angle + time.seconds()) % TAU;
    glows.for_each(|(glow, place, look)| {
        let is_lit = landmarks.lit[glow.landmark];
        glow.grown = if is_lit { (glow.grown + time.seconds()).min(1.0) } else { 0.0 };
        if glow.is_shaft {
            // It widens with the distance, so as never to be thinner than a few pixels.
            let gap = LANDMARKS[glow.landmark].place.distance(dvec2(view.eye().x, view.eye().z));
            let width = (0.22 + gap as f32 * 0.005) * glow.grown;
            place.scale = vec3(width, 150.0 * glow.grown * glow.grown, width);
        } else {
            place.position.y = f64::from(1.42 + glow.grown * (0.3 + 0.06 * sin(2.0 * *angle)));
            place.rotation = Quat::from_rotation_y(if is_lit { *angle } else { 0.0 });
            look.tint = looks::COLD.lerp(looks::FIRE, glow.grown).extend(1.0);
        }
    });
}
