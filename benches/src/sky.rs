//! The generators of the post chain and the sky. They have no peer.

use warpweft_ecs::Threads;
use warpweft_headless::Headless;
use warpweft_landscape::atmosphere::AtmosphereModule;
use warpweft_render3d::Grade;
use warpweft_runtime::Engine;

use crate::harness::Contender;

/// A run bakes the grade's table, whose size is fixed. The checksum is the sum of its bytes.
pub fn grade_table(_: usize) -> Contender {
    let sum = |texels: &mut Vec<[u8; 4]>| texels.iter().flatten().map(|&it| u64::from(it)).sum();
    Contender::new(Vec::new(), |texels| std::hint::black_box(Grade::default()).bake(texels), sum)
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
