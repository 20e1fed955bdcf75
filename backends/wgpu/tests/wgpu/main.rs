//! Tests of the wgpu backend. Those that need Vulkan or an X server are ignored by default.

#![cfg(target_os = "linux")]

mod failures;
#[path = "../../../../tests/backends/mod.rs"]
mod shared;

use warpweft_wgpu::Wgpu as Subject;
