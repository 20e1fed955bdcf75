//! Aseprite files, atlases, clips, state machines and 2D rigs.
//!
//! | To | Start at |
//! |---|---|
//! | read a file | [`SpriteAtlas`] for frames and clips, or [`Aseprite`] for layers |
//! | play sprites | [`ClipsModule`], and a [`Flipbook`] on each entity |
//! | play skeletons | [`RigModule`], and a [`PosePlayer`] on each entity. [`Humanoid`] is built in |
//! | choose what either plays | [`Animator`], or [`StateMachine`] |
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `draw` | yes | showing frames on the stage's sprites, and drawing a rig's `Skin` |

#![forbid(unsafe_code)]

mod aseprite;
mod atlas;
mod clips;
mod codecs;
mod error;
mod facing;
mod notes;
mod pixel_rect;
mod playback;
mod rig;

pub use aseprite::{
    Aseprite, AsepriteFrame, AsepriteLayer, AsepriteTileset, BlendMode, Cel, ColorMode, LayerKind,
};
pub use atlas::{AtlasFrame, SpriteAtlas};
pub use clips::{ClipsModule, Flipbook};
pub use codecs::add_codecs;
pub use error::AnimError;
pub use facing::Facing;
pub use glam;
pub use notes::{Properties, Property, Slice, SliceKey, Tag, UserData};
pub use pixel_rect::PixelRect;
pub use playback::{
    Animator, Clip, ClipFinished, ClipState, ClipTransition, Direction, MarkerReached,
    StateChanged, StateMachine,
};
pub use rig::{
    Bend, Bone, Humanoid, Pose, PosePlayer, Rig, RigJoint, RigModule, Sampling, Skeleton,
};
#[cfg(feature = "draw")]
pub use rig::{Skin, SkinPart};
pub use warpweft_runtime::Name;
