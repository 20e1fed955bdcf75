//! The generators of the post chain and the sky. They have no peer.

use warpweft_ecs::Threads;
use warpweft_headless::Headless;
use warpweft_landscape::atmosphere::AtmosphereModule;
use warpweft_render3d::{Camera3d, Post, Render3dModule};
use warpweft_runtime::Engine;

use crate::effects::FRAME;
use crate::harness::Contender;

/// A run is one frame of an empty world whose grade has changed, so that its table is baked again. The
/// checksum is the number of draws.
pub fn grade_table(_: usize) -> Contender {
    let backend = Headless::new();
    let probe = backend.probe();
    let builder = Engine::builder("grade").with_threads(Threads::single());
    let builder = builder.with(Render3dModule::default().with_frame_limit(None));
    let mut engine = builder.start(backend.devices()).expect("it has no options");
    engine.world_mut().expect("it has a scene").spawn(Camera3d::default());
    let frame = |engine: &mut Engine| {
        let world = engine.world_mut().expect("it has a scene");
        let grade = &mut world.resource_mut::<Post>().expect("the module adds it").grade;
        grade.contrast = 2.0 - grade.contrast;
        engine.frame(FRAME);
    };
    frame(&mut engine);
    Contender::new(engine, frame, move |_| probe.stats().draws as u64)
}

/// A run starts an engine with an atmosphere, which bakes the shapes of its clouds. The checksum is the
/// number of engines that started.
pub fn cloud_shapes(_: usize) -> Contender {
    let start = |started: &mut u64| {
        let builder = Engine::builder("sky")
            .with_threads(Threads::single())
            .with(AtmosphereModule::default());
        *started += u64::from(builder.start(Headless::new().devices()).is_ok());
    };
    Contender::new(0, start, |started| *started)
}
