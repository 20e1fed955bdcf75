//! Who hears, what sounds, and where one is from the other.

use glam::DVec3;
use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_runtime::Name;
use warpweft_transform::{WorldTransform2d, WorldTransform3d};

/// Hears the world's placed sounds from its entity's transform. Its right is the screen's in 2D, and
/// its own x axis in 3D.
///
/// With several, a sound is heard by the one that it is loudest to. When the last is despawned,
/// the world is heard from where that was. Until there has been one, no sound is placed.
#[options]
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic)]
pub struct Listener {
    /// The distance at which a sound is silent, unless it has [its own](crate::Sound::with_range).
    pub range: f32,
    /// Within this distance a sound moves to the middle, so that it does not jump sides as it passes.
    pub near: f32,
}

impl Listener {
    /// One that hears this far, in the world's units. A quarter of that is near.
    pub fn new(range: f32) -> Self {
        Self { range, near: range / 4.0 }
    }
}

/// Loops a sound at its entity's transform, or with none everywhere. It fades out when the entity is
/// despawned or disabled, or its scene is covered. It gives up its voice while it cannot be heard.
#[options]
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic)]
pub struct SoundEmitter {
    /// The sound's name.
    #[into]
    pub sound: Name,
    /// A factor on its amplitude, from 0 to 16.
    pub gain: f32,
    /// A factor on its speed, from 1/16 to 16. Not every backend can change it on a playing voice.
    pub pitch: f32,
}

impl SoundEmitter {
    /// One that plays a sound as it is.
    pub fn new(sound: impl Into<Name>) -> Self {
        Self { sound: sound.into(), gain: 1.0, pitch: 1.0 }
    }
}

/// Where a sound is to its listener.
#[derive(Clone, Copy)]
pub(crate) struct Bearing {
    /// The share of its range, from 0 to 1.
    pub(crate) far: f32,
    /// From -1, left, to 1, right.
    pub(crate) side: f32,
}

struct Ear {
    position: DVec3,
    right: DVec3,
    listener: Listener,
}

#[derive(SystemParam)]
pub(crate) struct Space<'w> {
    listeners: Query<'w, (Entity, &'static Listener)>,
    flat: Query<'w, &'static WorldTransform2d>,
    solid: Query<'w, &'static WorldTransform3d>,
    ears: Scratch<'w, Vec<Ear>>,
}

impl Space<'_> {
    /// With no listener the last ones stay, or every sound would blare when the player is despawned.
    pub(crate) fn find_listeners(&mut self) {
        let mut count = 0;
        for (entity, &listener) in self.listeners.iter() {
            if let Some((position, right)) = self.locate(entity) {
                self.ears.truncate(count);
                self.ears.push(Ear { position, right, listener });
                count += 1;
            }
        }
    }

    /// An entity's position, and the direction to its right.
    pub(crate) fn locate(&self, entity: Entity) -> Option<(DVec3, DVec3)> {
        let flat = |at: &WorldTransform2d| (at.position().as_dvec2().extend(0.0), DVec3::X);
        let solid = |at: &WorldTransform3d| (at.position(), at.affine().x_axis.normalize_or_zero());
        self.flat.get(entity).map(flat).or_else(|_| self.solid.get(entity).map(solid)).ok()
    }

    pub(crate) fn bearing(&self, spot: DVec3, range: Option<f32>) -> Option<Bearing> {
        let bearings = self.ears.iter().map(|&Ear { position, right, listener }| {
            let distance = spot.distance(position) as f32;
            let far = distance / range.unwrap_or(listener.range);
            let side = (spot - position).dot(right) as f32 / distance.max(listener.near);
            // A place or a range that is not a number is out of earshot.
            Bearing {
                far: if (0.0..1.0).contains(&far) { far } else { 1.0 },
                side: if side.is_finite() { side.clamp(-1.0, 1.0) } else { 0.0 },
            }
        });
        bearings.min_by(|a, b| a.far.total_cmp(&b.far))
    }
}
