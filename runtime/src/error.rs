use std::fmt;

use crate::OutOfRange;
use warpweft_backend_api::{BackendError, GpuError};

pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why a game could not be put together or run.
#[derive(thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what each field is")]
pub enum Error {
    /// A module was added to a world that has it.
    #[error("`{module}` is already installed; add it once, before the modules that need it")]
    AlreadyInstalled { module: &'static str },
    /// A module's `install` failed.
    #[error("`{module}` could not be installed: {cause}")]
    Module { module: &'static str, cause: Cause },
    /// A scene's `load` or `enter` failed, or its schedule is wrong.
    #[error("the scene `{scene}` could not start: {cause}")]
    Scene { scene: &'static str, cause: Cause },
    /// There is no scene to ask for.
    #[error("the engine has no scene; its last one has been taken off")]
    NoScene,
    /// An overlay was added where there can be none.
    #[error("an overlay belongs to an engine's scene, and this world is not a scene's own")]
    NoPlaceForOverlay,
    /// A scene was waited for, and has not loaded. `awaited` names what holds it back.
    #[error("the scene `{scene}` is still loading, held back by `{awaited}`")]
    StillLoading { scene: &'static str, awaited: &'static str },
    /// A service is absent.
    #[error("there is no service `{service}`; add the module that provides it")]
    MissingService { service: &'static str },
    /// A service was asked for inside [`Services::lend`](crate::Services::lend) of itself.
    #[error("the service `{service}` is lent out; use the reference that `lend` gave")]
    ServiceLent { service: &'static str },
    /// A phase's name is taken.
    #[error("there is already a phase `{name}`; choose another name")]
    PhaseExists { name: &'static str },
    /// A named phase has not been added.
    #[error("there is no phase `{name}`; add it with `add_phases`")]
    UnknownPhase { name: &'static str },
    /// A number is outside its range, or is not a number.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// The backend could not start.
    #[error(transparent)]
    Backend(#[from] BackendError),
    /// The GPU refused.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// The world refused.
    #[error(transparent)]
    Ecs(#[from] warpweft_ecs::Error),
}

/// The message, since this is the form in which `main` and `unwrap` show an error.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
