//! Whole frames of an engine that shows particles, or loose pixels, with no GPU. They have no peer.

use warpweft_ecs::Threads;
use warpweft_effects::{ParticleEmitter, ParticleStyle, Particles, ParticlesModule, SpawnArea};
use warpweft_headless::Headless;
use warpweft_pixel::{PixelLayer, PixelLayerModule};
use warpweft_procgen::Random;
use warpweft_runtime::math::vec2;
use warpweft_runtime::{Engine, Module};
use warpweft_stage::{Camera, Color, Rect, Stage, StageModule};

use crate::harness::Contender;

/// How many particles are alive.
pub const PARTICLES: [usize; 2] = [10_000, 100_000];
/// How many rectangles a frame has.
pub const RECTANGLES: [usize; 2] = [1_000, 10_000];

pub(crate) const FRAME: f32 = 1.0 / 60.0;

/// A run is one frame, in which a sixtieth of the particles die and are born again. All are in view, and
/// have gravity, drag, spin and three curves. The checksum is the number drawn.
///
/// # Panics
/// If the engine does not start.
pub fn particles(count: usize) -> Contender {
    let style = ParticleStyle::default()
        .with_area(SpawnArea::Box(vec2(1000.0, 400.0)))
        .with_life(1.0..=1.0)
        .with_spin(-3.0..=3.0)
        .with_gravity(vec2(0.0, 90.0))
        .with_drag(1.0)
        .with_size(vec![4.0, 1.0])
        .with_alpha(vec![1.0, 0.2])
        .with_tint(vec![Color::WHITE, Color::hex(0xff6a20)]);
    let mut particles = Particles::default().with_budget(count);
    particles.define("sparks", style).expect("its numbers are in range");

    let mut engine = start(Camera::default(), ParticlesModule::default());
    let world = engine.world_mut().expect("it has a scene");
    world.insert_resource(particles);
    world.spawn(ParticleEmitter::new("sparks", count as f32));
    (0..70).for_each(|_| engine.frame(FRAME));
    Contender::new(engine, |engine| engine.frame(FRAME), drawn)
}

/// A run is one frame of 320 by 180, with rectangles of up to 3 by 3 that all move. The checksum is the
/// number of instances that they take.
///
/// # Panics
/// If the engine does not start.
pub fn pixel_layer(count: usize) -> Contender {
    let mut random = Random::new(1);
    let mut specks = Vec::from_iter((0..count).map(|_| {
        let at = vec2(random.fraction(), random.fraction()) * vec2(320.0, 180.0);
        (at, f32::from(random.within(1..=3_u8)), Color::hex(random.bits() as u32))
    }));
    let run = move |engine: &mut Engine| {
        let layer = engine.world_mut().expect("it has a scene").resource_mut::<PixelLayer>();
        let layer = layer.expect("the module adds it");
        for (at, side, color) in &mut specks {
            at.x = if at.x < 319.0 { at.x + 1.0 } else { at.x - 319.0 };
            layer.rect(Rect::new(at.x, at.y, *side, *side), *color);
        }
        engine.frame(FRAME);
    };
    Contender::new(start(Camera::pixel_art(320.0, 180.0), PixelLayerModule::default()), run, drawn)
}

pub(crate) fn start(camera: Camera, module: impl Module) -> Engine {
    let builder = Engine::builder("effects").with_threads(Threads::single());
    let builder = builder.with(StageModule::default().with_camera(camera)).with(module);
    builder.start(Headless::new().with_size([1280, 720]).devices()).expect("it starts")
}

pub(crate) fn drawn(engine: &mut Engine) -> u64 {
    let stage = engine.services().get::<Stage>().expect("the stage is installed");
    stage.batches().map(|batch| batch.instances.len() as u64).sum()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_particle_is_drawn_and_the_rectangles_take_one_instance() {
        let [particles, rectangles] =
            [super::particles(600), super::pixel_layer(600)].map(|mut it| {
                it.time(3);
                it.checksum()
            });
        assert!(
            (590..=600).contains(&particles) && rectangles == 1,
            "{particles} and {rectangles}"
        );
    }
}
