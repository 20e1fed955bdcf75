//! What a cue or an emitter asks of a voice.

use std::cmp::Reverse;

use glam::DVec3;
use warpweft_backend_api::VoiceParams;
use warpweft_ecs::Entity;
use warpweft_runtime::math;

use super::Mixing;
use crate::bank::{Bank, Key};
use crate::error::{Checked, GAIN, PITCH, check};
use crate::space::{Bearing, Space};
use crate::{Cue, Priority};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    /// [`Sounds::play`](crate::Sounds::play).
    Call,
    /// An event of this step.
    Event(u64),
    SoundEmitter(Entity),
}

pub(crate) struct Wish {
    pub(super) origin: Origin,
    /// The number of the world whose listeners hear it. A call has none until a world takes it on.
    pub(super) world: Option<u64>,
    pub(super) key: Key,
    pub(super) priority: Priority,
    pub(super) pitch: f32,
    gain: f32,
    range: Option<f32>,
    spot: Option<DVec3>,
    follows: Option<Entity>,
    bearing: Option<Bearing>,
    has_waited: bool,
}

impl Wish {
    pub(crate) fn new(cue: Cue, origin: Origin, world: Option<u64>, bank: &Bank) -> Checked<Self> {
        let Cue { sound: name, surface, spot, follows, gain, pitch } = cue;
        let checked = check("gain", gain, GAIN).and(check("pitch", pitch, PITCH));
        checked.map_err(|cause| cause.of(&name))?;
        let (key, sound) = bank.find(Key { name, surface })?;
        let (priority, gain, range) = (sound.priority, gain * sound.gain, sound.range);
        let (bearing, has_waited) = (None, false);
        Ok(Self {
            origin,
            world,
            key,
            priority,
            pitch,
            gain,
            range,
            spot,
            follows,
            bearing,
            has_waited,
        })
    }

    /// A call that came after its world had listened would start in full, however far. So it is held
    /// back, but only once, since there may be no world to listen.
    pub(super) fn waits_for_a_world(&mut self) -> bool {
        let is_unplaced = self.world.is_none() && (self.spot.is_some() || self.follows.is_some());
        is_unplaced && !std::mem::replace(&mut self.has_waited, true)
    }

    pub(super) fn place(&mut self, space: &Space<'_>) {
        let followed = self.follows.and_then(|entity| space.locate(entity));
        self.spot = followed.map(|(position, _)| position).or(self.spot);
        self.bearing = self.spot.and_then(|spot| space.bearing(spot, self.range));
    }

    /// That of its event, if it is one.
    pub(super) fn step(&self) -> Option<u64> {
        match self.origin {
            Origin::Event(step) => Some(step),
            Origin::Call | Origin::SoundEmitter(_) => None,
        }
    }

    pub(super) fn is_loop(&self) -> bool {
        matches!(self.origin, Origin::SoundEmitter(_))
    }

    pub(super) fn is_audible(&self) -> bool {
        self.gain > 0.0 && self.far() < 1.0
    }

    /// Whether both are of one sound, from one source.
    pub(super) fn is_twin_of(&self, other: &Self) -> bool {
        (self.origin, self.world) == (other.origin, other.world) && self.key == other.key
    }

    pub(super) fn far(&self) -> f32 {
        self.bearing.map_or(0.0, |bearing| bearing.far)
    }

    /// The greater has the better claim to a voice.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        // The bits of floats that are not negative sort as they do.
        (self.priority, Reverse(self.far().to_bits()))
    }

    pub(super) fn params(&self, mixing: &Mixing) -> VoiceParams {
        let gain = self.gain * math::powf(1.0 - self.far(), mixing.falloff);
        let pitch = self.pitch.clamp(*PITCH.start(), *PITCH.end());
        let params = VoiceParams::default().with_gain(gain.min(*GAIN.end())).with_pitch(pitch);
        let [near_hertz, far_hertz] = mixing.cut_offs;
        self.bearing.map_or(params, |Bearing { far, side }| {
            let cut_off = near_hertz * math::powf(far_hertz / near_hertz, far);
            params.with_pan(side * mixing.max_pan).with_low_pass(cut_off)
        })
    }
}
