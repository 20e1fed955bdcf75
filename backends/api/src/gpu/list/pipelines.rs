//! Making and deleting shaders and pipelines.

use std::sync::Arc;

use super::recording::Recorded;
use super::{DrawList, dead};
use crate::gpu::error::require;
use crate::gpu::{
    Command, GpuError, PipelineDesc, PipelineId, ShaderDesc, ShaderId, Variable, VertexLayout,
};

const MAX_BUFFERS: usize = 8;
/// WebGL2's limit is 255.
const MAX_STRIDE: usize = 252;

pub(super) struct Shader {
    desc: Arc<ShaderDesc>,
    pub(super) failed: bool,
}

pub(super) struct Pipeline {
    pub(super) desc: Arc<PipelineDesc>,
    pub(super) shader: Arc<ShaderDesc>,
}

impl DrawList {
    /// Makes a shader. The backend compiles it in the next submit, which returns the compiler's errors.
    pub fn create_shader(&mut self, desc: ShaderDesc) -> Result<ShaderId, GpuError> {
        desc.validate()?;
        let desc = Arc::new(desc);
        let id = ShaderId(self.shaders.insert(Shader { desc: desc.clone(), failed: false }));
        self.recording.push(Recorded::CreateShader(id, desc));
        Ok(id)
    }

    /// Frees a shader and its pipelines, after the draws so far. Says whether it was alive.
    pub fn delete_shader(&mut self, id: ShaderId) -> bool {
        if self.shaders.remove(id.0).is_none() {
            return false;
        }
        self.pipelines.retain(|slot, pipeline| {
            let spared = pipeline.desc.shader != id;
            if !spared {
                self.recording.push_plain(Command::DeletePipeline { id: PipelineId(slot) });
            }
            spared
        });
        self.recording.push_plain(Command::DeleteShader { id });
        true
    }

    /// A shader's descriptor, or `None` if it was deleted or lost with the context.
    pub fn shader(&self, id: ShaderId) -> Option<&ShaderDesc> {
        self.shaders.get(id.0).map(|shader| &*shader.desc)
    }

    /// Whether the backend could not compile a shader. Draws that use it are left out.
    pub fn shader_failed(&self, id: ShaderId) -> bool {
        self.shaders.get(id.0).is_some_and(|shader| shader.failed)
    }

    /// Makes a pipeline.
    pub fn create_pipeline(&mut self, desc: PipelineDesc) -> Result<PipelineId, GpuError> {
        let shader =
            self.shaders.get(desc.shader.0).ok_or_else(|| dead("shader", desc.shader.index()))?;
        let shader = shader.desc.clone();
        self.check_samples("pipeline", &desc.label, desc.samples)?;
        check_layouts(&desc)?;
        check_attributes(&desc, &shader)?;
        check_targets(&desc, &shader)?;
        let desc = Arc::new(desc);
        let id = PipelineId(
            self.pipelines.insert(Pipeline { desc: desc.clone(), shader: shader.clone() }),
        );
        self.recording.push(Recorded::CreatePipeline(id, desc, shader));
        Ok(id)
    }

    /// Frees a pipeline, after the draws so far. Says whether it was alive.
    pub fn delete_pipeline(&mut self, id: PipelineId) -> bool {
        self.pipelines
            .remove(id.0)
            .inspect(|_| self.recording.push_plain(Command::DeletePipeline { id }))
            .is_some()
    }

    /// A pipeline's descriptor, or `None` if it was deleted or lost with the context.
    pub fn pipeline(&self, id: PipelineId) -> Option<&PipelineDesc> {
        self.pipelines.get(id.0).map(|pipeline| &*pipeline.desc)
    }

    pub(super) fn live_pipeline(&self, id: PipelineId) -> Result<&Pipeline, GpuError> {
        self.pipelines.get(id.0).ok_or_else(|| dead("pipeline", id.index()))
    }
}

fn check_layouts(PipelineDesc { label, buffers, .. }: &PipelineDesc) -> Result<(), GpuError> {
    let count = buffers.len();
    require!(
        count <= MAX_BUFFERS,
        Limit,
        "pipeline {label:?} has {count} buffers; use at most {MAX_BUFFERS}"
    );
    for VertexLayout { stride, attributes, .. } in buffers {
        require!(
            (1..=MAX_STRIDE).contains(stride),
            Limit,
            "pipeline {label:?} has a stride of {stride} bytes; use 4 to {MAX_STRIDE}"
        );
        require!(
            stride.is_multiple_of(4)
                && attributes.iter().all(|attribute| attribute.offset.is_multiple_of(4)),
            Alignment,
            "pipeline {label:?} has a stride or an offset that is not a multiple of 4; pad it"
        );
        for attribute in attributes {
            require!(
                attribute.offset.saturating_add(attribute.format.size()) <= *stride,
                OutOfRange,
                "attribute {:?} of pipeline {label:?} ends past the stride of {stride}; lengthen the stride",
                attribute.name
            );
        }
    }
    Ok(())
}

fn check_attributes(
    PipelineDesc { label, buffers, .. }: &PipelineDesc,
    shader: &ShaderDesc,
) -> Result<(), GpuError> {
    for Variable { name, kind } in &shader.attributes {
        let stored =
            buffers.iter().flat_map(|layout| &layout.attributes).filter(|it| it.name == *name);
        let formats: Vec<_> = stored.map(|attribute| attribute.format).collect();
        require!(
            matches!(formats[..], [format] if format.shader_type() == *kind),
            PipelineInterface,
            "pipeline {label:?} stores attribute {name:?} as {formats:?}; store it once, in a format that is \
             read as the shader's {kind:?}"
        );
    }
    Ok(())
}

fn check_targets(desc: &PipelineDesc, shader: &ShaderDesc) -> Result<(), GpuError> {
    let (label, targets, outputs) = (&desc.label, &desc.targets, &shader.outputs);
    require!(
        targets.len() == outputs.len() && targets.iter().all(|format| format.is_color()),
        PipelineInterface,
        "pipeline {label:?} has the targets {targets:?} for the outputs {outputs:?}; give each output one \
         colour format"
    );
    require!(
        !targets.is_empty() || desc.depth.is_some(),
        PipelineInterface,
        "pipeline {label:?} draws to nothing; give it a target or a depth state"
    );
    Ok(())
}
