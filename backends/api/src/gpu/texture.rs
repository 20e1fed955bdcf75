//! Textures, and rectangles of pixels.

use std::borrow::Cow;

crate::slots::handle! {
    /// A texture on the GPU.
    TextureId
}

/// What a texel holds. Numbers wider than a byte are in the machine's byte order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextureFormat {
    /// Four bytes, read as 0 to 1. The screen has this format.
    #[default]
    Rgba8,
    /// One byte, read as `(r, 0, 0, 1)`.
    R8,
    /// Four half floats.
    Rgba16Float,
    /// One float. It cannot be filtered or drawn to.
    R32Float,
    /// Four floats. It cannot be filtered or drawn to.
    Rgba32Float,
    /// A depth from 0 to 1, read from the red channel. It cannot be filtered or uploaded.
    Depth,
}

impl TextureFormat {
    /// The size of a texel in bytes.
    pub const fn size(self) -> usize {
        match self {
            Self::R8 => 1,
            Self::Rgba8 | Self::R32Float | Self::Depth => 4,
            Self::Rgba16Float => 8,
            Self::Rgba32Float => 16,
        }
    }

    /// Whether it can be filtered, blended and used as a colour attachment.
    pub(crate) const fn is_color(self) -> bool {
        matches!(self, Self::Rgba8 | Self::R8 | Self::Rgba16Float)
    }
}

/// How a texture is read between texels, and between mipmaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The nearest one.
    #[default]
    Nearest,
    /// A mix of the neighbours.
    Linear,
}

/// How a texture is read past its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The edge goes on.
    #[default]
    Clamp,
    /// It repeats.
    Repeat,
    /// It repeats, every other copy mirrored.
    Mirror,
}

/// A texture to make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextureDesc {
    /// Names it in errors.
    pub label: Cow<'static, str>,
    /// Its width and height, which never change.
    pub size: [u32; 2],
    /// What a texel holds.
    pub format: TextureFormat,
    /// How it is read between texels.
    pub filter: Filter,
    /// How it is read past its edges.
    pub wrap: Wrap,
    /// Whether it has mipmaps, which [`DrawList::generate_mipmaps`](super::DrawList::generate_mipmaps) fills.
    pub mipmaps: bool,
    /// Whether a pass can draw to it.
    pub target: bool,
    /// Samples a pixel: 1, or 4 for a target that is resolved and never read or written directly.
    pub samples: u32,
}

impl TextureDesc {
    /// An RGBA texture to upload to and sample, unfiltered and clamped.
    pub fn new(label: impl Into<Cow<'static, str>>, size: [u32; 2]) -> Self {
        Self {
            label: label.into(),
            size,
            format: TextureFormat::Rgba8,
            filter: Filter::Nearest,
            wrap: Wrap::Clamp,
            mipmaps: false,
            target: false,
            samples: 1,
        }
    }

    /// The same, which a pass can also draw to.
    pub fn target(label: impl Into<Cow<'static, str>>, size: [u32; 2]) -> Self {
        Self { target: true, ..Self::new(label, size) }
    }

    /// Sets [`format`](Self::format).
    pub fn with_format(self, format: TextureFormat) -> Self {
        Self { format, ..self }
    }

    /// Sets [`filter`](Self::filter).
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Sets [`wrap`](Self::wrap).
    pub fn with_wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Sets [`mipmaps`](Self::mipmaps).
    pub fn with_mipmaps(self, mipmaps: bool) -> Self {
        Self { mipmaps, ..self }
    }

    /// Sets [`samples`](Self::samples).
    pub fn with_samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }
}

/// A rectangle of pixels, placed from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TexelRect {
    /// Its top left corner.
    pub origin: [u32; 2],
    /// Its width and height.
    pub size: [u32; 2],
}

impl TexelRect {
    /// The rectangle of this size at `origin`.
    pub const fn new(origin: [u32; 2], size: [u32; 2]) -> Self {
        Self { origin, size }
    }

    /// All of an image of this size.
    pub const fn whole(size: [u32; 2]) -> Self {
        Self { origin: [0, 0], size }
    }

    /// The part of it that is inside an image of this size.
    pub(super) fn clamped(self, bounds: [u32; 2]) -> Self {
        let origin = [0, 1].map(|axis| self.origin[axis].min(bounds[axis]));
        Self { origin, size: [0, 1].map(|axis| self.size[axis].min(bounds[axis] - origin[axis])) }
    }
}

/// A picture that was read back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pixels {
    /// Its width and height.
    pub size: [u32; 2],
    /// Rows of RGBA bytes, top row first, with alpha as it was drawn: premultiplied.
    pub rgba: Vec<u8>,
}

impl Pixels {
    /// The pixel `x` from the left and `y` from the top, if there is one.
    pub fn get(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        let [width, height] = self.size;
        let index = (x < width && y < height).then(|| y as usize * width as usize + x as usize)?;
        self.rgba.as_chunks().0.get(index).copied()
    }
}
