use alloc::boxed::Box;

use crate::schedule::PhaseState;
use crate::support::Watch;
use crate::support::unwind::finally;
use crate::{Context, DeltaTime, Error, IntoLabel, IntoSystem, PhaseKind, Set, World};

/// What runs a world's systems.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Driver {
    #[default]
    Undecided,
    Update,
    Schedule,
}

/// # Systems
///
/// A world has one list of systems, which is a phase named `update`. For more phases, use a
/// [`Schedule`](crate::Schedule) in its place.
impl World {
    /// Adds a system to the world's own list. A fault in its parameters or its order is the error
    /// of the next [`update`](Self::update).
    pub fn add_system<M>(&mut self, system: impl IntoSystem<M>) -> &mut Self {
        let mut phase = self.take_own_phase();
        phase.add_system(system.into_system());
        phase.install(self);
        self.own_phase = Some(phase);
        self
    }

    /// Gives a set of the world's own systems an order or a run condition.
    pub fn add_set(&mut self, set: Set) -> &mut Self {
        let mut phase = self.take_own_phase();
        phase.add_set(set);
        phase.install(self);
        self.own_phase = Some(phase);
        self
    }

    fn take_own_phase(&mut self) -> Box<PhaseState> {
        self.own_phase.take().unwrap_or_else(|| {
            Box::new(PhaseState::new("update".into(), Some(PhaseKind::Simulation)))
        })
    }

    /// Claims the world for a `Schedule`.
    pub(crate) fn drive_by_schedule(&mut self) -> Result<(), Error> {
        if self.own_phase.is_some() || self.driver == Driver::Update {
            return Err(Error::MixedDrivers);
        }
        self.driver = Driver::Schedule;
        Ok(())
    }

    /// Sets [`DeltaTime`], runs the world's own systems, applies their commands, and publishes
    /// their events. A system that fails is reported, and the others still run.
    ///
    /// # Errors
    /// Before anything runs: a bad time step, a fault in a system's parameters or order, or a world
    /// that a `Schedule` runs. Afterwards, in strict mode: the earliest failure.
    /// [`Error::WrongWorld`] if a system puts another world in this one's place, which drops this
    /// one's systems.
    pub fn update(&mut self, seconds: f32) -> Result<(), Error> {
        self.update_with(seconds, &mut Context::new())
    }

    /// As [`update`](Self::update), lending the systems what is in `context`.
    ///
    /// # Errors
    /// As for `update`.
    pub fn update_with(&mut self, seconds: f32, context: &mut Context<'_>) -> Result<(), Error> {
        let step = DeltaTime::new(seconds)?;
        match self.driver {
            Driver::Schedule => return Err(Error::MixedDrivers),
            _ if self.updating.is_live() => return Err(Error::AlreadyUpdating),
            _ => self.driver = Driver::Update,
        }
        self.insert_resource(step);
        let (id, phase) = (self.id, self.take_own_phase());
        self.updating = phase.alive.watch();
        let mut running = finally((self, Some(phase)), |(world, phase)| {
            // A system may have put another world here, which has systems of its own.
            if world.id == id {
                world.updating = Watch::default();
                let added = core::mem::replace(&mut world.own_phase, phase.take());
                if let (Some(phase), Some(added)) = (&mut world.own_phase, added) {
                    phase.absorb(*added);
                }
            }
        });
        let (world, Some(phase)) = &mut *running else {
            unreachable!("it is taken only at the end")
        };
        phase.prepare(world)?;
        // SAFETY: a world's own phase never leaves it for another.
        let outcome = unsafe { phase.run(world, context, world.guard.strict) };
        world.end_timed_frame();
        outcome
    }

    /// Runs a system once, as a phase of its own: its commands are applied, and pending events are
    /// published. It starts afresh, with default `Local`s and as a new reader.
    ///
    /// # Errors
    /// A fault in its parameters, or its earliest failure as [`Error::Failed`].
    pub fn run_once<M>(&mut self, system: impl IntoSystem<M>) -> Result<(), Error> {
        let mut phase = PhaseState::new("once".into(), None);
        phase.add_system(system.into_system());
        phase.prepare(self)?;
        // SAFETY: it has just been prepared.
        unsafe { phase.run(self, &mut Context::new(), true) }
    }

    /// Enables or disables every system with this label: a function, a name or a set. It works for
    /// the world's own systems, and for those of a schedule that has been prepared or run.
    ///
    /// # Errors
    /// [`Error::UnknownLabel`] if no system has it.
    pub fn set_system_enabled<M>(
        &mut self,
        label: impl IntoLabel<M>,
        enabled: bool,
    ) -> Result<(), Error> {
        self.roster.set_enabled(&label.into_label(), enabled, &mut self.channels)
    }

    /// Removes every system with this label, as [`set_system_enabled`](Self::set_system_enabled)
    /// finds them. Others may still name it in `before` and `after`.
    ///
    /// # Errors
    /// [`Error::UnknownLabel`] if no system has it.
    pub fn remove_system<M>(&mut self, label: impl IntoLabel<M>) -> Result<(), Error> {
        self.roster.remove(&label.into_label(), &mut self.channels)
    }
}
