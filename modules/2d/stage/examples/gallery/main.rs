//! Draws a sheet of what the stage can do, with no window, and saves it as a PNG.
//!
//! `cargo run -p warpweft-stage --example gallery -- gallery.png`

mod art;
mod cards;

use std::error::Error;
use std::fs::File;

use warpweft_backend_api::{Devices, DrawList, Pixels, Target};
use warpweft_miniquad::Miniquad;
use warpweft_runtime::Engine;
use warpweft_stage::{Camera, Color, Sorting, StageModule};

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let path = std::env::args_os().nth(1).unwrap_or_else(|| "gallery.png".into());
    let camera = Camera::fit(1280.0, 720.0).with_background(Color::hex(0x12141c));
    let mut engine = Engine::builder("gallery")
        .with(StageModule::default().with_camera(camera).with_sorting(Sorting::Y))
        .with(cards::deal)
        .start(Miniquad::offscreen([1280, 720])?)?;
    engine.frame(1.0 / 60.0);

    let Pixels { size: [width, height], rgba, .. } =
        engine.services_mut().lend(|devices: &mut Devices, rest| {
            let list = rest.get::<DrawList>()?;
            println!("{} instances in {} draws", list.stats().instances, list.stats().draws);
            Ok::<_, Box<dyn Error + Send + Sync>>(
                list.read_pixels(&mut *devices.gpu, Target::Screen)?,
            )
        })??;
    let mut encoder = png::Encoder::new(File::create(path)?, width, height);
    encoder.set_color(png::ColorType::Rgba);
    Ok(encoder.write_header()?.write_image_data(&rgba)?)
}
