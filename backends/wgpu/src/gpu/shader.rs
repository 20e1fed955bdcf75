//! Shaders, and the groups that bind their textures.

use std::collections::HashMap;

use warpweft_backend_api::{
    Dialect, GpuError, ShaderDesc, ShaderStage, TextureId, TextureSlot, check_shader,
};
use wgpu::{BindGroup, BindingResource, BindingType, SamplerBindingType, ShaderModule, naga};

use super::device::Device;
use super::uniforms::Packing;

/// The sets of [`Dialect::Vulkan`].
pub(super) const UNIFORMS: u32 = 0;
pub(super) const TEXTURES: u32 = 1;

pub(super) struct Shader {
    vertex: ShaderModule,
    fragment: ShaderModule,
    pub(super) layout: wgpu::PipelineLayout,
    textures: wgpu::BindGroupLayout,
    pub(super) packing: Packing,
    /// For each list of textures that a draw has given.
    pub(super) groups: HashMap<Box<[TextureId]>, BindGroup>,
}

impl Shader {
    /// A shader with no uniforms needs no layout for them.
    pub(super) fn new(
        device: &Device,
        desc: &ShaderDesc,
        uniforms: Option<&wgpu::BindGroupLayout>,
    ) -> Result<Self, GpuError> {
        let label = Some(&*desc.label);
        let entries: Vec<_> = (0..).zip(&desc.textures).flat_map(entries).collect();
        let textures = wgpu::BindGroupLayoutDescriptor { label, entries: &entries };
        let textures = device.raw.create_bind_group_layout(&textures);
        let packing = Packing::of(desc);
        let layout = device.raw.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[uniforms.filter(|_| !packing.is_empty()), Some(&textures)],
            immediate_size: 0,
        });
        device.check()?;
        Ok(Self {
            vertex: compile(device, desc, ShaderStage::Vertex)?,
            fragment: compile(device, desc, ShaderStage::Fragment)?,
            layout,
            textures,
            packing,
            groups: HashMap::new(),
        })
    }

    pub(super) fn vertex<'a>(
        &'a self,
        buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    ) -> wgpu::VertexState<'a> {
        let compilation_options = Default::default();
        wgpu::VertexState { module: &self.vertex, entry_point: None, compilation_options, buffers }
    }

    pub(super) fn fragment<'a>(
        &'a self,
        targets: &'a [Option<wgpu::ColorTargetState>],
    ) -> wgpu::FragmentState<'a> {
        let (module, compilation_options) = (&self.fragment, Default::default());
        wgpu::FragmentState { module, entry_point: None, compilation_options, targets }
    }

    /// A new group with a texture and its sampler for each slot.
    pub(super) fn bind<'a>(
        &self,
        device: &Device,
        textures: impl IntoIterator<Item = (&'a wgpu::TextureView, &'a wgpu::Sampler)>,
    ) -> Result<BindGroup, GpuError> {
        let resources = textures.into_iter().flat_map(|(view, sampler)| {
            [BindingResource::TextureView(view), BindingResource::Sampler(sampler)]
        });
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
        let desc =
            wgpu::BindGroupDescriptor { label: None, layout: &self.textures, entries: &entries };
        let group = device.raw.create_bind_group(&desc);
        device.check().map(|()| group)
    }
}

fn entries((index, slot): (u32, &TextureSlot)) -> [wgpu::BindGroupLayoutEntry; 2] {
    let texture = BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: !slot.data },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let sampler =
        if slot.data { SamplerBindingType::NonFiltering } else { SamplerBindingType::Filtering };
    [(2 * index, texture), (2 * index + 1, BindingType::Sampler(sampler))].map(|(binding, ty)| {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
    })
}

fn compile(
    device: &Device,
    desc: &ShaderDesc,
    stage: ShaderStage,
) -> Result<ShaderModule, GpuError> {
    let source = wgpu::ShaderSource::Glsl {
        shader: desc.glsl(stage, Dialect::Vulkan).into(),
        stage: match stage {
            ShaderStage::Vertex => naga::ShaderStage::Vertex,
            _ => naga::ShaderStage::Fragment,
        },
        defines: &[],
    };
    let label = Some(&*desc.label);
    let module = device.raw.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
    device.check().map(|()| module).map_err(|error| {
        // wgpu counts the lines of the declarations too. This gives those of the game's source.
        check_shader(desc).err().unwrap_or_else(|| GpuError::Shader {
            label: desc.label.to_string(),
            log: error.to_string(),
        })
    })
}
