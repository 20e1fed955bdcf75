//! The rules for a draw call.

use super::passes::written;
use super::pipelines::Pipeline;
use super::{DrawList, Pass};
use crate::gpu::error::require;
use crate::gpu::{Draw, Filter, GpuError, IndexFormat, Rule, ShaderDesc, Target, VertexStep};

/// Drivers take counts as signed 32-bit numbers.
const MAX_COUNT: u32 = i32::MAX as u32;

impl Pass<'_> {
    /// Records a draw call. One with no elements or no instances is validated and then left out.
    pub fn draw(&mut self, draw: Draw<'_>) -> Result<(), GpuError> {
        let pipeline = self.list.live_pipeline(draw.pipeline)?;
        self.check_attachments(pipeline)?;
        self.check_textures(&pipeline.shader, &draw)?;
        check_uniforms(&pipeline.shader, draw.uniforms)?;
        self.list.check_geometry(pipeline, &draw)?;

        let is_empty = draw.elements.is_empty() || draw.instances.is_empty() || self.is_void();
        if !is_empty && !self.list.shader_failed(pipeline.desc.shader) {
            self.list.recording.push_draw(draw);
        }
        Ok(())
    }

    fn check_attachments(&self, Pipeline { desc, .. }: &Pipeline) -> Result<(), GpuError> {
        let made_for = (&desc.targets[..], desc.depth.is_some(), desc.samples);
        let given =
            (&self.formats[..self.desc.colors().len()], self.desc.depth().is_some(), self.samples);
        require!(
            made_for == given,
            PipelineMismatch,
            "pipeline {:?} has the targets, depth and samples {made_for:?}, and its pass has {given:?}; make a \
             pipeline that matches",
            desc.label
        );
        Ok(())
    }

    fn check_textures(&self, shader: &ShaderDesc, draw: &Draw<'_>) -> Result<(), GpuError> {
        let (declared, given) = (shader.textures.len(), draw.textures.len());
        require!(
            declared == given,
            Bindings,
            "shader {:?} declares {declared} textures and a draw gave {given}; give one for each",
            shader.label
        );
        for (slot, &id) in shader.textures.iter().zip(draw.textures) {
            let texture = &self.list.live_texture(id)?.desc;
            let (label, name) = (&texture.label, &slot.name);
            require!(
                written(&self.desc).all(|target| target != Target::Texture(id)),
                Feedback,
                "texture {label:?} is sampled by the pass that draws to it; draw to a second texture"
            );
            require!(
                texture.samples == 1,
                Usage,
                "texture {label:?} is multisampled; sample what it resolves to"
            );
            require!(
                slot.data || texture.format.is_color(),
                Usage,
                "texture {label:?} is {:?}; declare {name:?} `with_data_texture`",
                texture.format
            );
            require!(
                !slot.data || texture.filter == Filter::Nearest,
                Usage,
                "texture {label:?} is filtered, and {name:?} is a data texture; use `Filter::Nearest`"
            );
        }
        Ok(())
    }
}

fn check_uniforms(shader: &ShaderDesc, mut bytes: &[u8]) -> Result<(), GpuError> {
    let (label, declared, given) = (&shader.label, shader.uniforms_size(), bytes.len());
    require!(
        declared == given,
        DataLength,
        "shader {label:?} declares {declared} bytes of uniforms and a draw gave {given}; give them in order, \
         with no padding"
    );
    for uniform in &shader.uniforms {
        let own;
        (own, bytes) = bytes.split_at(uniform.size());
        let mut numbers = own.as_chunks().0.iter().map(|&number| f32::from_ne_bytes(number));
        require!(
            uniform.kind.is_integer() || numbers.all(f32::is_finite),
            NotFinite,
            "uniform {:?} of shader {label:?} is NaN or infinite; give finite values",
            uniform.name
        );
    }
    Ok(())
}

impl DrawList {
    fn check_geometry(&self, pipeline: &Pipeline, draw: &Draw<'_>) -> Result<(), GpuError> {
        let (label, elements) = (&pipeline.desc.label, &draw.elements);
        for range in [elements, &draw.instances] {
            require!(
                range.start <= range.end && range.end <= MAX_COUNT,
                OutOfRange,
                "pipeline {label:?} is asked to draw {range:?}; give a rising range that ends by {MAX_COUNT}"
            );
        }
        let vertices = self.check_buffers(pipeline, draw)?;
        let Some(id) = draw.indices else {
            require!(
                elements.end as usize <= vertices,
                OutOfRange,
                "pipeline {label:?} is asked for vertices {elements:?} and its buffers hold {vertices}; draw fewer"
            );
            return Ok(());
        };

        let buffer = self.live_buffer(id)?;
        let label = &buffer.desc.label;
        let indices = buffer.indices.as_ref().ok_or_else(|| GpuError::Invalid {
            rule: Rule::Usage,
            cause: format!(
                "buffer {label:?} holds vertices; make an index buffer with `BufferDesc::indices`"
            ),
        })?;
        require!(
            elements.end as usize <= indices.len(),
            OutOfRange,
            "buffer {label:?} is asked for indices {elements:?} and holds {}; draw fewer",
            indices.len()
        );
        // WebGL2 takes the greatest index for the end of a strip.
        let limit = vertices.min(if indices.format == IndexFormat::U16 {
            u16::MAX.into()
        } else {
            MAX_COUNT as usize
        });
        match indices.reaching(limit, elements) {
            None => Ok(()),
            Some(index) => Err(GpuError::Invalid {
                rule: Rule::IndexOutOfRange,
                cause: format!(
                    "buffer {label:?} names vertex {index}; keep its indices below {limit}"
                ),
            }),
        }
    }

    /// Returns how many vertices the buffers hold.
    fn check_buffers(
        &self,
        Pipeline { desc, .. }: &Pipeline,
        draw: &Draw<'_>,
    ) -> Result<usize, GpuError> {
        let (declared, given) = (desc.buffers.len(), draw.buffers.len());
        require!(
            declared == given,
            Bindings,
            "pipeline {:?} has {declared} vertex layouts and a draw gave {given} buffers; give one for each",
            desc.label
        );
        let mut vertices = usize::MAX;
        for (layout, &id) in desc.buffers.iter().zip(draw.buffers) {
            let buffer = self.live_buffer(id)?;
            let (label, held) = (&buffer.desc.label, buffer.desc.size / layout.stride);
            require!(
                buffer.indices.is_none(),
                Usage,
                "buffer {label:?} holds indices; give it `with_indices`"
            );
            match layout.step {
                VertexStep::Vertex => vertices = vertices.min(held),
                VertexStep::Instance => require!(
                    draw.instances.end as usize <= held,
                    OutOfRange,
                    "buffer {label:?} is asked for instances {:?} and holds {held}; make it larger",
                    draw.instances
                ),
            }
        }
        Ok(vertices)
    }
}
