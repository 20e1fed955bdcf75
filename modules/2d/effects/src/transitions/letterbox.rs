//! Bars that close in for a story's scene.

use glam::{Vec2, vec2};
use warpweft_ecs::prelude::*;
use warpweft_runtime::{Clock, Settings};
use warpweft_stage::{Camera, Canvas, Color, Layer, Quad};

use crate::options::{eased, share, within};

options! {
    /// A world's bars at the top and the bottom of the screen, which slide by whole pixels, in real time.
    #[derive(Resource, Clone, Copy, Debug, PartialEq)]
    #[resource(left_out)]
    pub struct Letterbox {
        /// Whether they are in, or on their way in.
        with_shown => shown: bool = false,
        /// The share of the screen's height that each takes, clamped from 0 to a half.
        with_height => height: f32 = 0.12,
        /// How long they slide for, clamped from 0 to 60. Under reduced motion or effects they do not.
        with_seconds => seconds: f32 = 0.4,
        /// Their colour.
        with_color => color: Color = Color::BLACK,
        /// Where they come in the screen layer. Words can go over them.
        with_depth => depth: f32 = 100.0,
        ;
        slid: f32,
    }
}

pub(super) fn slide(
    mut bars: ResMut<Letterbox>,
    clock: Outside<Clock>,
    settings: Outside<Settings>,
) {
    let is_calm = settings.reduced_motion || settings.reduced_effects;
    let seconds = if is_calm { 0.0 } else { within(bars.seconds, 0.0, 60.0) };
    let step = if seconds > 0.0 { clock.real_delta() / seconds } else { 1.0 };
    bars.slid = share(bars.slid + if bars.shown { step } else { -step });
}

pub(super) fn draw(bars: Res<Letterbox>, camera: Res<Camera>, mut canvas: OutsideMut<Canvas>) {
    let screen = camera.screen_view().visible().size().ceil();
    let height = (screen.y * within(bars.height, 0.0, 0.5) * eased(bars.slid)).round();
    if height > 0.0 {
        let bar = |top| Quad::new(vec2(0.0, top), vec2(screen.x, height)).with_pivot(Vec2::ZERO);
        let both = [0.0, screen.y - height].map(|top| bar(top).with_color(bars.color));
        canvas.pen(Layer::Screen).with_depth(bars.depth).quads(None).extend(both);
    }
}
