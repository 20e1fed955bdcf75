//! Installing the systems, and saving the components.

use std::fmt;
use std::marker::PhantomData;

use warpweft_ecs::{Codecs, Resource, SnapshotError, SystemResult};
use warpweft_runtime::{Module, Setup, When};

use super::planning::{StepBudget, plan};
use super::walking::walk;
use super::{Agent, AgentStopped};
use crate::NavGrid;

/// Finds paths for [`Agent`]s over the resource `G`, and moves them, in `When::Fixed`. They wait while
/// there is no such resource. A world has one of these modules.
pub struct NavModule<G> {
    budget: u32,
    grid: PhantomData<fn(G)>,
}

impl<G> Default for NavModule<G> {
    fn default() -> Self {
        Self { budget: 8192, grid: PhantomData }
    }
}

impl<G> NavModule<G> {
    /// Sets after how many nodes a step starts no more searches; 8,192 by default. It always makes
    /// one, and agents that have waited longest are served before the others.
    #[must_use]
    pub fn with_budget(self, nodes: u32) -> Self {
        Self { budget: nodes, ..self }
    }
}

impl<G: NavGrid + Resource> Module for NavModule<G> {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.world().insert_resource(StepBudget(self.budget));
        setup.add_system(When::Fixed, plan::<G>).add_system(When::Fixed, walk::<G>);
        Ok(())
    }
}

impl<G> fmt::Debug for NavModule<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NavModule").field("budget", &self.budget).finish()
    }
}

/// Lets snapshots hold agents, on their way or not, and their transforms. The grid is the game's
/// to save.
///
/// # Errors
/// If one of the types has a codec under another name.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    codecs.component::<Agent>("warpweft.agent", 1)?;
    codecs.resource::<StepBudget>("warpweft.nav_budget", 1)?;
    codecs.event::<AgentStopped>("warpweft.agent_stopped", 1)?;
    warpweft_transform::add_codecs(codecs)
}
