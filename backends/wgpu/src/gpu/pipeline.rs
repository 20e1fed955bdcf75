//! Pipelines, and the draws that use them.

use warpweft_backend_api::{
    Blend, BlendFactor, BlendOp, BlendPart, Compare, Cull, DepthState, Draw, GpuError,
    PipelineDesc, ShaderDesc, ShaderId, Topology, Unsupported, VertexFormat, VertexLayout,
    VertexStep,
};
use wgpu::{IndexFormat, PrimitiveTopology, RenderPipeline};

use super::buffer::Buffer;
use super::device::Device;
use super::shader::Shader;
use super::table::Table;
use super::texture;

pub(super) struct Pipeline {
    pub(super) shader: ShaderId,
    raw: RenderPipeline,
    /// wgpu ties a strip's pipeline to a width of index, so a strip has a second for the wider.
    wide_strip: Option<RenderPipeline>,
    /// For each buffer, the bytes from one instance to the next: none if it steps by vertex.
    instance_strides: Vec<u64>,
}

impl Pipeline {
    pub(super) fn new(
        device: &Device,
        desc: &PipelineDesc,
        interface: &ShaderDesc,
        shader: &Shader,
    ) -> Result<Self, GpuError> {
        let attributes = desc.buffers.iter().map(|layout| attributes(layout, interface));
        let attributes = attributes.collect::<Result<Vec<_>, _>>()?;
        let buffers: Vec<_> = desc.buffers.iter().zip(&attributes).map(buffer).collect();
        let targets = desc.targets.iter().map(|&format| {
            let (blend, write_mask) = (blend(desc.blend), wgpu::ColorWrites::ALL);
            let target = |format| Some(wgpu::ColorTargetState { format, blend, write_mask });
            texture::format(format).map(target)
        });
        let targets = targets.collect::<Result<Vec<_>, _>>()?;
        let build = |strip_index_format| {
            device.raw.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(&desc.label),
                layout: Some(&shader.layout),
                vertex: shader.vertex(&buffers),
                primitive: wgpu::PrimitiveState { strip_index_format, ..primitive(desc) },
                depth_stencil: desc.depth.map(depth),
                multisample: wgpu::MultisampleState { count: desc.samples, ..Default::default() },
                fragment: Some(shader.fragment(&targets)),
                multiview_mask: None,
                cache: None,
            })
        };
        let is_strip = desc.topology == Topology::TriangleStrip;
        let instance_stride = |layout: &VertexLayout| match layout.step {
            VertexStep::Vertex => 0,
            VertexStep::Instance => layout.stride as u64,
        };
        let pipeline = Self {
            shader: desc.shader,
            raw: build(is_strip.then_some(IndexFormat::Uint16)),
            wide_strip: is_strip.then(|| build(Some(IndexFormat::Uint32))),
            instance_strides: desc.buffers.iter().map(instance_stride).collect(),
        };
        device.check().map(|()| pipeline)
    }

    /// Draws, with the uniforms and textures that are bound. `None` if a buffer could not be made.
    pub(super) fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        draw: &Draw<'_>,
        buffers: &Table<Buffer>,
    ) -> Option<()> {
        // `instance_index` counts from zero, so the first instance is chosen by the buffers' offsets.
        for (slot, (id, stride)) in (0..).zip(draw.buffers.iter().zip(&self.instance_strides)) {
            let (buffer, skipped) =
                (&buffers.get(id.index())?.raw, u64::from(draw.instances.start) * stride);
            pass.set_vertex_buffer(
                slot,
                (skipped < buffer.size()).then(|| buffer.slice(skipped..)),
            );
        }
        let (elements, instances) = (draw.elements.clone(), 0..draw.instances.len() as u32);
        let Some(indices) = draw.indices else {
            pass.set_pipeline(&self.raw);
            pass.draw(elements, instances);
            return Some(());
        };
        let indices = buffers.get(indices.index())?;
        let format = indices.indices?;
        let wide_strip = self.wide_strip.as_ref().filter(|_| format == IndexFormat::Uint32);
        pass.set_pipeline(wide_strip.unwrap_or(&self.raw));
        pass.set_index_buffer(indices.raw.slice(..), format);
        pass.draw_indexed(elements, 0, instances);
        Some(())
    }
}

/// The fields of a layout that a shader reads.
fn attributes(
    layout: &VertexLayout,
    shader: &ShaderDesc,
) -> Result<Vec<wgpu::VertexAttribute>, Unsupported> {
    let read = layout.attributes.iter().filter_map(|stored| {
        let location = shader.attributes.iter().position(|it| it.name == stored.name)?;
        let (offset, shader_location) = (stored.offset as u64, location as u32);
        let attribute = |format| wgpu::VertexAttribute { format, offset, shader_location };
        Some(vertex_format(stored.format).map(attribute))
    });
    read.collect()
}

