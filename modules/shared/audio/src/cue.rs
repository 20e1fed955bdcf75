//! A request to play a sound once.

use glam::{DVec3, Vec2};
use serde::{Deserialize, Serialize};
use warpweft_ecs::{Entity, Event};
use warpweft_runtime::Name;

/// Plays a sound once. A simulation sends it as an event, so that a replay neither repeats nor loses it.
/// Other code can also hand it to [`Sounds::play`](crate::Sounds::play).
///
/// A replay knows it by its step and its sound, so a correction to its place does not sound again.
#[derive(Event, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use = "a cue does nothing until it is sent or played"]
pub struct Cue {
    #[event(key)]
    pub(crate) sound: Name,
    pub(crate) surface: Name,
    pub(crate) spot: Option<DVec3>,
    pub(crate) follows: Option<Entity>,
    pub(crate) gain: f32,
    pub(crate) pitch: f32,
}

impl Cue {
    /// One with no place, which is heard in the middle and in full.
    pub fn new(sound: impl Into<Name>) -> Self {
        let (surface, spot, follows) = Default::default();
        Self { sound: sound.into(), surface, spot, follows, gain: 1.0, pitch: 1.0 }
    }

    /// Puts it at a point of a 2D world.
    pub fn at(self, position: Vec2) -> Self {
        self.at_3d(position.as_dvec2().extend(0.0))
    }

    /// Puts it at a point of a 3D world.
    pub fn at_3d(self, position: DVec3) -> Self {
        Self { spot: Some(position), ..self }
    }

    /// Makes it follow an entity for as long as that lives. If the entity may be gone within the frame,
    /// give it a point too.
    pub fn on(self, entity: Entity) -> Self {
        Self { follows: Some(entity), ..self }
    }

    /// Picks the sound's form [for a surface](crate::Sounds::add_for_surface), if it has one.
    pub fn with_surface(self, surface: impl Into<Name>) -> Self {
        Self { surface: surface.into(), ..self }
    }

    /// Sets a factor on its amplitude, from 0 to 16.
    pub fn with_gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }

    /// Sets a factor on its speed, from 1/16 to 16.
    pub fn with_pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }
}
