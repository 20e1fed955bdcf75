//! Installing the pose player.

use warpweft_assets::{Assets, AssetsModule};
use warpweft_ecs::SystemResult;
use warpweft_runtime::{Module, Setup, When};
use warpweft_transform::TransformModule;

use super::player::pose_rigs;
use crate::Humanoid;

/// Poses each [`PosePlayer`](crate::PosePlayer), in `When::FixedLate`. It brings in transforms and
/// assets, unless they were added before it, and adds the [`Humanoid`]'s rig to the assets.
///
/// With the `draw` feature it draws each `Skin` in `When::Draw`, if there is a stage.
#[derive(Clone, Copy, Debug, Default)]
pub struct RigModule {
    phase: Option<When>,
}

impl RigModule {
    /// Poses rigs in another phase, such as `When::Update` in a scene that does not roll back. That is
    /// the default in an overlay, which has no fixed steps.
    #[must_use]
    pub fn with_phase(self, when: When) -> Self {
        Self { phase: Some(when) }
    }
}

/// Every scene installs the module, and must not undo the clips that the game has added.
struct HasHumanoid;

impl Module for RigModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        let services = setup.require::<TransformModule>()?.require::<AssetsModule>()?.services();
        if !services.has::<HasHumanoid>() {
            services.insert(HasHumanoid);
            services.get_mut::<Assets>()?.add(Humanoid::handle().path(), Humanoid::rig());
        }
        let phase = crate::playback::phase(self.phase, setup);
        setup.add_system(phase, pose_rigs);
        #[cfg(feature = "draw")]
        super::view::install(setup, phase.is_fixed());
        Ok(())
    }
}
