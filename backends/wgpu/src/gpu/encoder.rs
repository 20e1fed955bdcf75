//! The commands that wait for a submit, with their uploads.
//!
//! Writes through `wgpu::Queue` all take effect before a submit's first pass. Ours must fall between
//! passes, so each is a copy from a staging buffer, encoded in its place.

use std::mem;

use warpweft_backend_api::GpuError;
use wgpu::util::StagingBelt;
use wgpu::{BufferSize, BufferSlice, BufferViewMut, CommandEncoder};

use super::device::{Device, failure};

const CHUNK_BYTES: u64 = 4 << 20;
/// What DirectX 12 asks of a texture's source, which is more than any other copy does.
const ALIGNMENT: BufferSize = BufferSize::new(512).unwrap();

pub(super) struct Encoder {
    pub(super) raw: CommandEncoder,
    belt: StagingBelt,
}

impl Encoder {
    pub(super) fn new(device: &Device) -> Self {
        Self {
            raw: device.raw.create_command_encoder(&Default::default()),
            belt: StagingBelt::new(device.raw.clone(), CHUNK_BYTES),
        }
    }

    /// Has `fill` write to room for `length` bytes or more, and `copy` encode their way from there.
    pub(super) fn upload(
        &mut self,
        device: &Device,
        length: usize,
        fill: impl FnOnce(&mut BufferViewMut),
        copy: impl FnOnce(&mut CommandEncoder, BufferSlice<'_>),
    ) -> Result<(), GpuError> {
        let padded = (length as u64).next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT);
        let Some(size) = BufferSize::new(padded) else { return Ok(()) };
        let room = self.belt.allocate(size, ALIGNMENT);
        match device.check().and_then(|()| room.get_mapped_range_mut().map_err(failure)) {
            Ok(mut view) => {
                fill(&mut view);
                copy(&mut self.raw, room);
                Ok(())
            }
            Err(error) => {
                // The belt would go on offering the buffer that it failed to make.
                mem::replace(&mut self.belt, StagingBelt::new(device.raw.clone(), CHUNK_BYTES))
                    .finish();
                _ = device.check();
                Err(error)
            }
        }
    }

    pub(super) fn submit(&mut self, device: &Device) -> Result<(), GpuError> {
        let next = device.raw.create_command_encoder(&Default::default());
        self.belt.finish();
        device.queue.submit([mem::replace(&mut self.raw, next).finish()]);
        self.belt.discard_free_chunks();
        self.belt.recall();
        device.check()
    }
}
