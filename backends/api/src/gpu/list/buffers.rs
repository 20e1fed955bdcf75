//! Making, writing and deleting buffers.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{NoUninit, Pod};

use super::recording::Recorded;
use super::{DrawList, dead, staging};
use crate::gpu::error::require;
use crate::gpu::{BufferDesc, BufferId, BufferKind, Command, GpuError, IndexFormat};

pub(super) struct Buffer {
    pub(super) desc: BufferDesc,
    pub(super) indices: Option<Indices>,
}

/// A copy of an index buffer. Drivers do not check indices, and read past a vertex buffer if told to.
pub(super) struct Indices {
    pub(super) format: IndexFormat,
    bytes: Vec<u8>,
    /// No index was ever greater than this, which spares most draws a search.
    ceiling: u32,
}

impl Indices {
    pub(super) fn len(&self) -> usize {
        self.bytes.len() / self.format.size()
    }

    /// The greatest index in `range`, unless all are below `limit`.
    pub(super) fn reaching(&self, limit: usize, range: &Range<u32>) -> Option<u32> {
        if (self.ceiling as usize) < limit {
            return None;
        }
        let size = self.format.size();
        let greatest =
            self.greatest(&self.bytes[range.start as usize * size..range.end as usize * size])?;
        (greatest as usize >= limit).then_some(greatest)
    }

    fn write(&mut self, offset: usize, bytes: &[u8]) {
        self.bytes[offset..][..bytes.len()].copy_from_slice(bytes);
        let untouched = if bytes.len() == self.bytes.len() { 0 } else { self.ceiling };
        self.ceiling = untouched.max(self.greatest(bytes).unwrap_or(0));
    }

    fn greatest(&self, bytes: &[u8]) -> Option<u32> {
        match self.format {
            IndexFormat::U16 => bytes
                .as_chunks()
                .0
                .iter()
                .map(|&index| u16::from_ne_bytes(index))
                .max()
                .map(u32::from),
            IndexFormat::U32 => {
                bytes.as_chunks().0.iter().map(|&index| u32::from_ne_bytes(index)).max()
            }
        }
    }
}

impl DrawList {
    /// Makes a buffer of zeros.
    pub fn create_buffer(&mut self, desc: BufferDesc) -> Result<BufferId, GpuError> {
        let (label, size, most) = (&desc.label, desc.size, self.capabilities.max_buffer_size);
        require!(
            (1..=most).contains(&size),
            Limit,
            "buffer {label:?} has {size} bytes; give it 1 to {most}"
        );
        let indices = match desc.kind {
            BufferKind::Vertices => None,
            BufferKind::Indices(format) => {
                require!(
                    size.is_multiple_of(format.size()),
                    DataLength,
                    "buffer {label:?} has {size} bytes; give it a whole number of {format:?} indices"
                );
                Some(Indices { format, bytes: vec![0; size], ceiling: 0 })
            }
        };
        let id = BufferId(self.buffers.insert(Buffer { desc: desc.clone(), indices }));
        self.recording.push(Recorded::CreateBuffer(id, desc));
        Ok(id)
    }

    /// Overwrites a buffer from `offset` bytes on.
    ///
    /// The offset is a multiple of four, and so is the length unless the data ends where the buffer does.
    pub fn write_buffer<T: NoUninit>(
        &mut self,
        id: BufferId,
        offset: usize,
        data: &[T],
    ) -> Result<(), GpuError> {
        let bytes: &[u8] = bytemuck::cast_slice(data);
        self.check_write(id, offset, bytes.len())?;
        self.recording.staging.room(bytes.len()).copy_from_slice(bytes);
        self.commit_write(id, offset, bytes.len())
    }

    /// Like [`write_buffer`](Self::write_buffer), with the data written in place.
    ///
    /// `fill` gets room for `capacity` values, which holds leftovers and not the buffer's contents. It
    /// returns how many it wrote, from the start, and only those are uploaded.
    pub fn write_buffer_with<T: Pod>(
        &mut self,
        id: BufferId,
        offset: usize,
        capacity: usize,
        fill: impl FnOnce(&mut [T]) -> usize,
    ) -> Result<(), GpuError> {
        const { assert!(size_of::<T>() > 0 && align_of::<T>() <= staging::ALIGN) };
        let room = capacity.saturating_mul(size_of::<T>());
        self.check_write(id, offset, room)?;
        let written = fill(bytemuck::cast_slice_mut(self.recording.staging.room(room)));
        require!(
            written <= capacity,
            DataLength,
            "{written} values were claimed for buffer {:?}; return at most the capacity, {capacity}",
            self.live_buffer(id)?.desc.label
        );
        self.check_write(id, offset, written * size_of::<T>())?;
        self.commit_write(id, offset, written * size_of::<T>())
    }

    /// Like [`write_buffer`](Self::write_buffer), for bytes that the caller keeps. The backend reads them
    /// where they are, and the list lets go of them in the next submit.
    pub fn write_buffer_shared(
        &mut self,
        id: BufferId,
        offset: usize,
        data: Arc<dyn AsRef<[u8]> + Send + Sync>,
    ) -> Result<(), GpuError> {
        let bytes = (*data).as_ref();
        if bytes.is_empty() || self.live_buffer(id)?.indices.is_some() {
            return self.write_buffer(id, offset, bytes);
        }
        let length = bytes.len();
        self.check_write(id, offset, length)?;
        self.recording.push(Recorded::WriteShared { id, offset, data, length });
        Ok(())
    }

    /// Frees a buffer, after the draws so far. Says whether it was alive.
    pub fn delete_buffer(&mut self, id: BufferId) -> bool {
        self.buffers
            .remove(id.0)
            .inspect(|_| self.recording.push_plain(Command::DeleteBuffer { id }))
            .is_some()
    }

    /// A buffer's descriptor, or `None` if it was deleted or lost with the context.
    pub fn buffer(&self, id: BufferId) -> Option<&BufferDesc> {
        self.buffers.get(id.0).map(|buffer| &buffer.desc)
    }

    pub(super) fn live_buffer(&self, id: BufferId) -> Result<&Buffer, GpuError> {
        self.buffers.get(id.0).ok_or_else(|| dead("buffer", id.index()))
    }

    fn check_write(&self, id: BufferId, offset: usize, length: usize) -> Result<(), GpuError> {
        let BufferDesc { label, size, .. } = &self.live_buffer(id)?.desc;
        let end = offset.saturating_add(length);
        require!(
            end <= *size,
            OutOfRange,
            "bytes {offset}..{end} are outside buffer {label:?}, which has {size}; make a larger buffer"
        );
        require!(
            offset.is_multiple_of(4) && (end.is_multiple_of(4) || end == *size),
            Alignment,
            "a write to buffer {label:?} covers bytes {offset}..{end}; start and end on multiples of 4"
        );
        Ok(())
    }

    fn commit_write(&mut self, id: BufferId, offset: usize, length: usize) -> Result<(), GpuError> {
        let buffer = self.buffers.get_mut(id.0).ok_or_else(|| dead("buffer", id.index()))?;
        if length > 0 {
            let bytes = self.recording.staging.commit(length);
            if let Some(indices) = &mut buffer.indices {
                indices.write(offset, self.recording.staging.get(&bytes));
            }
            self.recording.push(Recorded::WriteBuffer { id, offset, bytes });
        }
        Ok(())
    }
}
