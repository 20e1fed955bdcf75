//! What a fixed step reads from its world, so that a replay reads the same.

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use warpweft_ecs::{Codecs, Coverage, Handling, Resource, SnapshotError};

/// How far a scene's simulation has come. It rolls back with the world.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FixedTime {
    steps: u64,
    seconds: f64,
    #[serde(skip)]
    is_in_step: bool,
}

impl FixedTime {
    /// How many steps have ended.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Their total length.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Whether a step is running.
    pub fn is_in_step(&self) -> bool {
        self.is_in_step
    }

    /// Says that a step is about to run. An engine calls this; a host with its own loop may.
    pub fn begin_step(&mut self) {
        self.is_in_step = true;
    }

    /// Counts a step that has ended. An engine calls this; a host with its own loop may.
    pub fn advance(&mut self, seconds: f32) {
        self.is_in_step = false;
        self.steps = self.steps.wrapping_add(1);
        self.seconds += f64::from(seconds);
    }
}

/// The input of the present step, as a slice with an item for each player.
///
/// It is cosmetic, like `DeltaTime`: a checksum takes in what the input did.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct StepInputs<I>(Vec<I>);

impl<I> StepInputs<I> {
    /// Replaces every player's input, in the same memory.
    pub fn set(&mut self, inputs: impl IntoIterator<Item = I>) {
        self.0.clear();
        self.0.extend(inputs);
    }
}

impl<I: Clone + Send + Sync + 'static> Resource for StepInputs<I> {
    fn handling() -> Handling<Self> {
        Handling::new().with_clone().with_coverage(Coverage::Cosmetic)
    }
}

impl<I> Default for StepInputs<I> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<I: Clone> Clone for StepInputs<I> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    /// The derived one would allocate at every checkpoint.
    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<I> Deref for StepInputs<I> {
    type Target = [I];

    fn deref(&self) -> &[I] {
        &self.0
    }
}

/// Lets snapshots save [`FixedTime`].
///
/// # Errors
/// If it has a codec under another name.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    codecs.resource::<FixedTime>("warpweft.fixed_time", 1)?;
    Ok(())
}