fn buffer<'a>(
    (layout, attributes): (&VertexLayout, &'a Vec<wgpu::VertexAttribute>),
) -> Option<wgpu::VertexBufferLayout<'a>> {
    let step_mode = match layout.step {
        VertexStep::Vertex => wgpu::VertexStepMode::Vertex,
        VertexStep::Instance => wgpu::VertexStepMode::Instance,
    };
    Some(wgpu::VertexBufferLayout { array_stride: layout.stride as u64, step_mode, attributes })
}

fn vertex_format(format: VertexFormat) -> Result<wgpu::VertexFormat, Unsupported> {
    Ok(match format {
        VertexFormat::Float => wgpu::VertexFormat::Float32,
        VertexFormat::Float2 => wgpu::VertexFormat::Float32x2,
        VertexFormat::Float3 => wgpu::VertexFormat::Float32x3,
        VertexFormat::Float4 => wgpu::VertexFormat::Float32x4,
        VertexFormat::Unorm8x4 => wgpu::VertexFormat::Unorm8x4,
        VertexFormat::Snorm8x4 => wgpu::VertexFormat::Snorm8x4,
        VertexFormat::Unorm16x2 => wgpu::VertexFormat::Unorm16x2,
        VertexFormat::Unorm16x4 => wgpu::VertexFormat::Unorm16x4,
        VertexFormat::Uint8x4 => wgpu::VertexFormat::Uint8x4,
        VertexFormat::Uint16x4 => wgpu::VertexFormat::Uint16x4,
        VertexFormat::Uint32 => wgpu::VertexFormat::Uint32,
        _ => return Err(Unsupported("this vertex format")),
    })
}

fn primitive(desc: &PipelineDesc) -> wgpu::PrimitiveState {
    wgpu::PrimitiveState {
        topology: match desc.topology {
            Topology::TriangleStrip => PrimitiveTopology::TriangleStrip,
            Topology::Lines => PrimitiveTopology::LineList,
            _ => PrimitiveTopology::TriangleList,
        },
        cull_mode: match desc.cull {
            Cull::None => None,
            Cull::Back => Some(wgpu::Face::Back),
            Cull::Front => Some(wgpu::Face::Front),
        },
        ..Default::default()
    }
}

fn depth(DepthState { compare, write, .. }: DepthState) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: texture::DEPTH,
        depth_write_enabled: Some(write),
        depth_compare: Some(match compare {
            Compare::Never => wgpu::CompareFunction::Never,
            Compare::Less => wgpu::CompareFunction::Less,
            Compare::LessOrEqual => wgpu::CompareFunction::LessEqual,
            Compare::Equal => wgpu::CompareFunction::Equal,
            Compare::NotEqual => wgpu::CompareFunction::NotEqual,
            Compare::GreaterOrEqual => wgpu::CompareFunction::GreaterEqual,
            Compare::Greater => wgpu::CompareFunction::Greater,
            Compare::Always => wgpu::CompareFunction::Always,
        }),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

fn blend(blend: Blend) -> Option<wgpu::BlendState> {
    let component = |BlendPart { source, destination, op }| wgpu::BlendComponent {
        src_factor: factor(source),
        dst_factor: factor(destination),
        operation: match op {
            BlendOp::Subtract => wgpu::BlendOperation::Subtract,
            BlendOp::ReverseSubtract => wgpu::BlendOperation::ReverseSubtract,
            _ => wgpu::BlendOperation::Add,
        },
    };
    (blend != Blend::REPLACE)
        .then(|| wgpu::BlendState { color: component(blend.color), alpha: component(blend.alpha) })
}

fn factor(factor: BlendFactor) -> wgpu::BlendFactor {
    match factor {
        BlendFactor::One => wgpu::BlendFactor::One,
        BlendFactor::Source => wgpu::BlendFactor::Src,
        BlendFactor::OneMinusSource => wgpu::BlendFactor::OneMinusSrc,
        BlendFactor::SourceAlpha => wgpu::BlendFactor::SrcAlpha,
        BlendFactor::OneMinusSourceAlpha => wgpu::BlendFactor::OneMinusSrcAlpha,
        BlendFactor::Destination => wgpu::BlendFactor::Dst,
        BlendFactor::OneMinusDestination => wgpu::BlendFactor::OneMinusDst,
        BlendFactor::DestinationAlpha => wgpu::BlendFactor::DstAlpha,
        BlendFactor::OneMinusDestinationAlpha => wgpu::BlendFactor::OneMinusDstAlpha,
        _ => wgpu::BlendFactor::Zero,
    }
}
