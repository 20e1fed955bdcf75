//! The service that draws, and what it drew.

use std::fmt;

use warpweft_assets::Handle;
use warpweft_backend_api::DrawList;
use warpweft_ecs::SystemResult;
use warpweft_runtime::{Clock, FrameStarted, Services, Settings, Window};

use super::Governor;
use super::gpu::Resources;
use super::plan::Plan;
use super::queue::Source;
use super::shadows::fit_atlas;
use crate::post::Chain;
use crate::{Material, RenderPass, Tier};

/// The service that holds the 3D renderer's buffers, textures and pipelines, and what it last drew. It
/// needs no GPU.
pub struct Renderer {
    pub(crate) resources: Resources,
    pub(crate) chain: Chain,
    pub(crate) plan: Plan,
    /// The draw list's count of lost contexts when those were made.
    context: u64,
    governor: Option<Governor>,
    tier: Tier,
}

/// One draw call of the scene.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Drawn<'a> {
    /// What it is for.
    pub pass: RenderPass,
    /// The name of its mesh or geometry.
    pub shape: &'a str,
    /// Its material.
    pub material: &'a Handle<Material>,
    /// How many instances the pass could see.
    pub count: usize,
    /// Those instances. Of a mesh, each is 17 floats: three rows of the map to local space, the tint, and
    /// 1 if it is marked.
    pub instances: &'a [u8],
}

impl Renderer {
    pub(crate) fn new(governor: Option<Governor>, list: &DrawList) -> Self {
        let (resources, chain, plan, tier) = Default::default();
        Self { resources, chain, plan, context: list.context(), governor, tier }
    }

    /// The tier of this frame: that of the `Settings`, or a lower one while frames are slow.
    pub fn tier(&self) -> Tier {
        self.tier
    }

    /// The draws of the latest world in this frame, in order. They stay until the next frame starts.
    /// Shadows that were kept from an earlier frame have none.
    pub fn draws(&self) -> impl Iterator<Item = Drawn<'_>> {
        self.plan.calls.iter().map(|call| {
            let ready = &self.plan.ready[call.ready];
            let shape = match &ready.source {
                Source::Mesh(mesh) => mesh.path(),
                Source::Geometry(geometry) => geometry.path(),
            };
            let (count, instances) = (call.instances.len(), self.plan.instances_of(call));
            Drawn { pass: call.pass, shape, material: &ready.material, count, instances }
        })
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("tier", &self.tier).finish_non_exhaustive()
    }
}

pub(crate) fn begin_frame(_: &FrameStarted, services: &mut Services) -> SystemResult {
    services.lend(|renderer: &mut Renderer, rest| {
        let (settings, list) = (rest.get::<Settings>()?, rest.get::<DrawList>()?);
        if std::mem::replace(&mut renderer.context, list.context()) != list.context() {
            (renderer.resources, renderer.chain) = Default::default();
        }
        renderer.plan.clear();
        // A frame that draws nothing says nothing of the tier.
        if rest.get::<Window>()?.is_visible() {
            let seconds = rest.get::<Clock>()?.real_delta();
            let governor = renderer.governor.as_mut();
            let quality = governor.map_or(settings.quality, |it| it.judge(seconds, settings));
            renderer.tier = fit_atlas(quality.into(), list.capabilities().max_texture_size);
        }
        Ok(())
    })?
}
