//! Pictures that scroll at their own pace.

mod tiles;

use glam::{DVec2, UVec2, Vec2, vec2};
use serde::{Deserialize, Serialize};
use warpweft_assets::{Assets, Handle, Image};
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_runtime::math::clamp;
use warpweft_runtime::{Module, Settings, Setup, When};
use warpweft_stage::{Camera, Canvas, Color, Layer, Quad, StageModule};

use crate::scene_time::SceneTime;

/// Draws each [`Parallax`]. It brings in the stage.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ParallaxModule;

impl Module for ParallaxModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<StageModule>()?.require::<SceneTime>()?.add_system(When::Draw, draw);
        Ok(())
    }
}

/// A backdrop or a foreground. One with a vector that is not finite is not drawn.
#[options]
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic)]
pub struct Parallax {
    /// Without one, or until it has loaded, nothing is drawn.
    pub image: Option<Handle<Image>>,
    /// How it scrolls along each axis: 0 is fixed to the screen, 1 to the world, and above 1 is foreground.
    #[default(Vec2::ONE)]
    pub factor: Vec2,
    /// Where its top left is while the view's is at the world's origin.
    #[default(Vec2::ZERO)]
    pub offset: Vec2,
    /// How it moves by itself, in pixels a second, except under reduced motion or effects.
    #[default(Vec2::ZERO)]
    pub drift: Vec2,
    /// Whether it repeats across, and down.
    #[default([true, false])]
    pub repeat: [bool; 2],
    /// The size of one of its pixels, clamped from 1/16 to 1,024. Under a camera that snaps it is whole.
    #[default(1.0)]
    pub scale: f32,
    /// Multiplies the image.
    #[default(Color::WHITE)]
    pub color: Color,
    /// Where it comes in the world layer.
    #[default(-100.0)]
    pub depth: f32,
}

impl Parallax {
    /// One with the same factor along both axes.
    pub fn new(image: Handle<Image>, factor: f32) -> Self {
        Self { image: Some(image), factor: Vec2::splat(factor), ..Self::default() }
    }

    /// Where its top left is in the world, before any drift, when the view's is at `scroll`.
    pub fn origin(&self, scroll: Vec2) -> Vec2 {
        scroll * (1.0 - self.factor) + self.offset
    }
}

fn draw(
    layers: Query<&Parallax>,
    (camera, time): (Res<Camera>, Res<SceneTime>),
    (mut canvas, assets, settings): (OutsideMut<Canvas>, Outside<Assets>, Outside<Settings>),
) {
    let view = camera.view();
    let is_calm = settings.reduced_motion || settings.reduced_effects;
    let (seen, seconds) = (view.visible(), if is_calm { 0.0 } else { time.0 });
    // Edges go to whole pixels of the screen, or of the world, so that neighbours meet exactly.
    let grain = if view.snap { 1.0 } else { view.scale.recip() };
    for layer in &layers {
        let Some(image) = layer.image.as_ref().and_then(|image| assets.get(image)) else {
            continue;
        };
        let scale = clamp(layer.scale, 0.0625, 1024.0);
        let size = UVec2::from(image.size()).as_vec2()
            * if view.snap { scale.round().max(1.0) } else { scale };
        let start: DVec2 =
            (layer.origin(seen.min) - seen.min).as_dvec2() + layer.drift.as_dvec2() * seconds;
        let spans = |axis: usize| {
            tiles::spans(start[axis], size[axis], layer.repeat[axis], seen.size()[axis], grain)
        };
        let quads = spans(1).flat_map(|[top, bottom]| {
            spans(0).map(move |[left, right]| {
                let quad = Quad::new(seen.min + vec2(left, top), vec2(right - left, bottom - top));
                quad.with_pivot(Vec2::ZERO).with_color(layer.color)
            })
        });
        canvas.pen(Layer::World).with_depth(layer.depth).quads(layer.image.as_ref()).extend(quads);
    }
}
