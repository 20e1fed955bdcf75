//! Changing state, between the phases of the simulation.

use alloc::{boxed::Box, vec::Vec};
use core::any::{Any, type_name};
use core::mem;

use super::{During, State, States};
use crate::command::CASCADE_LIMIT;
use crate::guard::Verdict;
use crate::schedule::PhaseState;
use crate::support::unwind::{catch, finally};
use crate::{Context, Entity, Error, EvenDisabled, IntoSystem, PhaseKind, World};

/// Makes the change that a [`State`] of one type has been asked for.
#[derive(Clone, Copy)]
pub struct Machine {
    advance: fn(&mut World, &mut Context<'_>, &mut Verdict<'_>) -> Result<bool, Error>,
    pub(crate) name: fn() -> &'static str,
}

impl Machine {
    pub(super) const fn of<S: States>() -> Self {
        Self { advance: World::advance_state::<S>, name: type_name::<S> }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Moment {
    Enter,
    Exit,
}

/// The systems for each moment of each state.
#[derive(Default)]
pub(crate) struct Transitions(Vec<Transition>);

struct Transition {
    moment: Moment,
    state: Box<dyn Any + Send + Sync>,
    /// `None` while it is out of the world, running.
    phase: Option<Box<PhaseState>>,
}

impl Transitions {
    fn find<S: States>(&self, moment: Moment, state: &S) -> Option<usize> {
        self.0
            .iter()
            .position(|own| own.moment == moment && own.state.downcast_ref() == Some(state))
    }
}

/// # States
///
/// The systems for one moment of one [`State`] are a phase of the simulation, with its own order,
/// flush and swap, whether the world is run by [`update`](Self::update) or by a schedule. A fault in
/// their parameters or their order is the error of the next update or run, as any system's is. Their
/// event readers get what the phase before them published, and no older backlog.
impl World {
    /// Adds a system that runs each time that `state` is entered.
    pub fn on_enter<S: States, M>(&mut self, state: S, system: impl IntoSystem<M>) -> &mut Self {
        self.add_transition(Moment::Enter, state, system.into_system())
    }

    /// Adds a system that runs each time that `state` is exited, while it is still the present one.
    pub fn on_exit<S: States, M>(&mut self, state: S, system: impl IntoSystem<M>) -> &mut Self {
        self.add_transition(Moment::Exit, state, system.into_system())
    }

    fn add_transition<S: States>(
        &mut self,
        moment: Moment,
        state: S,
        system: crate::System,
    ) -> &mut Self {
        self.resources.register::<State<S>>();
        let index = self.transitions.find(moment, &state).unwrap_or_else(|| {
            self.transitions.0.push(Transition { moment, state: Box::new(state), phase: None });
            self.transitions.0.len() - 1
        });
        let verb = if moment == Moment::Enter { "enter" } else { "exit" };
        let name = alloc::format!("{verb} {}", type_name::<S>()).into();
        let mut phase = Box::new(PhaseState::new(name, Some(PhaseKind::Simulation)));
        phase.add_system(system);
        phase.install(self);
        match &mut self.transitions.0[index].phase {
            Some(earlier) => earlier.absorb(*phase),
            none => *none = Some(phase),
        }
        self.roster.revision += 1;
        self
    }

    /// Checks the systems of every moment, so that a fault does not wait for its state to come.
    pub(crate) fn plan_transitions(&mut self) -> Result<(), Error> {
        let transitions = mem::take(&mut self.transitions);
        let mut lent = finally((self, transitions), |(world, transitions)| {
            world.transitions = mem::take(transitions);
        });
        let (world, Transitions(all)) = &mut *lent;
        let mut phases = all.iter_mut().filter_map(|transition| transition.phase.as_mut());
        phases.try_for_each(|phase| phase.make_plan(world))
    }

    /// Makes every change that has been asked for, and those that their systems ask for in turn.
    ///
    /// # Errors
    /// Only if the world is replaced. Other failures go to the verdict.
    #[inline(never)]
    pub(crate) fn change_states(
        &mut self,
        context: &mut Context<'_>,
        verdict: &mut Verdict<'_>,
    ) -> Result<(), Error> {
        let id = self.id;
        for round in 1..=CASCADE_LIMIT {
            let mut restless = None;
            let mut next = 0;
            while let Some(&machine) = self.resources.machines.get(next) {
                let outcome = catch(|| (machine.advance)(self, context, verdict));
                self.id.expect(id, "schedule")?;
                match outcome {
                    Ok(changed) => restless = restless.or(changed.then_some(machine)),
                    Err(error) => self.guard.report(verdict, None, error),
                }
                next += 1;
            }
            match restless {
                None => break,
                Some(machine) if round == CASCADE_LIMIT => {
                    self.guard.report(
                        verdict,
                        None,
                        Error::StateCascade { states: (machine.name)() },
                    );
                }
                Some(_) => {}
            }
        }
        for phase in self.transitions.0.iter().filter_map(|transition| transition.phase.as_ref()) {
            for cursor in phase.records().flat_map(|record| &self.roster.records[record].cursors) {
                // SAFETY: the world is borrowed exclusively, and these systems are not running.
                unsafe { self.channels.skip(*cursor) };
            }
        }
        Ok(())
    }

    /// Returns whether there was a change to make.
    fn advance_state<S: States>(
        &mut self,
        context: &mut Context<'_>,
        verdict: &mut Verdict<'_>,
    ) -> Result<bool, Error> {
        if self
            .resource::<State<S>>()
            .ok()
            .is_none_or(|state| state.entered && state.next.is_none())
        {
            return Ok(false);
        }
        let state = self.resource_mut::<State<S>>()?;
        let (current, was_entered) =
            (state.current.clone(), mem::replace(&mut state.entered, true));
        let Some(next) = state.next.take_if(|_| was_entered) else {
            return self.run_transition(Moment::Enter, &current, context, verdict).map(|()| true);
        };
        self.run_transition(Moment::Exit, &current, context, verdict)?;
        let id = self.id;
        let any_ended = self.end_entities_of(&current, verdict)?;
        self.id.expect(id, "schedule")?;
        // A state that has been replaced or removed meanwhile owes nothing to the old request.
        if let Some(state) = self.resource_mut::<State<S>>().ok().filter(|state| state.entered) {
            state.current = next.clone();
            // The exit may have asked for the state that was on its way, which has now come.
            state.next.take_if(|again| *again == next);
            self.run_transition(Moment::Enter, &next, context, verdict)?;
        }
        // With no enter system, what their observers queued would outlast the phase.
        if any_ended {
            self.flush_cascade(verdict);
        }
        Ok(true)
    }

    /// Despawns the entities that last as long as `state`, and returns whether there were any. A
    /// destructor's panic is reported, and spares neither the others nor the change.
    fn end_entities_of<S: States>(
        &mut self,
        state: &S,
        verdict: &mut Verdict<'_>,
    ) -> Result<bool, Error> {
        let owned = self.query_filtered_mut::<(Entity, &During<S>), EvenDisabled>()?.into_iter();
        let ending: Vec<_> =
            owned.filter(|(_, during)| during.0 == *state).map(|(entity, _)| entity).collect();
        self.each_alive(ending.iter().copied(), &mut |world, entity| {
            match catch(|| world.despawn(entity)) {
                Ok(()) => world.guard.report_waiting(verdict, None),
                Err(error) => world.guard.report(verdict, None, error),
            }
            Ok(())
        })?;
        Ok(!ending.is_empty())
    }

    fn run_transition<S: States>(
        &mut self,
        moment: Moment,
        state: &S,
        context: &mut Context<'_>,
        verdict: &mut Verdict<'_>,
    ) -> Result<(), Error> {
        let Some(index) = self.transitions.find(moment, state) else { return Ok(()) };
        let (id, phase) = (self.id, self.transitions.0[index].phase.take());
        let mut running = finally((self, phase), |(world, phase)| {
            if let (true, Some(mut phase)) = (world.id == id, phase.take()) {
                let home = &mut world.transitions.0[index].phase;
                if let Some(added) = home.take() {
                    phase.absorb(*added);
                    world.roster.revision += 1;
                }
                *home = Some(phase);
            }
        });
        let (world, Some(phase)) = &mut *running else { return Ok(()) };
        match phase.make_plan(world) {
            // SAFETY: a world's transitions never leave it for another.
            Ok(()) => return unsafe { phase.run_systems(world, context, verdict) },
            Err(error) => world.guard.report(verdict, None, error),
        }
        Ok(())
    }
}
