//! Buffers of vertices and indices.

use warpweft_backend_api::{BufferDesc, BufferKind, GpuError, IndexFormat};
use wgpu::BufferUsages;

use super::device::Device;
use super::encoder::Encoder;

pub(super) struct Buffer {
    pub(super) raw: wgpu::Buffer,
    pub(super) indices: Option<wgpu::IndexFormat>,
}

impl Buffer {
    pub(super) fn new(device: &Device, desc: &BufferDesc) -> Result<Self, GpuError> {
        let indices = match desc.kind {
            BufferKind::Indices(IndexFormat::U16) => Some(wgpu::IndexFormat::Uint16),
            BufferKind::Indices(IndexFormat::U32) => Some(wgpu::IndexFormat::Uint32),
            _ => None,
        };
        let role = if indices.is_some() { BufferUsages::INDEX } else { BufferUsages::VERTEX };
        let raw = device.raw.create_buffer(&wgpu::BufferDescriptor {
            label: Some(&desc.label),
            // A write that ends where the buffer does is padded likewise.
            size: (desc.size as u64).next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT),
            usage: role | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        device.check().map(|()| Self { raw, indices })
    }

    pub(super) fn write(
        &self,
        device: &Device,
        encoder: &mut Encoder,
        offset: usize,
        bytes: &[u8],
    ) -> Result<(), GpuError> {
        encoder.upload(
            device,
            bytes.len(),
            |room| room.slice(..bytes.len()).copy_from_slice(bytes),
            |encoder, from| {
                let (to, offset) = (&self.raw, offset as u64);
                encoder.copy_buffer_to_buffer(
                    from.buffer(),
                    from.offset(),
                    to,
                    offset,
                    from.size(),
                );
            },
        )
    }
}
