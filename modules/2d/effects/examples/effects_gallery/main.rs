//! Draws a panel for each effect, with no window, and saves them all as a PNG.
//!
//! `cargo run -p warpweft-effects --example effects_gallery -- gallery.png`

mod art;
mod panels;

use std::error::Error;

use warpweft_backend_api::Pixels;
use warpweft_ecs::prelude::*;
use warpweft_miniquad::Miniquad;
use warpweft_runtime::math::vec2;
use warpweft_runtime::{DrawEnded, Engine, Failures, Services};
use warpweft_stage::{
    BitmapTextStyle, Camera, Canvas, Color, Layer, Rect, Sorting, Stage, StageModule,
};

use panels::{Backdrop, PANELS, Panel};
use warpweft_assets::Image;

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// Of a panel's window. The world is doubled, between two bars: one is cut off, and one has the caption.
const SIZE: [u32; 2] = [400, 280];
const BAR: u32 = 20;
const COLUMNS: usize = 3;

fn main() -> Outcome<()> {
    let path = std::env::args_os().nth(1).unwrap_or_else(|| "gallery.png".into());
    let pictures = PANELS.iter().map(shoot).collect::<Outcome<Vec<_>>>()?;

    let [width, height] = SIZE;
    let (mut rgba, line) = (Vec::new(), width as usize * 4);
    for row in pictures.chunks(COLUMNS) {
        for y in BAR as usize..height as usize {
            row.iter()
                .for_each(|picture| rgba.extend_from_slice(&picture.rgba[y * line..][..line]));
        }
    }
    let rows = (PANELS.len() / COLUMNS) as u32;
    Ok(std::fs::write(
        path,
        Image::from_bytes(width * COLUMNS as u32, (height - BAR) * rows, rgba)?.to_png()?,
    )?)
}

fn shoot(panel: &Panel) -> Outcome<Pixels> {
    let camera = Camera::pixel_art(200.0, 120.0).with_snap(panel.snaps);
    let mut engine = Engine::builder("gallery")
        .with(StageModule::default().with_camera(camera).with_sorting(Sorting::Y))
        .with_scene(Backdrop(panel.set_up))
        .start(Miniquad::offscreen(SIZE)?)?;
    let title = panel.title;
    engine.services_mut().on(move |_: &DrawEnded, services| caption(title, services));
    (panel.play)(&mut engine)?;
    if let Some(failure) = engine.services().get::<Failures>()?.iter().next() {
        return Err(failure.to_string().into());
    }
    println!("{}: {} draws", panel.title, engine.services().get::<Stage>()?.batches().count());
    Ok(engine.screenshot()?)
}

/// Frames a panel and names it, over any transition.
fn caption(title: &str, services: &mut Services) -> SystemResult {
    let mut camera = Camera::default();
    camera.set_surface(SIZE, 1.0);
    let (view, ink) = (camera.screen_view(), Color::hex(0x12141c));
    let mut pen = services.get_mut::<Canvas>()?.pen(Layer::Screen);
    pen.frame(Rect::new(0.0, 20.0, 400.0, 260.0), 4.0, ink);
    pen.rect(Rect::new(0.0, 260.0, 400.0, 20.0), ink);
    pen.bitmap_text(vec2(8.0, 261.0), &BitmapTextStyle::default().with_size(13.0), title);
    warpweft_stage::draw_over(services, view)
}
