//! Installing the readers and the sprite player.

use warpweft_assets::{Assets, AssetsModule};
use warpweft_ecs::SystemResult;
use warpweft_runtime::{Module, Setup, When};

use super::flipbook::turn_frames;
use crate::{Aseprite, SpriteAtlas};

/// Plays the clips of each [`Flipbook`](crate::Flipbook), in `When::FixedLate`. It brings in assets,
/// unless they were added before it.
///
/// It adds the loaders of [`SpriteAtlas`] and [`Aseprite`], and lets an `Image` load from an
/// `.aseprite` or `.ase` file. With the `draw` feature it sets each flipbook's `Sprite` in
/// `When::Draw`.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClipsModule {
    phase: Option<When>,
}

impl ClipsModule {
    /// Plays clips in another phase, such as `When::Update` in a scene that does not roll back. That
    /// is the default in an overlay, which has no fixed steps.
    #[must_use]
    pub fn with_phase(self, when: When) -> Self {
        Self { phase: Some(when) }
    }
}

/// Every scene installs the module, and must not undo a loader that the game has put in its place.
struct HasLoaders;

impl Module for ClipsModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        let services = setup.require::<AssetsModule>()?.services();
        if !services.has::<HasLoaders>() {
            services.insert(HasLoaders);
            let assets = services.get_mut::<Assets>()?;
            assets.add_loader(&[], SpriteAtlas::read);
            assets.add_loader(&[], Aseprite::read);
            assets.add_loader(&["aseprite", "ase"], Aseprite::read_image);
        }
        let phase = crate::playback::phase(self.phase, setup);
        setup.add_system(phase, turn_frames);
        #[cfg(feature = "draw")]
        super::view::install(setup)?;
        Ok(())
    }
}
