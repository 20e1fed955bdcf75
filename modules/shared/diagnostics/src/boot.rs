//! Which step of starting up has stalled.

use std::time::Duration;

use warpweft_runtime::Name;

/// How many steps are kept. Past it, the oldest is forgotten.
const KEPT: usize = 64;

/// The named steps by which a game starts, and how long each has taken. One that is not finished
/// within 15 seconds has stalled. Steps may overlap.
#[derive(Clone, Debug)]
pub struct BootWatch {
    steps: Vec<BootStep>,
    patience: Duration,
}

/// One step of a [`BootWatch`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BootStep {
    /// What it is called. Loading a scene goes by the scene's name.
    pub name: Name,
    /// How long it took, or has taken so far.
    pub time: Duration,
    /// Whether it is over.
    pub finished: bool,
}

impl Default for BootWatch {
    fn default() -> Self {
        Self { steps: Vec::new(), patience: Duration::from_secs(15) }
    }
}

impl BootWatch {
    /// Sets how long a step may take before it has stalled.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Starts a step, in place of any earlier one of that name.
    pub fn begin(&mut self, name: impl Into<Name>) {
        let name = name.into();
        self.steps.retain(|step| step.name != name);
        if self.steps.len() == KEPT {
            self.steps.remove(0);
        }
        self.steps.push(BootStep { name, time: Duration::ZERO, finished: false });
    }

    /// Ends a step, and returns whether it was under way.
    pub fn finish(&mut self, name: &str) -> bool {
        let step = self.under_way().find(|step| step.name == name);
        step.map(|step| step.finished = true).is_some()
    }

    /// Lets time pass, and gives `stalls` each step that stalls in it.
    pub fn advance(&mut self, time: Duration, mut stalls: impl FnMut(&BootStep)) {
        let patience = self.patience;
        for step in self.under_way() {
            let was_in_time = step.time <= patience;
            step.time = step.time.saturating_add(time);
            if was_in_time && step.time > patience {
                stalls(step);
            }
        }
    }

    /// The latest 64 steps, in the order in which they began.
    pub fn steps(&self) -> &[BootStep] {
        &self.steps
    }

    /// The earliest step that has stalled and is still not finished, for a loading screen to name.
    pub fn stalled(&self) -> Option<&BootStep> {
        self.steps.iter().find(|step| !step.finished && step.time > self.patience)
    }

    fn under_way(&mut self) -> impl Iterator<Item = &mut BootStep> {
        self.steps.iter_mut().filter(|step| !step.finished)
    }
}
