//! From a place in a clip to a pose.

use serde::{Deserialize, Serialize};
use warpweft_ecs::Inspect;

use crate::playback::{SLACK, Showing, amount};
use crate::{Clip, Pose};

/// How a clip of poses is read between its keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Inspect, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Sampling {
    /// Each key turns into the next.
    #[default]
    Blended,
    /// Each key is held for its time.
    Stepped,
    /// Blended, but at so many moments a second, as if drawn by hand.
    SteppedAt(f32),
}

impl Clip<Pose> {
    /// Sets `pose` to the clip's at a time, leaving speeds aside. A clip with no keys leaves it.
    pub fn sample(&self, seconds: f32, sampling: Sampling, pose: &mut Pose) {
        self.sample_exactly(amount(seconds).into(), sampling, pose);
    }

    fn sample_exactly(&self, mut time: f64, sampling: Sampling, pose: &mut Pose) {
        // The last pose is held, even if it falls between two moments.
        if let Sampling::SteppedAt(rate) = sampling
            && rate.is_normal()
            && !self.is_over_at(time)
        {
            let rate = f64::from(rate.abs());
            time = ((time + SLACK) * rate).floor() / rate;
        }
        let Some((key, next, share)) = self.around(time) else { return };
        pose.clone_from(key);
        if sampling != Sampling::Stepped {
            pose.blend(next, share);
        }
    }
}

/// The pose of one animator, which fades into each new clip from wherever it was.
#[derive(Debug, Default, PartialEq, Inspect, Serialize, Deserialize)]
pub(super) struct Track {
    pub(super) pose: Pose,
    /// Whether `pose` is being shown, and so is worth fading from.
    pub(super) is_shown: bool,
    from: Pose,
    fade_seconds: f32,
    fade_left: f32,
}

impl Track {
    pub(super) fn begin(&mut self, fade_seconds: f32) {
        self.from.clone_from(&self.pose);
        self.fade_seconds = if self.is_shown { fade_seconds } else { 0.0 };
        (self.fade_left, self.is_shown) = (self.fade_seconds, true);
    }

    pub(super) fn follow(&mut self, showing: &Showing<'_, Pose>, sampling: Sampling, seconds: f32) {
        showing.clip.sample_exactly(showing.time, sampling, &mut self.pose);
        self.fade_left = (self.fade_left - seconds).max(0.0);
        if self.fade_left > 0.0 {
            self.pose.blend(&self.from, self.fade_left / self.fade_seconds);
        }
    }

    pub(super) fn reserve(&mut self, bones: usize) {
        self.pose.widen(bones);
        self.from.widen(bones);
    }
}

impl Clone for Track {
    fn clone(&self) -> Self {
        Self { pose: self.pose.clone(), from: self.from.clone(), ..*self }
    }

    /// The derived one would allocate at every checkpoint.
    fn clone_from(&mut self, source: &Self) {
        let Self { pose, is_shown, from, fade_seconds, fade_left } = source;
        self.pose.clone_from(pose);
        self.from.clone_from(from);
        (self.is_shown, self.fade_seconds, self.fade_left) = (*is_shown, *fade_seconds, *fade_left);
    }
}
