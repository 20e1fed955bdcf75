//! Saving the components and the events.

use warpweft_ecs::{Codecs, SnapshotError};

use crate::{
    Animator, ClipFinished, Facing, Flipbook, MarkerReached, PosePlayer, StateChanged, StateMachine,
};

/// Lets snapshots hold this crate's components and events, and transforms.
///
/// # Errors
/// If one of the types has a codec under another name.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    warpweft_transform::add_codecs(codecs)?;
    codecs.component::<Animator>("warpweft.animator", 1)?;
    codecs.component::<StateMachine>("warpweft.state_machine", 1)?;
    codecs.component::<Facing>("warpweft.facing", 1)?;
    codecs.component::<Flipbook>("warpweft.flipbook", 1)?;
    codecs.component::<PosePlayer>("warpweft.pose_player", 1)?;
    #[cfg(feature = "draw")]
    codecs.component::<crate::Skin>("warpweft.skin", 1)?;
    codecs.event::<MarkerReached>("warpweft.marker_reached", 1)?;
    codecs.event::<ClipFinished>("warpweft.clip_finished", 1)?;
    codecs.event::<StateChanged>("warpweft.state_changed", 1)?;
    Ok(())
}
