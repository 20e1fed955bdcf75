//! Draws a card for each part of the pixel toolkit, with no window, and saves them as one PNG.
//!
//! `cargo run -p warpweft-pixel --example pixel_gallery -- gallery.png`

mod art;
mod effects;
mod painting;

use warpweft_assets::{Assets, Image};
use warpweft_backend_api::{Devices, DrawList, Pixels, Target};
use warpweft_ecs::prelude::*;
use warpweft_miniquad::Miniquad;
use warpweft_runtime::math::{Vec2, vec2};
use warpweft_runtime::{Engine, Setup};
use warpweft_stage::{Camera, Color, Depth, Layer, Sorting, Sprite, StageModule, Text, TextStyle};
use warpweft_transform::Transform2d;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;
type Card = fn(&mut Setup<'_>) -> SystemResult;

/// A card's size in the world's pixels, and on the sheet.
const CARD: [u32; 2] = [120, 84];
const SHOWN: [u32; 2] = [360, 252];
const COLUMNS: u32 = 4;
const GAP: u32 = 6;
/// How long each card plays before its picture is taken.
const FRAMES: u32 = 72;

const CARDS: [(&str, Card); 12] = [
    ("Ramps and the Bayer fade", painting::ramps),
    ("Materials", painting::materials),
    ("Shapes", painting::shapes),
    ("Outlines and ground shadows", painting::outlines),
    ("Frames from one corner", painting::frames),
    ("Pixel layer", effects::pixel_layer),
    ("Paint layers, frame by frame", effects::paint_layers),
    ("Evaporation", effects::evaporation),
    ("Sway props", effects::sway),
    ("Darkness", effects::darkness),
    ("Night shade", effects::night_shade),
    ("Vignette", effects::vignette),
];

fn main() -> Outcome {
    let mut cards = Vec::new();
    for (title, card) in CARDS {
        cards.push(photograph(title, card)?);
    }
    let [across, down] = SHOWN.map(|side| side + GAP);
    let [width, height] = [COLUMNS * across + GAP, CARDS.len() as u32 / COLUMNS * down + GAP];
    let sheet = Image::from_fn(width, height, |x, y| {
        let card = cards.get((y / down * COLUMNS + x / across) as usize);
        let inside = (x % across).checked_sub(GAP).zip((y % down).checked_sub(GAP));
        card.zip(inside).and_then(|(card, (x, y))| card.get(x, y)).unwrap_or([12, 10, 20, 255])
    })?;

    let path = std::env::args().nth(1).unwrap_or("gallery.png".into());
    Ok(std::fs::write(path, sheet.to_png()?)?)
}

/// Each card has an engine of its own, since the darkness and the vignette cover a whole view.
fn photograph(title: &'static str, card: Card) -> Outcome<Pixels> {
    let camera = Camera::pixel_art(CARD[0] as f32, CARD[1] as f32).with_background(art::SLATE);
    let stage = StageModule::default().with_camera(camera).with_sorting(Sorting::Y);
    let game = Engine::builder("gallery").with(stage).with(card);
    let mut engine = game.start(Miniquad::offscreen(SHOWN)?)?;

    let (world, bar) =
        (engine.world_mut()?, Sprite::colored(Color::hex(0x171323), CARD[0] as f32, 8.0));
    world.spawn((bar.with_pivot(Vec2::ZERO), Layer::Screen));
    let caption = Text::new(title).with_style(TextStyle::default().with_size(5.0));
    world.spawn((caption, Transform2d::at(2.0, 1.0), Layer::Screen, Depth(1.0)));
    (0..FRAMES).for_each(|_| engine.frame(1.0 / 60.0));

    engine.services_mut().lend(|devices: &mut Devices, rest| -> Outcome<Pixels> {
        Ok(rest.get::<DrawList>()?.read_pixels(&mut *devices.gpu, Target::Screen)?)
    })?
}

/// A sprite that stands on its entity's position.
fn standing(setup: &mut Setup<'_>, name: &str, image: Image) -> Outcome<Sprite> {
    let image = setup.services().get_mut::<Assets>()?.add(name, image);
    Ok(Sprite::new(image).with_pivot(vec2(0.5, 1.0)))
}

/// Shows an image of the card's size, under everything else.
fn lay(setup: &mut Setup<'_>, image: Image) -> SystemResult {
    let sprite = standing(setup, "ground", image)?.with_pivot(Vec2::ZERO);
    setup.world().spawn((sprite, Depth(-2.0)));
    Ok(())
}
