//! Draws a sheet of what the stage can do, with no window, and saves it as a PNG.
//!
//! `cargo run -p warpweft-stage --example gallery -- gallery.png`

mod art;
mod cards;

use std::error::Error;

use warpweft_assets::Image;
use warpweft_backend_api::{DrawList, Pixels};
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

    let stats = engine.services().get::<DrawList>()?.stats();
    println!("{} instances in {} draws", stats.instances, stats.draws);
    let Pixels { size: [width, height], rgba, .. } = engine.screenshot()?;
    Ok(std::fs::write(path, Image::from_bytes(width, height, rgba)?.to_png()?)?)
}
