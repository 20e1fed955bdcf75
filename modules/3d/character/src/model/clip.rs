//! Keyframes, and the values between them.

use glam::{Quat, Vec3, Vec4};
use warpweft_runtime::math::{acos, sin};

use super::Local;

/// A movement that came with a model.
#[derive(Clone, Debug)]
pub struct ModelClip {
    name: String,
    seconds: f32,
    channels: Vec<Channel>,
}

impl ModelClip {
    pub(crate) fn new(name: String, channels: Vec<Channel>) -> Self {
        let ends = channels.iter().filter_map(|channel| channel.times.last().copied());
        Self { name, seconds: ends.fold(0.0, f32::max), channels }
    }

    /// It may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The time of its last key.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// Overwrites what it has keys for.
    pub(crate) fn sample(&self, time: f32, bones: &mut [Local], morphs: &mut [f32]) {
        for channel in &self.channels {
            let at = channel.locate(time);
            let vector = || Vec3::from_array([0, 1, 2].map(|lane| channel.number(at, lane)));
            match channel.target {
                Target::Position(bone) => bones[bone].position = vector(),
                Target::Scale(bone) => bones[bone].scale = vector(),
                Target::Rotation(bone) => bones[bone].rotation = channel.rotation(at),
                Target::Morphs(first) => {
                    let weights = morphs[first..][..channel.width].iter_mut().enumerate();
                    weights.for_each(|(lane, weight)| *weight = channel.number(at, lane));
                }
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    Position(usize),
    Rotation(usize),
    Scale(usize),
    /// As many as the channel is wide, from this one.
    Morphs(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Curve {
    Step,
    Linear,
    /// Each key has a tangent in, a value and a tangent out.
    Cubic,
}

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    pub(crate) target: Target,
    pub(crate) curve: Curve,
    /// One at least, and never falling.
    pub(crate) times: Vec<f32>,
    pub(crate) values: Vec<f32>,
    /// The numbers in a value.
    pub(crate) width: usize,
}

/// A time, as a share of the way from one key to another.
#[derive(Clone, Copy)]
struct Between {
    keys: [usize; 2],
    share: f32,
    seconds: f32,
}

impl Channel {
    fn locate(&self, time: f32) -> Between {
        let passed = self.times.partition_point(|&key| key <= time);
        let keys = [passed.saturating_sub(1), passed.min(self.times.len() - 1)];
        let [from, to] = keys.map(|key| self.times[key]);
        let moves = to > from && self.curve != Curve::Step;
        Between {
            keys,
            share: if moves { (time - from) / (to - from) } else { 0.0 },
            seconds: to - from,
        }
    }

    fn number(&self, Between { keys: [from, to], share, seconds }: Between, lane: usize) -> f32 {
        let value = |index: usize| self.values[index * self.width + lane];
        if self.curve != Curve::Cubic {
            return value(from) + (value(to) - value(from)) * share;
        }
        let (start, end, left) = (value(3 * from + 1), value(3 * to + 1), 1.0 - share);
        let lean = value(3 * from + 2) * left - value(3 * to) * share;
        start + (end - start) * share * share * (3.0 - 2.0 * share) + lean * seconds * share * left
    }

    fn rotation(&self, at: Between) -> Quat {
        let mixed = if self.curve == Curve::Linear {
            let [from, to] = at.keys.map(|key| Vec4::from_slice(&self.values[4 * key..]));
            slerp(from, to, at.share)
        } else {
            Vec4::from_array([0, 1, 2, 3].map(|lane| self.number(at, lane)))
        };
        Quat::from_vec4(mixed.normalize_or(Vec4::W))
    }
}

/// The short way round, at a steady rate. The result is not of unit length.
pub(crate) fn slerp(from: Vec4, to: Vec4, share: f32) -> Vec4 {
    let cosine = from.dot(to);
    let to = to * cosine.signum();
    if cosine.abs() > 0.9999 {
        return from.lerp(to, share);
    }
    let angle = acos(cosine.abs());
    from * sin(angle * (1.0 - share)) + to * sin(angle * share)
}
