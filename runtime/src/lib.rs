//! The engine around `warpweft-ecs`: modules, the order of a frame, the fixed loop, scenes, jobs and
//! settings.
//!
//! Start at [`Engine`] to run a game, at [`Module`] to write a part of one, and at [`Setup::new`] to
//! put a module into a world of your own.
//!
//! | Feature | Adds |
//! |---|---|
//! | `tracing` | a span for each frame, phase, submission and job |

#![forbid(unsafe_code)]

mod engine;
mod error;
mod guard;
mod jobs;
pub mod math;
mod module;
mod name;
mod range;
mod scene;
mod services;
mod step;
mod when;

pub use engine::{Engine, EngineBuilder, NoAudio};
pub use error::Error;
pub use jobs::{Job, JobError, JobSlot, Jobs, PureJob};
pub use module::{Module, Setup};
pub use name::Name;
pub use range::OutOfRange;
pub use scene::{Driver, GameWorld, Scene, SceneChanged, Scenes, Steps};
pub use services::{
    Clock, CloseRequested, DrawEnded, EventsArrived, Failure, Failures, FrameEnded, FrameEnding,
    FrameStarted, Quality, Services, Settings, Volumes, Window,
};
pub use step::{FixedTime, StepInputs, add_codecs};
pub use when::When;

/// Enters a span until the end of the scope, with the `tracing` feature.
macro_rules! span {
    ($($arguments:tt)*) => {
        #[cfg(feature = "tracing")]
        let _span = tracing::info_span!($($arguments)*).entered();
    };
}
pub(crate) use span;
