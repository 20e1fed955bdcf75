//! The frame that an entity shows.

use serde::{Deserialize, Serialize};
use warpweft_assets::{Assets, Handle};
use warpweft_ecs::prelude::*;

use crate::playback::Events;
use crate::{AnimError, Animator, SpriteAtlas, StateMachine};

/// The frame of an atlas that an entity shows. Its [`Animator`] turns the frames, and with the `draw`
/// feature its `Sprite` follows.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(requires(Animator))]
#[non_exhaustive]
pub struct Flipbook {
    /// Time stands still until it has loaded.
    pub atlas: Handle<SpriteAtlas>,
    /// An index into the atlas's frames. It stays as it is set while no clip plays.
    pub frame: usize,
}

impl Flipbook {
    /// At frame 0.
    pub fn new(atlas: Handle<SpriteAtlas>) -> Self {
        Self { atlas, frame: 0 }
    }

    /// Sets [`frame`](field@Self::frame).
    #[must_use]
    pub fn with_frame(self, frame: usize) -> Self {
        Self { frame, ..self }
    }
}

/// One entity's missing clip does not hold up the others.
pub(super) fn turn_frames(
    mut all: Query<(Entity, &mut Flipbook, &mut Animator, Option<&mut StateMachine>)>,
    (assets, delta): (Outside<Assets>, Res<DeltaTime>),
    mut events: Events,
) -> Result<(), AnimError> {
    let mut missing = None;
    all.for_each(|(entity, flipbook, animator, machine)| {
        let Some(atlas) = assets.get(&flipbook.atlas) else { return };
        match animator.update((entity, machine), &atlas.clips, delta.seconds(), &mut events) {
            Ok(showing) => {
                let frame = showing.and_then(|it| Some(*it.clip.frame_of(it.beat?)));
                flipbook.frame = frame.unwrap_or(flipbook.frame);
            }
            Err(clip) => _ = missing.get_or_insert_with(|| (flipbook.atlas.path().into(), clip)),
        }
    });
    missing.map_or(Ok(()), |(asset, clip)| Err(AnimError::UnknownClip { asset, clip }))
}
