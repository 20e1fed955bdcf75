//! One thing that a phase runs: a system, or the run condition of a set.

use alloc::{sync::Arc, vec::Vec};
use core::cell::UnsafeCell;
use core::time::Duration;

use crate::support::Token;
use crate::support::unwind::catch;
use crate::system::{Access, Callable, Installer, Label, Ordering, Turn};
use crate::{CommandQueue, Condition, Error, System, World};

pub(super) enum Role {
    System(Callable),
    /// Its condition opens or closes this set.
    Gate(Label),
}

pub(super) struct Node {
    pub(super) role: Role,
    condition: Option<Condition>,
    /// Its place in the world's roster, once it has been installed.
    pub(super) record: usize,
    /// One for each parameter that queues. An exclusive system has one more, which stands in for the
    /// world's own while it runs.
    pub(super) queues: Vec<UnsafeCell<CommandQueue>>,
    /// What went wrong in its last turn, until that is reported.
    pub(super) failure: Option<Error>,
    /// How long its last measured turn took.
    pub(super) cost: Duration,
    pub(super) name: Arc<str>,
    pub(super) ordering: Ordering,
    pub(super) access: Access,
    pub(super) installed: Option<Result<(), Error>>,
    starts_enabled: bool,
    owner: Token,
}

// SAFETY: the cells are used only through `&mut Node`.
unsafe impl Sync for Node {}

impl Node {
    pub(super) fn system(System { name, function, ordering, condition, enabled }: System) -> Self {
        Self {
            ordering,
            starts_enabled: enabled,
            ..Self::new(name, Role::System(function), condition)
        }
    }

    pub(super) fn gate(set: Label, condition: Condition) -> Self {
        Self::new(alloc::format!("condition of {set}").into(), Role::Gate(set), Some(condition))
    }

    fn new(name: Arc<str>, role: Role, condition: Option<Condition>) -> Self {
        Self {
            role,
            condition,
            record: 0,
            queues: Vec::new(),
            failure: None,
            cost: Duration::ZERO,
            name,
            ordering: Ordering::default(),
            access: Access::default(),
            installed: None,
            starts_enabled: true,
            owner: Token::default(),
        }
    }

    /// Enrols it in `world` and sets up its parameters, once. It is enrolled even if that fails, so
    /// that it can be removed.
    pub(super) fn install(&mut self, world: &mut World) {
        if self.installed.is_some() {
            return;
        }
        self.record =
            world.roster.enrol(&self.owner, self.ordering.labels.clone(), self.starts_enabled);
        let mut installer = Installer::new(world, &self.name, &self.owner, self.record);
        // A `Local`'s default is user code.
        self.installed = Some(catch(|| {
            self.condition
                .iter_mut()
                .try_for_each(|condition| condition.install(&mut installer))?;
            match &mut self.role {
                Role::System(function) => function.install(&mut installer),
                Role::Gate(_) => Ok(()),
            }
        }));
        let (access, queues) = installer.finish();
        self.queues.resize_with(queues + usize::from(access.is_exclusive()), UnsafeCell::default);
        self.access = access;
    }

    /// Takes its turn, unless it is disabled or its sets are not `open`. Returns whether it got past
    /// its own condition.
    ///
    /// # Safety
    /// It must have been installed in the turn's world without error, and nothing that conflicts
    /// with its access may run meanwhile.
    #[inline(always)]
    pub(super) unsafe fn run(&mut self, turn: Turn<'_>, open: bool) -> bool {
        // SAFETY: the caller's promise.
        unsafe {
            if !turn.world.as_ref().roster.records[self.record].enabled {
                return false;
            }
            if (!open || self.condition.is_some()) && !self.ask(turn, open) {
                return false;
            }
            if let Role::System(function) = &mut self.role
                && let Err(error) = catch(|| function.run(turn, self.record, &self.queues))
            {
                self.failure = Some(error);
            }
        }
        true
    }

    /// Whether it should run. A condition that fails counts as false.
    ///
    /// # Safety
    /// As for `run`.
    unsafe fn ask(&mut self, turn: Turn<'_>, open: bool) -> bool {
        // SAFETY: the caller's promise.
        unsafe {
            match &mut self.condition {
                Some(condition) if open => match catch(|| condition.holds(turn, self.record)) {
                    Ok(true) => return true,
                    Ok(false) => {}
                    Err(error) => self.failure = Some(error),
                },
                Some(condition) => condition.skip(turn, self.record),
                None => {}
            }
            if let Role::System(function) = &self.role {
                function.skip(turn, self.record);
            }
        }
        false
    }
}
