//! Textures, and the ways into and out of them.

use warpweft_backend_api::{
    Filter, GpuError, TexelRect, TextureDesc, TextureFormat, Unsupported, Wrap,
};
use wgpu::TextureUsages;

use super::blit::Blitter;
use super::device::{Device, failure};
use super::encoder::Encoder;

pub(super) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub(super) struct Texture {
    raw: wgpu::Texture,
    format: TextureFormat,
    /// Every level, to sample.
    pub(super) view: wgpu::TextureView,
    /// Each level alone, to draw to. The largest comes first.
    levels: Vec<wgpu::TextureView>,
    pub(super) sampler: wgpu::Sampler,
}

impl Texture {
    pub(super) fn new(device: &Device, desc: &TextureDesc) -> Result<Self, GpuError> {
        let size = extent(desc.size);
        let dimension = wgpu::TextureDimension::D2;
        let mip_level_count = if desc.mipmaps { size.max_mips(dimension) } else { 1 };
        let is_single = desc.samples == 1;
        let mut usage = TextureUsages::empty();
        usage.set(TextureUsages::RENDER_ATTACHMENT, desc.target || desc.mipmaps);
        usage.set(TextureUsages::TEXTURE_BINDING, is_single);
        usage.set(TextureUsages::COPY_DST, is_single && desc.format != TextureFormat::Depth);
        usage.set(TextureUsages::COPY_SRC, is_single && desc.format == TextureFormat::Rgba8);
        let raw = device.raw.create_texture(&wgpu::TextureDescriptor {
            label: Some(&desc.label),
            size,
            mip_level_count,
            sample_count: desc.samples,
            dimension,
            format: format(desc.format)?,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let level = |base_mip_level| {
            let mip_level_count = Some(1);
            raw.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count,
                ..Default::default()
            })
        };
        let texture = Self {
            format: desc.format,
            view: raw.create_view(&Default::default()),
            levels: (0..mip_level_count).map(level).collect(),
            sampler: sampler(device, desc.filter, desc.wrap),
            raw,
        };
        device.check().map(|()| texture)
    }

    pub(super) fn attachment(&self) -> &wgpu::TextureView {
        &self.levels[0]
    }

    pub(super) fn write(
        &self,
        device: &Device,
        encoder: &mut Encoder,
        TexelRect { origin: [x, y], size }: TexelRect,
        bytes: &[u8],
    ) -> Result<(), GpuError> {
        let rows = Rows::new(size, self.format);
        encoder.upload(
            device,
            rows.total(),
            |room| {
                for (index, row) in bytes.chunks_exact(rows.length).take(rows.count).enumerate() {
                    let start = index * rows.pitch;
                    room.slice(start..start + rows.length).copy_from_slice(row);
                }
            },
            |encoder, from| {
                let origin = wgpu::Origin3d { x, y, z: 0 };
                let to = wgpu::TexelCopyTextureInfo { origin, ..self.raw.as_image_copy() };
                encoder.copy_buffer_to_texture(
                    rows.at(from.buffer(), from.offset()),
                    to,
                    extent(size),
                );
            },
        )
    }

    pub(super) fn generate_mipmaps(
        &self,
        device: &Device,
        encoder: &mut Encoder,
        blitter: &mut Blitter,
    ) -> Result<(), GpuError> {
        let mut steps = self.levels.iter().zip(&self.levels[1..]);
        steps.try_for_each(|(from, to)| blitter.stretch(device, encoder, Some(from), to))
    }

    /// Whether its picture is of this size, and fills this many bytes of RGBA.
    pub(super) fn fits(&self, size: [u32; 2], bytes: usize) -> bool {
        self.raw.usage().contains(TextureUsages::COPY_SRC)
            && self.raw.size() == extent(size)
            && bytes == size[0] as usize * size[1] as usize * 4
    }

    /// Waits for the GPU, and fills `pixels`, which the texture [`fits`](Self::fits).
    pub(super) fn read(
        &self,
        device: &Device,
        encoder: &mut Encoder,
        pixels: &mut [u8],
    ) -> Result<(), GpuError> {
        let rows = Rows::new([self.raw.width(), self.raw.height()], self.format);
        let buffer = device.raw.create_buffer(&wgpu::BufferDescriptor {
            label: Some("a read-back"),
            size: rows.total() as u64,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        device.check()?;
        let (from, to) = (self.raw.as_image_copy(), rows.at(&buffer, 0));
        encoder.raw.copy_texture_to_buffer(from, to, self.raw.size());
        encoder.submit(device)?;
        // If this fails, so does getting the range.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        device.wait()?;
        device.check()?;
        let padded = buffer.get_mapped_range(..).map_err(failure)?;
        for (to, from) in pixels.chunks_exact_mut(rows.length).zip(padded.chunks_exact(rows.pitch))
        {
            to.copy_from_slice(&from[..rows.length]);
        }
        Ok(())
    }
}

/// How an image lies in a buffer, where wgpu wants its rows padded.
struct Rows {
    count: usize,
    length: usize,
    pitch: usize,
}

impl Rows {
    fn new([width, height]: [u32; 2], format: TextureFormat) -> Self {
        let length = width as usize * format.size();
        let pitch = length.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        Self { count: height as usize, length, pitch }
    }

    fn total(&self) -> usize {
        self.count * self.pitch
    }

    fn at<'a>(&self, buffer: &'a wgpu::Buffer, offset: u64) -> wgpu::TexelCopyBufferInfo<'a> {
        let bytes_per_row = Some(self.pitch as u32);
        let layout = wgpu::TexelCopyBufferLayout { offset, bytes_per_row, rows_per_image: None };
        wgpu::TexelCopyBufferInfo { buffer, layout }
    }
}

pub(super) fn format(format: TextureFormat) -> Result<wgpu::TextureFormat, Unsupported> {
    Ok(match format {
        TextureFormat::Rgba8 => wgpu::TextureFormat::Rgba8Unorm,
        TextureFormat::R8 => wgpu::TextureFormat::R8Unorm,
        TextureFormat::Rgba16Float => wgpu::TextureFormat::Rgba16Float,
        TextureFormat::R32Float => wgpu::TextureFormat::R32Float,
        TextureFormat::Rgba32Float => wgpu::TextureFormat::Rgba32Float,
        TextureFormat::Depth => DEPTH,
        _ => return Err(Unsupported("this texture format")),
    })
}

pub(super) fn sampler(device: &Device, filter: Filter, wrap: Wrap) -> wgpu::Sampler {
    let (filter, mipmap_filter) = match filter {
        Filter::Nearest => (wgpu::FilterMode::Nearest, wgpu::MipmapFilterMode::Nearest),
        Filter::Linear => (wgpu::FilterMode::Linear, wgpu::MipmapFilterMode::Linear),
    };
    let wrap = match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        _ => wgpu::AddressMode::ClampToEdge,
    };
    device.raw.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: wrap,
        address_mode_v: wrap,
        mag_filter: filter,
        min_filter: filter,
        mipmap_filter,
        ..Default::default()
    })
}

fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}
