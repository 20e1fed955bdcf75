//! Making, writing and deleting textures.

use bytemuck::NoUninit;

use super::recording::Recorded;
use super::{DrawList, dead};
use crate::Unsupported;
use crate::gpu::error::require;
use crate::gpu::{Command, Filter, GpuError, TexelRect, TextureDesc, TextureFormat, TextureId};

/// Drivers count an image's bytes in 32 bits.
const MAX_BYTES: u128 = 1 << 30;

pub(super) struct Texture {
    pub(super) desc: TextureDesc,
    /// The number of submits before it was recorded.
    pub(super) created: u64,
}

impl DrawList {
    /// Makes a texture of zeros.
    pub fn create_texture(&mut self, desc: TextureDesc) -> Result<TextureId, GpuError> {
        self.check_texture(&desc)?;
        let id =
            TextureId(self.textures.insert(Texture { desc: desc.clone(), created: self.submits }));
        self.recording.push(Recorded::CreateTexture(id, desc));
        Ok(id)
    }

    /// Overwrites a rectangle of a texture with rows that have no padding, top row first.
    pub fn write_texture<T: NoUninit>(
        &mut self,
        id: TextureId,
        rect: TexelRect,
        data: &[T],
    ) -> Result<(), GpuError> {
        let bytes: &[u8] = bytemuck::cast_slice(data);
        let expected = self.check_texels(id, rect)?;
        let TextureDesc { label, format, .. } = &self.live_texture(id)?.desc;
        require!(
            bytes.len() == expected,
            DataLength,
            "texture {label:?} was given {} bytes; {:?} texels of {format:?} need {expected}",
            bytes.len(),
            rect.size
        );
        self.record_texels(id, rect, expected, |room| room.copy_from_slice(bytes));
        Ok(())
    }

    /// Like [`write_texture`](Self::write_texture), with the rows written in place.
    ///
    /// `fill` must write all of the room that it gets, which holds leftovers and not the texture's
    /// contents.
    pub fn write_texture_with(
        &mut self,
        id: TextureId,
        rect: TexelRect,
        fill: impl FnOnce(&mut [u8]),
    ) -> Result<(), GpuError> {
        let length = self.check_texels(id, rect)?;
        self.record_texels(id, rect, length, fill);
        Ok(())
    }

    fn record_texels(
        &mut self,
        id: TextureId,
        rect: TexelRect,
        length: usize,
        fill: impl FnOnce(&mut [u8]),
    ) {
        if length > 0 {
            fill(self.recording.staging.room(length));
            let bytes = self.recording.staging.commit(length);
            self.recording.push(Recorded::WriteTexture { id, rect, bytes });
        }
    }

    /// How many bytes the rectangle takes, if it may be written.
    fn check_texels(&self, id: TextureId, rect: TexelRect) -> Result<usize, GpuError> {
        let TextureDesc { label, size, format, samples, .. } = &self.live_texture(id)?.desc;
        require!(
            *format != TextureFormat::Depth && *samples == 1,
            Usage,
            "texture {label:?} holds depth or several samples, which cannot be uploaded; draw to it"
        );
        require!(
            rect.clamped(*size) == rect,
            OutOfRange,
            "{rect:?} leaves texture {label:?}, whose size is {size:?}; write inside it"
        );
        Ok(rect.size[0] as usize * rect.size[1] as usize * format.size())
    }

    /// Remakes a texture's smaller levels from its largest. Call it after writing or drawing to it.
    pub fn generate_mipmaps(&mut self, id: TextureId) -> Result<(), GpuError> {
        let TextureDesc { label, mipmaps, .. } = &self.live_texture(id)?.desc;
        require!(*mipmaps, Usage, "texture {label:?} has no mipmaps; make it `with_mipmaps`");
        self.recording.push_plain(Command::GenerateMipmaps { id });
        Ok(())
    }

    /// Frees a texture, after the draws so far. Says whether it was alive.
    pub fn delete_texture(&mut self, id: TextureId) -> bool {
        self.textures
            .remove(id.0)
            .inspect(|_| self.recording.push_plain(Command::DeleteTexture { id }))
            .is_some()
    }

    /// A texture's descriptor, or `None` if it was deleted or lost with the context.
    pub fn texture(&self, id: TextureId) -> Option<&TextureDesc> {
        self.textures.get(id.0).map(|texture| &texture.desc)
    }

    pub(super) fn live_texture(&self, id: TextureId) -> Result<&Texture, GpuError> {
        self.textures.get(id.0).ok_or_else(|| dead("texture", id.index()))
    }

    pub(super) fn check_samples(
        &self,
        kind: &str,
        label: &str,
        samples: u32,
    ) -> Result<(), GpuError> {
        require!(
            matches!(samples, 1 | 4),
            Limit,
            "{kind} {label:?} has {samples} samples a pixel; use 1 or 4"
        );
        if samples > 1 && !self.capabilities.multisampling {
            return Err(Unsupported("multisampling").into());
        }
        Ok(())
    }

    fn check_texture(&self, desc: &TextureDesc) -> Result<(), GpuError> {
        let &TextureDesc { ref label, size, format, filter, mipmaps, target, samples, .. } = desc;
        let most = self.capabilities.max_texture_size;
        require!(
            size.iter().all(|side| (1..=most).contains(side)),
            Limit,
            "texture {label:?} has the size {size:?}; give each side 1 to {most} pixels"
        );
        let bytes = u128::from(size[0]) * u128::from(size[1]) * format.size() as u128;
        require!(
            bytes <= MAX_BYTES,
            Limit,
            "texture {label:?} would take {bytes} bytes; keep it within 1 GiB"
        );
        require!(
            format.is_color() || (filter == Filter::Nearest && !mipmaps),
            Usage,
            "texture {label:?} is {format:?}, which cannot be filtered; use `Filter::Nearest` and no mipmaps"
        );
        require!(
            format != TextureFormat::Depth || target,
            Usage,
            "texture {label:?} holds depth, which only a pass can write; use `TextureDesc::target`"
        );
        require!(
            !target || format.is_color() || format == TextureFormat::Depth,
            Usage,
            "texture {label:?} is {format:?}, which cannot be drawn to; use Rgba16Float"
        );
        // Mipmaps are made by drawing.
        if format == TextureFormat::Rgba16Float
            && (target || mipmaps)
            && !self.capabilities.float_targets
        {
            return Err(Unsupported("drawing to float textures").into());
        }
        self.check_samples("texture", label, samples)?;
        require!(
            samples == 1 || (target && !mipmaps),
            Usage,
            "texture {label:?} is multisampled; make it a target with no mipmaps"
        );
        Ok(())
    }
}
