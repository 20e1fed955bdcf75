//! Draws each of the humanoid's clips at several moments, with no window, and saves that as a PNG.
//!
//! `cargo run -p warpweft-anim --example humanoid -- humanoid.png [ZOOM]`

use std::error::Error;

use glam::{Vec2, vec2};
use warpweft_anim::{Animator, Clip, Humanoid, Pose, PosePlayer, RigModule, Skin, SkinPart};
use warpweft_assets::Image;
use warpweft_backend_api::Pixels;
use warpweft_ecs::prelude::*;
use warpweft_miniquad::Miniquad;
use warpweft_runtime::{Engine, Setup};
use warpweft_stage::{Camera, Color, Depth, Shape, StageModule, Text, TextStyle};
use warpweft_transform::Transform2d;

const COLUMNS: usize = 3;
const STRIP: Vec2 = vec2(520.0, 104.0);
const STONE: Color = Color::hex(0xc9c2b2);
const WATER: Color = Color::hex(0xb5dcec);
const INK: Color = Color::hex(0x3a4052);

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let path = std::env::args().nth(1).unwrap_or_else(|| "humanoid.png".into());
    let zoom: f32 = std::env::args().nth(2).map_or(Ok(1.0), |zoom| zoom.parse())?;
    let rows = Humanoid::rig().clips().len().div_ceil(COLUMNS);
    let size = STRIP * vec2(COLUMNS as f32, rows as f32) + vec2(0.0, 8.0);
    let camera = Camera::fit(size.x, size.y).with_position(size / 2.0);
    let mut engine = Engine::builder("humanoid")
        .with(StageModule::default().with_camera(camera.with_background(Color::hex(0xf4f1ea))))
        .with(RigModule::default())
        .with(lay_out)
        .start(Miniquad::offscreen((size * zoom).as_uvec2().into())?)?;
    engine.frame(1.0 / 60.0);

    let Pixels { size: [width, height], rgba, .. } = engine.screenshot()?;
    Ok(std::fs::write(path, Image::from_bytes(width, height, rgba)?.to_png()?)?)
}

fn lay_out(setup: &mut Setup<'_>) -> SystemResult {
    let world = setup.world();
    for (index, clip) in Humanoid::rig().clips().iter().enumerate() {
        let corner = STRIP * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
        let style = TextStyle::default().with_size(13.0).with_color(INK);
        let label = Text::new(clip.name().as_str()).with_style(style);
        world.spawn((label, Transform2d::from(corner + vec2(14.0, 10.0))));
        prop(world, corner + vec2(STRIP.x / 2.0, STRIP.y + 1.0), vec2(STRIP.x - 28.0, 2.0), STONE);

        let count = if ["swim", "die", "thrust", "push"].contains(&&**clip.name()) { 6 } else { 8 };
        for moment in 0..count {
            let seconds = seconds_at(clip, moment, count);
            let x = 20.0 + (STRIP.x - 40.0) * (moment as f32 + 0.5) / count as f32;
            let feet = corner + vec2(x, STRIP.y - lift(clip, seconds));
            let mut animator = Animator::playing(clip.name()).with_speed(0.0);
            animator.seek(seconds);
            let player = PosePlayer::new(Humanoid::handle());
            world.spawn((player, animator, skin(clip), Transform2d::from(feet)));
            for (x, y, width, height) in scenery(clip) {
                let color = if clip.name() == "swim" { WATER } else { STONE };
                prop(world, feet + vec2(x, y), vec2(width, height), color);
            }
        }
    }
    Ok(())
}

fn prop(world: &mut World, center: Vec2, size: Vec2, color: Color) {
    let shape = Shape::rect(size.x, size.y).with_fill(color);
    world.spawn((shape, Transform2d::from(center), Depth(-1.0)));
}

/// A loop is cut evenly. In any other clip, the middle moment is that of its marker.
fn seconds_at(clip: &Clip<Pose>, moment: u8, count: u8) -> f32 {
    let [moment, middle, last] = [moment, count / 2, count - 1].map(f32::from);
    let marked = clip.markers().map(|(key, _)| key as f32 / clip.frames().len() as f32).next();
    let peak = marked.filter(|&share| share > 0.0).unwrap_or(middle / last);
    clip.seconds()
        * match (clip.is_looping(), moment <= middle) {
            (true, _) => moment / f32::from(count),
            (false, true) => peak * moment / middle,
            (false, false) => peak + (1.0 - peak) * (moment - middle) / (last - middle),
        }
}

/// Rectangles about the feet: the middle, the width and the height of each.
fn scenery(clip: &Clip<Pose>) -> Vec<(f32, f32, f32, f32)> {
    match clip.name().as_str() {
        "climb" => {
            let rungs = (0..7).map(|rung| (14.0, -4.0 - 11.0 * rung as f32, 12.0, 2.0));
            rungs.chain([(8.0, -38.0, 2.0, 76.0), (20.0, -38.0, 2.0, 76.0)]).collect()
        }
        "push" => vec![(37.0, -23.0, 16.0, 46.0)],
        "swim" => vec![(0.0, -15.0, 80.0, 30.0)],
        _ => Vec::new(),
    }
}

/// Clips stay in place. This is the height that a game's physics would add.
fn lift(clip: &Clip<Pose>, seconds: f32) -> f32 {
    match clip.name().as_str() {
        "jump" => 26.0 * (seconds - 0.17).max(0.0).sqrt(),
        "fall" => 11.0 - 20.0 * seconds,
        _ => 0.0,
    }
}

fn skin(clip: &Clip<Pose>) -> Skin {
    let skin = Humanoid::skin(Color::hex(0xf0603c), Color::hex(0x3f66b0), Color::hex(0xeab48a));
    let stick =
        |hand, from, to, color| SkinPart::shape(hand, Shape::line(from, to, 1.8).with_fill(color));
    match clip.name().as_str() {
        "slash" | "thrust" => {
            skin.with_part(stick(Humanoid::NEAR_HAND, vec2(1.0, 3.0), vec2(1.0, -20.0), INK))
        }
        "shoot" => {
            let bow = [-14.0, -7.0, 0.0, 7.0, 14.0].map(|y: f32| vec2(3.0 - y * y / 32.0, y));
            bow.windows(2).fold(skin, |skin, ends| {
                skin.with_part(stick(Humanoid::FAR_HAND, ends[0], ends[1], Color::hex(0x7a5230)))
            })
        }
        _ => skin,
    }
}
