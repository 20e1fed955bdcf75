//! Short effects that are painted frame by frame, as if by hand.

use glam::Vec2;
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_procgen::Random;
use warpweft_runtime::math::{clamp, saturate};
use warpweft_runtime::{Clock, Module, Setup, When};
use warpweft_stage::{Layer, Rect};

use super::add_drawing;
use super::playing::{LONGEST, Playing, beats};
use super::surface::{Area, Studio, Surface, overlap, snapped};
use crate::{Brush, Ramp};

/// Gives a world its [`PaintLayers`], unless it has them, and plays them.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PaintLayerModule;

impl Module for PaintLayerModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.world().init_resource::<PaintLayers>();
        setup.add_system(When::Timers, age.named("paint layers: age"));
        add_drawing(setup, draw.named("paint layers"))
    }
}

/// A timed effect that a function paints at a low frame rate, and that dithers out.
#[options]
#[derive(Clone, Copy, Debug)]
pub struct PaintLayer {
    /// Paints one frame, with (0, 0) at the position.
    pub paint: fn(&mut Brush<'_>, &mut Moment),
    /// Where it is, to the nearest pixel.
    pub position: Vec2,
    /// How long it lasts, rounded to whole frames, from one frame to an hour.
    pub seconds: f32,
    /// Its frames in a second, from 1 to 240. The default is 12.
    pub rate: f32,
    /// The share of its time, at the end, over which it dithers out. The default is 0.5.
    pub fade: f32,
    /// How far it may paint from its position, from 1 to 512 pixels. The default is 32.
    pub reach: f32,
    /// Passed to `paint`. The default is along x.
    pub direction: Vec2,
    /// Passed to `paint`. The default runs from a blue grey to white.
    pub ramp: Ramp,
    /// The layer that it is in. The default is the world.
    pub layer: Layer,
    /// Its depth there. At the default of 0 it is sorted among sprites, by the y of its position.
    pub depth: f32,
}

impl PaintLayer {
    /// One that lasts so long at a place. A closure that captures nothing will do for `paint`.
    pub fn new(position: Vec2, seconds: f32, paint: fn(&mut Brush<'_>, &mut Moment)) -> Self {
        Self {
            paint,
            position,
            seconds,
            rate: 12.0,
            fade: 0.5,
            reach: 32.0,
            direction: Vec2::X,
            ramp: Ramp::hex([0x5b6784, 0x8798ad, 0xbccbd4, 0xe4eef0, 0xffffff]),
            layer: Layer::World,
            depth: 0.0,
        }
    }

    fn frames(&self) -> f32 {
        (self.seconds * self.rate).round().max(1.0)
    }
}

/// What a [`PaintLayer`]'s function is told of the frame to paint.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Moment {
    /// The share of the frames that came before this one, from 0 up to 1.
    pub progress: f32,
    /// The layer's direction.
    pub direction: Vec2,
    /// The layer's tones.
    pub ramp: Ramp,
    /// The layer's own source. It starts over in each frame, so the same calls make the same shapes.
    pub random: Random,
}

/// The paint layers that are playing.
#[options]
#[derive(Resource, Clone, Debug)]
#[resource(left_out)]
pub struct PaintLayers {
    /// Each layer gets a stream of this.
    #[default(Random::new(0))]
    pub random: Random,
    /// The most that play at once. One more ends the oldest.
    #[default(64)]
    pub limit: usize,
    playing: Playing<PaintLayer>,
}

impl PaintLayers {
    /// Starts one.
    pub fn start(&mut self, mut layer: PaintLayer) {
        layer.seconds = clamp(layer.seconds, 0.0, LONGEST);
        layer.rate = clamp(layer.rate, 1.0, 240.0);
        layer.reach = clamp(layer.reach, 1.0, 512.0).ceil();
        layer.position = snapped(layer.position);
        self.playing.start(layer, layer.frames() / layer.rate, self.limit);
    }

    /// How many are playing.
    pub fn len(&self) -> usize {
        self.playing.all().len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

fn age(mut layers: ResMut<PaintLayers>, clock: Outside<Clock>) {
    layers.playing.advance(clock.delta(), drop);
}

/// A surface, with the serial, the frame and the area of what is on it.
type Cel = (Surface, Option<(u64, u64, Area)>);

fn draw(layers: Res<PaintLayers>, mut studio: Studio, mut cels: Scratch<Vec<Cel>>) {
    let mut used = 0;
    for timed in layers.playing.all() {
        let layer = &timed.effect;
        let bounds = Rect::around(layer.position, Vec2::splat(2.0 * layer.reach));
        if !overlap(bounds, studio.visible(layer.layer)) {
            continue;
        }
        if used == cels.len() {
            cels.push(Cel::default());
        }
        let (surface, shown) = &mut cels[used];
        used += 1;

        let (frame, area) = (beats(timed.age, layer.rate), Area::covering(bounds));
        let wanted = (timed.serial, frame, area);
        if shown.replace(wanted) != Some(wanted) {
            let frames = layer.frames();
            let frame = (frame as f32).min(frames - 1.0);
            let left = 1.0 - (frame + 0.5) / frames;
            let mut moment = Moment {
                progress: frame / frames,
                direction: layer.direction,
                ramp: layer.ramp,
                random: layers.random.stream(timed.serial),
            };
            let mut brush = surface.brush(area, layer.position.as_ivec2(), &mut studio.assets);
            let mut brush = brush.thinned(if studio.settings.reduced_effects { 0.5 } else { 1.0 });
            (layer.paint)(&mut brush.faded(left / saturate(layer.fade)), &mut moment);
        }
        surface
            .show(studio.canvas.pen(layer.layer).with_depth(layer.depth).with_y(layer.position.y));
    }
}
