//! Devices with no window.

use std::time::{Duration, Instant};

use warpweft_backend_api::{BackendError, Devices, Gpu, Platform, PlatformEvent, WindowOptions};

use crate::gpu::{self, Output, SharedGpu};

pub(crate) fn open(size: [u32; 2]) -> Result<Devices, BackendError> {
    with_gpu(SharedGpu::open(gpu::instance(), Output::Offscreen)?, size)
}

pub(crate) fn with_gpu(gpu: SharedGpu, size: [u32; 2]) -> Result<Devices, BackendError> {
    crate::check_size("a screen", size, gpu.capabilities().max_texture_size)?;
    let platform = NoWindow { size, opened: Instant::now(), gpu: gpu.clone() };
    Ok(Devices::new(platform, gpu).with_storage(crate::storage(&WindowOptions::default().id)?))
}

struct NoWindow {
    size: [u32; 2],
    opened: Instant,
    gpu: SharedGpu,
}

impl Platform for NoWindow {
    fn poll(&mut self, events: &mut Vec<PlatformEvent>) {
        events.extend(self.gpu.recover());
    }

    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn size(&self) -> [u32; 2] {
        self.size
    }
}
