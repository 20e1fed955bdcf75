//! Fixed state and vertex attributes, which GL takes piece by piece.

use std::ptr;

use miniquad::gl::*;
use warpweft_backend_api::{
    Blend, BlendFactor, BlendOp, Compare, Cull, DepthState, Draw, IndexFormat, PipelineDesc,
    ShaderDesc, ShaderId, Topology, VertexFormat, VertexStep,
};

use super::Current;
use super::buffer::Buffer;
use super::table::{Object, Table};

pub(super) struct Pipeline {
    pub(super) shader: ShaderId,
    /// By location.
    attributes: Vec<Attribute>,
    topology: Topology,
    cull: Cull,
    blend: Blend,
    depth: Option<DepthState>,
}

struct Attribute {
    buffer: usize,
    step: VertexStep,
    stride: usize,
    offset: usize,
    format: VertexFormat,
}

impl Pipeline {
    pub(super) fn new(desc: &PipelineDesc, shader: &ShaderDesc) -> Self {
        let find = |name: &str| {
            desc.buffers.iter().enumerate().find_map(|(buffer, layout)| {
                let stored = layout.attributes.iter().find(|attribute| attribute.name == name)?;
                let (step, stride) = (layout.step, layout.stride);
                Some(Attribute {
                    buffer,
                    step,
                    stride,
                    offset: stored.offset,
                    format: stored.format,
                })
            })
        };
        let attributes =
            shader.attributes.iter().filter_map(|attribute| find(&attribute.name)).collect();
        let &PipelineDesc { shader, topology, cull, blend, depth, .. } = desc;
        Self { shader, attributes, topology, cull, blend, depth }
    }

    /// Sets the fixed state. `enabled` counts the attribute arrays that are on.
    pub(super) fn bind(&self, gl: Current<'_>, enabled: &mut GLuint) {
        let Blend { color, alpha } = self.blend;
        let wanted = self.attributes.len() as GLuint;
        gl.switch(GL_BLEND, self.blend != Blend::REPLACE);
        gl.switch(GL_CULL_FACE, self.cull != Cull::None);
        gl.switch(GL_DEPTH_TEST, self.depth.is_some());
        // SAFETY: no pointers.
        unsafe {
            let [source, destination, source_alpha, destination_alpha] =
                [color.source, color.destination, alpha.source, alpha.destination].map(factor);
            glBlendFuncSeparate(source, destination, source_alpha, destination_alpha);
            glBlendEquationSeparate(equation(color.op), equation(alpha.op));
            glCullFace(if self.cull == Cull::Front { GL_FRONT } else { GL_BACK });
            if let Some(depth) = self.depth {
                glDepthFunc(comparison(depth.compare));
                glDepthMask(depth.write.into());
            }
            (*enabled..wanted).for_each(|location| glEnableVertexAttribArray(location));
            (wanted..*enabled).for_each(|location| glDisableVertexAttribArray(location));
        }
        *enabled = wanted;
    }

    /// Draws with this pipeline, which is bound. `None` if a buffer could not be made.
    pub(super) fn draw(
        &self,
        gl: Current<'_>,
        draw: &Draw<'_>,
        buffers: &Table<Buffer>,
    ) -> Option<()> {
        for (location, attribute) in (0..).zip(&self.attributes) {
            buffers
                .get(draw.buffers.get(attribute.buffer)?.index())
                .filter(|buffer| buffer.indices.is_none())?
                .bind(gl);
            attribute.point(gl, location, draw.instances.start as usize)?;
        }
        let mode = match self.topology {
            Topology::TriangleStrip => GL_TRIANGLE_STRIP,
            Topology::Lines => GL_LINES,
            _ => GL_TRIANGLES,
        };
        let (first, count, instances) =
            (draw.elements.start, draw.elements.len() as _, draw.instances.len() as _);
        let Some(indices) = draw.indices else {
            // SAFETY: every array that is on lies in a buffer, and the draw list has checked the ranges.
            unsafe { glDrawArraysInstanced(mode, first as _, count, instances) };
            return Some(());
        };
        let indices = buffers.get(indices.index())?;
        let format = indices.indices?;
        let scalar = if format == IndexFormat::U16 { GL_UNSIGNED_SHORT } else { GL_UNSIGNED_INT };
        let offset = ptr::without_provenance(first as usize * format.size());
        indices.bind(gl);
        // SAFETY: as above, indices included. With an index buffer bound, the pointer is an offset.
        unsafe { glDrawElementsInstanced(mode, count, scalar, offset, instances) };
        Some(())
    }
}

