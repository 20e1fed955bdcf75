//! Where the world is streamed around.

use glam::DVec3;
use warpweft_ecs::prelude::*;
use warpweft_runtime::Setup;

/// The point that tiles, regions and plants are streamed around. Nothing is until it is set.
///
/// Where there is a renderer it follows the view's eye. A server or a tool sets it itself.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
#[resource(left_out)]
pub struct Focus(pub Option<DVec3>);

impl Focus {
    /// If it is to follow the view, this brings in the renderer. Systems of `When::Draw` that are added
    /// afterwards see this frame's eye.
    pub(crate) fn install(setup: &mut Setup<'_>, follows_view: bool) -> SystemResult {
        setup.world().init_resource::<Self>();
        if follows_view {
            #[cfg(feature = "draw")]
            setup.require::<view::FollowView>()?;
        }
        Ok(())
    }
}

#[cfg(feature = "draw")]
mod view {
    use warpweft_ecs::prelude::*;
    use warpweft_render3d::{Render3dModule, View3d};
    use warpweft_runtime::{Module, Setup, When};

    #[derive(Default)]
    pub(super) struct FollowView;

    impl Module for FollowView {
        fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
            setup.require::<Render3dModule>()?.add_system(When::Draw, follow.named("focus"));
            Ok(())
        }
    }

    fn follow(view: Res<View3d>, mut focus: ResMut<super::Focus>) {
        if view.has_camera() {
            focus.0 = Some(view.eye());
        }
    }
}
