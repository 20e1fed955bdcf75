//! Installing characters, and saving them.

use warpweft_assets::{Assets, AssetsModule};
use warpweft_ecs::prelude::*;
use warpweft_ecs::{Codecs, SnapshotError};
use warpweft_runtime::{Clock, Module, Setup, When};
use warpweft_transform::TransformModule;

use crate::{Character, Model};

/// The phase that follows every system of `When::Update`.
const POSE: &str = "character: pose";

/// Loads [`Model`]s, and poses each [`Character`] once a frame, after `When::Update`. It brings in
/// transforms and assets, unless they were added before it.
///
/// With the `draw` feature, characters are drawn in a world that has a `Render3dModule` too.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CharacterModule;

/// A service, so that a later scene does not replace a loader that the game has put in place of ours.
struct HasLoader;

impl Module for CharacterModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        let services = setup.require::<TransformModule>()?.require::<AssetsModule>()?.services();
        if !services.has::<HasLoader>() {
            services.insert(HasLoader);
            services.get_mut::<Assets>()?.add_loader(&[], Model::read);
        }
        setup.add_phases(When::Update, &[POSE])?.add_system(When::Named(POSE), pose_characters);
        #[cfg(feature = "draw")]
        crate::draw::install(setup);
        Ok(())
    }
}

fn pose_characters(
    mut characters: Query<&mut Character>,
    (assets, clock): (Outside<Assets>, Outside<Clock>),
) -> SystemResult {
    let mut outcome = Ok(());
    characters.for_each(|character| {
        if let Some(model) = assets.get(&character.model)
            && let Err(error) = character.advance(model, clock.delta())
        {
            // A system has one error a frame, and this one will not come again.
            match outcome {
                Ok(()) => outcome = Err(error),
                Err(_) => log::error!("{error}"),
            }
        }
    });
    Ok(outcome?)
}

/// Lets snapshots hold [`Character`]s, and the transforms that they require. A model is saved by its path,
/// and the pose is worked out again.
///
/// # Errors
/// If one of the types has a codec under another name.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    warpweft_transform::add_codecs(codecs)?;
    codecs.component::<Character>("warpweft.character3d", 1)?;
    Ok(())
}
