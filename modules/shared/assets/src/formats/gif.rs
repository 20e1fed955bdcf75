//! The first frame of a GIF file.

use gif::{ColorOutput, DecodeOptions, Decoder, DecodingError};

use crate::{Image, LoadError};

fn damaged(error: DecodingError) -> LoadError {
    LoadError::Invalid(format!("the GIF is damaged ({error}); export it again"))
}

fn open(file: &[u8]) -> Result<(Decoder<&[u8]>, [u32; 2]), LoadError> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    options.check_frame_consistency(true);
    let decoder = options.read_info(file).map_err(damaged)?;
    let size = [decoder.width().into(), decoder.height().into()];
    Image::length(size).map(|_| (decoder, size))
}

pub(super) fn measure(file: &[u8]) -> Result<[u32; 2], LoadError> {
    open(file).map(|(_, size)| size)
}

pub(super) fn decode(file: &[u8]) -> Result<Image, LoadError> {
    let (mut decoder, [width, height]) = open(file)?;
    let frame = decoder.next_frame_info().map_err(damaged)?;
    let frame = frame.ok_or_else(|| LoadError::invalid("the GIF has no frame; export it again"))?;
    // A frame may cover just a part of the picture.
    let [left, top, columns, rows] =
        [frame.left, frame.top, frame.width, frame.height].map(u32::from);
    let mut part = vec![[0; 4]; (columns * rows) as usize];
    decoder.read_into_buffer(part.as_flattened_mut()).map_err(damaged)?;
    Image::from_fn(width, height, |x, y| {
        let (x, y) = (x.wrapping_sub(left), y.wrapping_sub(top));
        if x < columns && y < rows { part[(y * columns + x) as usize] } else { [0; 4] }
    })
}