impl Attribute {
    /// Points a location into the bound vertex buffer. GL 3.3 has no first instance, so the offset moves.
    fn point(&self, _: Current<'_>, location: GLuint, first_instance: usize) -> Option<()> {
        let (count, scalar, is_integer) = match self.format {
            VertexFormat::Float => (1, GL_FLOAT, false),
            VertexFormat::Float2 => (2, GL_FLOAT, false),
            VertexFormat::Float3 => (3, GL_FLOAT, false),
            VertexFormat::Float4 => (4, GL_FLOAT, false),
            VertexFormat::Unorm8x4 => (4, GL_UNSIGNED_BYTE, false),
            VertexFormat::Snorm8x4 => (4, GL_BYTE, false),
            VertexFormat::Unorm16x2 => (2, GL_UNSIGNED_SHORT, false),
            VertexFormat::Unorm16x4 => (4, GL_UNSIGNED_SHORT, false),
            VertexFormat::Uint8x4 => (4, GL_UNSIGNED_BYTE, true),
            VertexFormat::Uint16x4 => (4, GL_UNSIGNED_SHORT, true),
            VertexFormat::Uint32 => (1, GL_UNSIGNED_INT, true),
            _ => return None,
        };
        let per_instance = self.step == VertexStep::Instance;
        let skipped = if per_instance { first_instance * self.stride } else { 0 };
        let (stride, offset) =
            (self.stride as GLsizei, ptr::without_provenance(self.offset + skipped));
        // SAFETY: with a vertex buffer bound, the pointer is an offset.
        unsafe {
            if is_integer {
                glVertexAttribIPointer(location, count, scalar, stride, offset);
            } else {
                glVertexAttribPointer(
                    location,
                    count,
                    scalar,
                    (scalar != GL_FLOAT).into(),
                    stride,
                    offset,
                );
            }
            glVertexAttribDivisor(location, per_instance.into());
        }
        Some(())
    }
}

impl Object for Pipeline {
    fn delete(self, _: Current<'_>) {}
}

fn factor(factor: BlendFactor) -> GLenum {
    match factor {
        BlendFactor::One => GL_ONE,
        BlendFactor::Source => GL_SRC_COLOR,
        BlendFactor::OneMinusSource => GL_ONE_MINUS_SRC_COLOR,
        BlendFactor::SourceAlpha => GL_SRC_ALPHA,
        BlendFactor::OneMinusSourceAlpha => GL_ONE_MINUS_SRC_ALPHA,
        BlendFactor::Destination => GL_DST_COLOR,
        BlendFactor::OneMinusDestination => GL_ONE_MINUS_DST_COLOR,
        BlendFactor::DestinationAlpha => GL_DST_ALPHA,
        BlendFactor::OneMinusDestinationAlpha => GL_ONE_MINUS_DST_ALPHA,
        _ => GL_ZERO,
    }
}

fn equation(op: BlendOp) -> GLenum {
    match op {
        BlendOp::Subtract => GL_FUNC_SUBTRACT,
        BlendOp::ReverseSubtract => GL_FUNC_REVERSE_SUBTRACT,
        _ => GL_FUNC_ADD,
    }
}

fn comparison(compare: Compare) -> GLenum {
    match compare {
        Compare::Never => GL_NEVER,
        Compare::Less => GL_LESS,
        Compare::LessOrEqual => GL_LEQUAL,
        Compare::Equal => GL_EQUAL,
        Compare::NotEqual => GL_NOTEQUAL,
        Compare::GreaterOrEqual => GL_GEQUAL,
        Compare::Greater => GL_GREATER,
        Compare::Always => GL_ALWAYS,
    }
}
