//! Misuses of clips, state machines and rigs.

use warpweft_ecs::Entity;

use crate::Name;

/// A misuse of a clip, a state machine or a rig. A bad file gives a
/// [`LoadError`](warpweft_assets::LoadError) instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnimError {
    /// An animator was asked for a clip that its atlas or rig lacks.
    #[error("`{asset}` has no clip `{clip}`; check the name, or add it with `add_clip`")]
    UnknownClip {
        /// The path of the atlas or the rig.
        asset: String,
        /// The name that was asked for.
        clip: Name,
    },
    /// A clip shows a frame that the atlas lacks.
    #[error("clip `{clip}` shows frame {found}, but the atlas has {limit}, numbered from 0")]
    UnknownFrame {
        /// The clip's name.
        clip: Name,
        /// The frame that it shows.
        found: usize,
        /// How many the atlas has.
        limit: usize,
    },
    /// A state machine was given no states.
    #[error("a state machine needs a state to start in")]
    NoStates,
    /// No state has this name.
    #[error("there is no state `{0}`; check the name, or add it to the states")]
    UnknownState(Name),
    /// No transition reads a parameter of this name.
    #[error("no transition reads a parameter `{0}`; check the name")]
    UnknownParameter(Name),
    /// One parameter is used as two kinds.
    #[error("parameter `{what}` is a {expected}, and cannot also be a {found}")]
    ParameterKind {
        /// The parameter's name.
        what: Name,
        /// What its earliest condition takes it for.
        expected: &'static str,
        /// What it was then used as.
        found: &'static str,
    },
    /// Two states or two bones have this name.
    #[error("`{0}` is named twice; give each its own name")]
    NamedTwice(Name),
    /// No bone has this name. A parent must also come before its children.
    #[error("there is no bone `{0}`; check the name, and list each parent before its children")]
    UnknownBone(Name),
    /// A bone's index is past the skeleton's bones.
    #[error("there is no bone {found}: the skeleton has {limit}, numbered from 0")]
    BoneOutOfRange {
        /// The index.
        found: usize,
        /// How many bones there are.
        limit: usize,
    },
    /// A bone with no parent was asked to reach.
    #[error("bone `{0}` has no parent; name the lower bone of a limb, such as a shin")]
    NotALimb(Name),
    /// A bone's length, angle or offset is NaN or infinite, or its length is negative.
    #[error("bone `{0}` needs finite numbers, and a length that is not negative")]
    BadBone(Name),
    /// One animator cannot drive both.
    #[error("entity {0} has a `Flipbook` and a `PosePlayer`; move one to a child")]
    TwoPlayers(Entity),
}
