//! Running systems in phases.

mod config;
mod executor;
mod inspect;
mod node;
mod phase;
mod plan;
mod sort;
mod times;

use alloc::{format, string::ToString, vec::Vec};
use core::fmt;

pub use config::{Phase, PhaseKind, Set};
pub use inspect::Ambiguity;
pub(crate) use phase::PhaseState;
pub(crate) use times::Times;
pub use times::Timing;

use crate::system::{Label, Ordering};
use crate::world::WorldId;
use crate::{Context, Error, IntoSystem, World};
use sort::{Item, sort};

/// Systems in named phases. After each phase, its commands are applied and its events published.
///
/// A schedule belongs to the first world that it is used with. That world is then run by schedules,
/// and not by [`World::update`].
///
/// ```
/// # use warpweft_ecs::prelude::*;
/// #[derive(Event)]
/// struct Jump;
///
/// fn read_keys(mut jumps: EventWriter<Jump>) {
///     jumps.send(Jump);
/// }
///
/// fn jump(mut jumps: EventReader<Jump>) {
///     assert_eq!(jumps.read().count(), 1);
/// }
///
/// let mut schedule = Schedule::new();
/// schedule.add_phase("move").add_phase(Phase::new("input").before("move"));
/// schedule.add_system("input", read_keys).add_system("move", jump);
///
/// let mut world = World::new();
/// world.set_strict(true);
/// schedule.run(&mut world)?;
/// # Ok::<(), warpweft_ecs::Error>(())
/// ```
#[derive(Default)]
pub struct Schedule {
    phases: Vec<Entry>,
    /// Indices of the phases that `add_phase` has declared, in that order.
    declared: Vec<usize>,
    /// The same, sorted. `None` while that is out of date.
    order: Option<Vec<usize>>,
    world: Option<WorldId>,
}

impl fmt::Debug for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Schedule").field("phases", &self.declared.len()).finish_non_exhaustive()
    }
}

struct Entry {
    state: PhaseState,
    ordering: Ordering,
}

impl Schedule {
    /// A schedule with no phases.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a phase. Phases run in the order in which they were added, except where `before` and
    /// `after` say otherwise. Adding one again adds to its order, and can make it presentation.
    pub fn add_phase(&mut self, phase: impl Into<Phase>) -> &mut Self {
        let Phase { name, mut ordering, kind } = phase.into();
        let index = self.entry(&name.name);
        if kind == PhaseKind::Presentation {
            let state = &mut self.phases[index].state;
            (state.kind, state.plan) = (Some(kind), None);
        }
        self.phases[index].ordering.before.append(&mut ordering.before);
        self.phases[index].ordering.after.append(&mut ordering.after);
        if !self.declared.contains(&index) {
            self.declared.push(index);
        }
        self
    }

    /// Adds a system to a phase, which must itself be added before the schedule is next used.
    pub fn add_system<M>(&mut self, phase: &str, system: impl IntoSystem<M>) -> &mut Self {
        let index = self.entry(phase);
        self.phases[index].state.add_system(system.into_system());
        self
    }

    /// Gives a set of one phase's systems an order or a run condition.
    pub fn add_set(&mut self, phase: &str, set: Set) -> &mut Self {
        let index = self.entry(phase);
        self.phases[index].state.add_set(set);
        self
    }

    fn find(&self, phase: &str) -> Option<usize> {
        self.phases.iter().position(|entry| &*entry.state.name == phase)
    }

    /// The index of a phase that is about to change.
    fn entry(&mut self, phase: &str) -> usize {
        self.order = None;
        self.find(phase).unwrap_or_else(|| {
            self.phases.push(Entry {
                state: PhaseState::new(phase.into(), Some(PhaseKind::Simulation)),
                ordering: Ordering::of(Label::named(phase)),
            });
            self.phases.len() - 1
        })
    }

    /// Checks the schedule and the world's enter and exit systems, and registers the schedule's
    /// systems with `world`. Running it does this too.
    ///
    /// # Errors
    /// [`Error::WrongWorld`], [`Error::MixedDrivers`], [`Error::UnknownLabel`], [`Error::Cycle`],
    /// [`Error::ConflictingParameters`], [`Error::AliasedQuery`], [`Error::PresentationWrites`] or
    /// [`Error::ReadsPresentation`].
    pub fn prepare(&mut self, world: &mut World) -> Result<(), Error> {
        world.id.expect(self.world.unwrap_or(world.id), "schedule")?;
        world.drive_by_schedule()?;
        self.world = Some(world.id);
        if self.order.is_none() {
            self.phases.iter_mut().for_each(|entry| entry.state.install(world));
            self.order = Some(self.sort_phases()?);
        }
        self.phases.iter_mut().try_for_each(|entry| entry.state.prepare(world))
    }

