//! Skeletons, their poses, and playing those on entities.

mod humanoid;
mod module;
mod player;
mod pose;
mod reach;
mod skeleton;
#[cfg(feature = "draw")]
mod skin;
mod track;
#[cfg(feature = "draw")]
mod view;

pub use humanoid::Humanoid;
pub use module::RigModule;
pub use player::PosePlayer;
pub use pose::Pose;
pub use reach::Bend;
pub use skeleton::{Bone, RigJoint, Skeleton};
#[cfg(feature = "draw")]
pub use skin::{Skin, SkinPart};
pub use track::Sampling;

use crate::Clip;
use crate::playback::Clips;

/// A skeleton and its clips. It is an asset, which code makes and gives to `Assets::add`.
#[derive(Clone, Debug)]
pub struct Rig {
    skeleton: Skeleton,
    clips: Clips<Pose>,
}

impl Rig {
    /// One with no clips.
    pub fn new(skeleton: Skeleton) -> Self {
        Self { skeleton, clips: Clips::default() }
    }

    /// Adds a clip, in place of one of the same name.
    pub fn add_clip(&mut self, clip: Clip<Pose>) {
        self.clips.replace(clip);
    }

    /// The skeleton.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// The clips, in the order in which they were added.
    pub fn clips(&self) -> &[Clip<Pose>] {
        self.clips.all()
    }

    /// The clip of a name.
    pub fn clip(&self, name: &str) -> Option<&Clip<Pose>> {
        self.clips.get(name)
    }
}
