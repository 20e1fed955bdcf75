//! BMP files, in which many older tilesets come.

use zune_bmp::zune_core::bytestream::ZCursor;
use zune_bmp::zune_core::options::DecoderOptions;
use zune_bmp::{BmpDecoder, BmpDecoderErrors};

use crate::{Image, LoadError};

fn damaged(error: BmpDecoderErrors) -> LoadError {
    let cause = format!("{error:?}");
    LoadError::Invalid(format!("the BMP is damaged ({}); export it again", cause.trim()))
}

fn open(file: &[u8]) -> Result<(BmpDecoder<ZCursor<&[u8]>>, [u32; 2]), LoadError> {
    // The decoder's own limits are lifted, so that a large file gets the error that states ours.
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = BmpDecoder::new_with_options(ZCursor::new(file), options);
    decoder.decode_headers().map_err(damaged)?;
    let size = decoder.dimensions().map_or([0; 2], |(width, height)| [width as u32, height as u32]);
    Image::length(size).map(|_| (decoder, size))
}

pub(super) fn measure(file: &[u8]) -> Result<[u32; 2], LoadError> {
    open(file).map(|(_, size)| size)
}

pub(super) fn decode(file: &[u8]) -> Result<Image, LoadError> {
    let (mut decoder, [width, height]) = open(file)?;
    let bytes = decoder.decode().map_err(damaged)?;
    let channels = bytes.len() / (width * height) as usize;
    Image::from_fn(width, height, |x, y| {
        match bytes[(y * width + x) as usize * channels..][..channels] {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [red, green, blue] => [red, green, blue, 255],
            [grey, ..] => [grey, grey, grey, 255],
            [] => [0; 4],
        }
    })
}
