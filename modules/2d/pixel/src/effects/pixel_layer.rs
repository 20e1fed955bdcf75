//! Loose rectangles that share one texture.

use glam::{IVec2, Vec2};
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_runtime::{Module, Setup, When, Window};
use warpweft_stage::{Color, Layer, Rect};

use super::add_drawing;
use super::surface::{Area, Studio, Surface, overlap};

/// Gives a world a [`PixelLayer`], unless it has one, and draws it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PixelLayerModule;

impl Module for PixelLayerModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.world().init_resource::<PixelLayer>();
        setup.add_system(When::Timers, drop_unseen.named("pixel layer: drop unseen"));
        add_drawing(setup, draw.named("pixel layer"))
    }
}

/// Takes any number of rectangles for one frame, and shows them on the world's grid with one texture and
/// one upload. A later one replaces an earlier one where they overlap.
#[options]
#[derive(Resource, Clone, Debug)]
#[resource(left_out)]
pub struct PixelLayer {
    /// The layer that it is in. The default is the world.
    #[default(Layer::World)]
    pub layer: Layer,
    /// Its depth there. The default is 500, under the darkness.
    #[default(500.0)]
    pub depth: f32,
    rects: Vec<(Rect, Color)>,
}

impl PixelLayer {
    /// Fills the pixels whose middles are in a rectangle. One that is not finite has none.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        self.rects.push((rect, color));
    }

    /// Fills the pixel that holds a point.
    pub fn pixel(&mut self, point: Vec2, color: Color) {
        self.rect(Rect { min: point.floor(), max: point.floor() + 1.0 }, color);
    }
}

/// Nothing draws in a hidden window, and the rectangles would pile up.
fn drop_unseen(mut pixels: ResMut<PixelLayer>, window: Outside<Window>) {
    if !window.is_visible() {
        pixels.rects.clear();
    }
}

fn draw(mut pixels: ResMut<PixelLayer>, mut studio: Studio, mut surface: Scratch<Surface>) {
    let visible = studio.visible(pixels.layer);
    if pixels.rects.iter().any(|&(rect, _)| overlap(rect, visible)) {
        let mut brush = surface.brush(Area::covering(visible), IVec2::ZERO, &mut studio.assets);
        pixels.rects.iter().for_each(|&(rect, color)| brush.rect(rect, color));
        surface.show(studio.canvas.pen(pixels.layer).with_depth(pixels.depth));
    }
    pixels.rects.clear();
}
