//! Everything of the stage's that lives on the GPU. All of it is made on demand, so a lost context
//! is mended by starting afresh.

mod programs;
mod sheets;

use warpweft_assets::Assets;
use warpweft_backend_api::{
    self as api, BufferDesc, BufferId, Draw, DrawList, GpuError, PassDesc, PipelineId, TextureId,
};

pub(crate) use programs::shader_with;
use programs::{Programs, Uniforms};
pub(crate) use sheets::{Limits, Room, Sheets, Spot};

use crate::draw::{Call, Instance, Queue};
use crate::text::Glyphs;
use crate::{Rect, View};

pub(crate) struct Resources {
    /// The draw list's count of lost contexts when they were made.
    pub(crate) context: u64,
    pub(crate) sheets: Sheets,
    pub(crate) glyphs: Glyphs,
    pub(crate) programs: Programs,
    /// One for each queue.
    buffers: Vec<Option<BufferId>>,
    bindings: Vec<(PipelineId, TextureId)>,
}

impl Resources {
    pub(crate) fn new(limits: Limits, list: &DrawList) -> Self {
        let (glyphs, programs, buffers, bindings) = Default::default();
        Self {
            context: list.context(),
            sheets: Sheets::new(limits, list),
            glyphs,
            programs,
            buffers,
            bindings,
        }
    }

    /// Frees what is out of use.
    pub(crate) fn sweep(&mut self, assets: &Assets, list: &mut DrawList) {
        self.sheets.sweep(assets, list);
        self.glyphs.sweep(&mut self.sheets, list);
        self.programs.sweep(assets, list);
    }

    /// Hands the draw list a finished queue's instances.
    pub(crate) fn upload(
        &mut self,
        index: usize,
        queue: &Queue,
        list: &mut DrawList,
    ) -> Result<(), GpuError> {
        const LEAST: usize = 256 * size_of::<Instance>();

        let bytes = size_of_val(&queue.finished.0[..]);
        if bytes == 0 {
            return Ok(());
        }
        self.buffers.resize(self.buffers.len().max(index + 1), None);
        let slot = &mut self.buffers[index];
        if let Some(small) =
            slot.take_if(|id| list.buffer(*id).is_none_or(|desc| desc.size < bytes))
        {
            list.delete_buffer(small);
        }
        let buffer = match *slot {
            Some(buffer) => buffer,
            None => {
                let roomy = (bytes + bytes / 2).max(LEAST).min(list.capabilities().max_buffer_size);
                let desc = BufferDesc::vertices("stage instances", roomy.max(bytes) / 4 * 4);
                *slot.insert(list.create_buffer(desc.with_dynamic(true))?)
            }
        };
        list.write_buffer_shared(buffer, 0, queue.finished.clone())
    }

    /// Records one pass.
    pub(crate) fn draw(
        &mut self,
        desc: PassDesc,
        calls: &[Call],
        time: f32,
        list: &mut DrawList,
    ) -> Result<(), GpuError> {
        self.bindings.clear();
        for Call { span, .. } in calls {
            let effect = span.style.effect.map(|(shader, _)| shader);
            let pipeline = self.programs.pipeline(effect, span.style.blend, list)?;
            self.bindings.push((pipeline, self.sheets.texture(span.sheet, list)?));
        }

        let mut pass = list.begin_pass(desc)?;
        let [across, down] = pass.size().map(|side| 2.0 / side.max(1) as f32);
        let mut last_scissor = api::TexelRect::whole(pass.size());
        for (Call { queue, span, view, .. }, &(pipeline, texture)) in
            calls.iter().zip(&self.bindings)
        {
            // Its upload has failed, and that has been told.
            let Some(&Some(buffer)) = self.buffers.get(*queue) else { continue };
            let scissor = scissor(view, span.style.clip);
            if std::mem::replace(&mut last_scissor, scissor) != scissor {
                pass.set_scissor(Some(scissor));
            }
            let uniforms = Uniforms {
                view: [view.corner.x, view.corner.y, view.scale, view.snap.into()],
                surface: [view.viewport.min.x, view.viewport.min.y, across, down],
                params: span.style.effect.map_or([0.0; 4], |(_, params)| params),
                time,
            };
            let (buffers, textures) = ([buffer], [texture]);
            let draw = Draw::new(pipeline, 0..4).with_instances(span.instances.clone());
            pass.draw(
                draw.with_buffers(&buffers).with_textures(&textures).with_uniforms(&uniforms),
            )?;
        }
        Ok(())
    }
}

fn scissor(view: &View, clip: Option<Rect>) -> api::TexelRect {
    let in_pixels =
        |clip: Rect| Rect { min: view.to_pixels(clip.min), max: view.to_pixels(clip.max) };
    let rect = clip.map_or(view.viewport, |clip| view.viewport.intersection(in_pixels(clip)));
    let [min, max] = [rect.min, rect.max].map(|corner| corner.round().as_uvec2());
    api::TexelRect::new(min.into(), max.saturating_sub(min).into())
}
