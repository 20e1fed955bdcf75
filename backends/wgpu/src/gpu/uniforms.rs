//! The uniforms of a submit's draws, side by side in reused buffers. Each draw binds its own by an offset.

use warpweft_backend_api::{GpuError, ShaderDesc, ShaderType};
use wgpu::BufferSize;

use super::device::Device;

/// The most that a shader can declare: 224 vectors. Every draw binds this much.
const BLOCK: usize = 224 * 16;
/// A buffer cannot grow once a pass has bound it, so there are as many pages as a frame needs.
const PAGE: usize = 256 << 10;

/// Where a shader's uniforms go in its `std140` block: the offset and the size of each.
pub(super) struct Packing(Vec<(usize, usize)>);

impl Packing {
    pub(super) fn of(shader: &ShaderDesc) -> Self {
        let mut end = 0_usize;
        let places = shader.uniforms.iter().map(|uniform| {
            // Arrays hold vectors or matrices, and so have no gaps.
            let offset = end.next_multiple_of(match uniform.kind {
                ShaderType::Float | ShaderType::Int => 4,
                ShaderType::Vec2 => 8,
                _ => 16,
            });
            end = offset + uniform.size();
            (offset, uniform.size())
        });
        Self(places.collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

pub(super) struct Uniforms {
    pub(super) layout: wgpu::BindGroupLayout,
    alignment: usize,
    pages: Vec<(wgpu::Buffer, wgpu::BindGroup)>,
    /// What the pages will hold, end to end.
    bytes: Vec<u8>,
}

impl Uniforms {
    pub(super) fn new(device: &Device) -> Self {
        let entry = wgpu::BindGroupLayoutEntry {
            binding: 0,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: true,
                min_binding_size: BufferSize::new(BLOCK as u64),
            },
            count: None,
        };
        let desc = wgpu::BindGroupLayoutDescriptor { label: Some("uniforms"), entries: &[entry] };
        Self {
            layout: device.raw.create_bind_group_layout(&desc),
            alignment: device.raw.limits().min_uniform_buffer_offset_alignment as usize,
            pages: Vec::new(),
            bytes: Vec::new(),
        }
    }

    /// Stores a draw's uniforms, and returns the group and the offset that bind them.
    pub(super) fn push(
        &mut self,
        device: &Device,
        packing: &Packing,
        mut values: &[u8],
    ) -> Result<(&wgpu::BindGroup, u32), GpuError> {
        let mut start = self.bytes.len().next_multiple_of(self.alignment);
        if start % PAGE + BLOCK > PAGE {
            start = start.next_multiple_of(PAGE);
        }
        if start / PAGE == self.pages.len() {
            self.pages.push(self.new_page(device)?);
        }
        for &(offset, size) in &packing.0 {
            self.bytes.resize(start + offset, 0);
            self.bytes.extend_from_slice(values.split_off(..size).unwrap_or_default());
        }
        Ok((&self.pages[start / PAGE].1, (start % PAGE) as u32))
    }

    /// Sends them ahead of the next submit.
    pub(super) fn flush(&mut self, device: &Device) {
        for ((buffer, _), bytes) in self.pages.iter().zip(self.bytes.chunks(PAGE)) {
            device.queue.write_buffer(buffer, 0, bytes);
        }
        self.bytes.clear();
    }

    fn new_page(&self, device: &Device) -> Result<(wgpu::Buffer, wgpu::BindGroup), GpuError> {
        let buffer = device.raw.create_buffer(&wgpu::BufferDescriptor {
            label: Some("uniforms"),
            size: PAGE as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let block =
            wgpu::BufferBinding { buffer: &buffer, offset: 0, size: BufferSize::new(BLOCK as u64) };
        let resource = wgpu::BindingResource::Buffer(block);
        let group = device.raw.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("uniforms"),
            layout: &self.layout,
            entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
        });
        device.check().map(|()| (buffer, group))
    }
}
