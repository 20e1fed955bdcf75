//! The backends that a game can draw with.

use clap::ValueEnum;
use warpweft::backend::{Backend, BackendError, Devices};
use warpweft::prelude::Miniquad;

/// A backend that draws.
#[derive(ValueEnum, Clone, Copy, Debug)]
pub enum Drawing {
    /// OpenGL or WebGL
    Miniquad,
    /// Vulkan, Metal or DirectX 12, with the `wgpu` feature
    Wgpu,
}

impl Drawing {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Miniquad => "miniquad",
            Self::Wgpu => "wgpu",
        }
    }

    /// The ways to open it, unless it was left out of the build.
    pub(crate) fn doors(self) -> Result<Doors, &'static str> {
        match self {
            Self::Miniquad => Ok(Doors {
                window: || Ok(Box::new(Miniquad::window()?)),
                offscreen: Miniquad::offscreen,
            }),
            #[cfg(all(feature = "wgpu", not(target_arch = "wasm32")))]
            Self::Wgpu => Ok(Doors {
                window: || Ok(Box::new(warpweft::wgpu::Wgpu::window()?)),
                offscreen: warpweft::wgpu::Wgpu::offscreen,
            }),
            #[cfg(not(all(feature = "wgpu", not(target_arch = "wasm32"))))]
            Self::Wgpu => {
                Err("wgpu is not in this build; build for a desktop with `--features wgpu`")
            }
        }
    }
}

pub(crate) struct Doors {
    pub(crate) window: fn() -> Result<Box<dyn Backend>, BackendError>,
    pub(crate) offscreen: fn([u32; 2]) -> Result<Devices, BackendError>,
}
