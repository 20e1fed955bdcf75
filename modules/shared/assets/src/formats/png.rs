//! PNG files, of every colour type and depth.

use std::io::Cursor;

use png::{ColorType, Decoder, DecodingError, Encoder, EncodingError, Transformations};

use crate::{Image, LoadError};

fn damaged(error: DecodingError) -> LoadError {
    LoadError::Invalid(format!("the PNG is damaged ({error}); export it again"))
}

pub(super) fn measure(file: &[u8]) -> Result<[u32; 2], LoadError> {
    let mut decoder = Decoder::new(Cursor::new(file));
    let header = decoder.read_header_info().map_err(damaged)?;
    let size = [header.width, header.height];
    Image::length(size).map(|_| size)
}

pub(super) fn decode(file: &[u8]) -> Result<Image, LoadError> {
    let size @ [width, height] = measure(file)?;
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(damaged)?;

    let mut bytes = vec![0; Image::length(size)?];
    if reader.next_frame(&mut bytes).map_err(damaged)?.color_type == ColorType::GrayscaleAlpha {
        // From the end, so that each pair is read before it is written over.
        for pixel in (0..bytes.len() / 4).rev() {
            let (grey, alpha) = (bytes[pixel * 2], bytes[pixel * 2 + 1]);
            bytes[pixel * 4..][..4].copy_from_slice(&[grey, grey, grey, alpha]);
        }
    }
    Image::from_bytes(width, height, bytes)
}

pub(super) fn encode(image: &Image) -> Result<Vec<u8>, EncodingError> {
    let (mut file, [width, height]) = (Vec::new(), image.size());
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image.bytes())?;
    writer.finish()?;
    Ok(file)
}
