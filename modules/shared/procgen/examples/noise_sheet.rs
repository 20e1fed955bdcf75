//! Draws each kind of noise into `noise.png`: in the plane above, and a slice of space below.

use std::{error::Error, fs::File};

use warpweft_procgen::glam::vec2;
use warpweft_procgen::{Cells, Noise, Octaves, PositionHash, Simplex};

const SIDE: usize = 192;

/// Two tiles, one above the other, in which `darkest` is black and 1 is white.
fn tiles(noise: impl Noise, darkest: f32) -> Vec<u8> {
    let point = |x: usize, y: usize| vec2(x as f32, y as f32) / 32.0 - 3.0;
    let mut values = vec![0.0; 2 * SIDE * SIDE];
    let (plane, space) = values.split_at_mut(SIDE * SIDE);
    noise.fill_grid(plane, SIDE, point);
    noise.fill_grid(space, SIDE, |x, y| point(x, y).extend(0.4));
    values.iter().map(|value| ((value - darkest) / (1.0 - darkest) * 255.0) as u8).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let columns = [
        tiles(Simplex::new(1), -1.0),
        tiles(Octaves::new(Simplex::new(1), 5), -1.0),
        tiles(Cells::new(1), 0.0),
        tiles(PositionHash::new(1), 0.0),
    ];
    let rows =
        (0..2 * SIDE).flat_map(|y| columns.iter().flat_map(move |all| &all[y * SIDE..][..SIDE]));
    let (width, height) = (columns.len() * SIDE, 2 * SIDE);
    let picture = png::Encoder::new(File::create("noise.png")?, width as u32, height as u32);
    Ok(picture.write_header()?.write_image_data(&rows.copied().collect::<Vec<_>>())?)
}
