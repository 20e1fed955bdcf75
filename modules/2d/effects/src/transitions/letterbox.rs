//! Bars that close in for a story's scene.

use glam::{Vec2, vec2};
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_runtime::math::{clamp, saturate, smoothstep};
use warpweft_runtime::{Clock, Settings};
use warpweft_stage::{Camera, Canvas, Color, Layer, Quad};

/// A world's bars at the top and the bottom of the screen, which slide by whole pixels, in real time.
#[options]
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[resource(left_out)]
pub struct Letterbox {
    /// Whether they are in, or on their way in.
    #[default(false)]
    pub shown: bool,
    /// The share of the screen's height that each takes, clamped from 0 to a half.
    #[default(0.12)]
    pub height: f32,
    /// How long they slide for, clamped from 0 to 60. Under reduced motion or effects they do not.
    #[default(0.4)]
    pub seconds: f32,
    /// Their colour.
    #[default(Color::BLACK)]
    pub color: Color,
    /// Where they come in the screen layer. Words can go over them.
    #[default(100.0)]
    pub depth: f32,
    slid: f32,
}

pub(super) fn slide(
    mut bars: ResMut<Letterbox>,
    clock: Outside<Clock>,
    settings: Outside<Settings>,
) {
    let is_calm = settings.reduced_motion || settings.reduced_effects;
    let seconds = if is_calm { 0.0 } else { clamp(bars.seconds, 0.0, 60.0) };
    let step = if seconds > 0.0 { clock.real_delta() / seconds } else { 1.0 };
    bars.slid = saturate(bars.slid + if bars.shown { step } else { -step });
}

pub(super) fn draw(bars: Res<Letterbox>, camera: Res<Camera>, mut canvas: OutsideMut<Canvas>) {
    let screen = camera.screen_view().visible().size().ceil();
    let height =
        (screen.y * clamp(bars.height, 0.0, 0.5) * smoothstep(0.0, 1.0, bars.slid)).round();
    if height > 0.0 {
        let bar = |top| Quad::new(vec2(0.0, top), vec2(screen.x, height)).with_pivot(Vec2::ZERO);
        let both = [0.0, screen.y - height].map(|top| bar(top).with_color(bars.color));
        canvas.pen(Layer::Screen).with_depth(bars.depth).quads(None).extend(both);
    }
}
