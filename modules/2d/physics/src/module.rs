//! Installing the systems, and saving the components.

use warpweft_ecs::{Codecs, IntoSystem, SnapshotError, SystemResult};
use warpweft_runtime::{Module, Setup, When};
use warpweft_transform::TransformModule;

use crate::simulation::{glide, mirror, reframe, step};
use crate::{
    Body, Character, Collider, ContactBegan, ContactEnded, Contacts, Forces, Joint, Physics,
    PhysicsSettings, Velocity,
};

/// Takes in what the game has changed in `When::FixedStart`, and steps in `When::FixedLate`.
#[derive(Clone, Copy, Debug, Default)]
pub struct PhysicsModule {
    settings: PhysicsSettings,
}

impl PhysicsModule {
    /// Sets the settings with which each world starts.
    #[must_use]
    pub const fn with_settings(mut self, settings: PhysicsSettings) -> Self {
        self.settings = settings;
        self
    }
}

impl Module for PhysicsModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        self.settings.check()?;
        let world = setup.require::<TransformModule>()?.world();
        world.insert_resource(self.settings);
        world.insert_resource(Physics::new(self.settings));
        world.insert_resource(Contacts::default());
        setup
            .add_system(When::FixedStart, mirror.named("physics start"))
            .add_system(When::FixedLate, glide.named("physics glide"))
            .add_system(When::FixedLate, mirror.named("physics changes"))
            .add_system(When::FixedLate, step.named("physics step"))
            .add_system(When::FixedLate, reframe.named("physics nesting"));
        Ok(())
    }
}

/// Lets snapshots hold this crate's components, their transforms and the settings, for save files. The
/// solver starts afresh from them after a load.
///
/// # Errors
/// If one of the types has a codec under another name.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    warpweft_transform::add_codecs(codecs)?;
    codecs.component::<Body>("warpweft.body2d", 1)?;
    codecs.component::<Velocity>("warpweft.velocity", 1)?;
    codecs.component::<Forces>("warpweft.forces", 1)?;
    codecs.component::<Collider>("warpweft.collider", 1)?;
    codecs.component::<Joint>("warpweft.joint", 1)?;
    codecs.component::<Character>("warpweft.character2d", 1)?;
    codecs.resource::<PhysicsSettings>("warpweft.physics_settings", 1)?;
    codecs.resource::<Contacts>("warpweft.contacts", 1)?;
    Ok(())
}

/// As [`add_codecs`], with the solver's own state too, so that a loaded world goes on exactly as
/// the saved one does. Joining late needs it.
///
/// That state is for the same build, and its consistency is not checked. Take it only from a host
/// that you trust.
///
/// # Errors
/// As for [`add_codecs`].
pub fn add_exact_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    add_codecs(codecs)?;
    codecs.resource::<Physics>("warpweft.physics", 1)?;
    codecs.event::<ContactBegan>("warpweft.contact_began", 1)?;
    codecs.event::<ContactEnded>("warpweft.contact_ended", 1)?;
    Ok(())
}
