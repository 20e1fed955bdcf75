//! Aseprite files, atlases, clips, state machines and 2D rigs.

#![forbid(unsafe_code)]

mod area;
mod aseprite;
mod atlas;
mod clips;
mod codecs;
mod error;
mod facing;
mod name;
mod notes;
mod playback;
mod rig;

pub use area::Area;
pub use aseprite::{
    Aseprite, AsepriteFrame, AsepriteLayer, AsepriteTileset, BlendMode, Cel, ColorMode, LayerKind,
};
pub use atlas::{AtlasFrame, SpriteAtlas};
pub use clips::{ClipsModule, Flipbook};
pub use codecs::add_codecs;
pub use error::AnimError;
pub use facing::Facing;
pub use name::Name;
pub use notes::{Properties, Property, Slice, SliceKey, Tag, UserData};
pub use playback::{
    Animator, Clip, ClipFinished, ClipState, Direction, MarkerReached, StateChanged, StateMachine,
    Transition,
};
pub use rig::{Bend, Bone, Humanoid, Joint, Pose, PosePlayer, Rig, RigModule, Sampling, Skeleton};
#[cfg(feature = "draw")]
pub use rig::{Part, Skin};
