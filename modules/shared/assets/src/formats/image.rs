//! Pixels in memory.

use std::fmt;

use serde::{Deserialize, Serialize};
use warpweft_runtime::PureJob;

use super::{bmp, gif, jpeg, png};
use crate::LoadError;

/// A picture: red, green, blue and straight alpha, a byte each, in rows from the top.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Image {
    size: [u32; 2],
    bytes: Vec<u8>,
}

#[derive(Deserialize)]
#[serde(rename = "Image")]
struct Unchecked {
    size: [u32; 2],
    bytes: Vec<u8>,
}

impl TryFrom<Unchecked> for Image {
    type Error = LoadError;

    fn try_from(Unchecked { size: [width, height], bytes }: Unchecked) -> Result<Self, LoadError> {
        Self::from_bytes(width, height, bytes)
    }
}

impl Image {
    /// The most pixels along either side.
    pub const MAX_SIDE: u32 = 16_384;
    /// The most pixels in all, which take 256 MiB.
    pub const MAX_PIXELS: u64 = 8_192 * 8_192;

    /// An image whose pixels are what `paint` gives for each x and y.
    ///
    /// # Errors
    /// If a side is zero, or the size is past a limit.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut paint: impl FnMut(u32, u32) -> [u8; 4],
    ) -> Result<Self, LoadError> {
        let mut bytes = Vec::with_capacity(Self::length([width, height])?);
        for y in 0..height {
            bytes.extend((0..width).flat_map(|x| paint(x, y)));
        }
        Ok(Self { size: [width, height], bytes })
    }

    /// An image of these bytes, four a pixel.
    ///
    /// # Errors
    /// If they are too many or too few, a side is zero, or the size is past a limit.
    pub fn from_bytes(width: u32, height: u32, bytes: Vec<u8>) -> Result<Self, LoadError> {
        let (wanted, given) = (Self::length([width, height])?, bytes.len());
        if given != wanted {
            let message = format!("{width} by {height} pixels take {wanted} bytes, not {given}");
            return Err(LoadError::Invalid(message));
        }
        Ok(Self { size: [width, height], bytes })
    }

    /// Reads a PNG, JPEG, GIF or BMP file, whichever its first bytes say that it is.
    ///
    /// # Errors
    /// If it is none of them, is damaged, or states a size past a limit.
    pub fn decode(file: &[u8]) -> Result<Self, LoadError> {
        match Format::of(file)? {
            Format::Png => png::decode(file),
            Format::Jpeg => jpeg::decode(file),
            Format::Gif => gif::decode(file),
            Format::Bmp => bmp::decode(file),
        }
    }

    /// The bytes of a PNG file that holds it.
    ///
    /// # Errors
    /// If the encoder refuses it.
    pub fn to_png(&self) -> std::io::Result<Vec<u8>> {
        png::encode(self).map_err(std::io::Error::other)
    }

    /// The size that a file's header states. No pixel is decoded.
    ///
    /// # Errors
    /// As for [`decode`](Self::decode), as far as the header shows.
    pub fn measure(file: &[u8]) -> Result<[u32; 2], LoadError> {
        match Format::of(file)? {
            Format::Png => png::measure(file),
            Format::Jpeg => jpeg::measure(file),
            Format::Gif => gif::measure(file),
            Format::Bmp => bmp::measure(file),
        }
    }

    /// How many bytes an image of this size takes, if there may be one.
    pub(super) fn length([width, height]: [u32; 2]) -> Result<usize, LoadError> {
        let pixels = u64::from(width) * u64::from(height);
        LoadError::check(width.max(height).into(), Self::MAX_SIDE.into(), "pixels along a side")?;
        LoadError::check(pixels, Self::MAX_PIXELS, "pixels")?;
        if pixels == 0 {
            let message = format!("an image cannot be {width} by {height}; give it a pixel");
            return Err(LoadError::Invalid(message));
        }
        Ok(pixels as usize * 4)
    }

    /// The width and the height, in pixels. Neither is zero.
    #[inline]
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Every pixel's four bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.bytes.as_chunks().0
    }

    /// Every pixel, for painting.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.bytes.as_chunks_mut().0
    }

    /// One pixel, unless the place is outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        let [width, height] = self.size;
        (x < width && y < height).then(|| self.pixels()[(y * width + x) as usize])
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image").field("size", &self.size).finish_non_exhaustive()
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct DecodeImage(Vec<u8>);

impl From<Vec<u8>> for DecodeImage {
    fn from(file: Vec<u8>) -> Self {
        Self(file)
    }
}

impl PureJob for DecodeImage {
    type Output = Result<Image, LoadError>;

    fn run(self) -> Self::Output {
        Image::decode(&self.0)
    }
}

enum Format {
    Png,
    Jpeg,
    Gif,
    Bmp,
}

impl Format {
    fn of(file: &[u8]) -> Result<Self, LoadError> {
        match file {
            [0x89, b'P', b'N', b'G', ..] => Ok(Self::Png),
            [0xff, 0xd8, ..] => Ok(Self::Jpeg),
            [b'G', b'I', b'F', ..] => Ok(Self::Gif),
            [b'B', b'M', ..] => Ok(Self::Bmp),
            _ => {
                Err(LoadError::invalid("it is not a PNG, JPEG, GIF or BMP image; export it as one"))
            }
        }
    }
}
