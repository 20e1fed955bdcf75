//! Stretches one image over another, for mipmaps and for the window.
//!
//! wgpu's own `TextureBlitter` does not filter as it shrinks.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use warpweft_backend_api::{Filter, GpuError, ShaderDesc, ShaderType, Wrap};
use wgpu::{RenderPipeline, TextureView};

use super::device::Device;
use super::encoder::Encoder;
use super::shader::{Shader, TEXTURES};
use super::texture;

/// One triangle that covers the target.
const VERTEX: &str = "
    vec4 vertex() {
        uv = vec2(float(vertex_index & 2), float((vertex_index << 1) & 2));
        return vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0);
    }";

pub(super) struct Blitter {
    shader: Shader,
    sampler: wgpu::Sampler,
    pipelines: HashMap<wgpu::TextureFormat, RenderPipeline>,
}

impl Blitter {
    pub(super) fn new(device: &Device) -> Result<Self, GpuError> {
        let desc = ShaderDesc::new("a blit")
            .with_texture("source")
            .with_varying("uv", ShaderType::Vec2)
            .with_output("color")
            .with_vertex(VERTEX)
            .with_fragment("void fragment() { color = textureLod(source, uv, 0.0); }");
        let sampler = texture::sampler(device, Filter::Linear, Wrap::Clamp);
        Ok(Self { shader: Shader::new(device, &desc, None)?, sampler, pipelines: HashMap::new() })
    }

    /// With no source, the target is left black.
    pub(super) fn stretch(
        &mut self,
        device: &Device,
        encoder: &mut Encoder,
        source: Option<&TextureView>,
        target: &TextureView,
    ) -> Result<(), GpuError> {
        let group = source.map(|view| self.shader.bind(device, [(view, &self.sampler)]));
        let (group, pipeline) = (group.transpose()?, self.pipeline(device, target)?);
        let mut pass = encoder.raw.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        if let Some(group) = &group {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(TEXTURES, group, &[]);
            pass.draw(0..3, 0..1);
        }
        Ok(())
    }

    fn pipeline(
        &mut self,
        device: &Device,
        target: &TextureView,
    ) -> Result<&RenderPipeline, GpuError> {
        let format = target.texture().format();
        let place = match self.pipelines.entry(format) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(place) => place,
        };
        let pipeline = device.raw.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("a blit"),
            layout: Some(&self.shader.layout),
            vertex: self.shader.vertex(&[]),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(self.shader.fragment(&[Some(format.into())])),
            multiview_mask: None,
            cache: None,
        });
        device.check()?;
        Ok(place.insert(pipeline))
    }
}
