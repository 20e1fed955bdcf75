//! What most 2D games use. Take the other modules' names from their own paths. It leaves out the
//! errors, whose names many have taken.

#[cfg(feature = "assets")]
pub use crate::assets::{Assets, AssetsModule, Handle, Image};
#[cfg(feature = "audio")]
pub use crate::audio::{AudioModule, Cue, Listener, Sound, SoundEmitter, Sounds};
pub use crate::backend::PlatformEvent;
pub use crate::ecs::{Codecs, prelude::*};
#[cfg(feature = "headless")]
pub use crate::headless::Headless;
#[cfg(feature = "input")]
pub use crate::input::{
    Actions, Button, Controls, Input, InputModule, Key, MouseButton, PadButton, RawInput, actions,
};
pub use crate::math::{IVec2, Quat, Rect, Vec2, Vec3, ivec2, vec2, vec3};
#[cfg(feature = "miniquad")]
pub use crate::miniquad::Miniquad;
#[cfg(feature = "procgen")]
pub use crate::procgen::{Noise, Random};
#[cfg(feature = "quad-snd")]
pub use crate::quad_snd::QuadSnd;
pub use crate::runtime::{
    Clock, Engine, EngineBuilder, Failures, FixedTime, GameWorld, Jobs, Module, Scene, Scenes,
    Services, Settings, Setup, StepInputs, When, Window,
};
#[cfg(feature = "stage")]
pub use crate::stage::{
    BitmapText, BitmapTextStyle, Camera, Canvas, Color, Depth, Layer, Shape, Sprite, StageModule,
    Text, TextAlign, TextStyle,
};
#[cfg(feature = "transform")]
pub use crate::transform::{Interpolated2d, Transform2d, TransformModule, WorldTransform2d};
#[cfg(feature = "tween")]
pub use crate::tween::{Curve, Ease, Timer, Timers, Tween, TweenModule, Tweens};
#[cfg(all(feature = "wgpu", not(target_arch = "wasm32")))]
pub use crate::wgpu::Wgpu;
