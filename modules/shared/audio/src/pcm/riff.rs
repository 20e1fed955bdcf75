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

pub(super) fn is_wave(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE")
}

/// A file with the same `fmt` and `data` chunks, and no others.
pub(super) fn plain(bytes: &[u8]) -> Result<Vec<u8>, LoadError> {
    let (mut format, mut data, mut rest) = (None, None, &bytes[12..]);
    while let Some(([tag @ .., a, b, c, d], after)) = rest.split_first_chunk::<8>() {
        let size = u32::from_le_bytes([*a, *b, *c, *d]) as usize;
        match tag {
            b"fmt " => format = format.or(after.get(..size)),
            b"data" if data.is_none() => data = Some(samples(size, after)?),
            _ => {}
        }
        rest = after.get(size.saturating_add(size % 2)..).unwrap_or_default();
    }
    let lacks =
        |chunk| LoadError::invalid(format!("it has no whole `{chunk}` chunk; export it again"));
    let format = plain_format(format.filter(|it| it.len() >= 16).ok_or_else(|| lacks("fmt"))?)?;
    let data = data.ok_or_else(|| lacks("data"))?;
    let size = |chunk: &[u8]| (chunk.len() as u32).to_le_bytes();
    let start = b"RIFF\xff\xff\xff\xffWAVEfmt ";
    Ok([start, &size(&format)[..], &format, b"data", &size(data), data].concat())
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

fn plain_format(format: &[u8]) -> Result<Vec<u8>, LoadError> {
    let word = |at: usize| u16::from_le_bytes([format[at], format[at + 1]]);
    let (kind, channels, frame_bytes, bits) = (word(0), word(2), word(12), word(14));
    check("number of channels", channels.into(), CHANNELS).map_err(LoadError::invalid)?;
    check("number of bits in a sample", bits, 0..=64).map_err(LoadError::invalid)?;
    // Samples of 12 or 20 bits fill whole bytes from the top.
    let bits = match (kind, frame_bytes / channels) {
        (INTEGERS | FLOATS, bytes @ 1..=8) => bits.max(bytes * 8),
        _ => bits,
    };
    // symphonia takes whatever it does not read for the next chunk, so the extension has its usual size.
    let extension = match (kind, format.get(18..40)) {
        // Its mask of speakers need not match its channels, which are taken in their order.
        (EXTENSIBLE, Some(own)) => {
            [&own[..2], &(u32::MAX >> (32 - channels)).to_le_bytes(), &own[6..]].concat()
        }
        (MICROSOFT_ADPCM, _) => vec![0; 32],
        (IMA_ADPCM, _) => vec![0; 2],
        _ => Vec::new(),
    };
    let [bits, size] = [bits, extension.len() as u16].map(u16::to_le_bytes);
    Ok([&format[..14], &bits, &size, &extension].concat())
}
