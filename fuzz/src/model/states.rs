//! Changes of state, before and after each phase.

use warpweft_ecs::During;

use super::Model;
use crate::catalog::{Mode, Piece, Shift};
use crate::language::{Cast, When};

#[derive(Clone, Copy)]
pub(super) struct Machine {
    pub(super) current: Mode,
    next: Option<Mode>,
    entered: bool,
}

impl Machine {
    /// All that a checksum should see of it.
    pub(super) fn number(self) -> u32 {
        self.current.0 << 8 | self.next.map_or(0, |next| next.0 + 1) << 4 | u32::from(self.entered)
    }
}

impl Model {
    pub(super) fn allows_shift(&mut self) -> bool {
        self.shifts.checked_sub(1).map(|left| self.shifts = left).is_some()
    }

    pub(super) fn shift(&mut self, shift: Shift) {
        if !self.allows_shift() {
            return;
        }
        match (shift, &mut self.machine) {
            (Shift::To(mode), Some(it)) => it.next = (mode != it.current).then_some(mode),
            (Shift::Restart, it) => it.iter_mut().for_each(|it| it.next = Some(it.current)),
            (Shift::To(current) | Shift::Replace(current), it) => {
                *it = Some(Machine { current, next: None, entered: false });
            }
            (Shift::Remove, it) => *it = None,
        }
    }

    pub(super) fn change_states(&mut self, cast: &Cast) {
        while let Some(machine) = &mut self.machine {
            let current = machine.current;
            if !std::mem::replace(&mut machine.entered, true) {
                self.run_transition(When::Enter(current), cast);
                continue;
            }
            let Some(next) = machine.next.take() else { break };
            self.run_transition(When::Exit(current), cast);
            let any_ended = self.end_entities_of(current);
            // One that has been replaced or removed meanwhile owes nothing to the old request.
            if let Some(machine) = self.machine.as_mut().filter(|machine| machine.entered) {
                machine.current = next;
                machine.next.take_if(|again| *again == next);
                self.run_transition(When::Enter(next), cast);
            }
            if any_ended {
                self.flush();
            }
        }
        self.skip_transitions_events();
    }

    fn end_entities_of(&mut self, mode: Mode) -> bool {
        let ending = self.store.select(|row| row.get(During::<Mode>::KIND) == Some(mode.0));
        for &entity in &ending {
            self.guard.running = Some(None);
            if self.store.rows.contains_key(&entity)
                && let Err(failure) = self.despawn(entity)
            {
                self.guard.report(None, failure);
            }
        }
        !ending.is_empty()
    }
}