    #[cold]
    fn sort_phases(&self) -> Result<Vec<usize>, Error> {
        if let Some(index) = (0..self.phases.len()).find(|index| !self.declared.contains(index)) {
            let PhaseState { name, nodes, .. } = &self.phases[index].state;
            let wanted_by = nodes.first().map_or("a set".into(), |node| format!("`{}`", node.name));
            return Err(Error::UnknownLabel {
                label: name.to_string(),
                wanted_by: wanted_by + ", as its phase,",
            });
        }
        let item = |&index: &usize| Item {
            name: &self.phases[index].state.name,
            ordering: &self.phases[index].ordering,
        };
        let sorted = sort(&self.declared.iter().map(item).collect::<Vec<_>>(), &[], ", a phase,")?;
        Ok(sorted.order.iter().map(|&item| self.declared[item]).collect())
    }

    /// Runs every phase, as one frame. A system that fails is reported, and the others still run.
    ///
    /// # Errors
    /// Before anything runs, as for [`prepare`](Self::prepare). In strict mode, the earliest
    /// failure, once its phase has finished.
    pub fn run(&mut self, world: &mut World) -> Result<(), Error> {
        self.run_with(world, &mut Context::new())
    }

    /// As [`run`](Self::run), lending the systems what is in `context`.
    ///
    /// # Errors
    /// As for `run`.
    pub fn run_with(&mut self, world: &mut World, context: &mut Context<'_>) -> Result<(), Error> {
        self.prepare(world)?;
        // SAFETY: it has just been prepared.
        let outcome = unsafe { self.run_in_order(None, world, context) };
        world.end_timed_frame();
        outcome
    }

    /// Runs the phases of the simulation, as one step, or those of the presentation.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_kind(&mut self, kind: PhaseKind, world: &mut World) -> Result<(), Error> {
        self.run_kind_with(kind, world, &mut Context::new())
    }

    /// As [`run_kind`](Self::run_kind), lending the systems what is in `context`.
    ///
    /// # Errors
    /// As for `run`.
    pub fn run_kind_with(
        &mut self,
        kind: PhaseKind,
        world: &mut World,
        context: &mut Context<'_>,
    ) -> Result<(), Error> {
        self.prepare(world)?;
        // SAFETY: it has just been prepared.
        unsafe { self.run_in_order(Some(kind), world, context) }
    }

    /// # Safety
    /// The schedule must have just been prepared with this world.
    #[inline]
    unsafe fn run_in_order(
        &mut self,
        only: Option<PhaseKind>,
        world: &mut World,
        context: &mut Context<'_>,
    ) -> Result<(), Error> {
        for &index in self.order.iter().flatten() {
            let phase = &mut self.phases[index].state;
            if only.is_none() || phase.kind == only {
                // SAFETY: the caller's promise, and a phase that sees the world replaced returns an
                // error.
                unsafe { phase.run(world, context, world.guard.strict) }?;
            }
        }
        Ok(())
    }

    /// Runs one phase, with its flush and its swap.
    ///
    /// # Errors
    /// As for [`run`](Self::run), or [`Error::UnknownLabel`] if there is no such phase.
    pub fn run_phase(&mut self, phase: &str, world: &mut World) -> Result<(), Error> {
        self.run_phase_with(phase, world, &mut Context::new())
    }

    /// As [`run_phase`](Self::run_phase), lending the systems what is in `context`.
    ///
    /// # Errors
    /// As for `run_phase`.
    pub fn run_phase_with(
        &mut self,
        phase: &str,
        world: &mut World,
        context: &mut Context<'_>,
    ) -> Result<(), Error> {
        self.prepare(world)?;
        let unknown =
            || Error::UnknownLabel { label: phase.into(), wanted_by: "`run_phase`".into() };
        let index = self.find(phase).ok_or_else(unknown)?;
        // SAFETY: `prepare` checked the world.
        unsafe { self.phases[index].state.run(world, context, world.guard.strict) }
    }
}
