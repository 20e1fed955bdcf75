//! JPEG files, baseline and progressive.

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::{colorspace::ColorSpace, options::DecoderOptions};

use crate::{Image, LoadError};

const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];

fn damaged(error: DecodeErrors) -> LoadError {
    let cause = error.to_string();
    LoadError::Invalid(format!("the JPEG is damaged ({}); export it again", cause.trim()))
}

fn open(file: &[u8]) -> Result<(JpegDecoder<ZCursor<&[u8]>>, [u32; 2]), LoadError> {
    // The decoder's own limits are lifted, so that a large file gets the error that states ours.
    let options = DecoderOptions::default()
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGBA);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    decoder.decode_headers().map_err(damaged)?;
    let size = decoder.info().map_or([0; 2], |info| [info.width.into(), info.height.into()]);
    Image::length(size).map(|_| (decoder, size))
}

pub(super) fn measure(file: &[u8]) -> Result<[u32; 2], LoadError> {
    open(file).map(|(_, size)| size)
}

pub(super) fn decode(file: &[u8]) -> Result<Image, LoadError> {
    let (mut decoder, [width, height]) = open(file)?;
    // The decoder would fill in what is missing, and its strict mode refuses files that others open.
    let start = decoder.inner_reader().position().map_or(0, |position| position as usize);
    if !file.windows(2).skip(start).any(|marker| marker == END_OF_IMAGE) {
        return Err(LoadError::invalid("the JPEG is cut short; export it again"));
    }
    Image::from_bytes(width, height, decoder.decode().map_err(damaged)?)
}
