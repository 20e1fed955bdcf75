//! A plan's calls, as passes of the draw list.

use bytemuck::{bytes_of, cast_slice};
use warpweft_backend_api::{BufferId, Draw, DrawList, GpuError, Pass, PassDesc, TextureId};

use super::gpu::{Lookups, Picture, Resources, copy};
use super::plan::Plan;
use super::shadows::{atlas_part, atlas_size};
use super::{Cascades, Globals};
use crate::{DrawOrder, RenderError, RenderPass, View3d};

/// The lists of one draw, kept for their memory.
#[derive(Default)]
pub(crate) struct Spare {
    buffers: Vec<BufferId>,
    textures: Vec<TextureId>,
    uniforms: Vec<u8>,
}

pub(crate) struct Recorder<'a> {
    plan: &'a Plan,
    view: &'a View3d,
    globals: &'a Globals,
    spare: &'a mut Spare,
    lookups: Lookups,
    instances: BufferId,
    shadow_atlas: TextureId,
    /// The earliest draw that was refused.
    pub(crate) outcome: Result<(), RenderError>,
}

impl<'a> Recorder<'a> {
    pub(crate) fn new(
        plan: &'a Plan,
        view: &'a View3d,
        globals: &'a Globals,
        spare: &'a mut Spare,
        resources: &mut Resources,
        list: &mut DrawList,
    ) -> Result<Self, GpuError> {
        let (lookups, instances) =
            (resources.lookups(list)?, resources.upload_instances(&plan.bytes, list)?);
        let shadow_atlas = resources.targets.shadow_atlas(atlas_size(view.tier()), list)?;
        Ok(Self { plan, view, globals, spare, lookups, instances, shadow_atlas, outcome: Ok(()) })
    }

    /// The textures that [`Globals::declare`] names.
    pub(crate) fn global_textures(&self) -> [TextureId; 3] {
        [self.lookups.noise, self.lookups.ramp, self.shadow_atlas]
    }

    pub(crate) fn shadows(
        &mut self,
        cascades: &Cascades,
        list: &mut DrawList,
    ) -> Result<(), GpuError> {
        let Lookups { noise, ramp, blank } = self.lookups;
        let mut pass =
            list.begin_pass(PassDesc::depth_only(self.shadow_atlas).with_clear_depth(1.0))?;
        for index in 0..cascades.count as u32 {
            pass.set_viewport(atlas_part(self.view.tier(), index))?;
            let globals = Globals {
                to_clip: cascades.to_clip(index as usize).to_cols_array(),
                ..*self.globals
            };
            self.draw(
                RenderPass::Shadow(index),
                &globals,
                [noise, ramp, blank, blank, blank],
                &mut pass,
            );
        }
        Ok(())
    }

    /// Gives the picture that holds the result.
    pub(crate) fn scene(
        &mut self,
        resources: &mut Resources,
        list: &mut DrawList,
    ) -> Result<Picture, GpuError> {
        use DrawOrder::{Background, Opaque, Refracting, Transparent};
        use RenderPass::{Lit, Outline};

        let ([noise, ramp, shadows], blank) = (self.global_textures(), self.lookups.blank);
        let (globals, size, targets) = (self.globals, self.view.size(), &mut resources.targets);
        let (first, copier) = (targets.picture(0, size, list)?, targets.copier(list)?);
        let refracts = self.plan.calls.iter().any(|call| call.pass == Lit(Refracting));
        let second = refracts.then(|| targets.picture(1, size, list)).transpose()?;

        let clear =
            first.pass().with_clear(globals.horizon_color.extend(0.0).into()).with_clear_depth(1.0);
        let (mut pass, mut textures) =
            (list.begin_pass(clear)?, [noise, ramp, shadows, blank, blank]);
        for part in [Lit(Opaque), Outline, Lit(Background)] {
            self.draw(part, globals, textures, &mut pass);
        }
        if let Some(second) = second {
            drop(pass);
            (pass, textures) =
                (list.begin_pass(second.pass())?, [noise, ramp, shadows, first.color, first.depth]);
            copy(first, copier, &mut pass)?;
        }
        for part in [Lit(Refracting), Lit(Transparent)] {
            self.draw(part, globals, textures, &mut pass);
        }
        Ok(second.unwrap_or(first))
    }

    fn draw(
        &mut self,
        part: RenderPass,
        globals: &Globals,
        shared: [TextureId; 5],
        pass: &mut Pass<'_>,
    ) {
        let (plan, Spare { buffers, textures, uniforms }) = (self.plan, &mut *self.spare);
        for call in plan.calls.iter().filter(|call| call.pass == part) {
            let ready = &plan.ready[call.ready];
            buffers.clear();
            buffers.extend(&plan.buffers[ready.buffers.clone()]);
            buffers.extend((ready.stride > 0).then_some(self.instances));
            textures.clear();
            textures.extend(shared.iter().chain(&plan.textures[ready.textures.clone()]));
            uniforms.clear();
            uniforms.extend_from_slice(bytes_of(globals));
            uniforms.extend_from_slice(cast_slice(&plan.uniforms[ready.uniforms.clone()]));

            let mut draw = Draw::new(call.pipeline, ready.elements.clone())
                .with_instances(call.instances.clone())
                .with_buffers(buffers)
                .with_textures(textures);
            (draw.indices, draw.uniforms) = (ready.indices, &uniforms[..]);
            if let (Err(error), Ok(())) = (pass.draw(draw), &self.outcome) {
                self.outcome = Err(error.into());
            }
        }
    }
}
