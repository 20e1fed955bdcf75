//! Rewriting a WAV file into the plain form that symphonia takes.
//!
//! Real files have wrong RIFF sizes, no sizes at all, `fmt` chunks with stray bytes, and damaged tags.
//! None of that bears on their samples.

use warpweft_assets::LoadError;

use super::CHANNELS;
use crate::error::check;

/// A program that writes to a pipe cannot go back for the size, and leaves about this much or more.
const UNKNOWN_SIZE: usize = 0x7fff_0000;
const INTEGERS: u16 = 1;
const MICROSOFT_ADPCM: u16 = 2;
const FLOATS: u16 = 3;
const IMA_ADPCM: u16 = 0x11;
const EXTENSIBLE: u16 = 0xfffe;

/// RF64 and BW64 are what recorders write so that a file may pass 4 GiB, even if it does not.
pub(super) fn is_wave(bytes: &[u8]) -> bool {
    [b"RIFF", b"RF64", b"BW64"].iter().any(|&start| bytes.starts_with(start))
        && bytes.get(8..12) == Some(b"WAVE")
}

pub(super) struct Plain {
    /// A file with a `fmt` and a `data` chunk, and no others.
    pub(super) bytes: Vec<u8>,
    /// Where the sound ends, if that may be within its last block.
    pub(super) frames: Option<usize>,
}

pub(super) fn plain(bytes: &[u8]) -> Result<Plain, LoadError> {
    let (mut format, mut data, mut long_size, mut stated_frames) = (None, None, None, None);
    let mut rest = &bytes[12..];
    while let Some(([tag @ .., a, b, c, d], after)) = rest.split_first_chunk::<8>() {
        let size = u32::from_le_bytes([*a, *b, *c, *d]) as usize;
        let number = |at| Some(u32::from_le_bytes(*after.get(at..size)?.first_chunk()?) as usize);
        match tag {
            // No sound is long enough to need the upper half.
            b"ds64" => long_size = number(8),
            b"fmt " => format = format.or(after.get(..size)),
            b"fact" => stated_frames = number(0),
            b"data" if data.is_none() => {
                let size = long_size.filter(|_| size == u32::MAX as usize).unwrap_or(size);
                data = Some(samples(size, after)?);
            }
            _ => {}
        }
        rest = after.get(size.saturating_add(size % 2)..).unwrap_or_default();
    }
    let lacks =
        |chunk| LoadError::invalid(format!("it has no whole `{chunk}` chunk; export it again"));
    let format = Format::read(format.filter(|it| it.len() >= 16).ok_or_else(|| lacks("fmt"))?)?;
    let data = data.ok_or_else(|| lacks("data"))?;

    let frames = format.adpcm_frames(data.len(), stated_frames);
    // symphonia would drop a last block that is short.
    let length = frames.map_or(data.len(), |_| data.len().next_multiple_of(format.block.into()));
    let (format, padding) = (format.chunk(), vec![0; length - data.len()]);
    let [format_size, size] = [format.len(), length].map(|size| (size as u32).to_le_bytes());
    let start = b"RIFF\xff\xff\xff\xffWAVEfmt ";
    let bytes = [start, &format_size[..], &format, b"data", &size, data, &padding].concat();
    Ok(Plain { bytes, frames })
}

fn samples(size: usize, rest: &[u8]) -> Result<&[u8], LoadError> {
    // A recorder that was stopped short leaves a size of 0. A file that is empty has a tag next.
    let is_tag =
        |tag: &[u8]| tag.iter().all(|&letter| letter.is_ascii_alphanumeric() || letter == b' ');
    if size >= UNKNOWN_SIZE || size == 0 && !rest.get(..4).is_none_or(is_tag) {
        return Ok(rest);
    }
    rest.get(..size).ok_or_else(|| {
        let found = rest.len();
        LoadError::invalid(format!("it is cut short, at {found} of its {size} bytes of samples"))
    })
}

struct Format<'a> {
    kind: u16,
    channels: u16,
    /// Frames and bytes a second, as the file has them.
    rates: &'a [u8],
    /// The bytes of a frame, or of a block of ADPCM.
    block: u16,
    bits: u16,
}

impl<'a> Format<'a> {
    fn read(chunk: &'a [u8]) -> Result<Self, LoadError> {
        let word = |at: usize| u16::from_le_bytes([chunk[at], chunk[at + 1]]);
        let (channels, block, bits) = (word(2), word(12), word(14));
        // The long form's GUID starts with the real kind. Its mask of speakers need not match its
        // channels, which are taken in their order.
        let kind = if word(0) == EXTENSIBLE && chunk.len() >= 40 { word(24) } else { word(0) };
        check("number of channels", channels.into(), CHANNELS).map_err(LoadError::invalid)?;
        check("number of bits in a sample", bits, 0..=64).map_err(LoadError::invalid)?;
        // Samples of 12 or 20 bits fill whole bytes from the top.
        let bits = match (kind, block / channels) {
            (INTEGERS | FLOATS, bytes @ 1..=8) => bits.max(bytes * 8),
            _ => bits,
        };
        Ok(Self { kind, channels, rates: &chunk[4..12], block, bits })
    }

    fn chunk(&self) -> Vec<u8> {
        // symphonia takes whatever it does not read for the next chunk, so the extension has its usual size.
        let extension = match self.kind {
            MICROSOFT_ADPCM => &[0; 32][..],
            IMA_ADPCM => &[0; 2],
            _ => &[],
        };
        let [kind, channels, block, bits, size] =
            [self.kind, self.channels, self.block, self.bits, extension.len() as u16]
                .map(u16::to_le_bytes);
        [&kind, &channels, self.rates, &block, &bits, &size, extension].concat()
    }

    /// The frames in so many bytes, if they are ADPCM. Some encoders state a wrong count, so one is
    /// believed only if it ends within a block of the data's end.
    fn adpcm_frames(&self, bytes: usize, stated: Option<usize>) -> Option<usize> {
        // For each channel, a block starts with some bytes that hold its first frames.
        let (header, first) = match self.kind {
            MICROSOFT_ADPCM => (7, 2),
            IMA_ADPCM => (4, 1),
            _ => return None,
        };
        let (channels, block) = (usize::from(self.channels), usize::from(self.block));
        let within =
            |bytes: usize| Some(bytes.checked_sub(header * channels)? * 2 / channels + first);
        let each = within(block)?;
        let held = bytes / block * each + within(bytes % block).unwrap_or(0);
        Some(stated.filter(|&it| it > 0 && it <= held && held - it < each).unwrap_or(held))
    }
}
