//! Writers for the editors' formats. Each writes what this game needs, and no more.

pub(crate) mod aseprite;
pub(crate) mod ldtk;
pub(crate) mod tiled;
pub(crate) mod truetype;

use crate::sketch::Sketch;

pub(crate) fn png(sketch: &Sketch) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, sketch.width as u32, sketch.height as u32);
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder.write_header().and_then(|mut it| it.write_image_data(sketch.bytes()));
    written.expect("a sketch has a size, and memory takes any bytes");
    file
}
