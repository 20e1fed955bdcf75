//! Installing the renderer, and saving its components.

use warpweft_assets::{Assets, AssetsModule};
use warpweft_backend_api::DrawList;
use warpweft_ecs::{Codecs, ResMut, SnapshotError, SystemResult};
use warpweft_runtime::{Module, Setup, When};
use warpweft_transform::TransformModule;

use crate::post::spread_sight;
use crate::scene::{
    Cascades, Governor, begin_frame, place_view, queue_entities, refresh_view, render,
};
use crate::{
    Camera3d, Lighting, Marked, MeshInstance, PointLight, Post, RenderQueue, Renderer, View3d,
};

/// The phase that follows every system of `When::Transforms`, in covered scenes too.
const REFRESH: &str = "render3d: refresh";
/// The phase that follows every system of `When::Camera`.
const VIEW: &str = "render3d: view";
/// The phase that follows every system of `When::Draw`, and comes before 2D is drawn over it.
const RENDER: &str = "render3d: render";

/// Draws a world in 3D. It brings in transforms and assets, unless they were added before it.
///
/// The world gets a [`View3d`], a [`RenderQueue`], and unless it has them [`Lighting`] and [`Post`]. The
/// engine gets a [`Renderer`]. Scenes share that, so the earliest to install it sets the frame limit.
#[derive(Clone, Copy, Debug)]
pub struct Render3dModule {
    frame_limit: Option<f32>,
}

impl Default for Render3dModule {
    fn default() -> Self {
        Self { frame_limit: Some(0.025) }
    }
}

impl Render3dModule {
    /// Sets the seconds that a frame should stay under, by a lower [`Tier`](crate::Tier) if need be. The
    /// default is 0.025. With `None` the tier is always that of the `Settings`.
    #[must_use]
    pub fn with_frame_limit(self, seconds: impl Into<Option<f32>>) -> Self {
        Self { frame_limit: seconds.into() }
    }
}

impl Module for Render3dModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<TransformModule>()?.require::<AssetsModule>()?;
        let services = setup.services();
        if !services.has::<Renderer>() {
            let governor = self.frame_limit.map(Governor::new);
            services.insert(Renderer::new(governor, services.get::<DrawList>()?));
            services.on(begin_frame);
        }
        let queue = RenderQueue::new(services.get_mut::<Assets>()?);

        let world = setup.world();
        world.insert_resource(queue);
        world.insert_resource(View3d::default());
        world.insert_resource(Cascades::default());
        world.init_resource::<Lighting>();
        world.init_resource::<Post>();
        setup
            .add_phases(When::Transforms, &[REFRESH])?
            .add_phases(When::Camera, &[VIEW])?
            .add_phases(When::Draw, &[RENDER])?
            // A hidden window draws nothing, and so would never empty it.
            .add_system(When::Input, |mut queue: ResMut<RenderQueue>| queue.clear())
            .add_system(When::Named(REFRESH), refresh_view)
            .add_system(When::Named(VIEW), place_view)
            .add_system(When::Named(VIEW), spread_sight)
            .add_system(When::Draw, queue_entities)
            .add_system(When::Named(RENDER), render);
        Ok(())
    }
}

/// Lets snapshots hold this crate's components, and the transforms that they require. Meshes and materials
/// are saved by name.
///
/// # Errors
/// If one of the types has a codec under another name.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    warpweft_transform::add_codecs(codecs)?;
    codecs.component::<MeshInstance>("warpweft.mesh_instance", 1)?;
    codecs.component::<Marked>("warpweft.marked", 1)?;
    codecs.component::<PointLight>("warpweft.point_light", 1)?;
    codecs.component::<Camera3d>("warpweft.camera3d", 1)?;
    Ok(())
}
