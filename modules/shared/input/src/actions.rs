//! The one way for a system to read actions, in any phase.

use std::any::type_name;
use std::fmt;
use std::ops::Deref;
use std::sync::atomic::{AtomicBool, Ordering};

use warpweft_ecs::{Outside, Res, SystemParam, SystemResult};
use warpweft_runtime::{FixedTime, StepInputs};

use crate::{Action, Controls};

/// A system parameter that dereferences to the first player's [`Controls`]: those of the step in a
/// fixed phase, a replayed one too, and those of the frame in any other. A system therefore sees each
/// press once, at any frame rate.
///
/// It needs an [`InputModule`](crate::InputModule) in the scene, and then serves the overlay too. A
/// host with no engine lends its services, and calls [`FixedTime::begin_step`] before each step.
#[derive(SystemParam)]
pub struct Actions<'w, A: Action> {
    module: Outside<'w, FromInputModule<A>>,
    time: Option<Res<'w, FixedTime>>,
    step: Option<Res<'w, StepInputs<Controls<A>>>>,
}

impl<A: Action> Actions<'_, A> {
    /// Every player's controls.
    pub fn players(&self) -> &[Controls<A>] {
        match &self.step {
            _ if !self.time.as_ref().is_some_and(|time| time.is_in_step()) => &self.module.frame,
            Some(step) => step,
            None => {
                self.module.was_missed.store(true, Ordering::Relaxed);
                &[]
            }
        }
    }
}

impl<A: Action> Deref for Actions<'_, A> {
    type Target = Controls<A>;

    fn deref(&self) -> &Controls<A> {
        self.players().first().unwrap_or(&self.module.untouched)
    }
}

impl<A: Action> fmt::Debug for Actions<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Actions").field(&self.players()).finish()
    }
}

/// The service that [`Actions`] reads. It is apart from `Input`, so that a system can also change that,
/// and its name is what the error for a missing one shows.
pub(crate) struct FromInputModule<A> {
    frame: Vec<Controls<A>>,
    untouched: Controls<A>,
    /// A step has asked in a scene that lacks the module, which another scene has installed.
    was_missed: AtomicBool,
}

impl<A: Action> FromInputModule<A> {
    pub(crate) fn new(players: usize) -> Self {
        let untouched = Controls::default();
        Self { frame: vec![untouched; players], untouched, was_missed: false.into() }
    }

    pub(crate) fn begin_frame(&mut self, frame: &[Controls<A>]) -> SystemResult {
        self.frame.copy_from_slice(frame);
        if std::mem::take(self.was_missed.get_mut()) {
            let actions = type_name::<A>();
            return Err(format!(
                "a fixed system takes `Actions<{actions}>`, and its scene has no `InputModule`; add one"
            )
            .into());
        }
        Ok(())
    }
}
