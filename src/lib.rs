//! Crates for building game engines, around an ECS that gives the same world on any number of
//! threads and after any rollback.
//!
//! ```no_run
#![cfg_attr(all(feature = "stage", feature = "miniquad"), doc = include_str!("../examples/small/first_sprite.rs"))]
//! ```
//!
//! This crate gathers the others. [`ecs`], [`runtime`] and [`backend`] are always here. Each further
//! module is a default feature of the same name, and these are not default:
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli` | the `warpweft` command, which views, renders and inspects files, and packs games |
//! | `conformance` | the suite that a backend of your own should pass |
//! | `deterministic` | the same results on every platform, from libm and glam without SIMD |
//! | `gamepad` | gamepads and rumble. On Linux it needs `libudev-dev` |
//! | `ggrs` | peer-to-peer rollback, in `net::rollback` |
//! | `naga` | `check_shader`, which checks a shader in a test with no GPU |
//! | `native-network` | real sockets and TLS, outside a browser. It compiles some C |
//! | `reload` | loading assets again when their files change |
//! | `sound` | a sound device for `QuadSnd`. On Linux it needs `libasound2-dev` |
//! | `tracing` | a span for each frame, phase and job |
//! | `wgpu` | `Wgpu`, which draws with Vulkan, Metal or DirectX 12, outside a browser |

#![forbid(unsafe_code)]

mod codecs;
pub mod prelude;

pub use codecs::add_codecs;
#[cfg(feature = "anim")]
pub use warpweft_anim as anim;
#[cfg(feature = "assets")]
pub use warpweft_assets as assets;
#[cfg(feature = "audio")]
pub use warpweft_audio as audio;
pub use warpweft_backend_api as backend;
#[cfg(feature = "character")]
pub use warpweft_character as character;
#[cfg(feature = "climate")]
pub use warpweft_climate as climate;
#[cfg(feature = "debug")]
pub use warpweft_debug as debug;
#[cfg(feature = "diagnostics")]
pub use warpweft_diagnostics as diagnostics;
pub use warpweft_ecs as ecs;
#[cfg(feature = "effects")]
pub use warpweft_effects as effects;
#[cfg(feature = "headless")]
pub use warpweft_headless as headless;
#[cfg(feature = "i18n")]
pub use warpweft_i18n as i18n;
#[cfg(feature = "input")]
pub use warpweft_input as input;
#[cfg(feature = "landscape")]
pub use warpweft_landscape as landscape;
#[cfg(feature = "miniquad")]
pub use warpweft_miniquad as miniquad;
#[cfg(feature = "motion")]
pub use warpweft_motion as motion;
#[cfg(all(feature = "native-network", not(target_arch = "wasm32")))]
pub use warpweft_native_network as native_network;
#[cfg(feature = "nav")]
pub use warpweft_nav as nav;
#[cfg(feature = "net")]
pub use warpweft_net as net;
#[cfg(feature = "physics")]
pub use warpweft_physics as physics;
#[cfg(feature = "pixel")]
pub use warpweft_pixel as pixel;
#[cfg(feature = "procgen")]
pub use warpweft_procgen as procgen;
#[cfg(feature = "quad-snd")]
pub use warpweft_quad_snd as quad_snd;
#[cfg(feature = "render3d")]
pub use warpweft_render3d as render3d;
pub use warpweft_runtime as runtime;
pub use warpweft_runtime::math;
#[cfg(feature = "save")]
pub use warpweft_save as save;
#[cfg(feature = "stage")]
pub use warpweft_stage as stage;
#[cfg(feature = "tilemap")]
pub use warpweft_tilemap as tilemap;
#[cfg(feature = "transform")]
pub use warpweft_transform as transform;
#[cfg(feature = "tween")]
pub use warpweft_tween as tween;
#[cfg(feature = "ui")]
pub use warpweft_ui as ui;
#[cfg(all(feature = "wgpu", not(target_arch = "wasm32")))]
pub use warpweft_wgpu as wgpu;
