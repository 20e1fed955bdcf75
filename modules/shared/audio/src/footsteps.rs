//! A cue for each stride that an entity walks.

use glam::DVec3;
use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_runtime::Name;
use warpweft_transform::{Transform2d, Transform3d};

use crate::Cue;

/// A move of more strides than this in one step is a jump to another place.
const LONGEST_MOVE: f32 = 4.0;
/// One that is moved once a frame, or by whole pixels, is still for some steps as it walks.
const LONGEST_PAUSE: u8 = 12;

/// Sends a [`Cue`] for each stride by which its entity's transform moves, in `When::FixedEnd`. The first
/// comes half a stride after it sets off. Being carried by a parent is not walking.
#[options]
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footsteps {
    /// The sound's name.
    #[into]
    pub sound: Name,
    /// The distance between two footfalls.
    pub stride: f32,
    /// What it walks on, for the game to keep up to date. If the sound has no
    /// [form for it](crate::Sounds::add_for_surface), the plain one plays.
    #[into]
    pub surface: Name,
    /// Whether its moves count. It is true to begin with.
    pub grounded: bool,
    last_place: Option<DVec3>,
    /// The share of a stride since the last footfall.
    walked: f32,
    /// The steps since it last moved.
    paused: u8,
}

impl Footsteps {
    /// On the ground, on no particular surface.
    pub fn new(sound: impl Into<Name>, stride: f32) -> Self {
        let (sound, surface) = (sound.into(), Name::default());
        Self { sound, stride, surface, grounded: true, last_place: None, walked: 0.5, paused: 0 }
    }

    /// Returns whether a foot has fallen.
    fn move_to(&mut self, place: DVec3) -> bool {
        let last = self.last_place.replace(place).unwrap_or(place);
        let strides = place.distance(last) as f32 / self.stride;
        self.paused = if strides > 0.0 { 0 } else { self.paused.saturating_add(1) };
        let is_walking = self.grounded
            && self.paused <= LONGEST_PAUSE
            && (0.0..=LONGEST_MOVE).contains(&strides);
        let walked = if is_walking { self.walked + strides } else { 0.5 };
        self.walked = walked.fract();
        walked >= 1.0
    }
}

pub(crate) fn walk(
    mut walkers: Query<(Entity, &mut Footsteps, Option<&Transform2d>, Option<&Transform3d>)>,
    mut cues: EventWriter<Cue>,
) {
    for (entity, steps, flat, solid) in &mut walkers {
        let flat = flat.map(|at| at.position.as_dvec2().extend(0.0));
        let place = flat.or(solid.map(|at| at.position));
        if let Some(place) = place.filter(|&place| steps.move_to(place)) {
            // The entity may be gone by the time that the cue is heard.
            cues.send(Cue::new(&steps.sound).with_surface(&steps.surface).on(entity).at_3d(place));
        }
    }
}
