//! One thing that a phase runs: a system, or the run condition of a set.

use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::cell::UnsafeCell;
use core::time::Duration;

use crate::support::Token;
use crate::support::unwind::catch;
use crate::system::{Access, Callable, Code, Installer, Label, Ordering, Turn};
use crate::{CommandQueue, Condition, Error, System, World};

/// A turn takes one tick for the condition and the next for the function, so that the condition
/// sees what the function wrote.
pub(super) const TICKS_A_TURN: u64 = 2;

/// What a plain turn touches comes first, so that a hundred systems fit in the fastest cache.
#[repr(C, align(64))]
pub(super) struct Node {
    /// `None` for a gate.
    function: Option<Callable>,
    condition: Option<Box<Condition>>,
    /// One for each parameter that queues. An exclusive system has one more, which stands in for
    /// the world's own while it runs.
    pub(super) queues: Vec<UnsafeCell<CommandQueue>>,
    /// What went wrong in its last turn, until that is reported.
    pub(super) failure: Option<Box<Error>>,
    /// How long its last measured turn took.
    pub(super) cost: Duration,
    pub(super) name: Arc<str>,
    /// The set that a gate's condition opens or closes.
    pub(super) gate_of: Option<Label>,
    pub(super) ordering: Ordering,
    pub(super) access: Access,
    pub(super) installed: Option<Result<(), Error>>,
    /// The places of its functions in the world's roster.
    pub(super) records: Vec<usize>,
    starts_enabled: bool,
    owner: Token,
}

// SAFETY: the cells are used only through `&mut Node`.
unsafe impl Sync for Node {}

impl Node {
    pub(super) fn system(System { name, function, ordering, condition, enabled }: System) -> Self {
        Self { ordering, starts_enabled: enabled, ..Self::new(name, Some(function), condition) }
    }

    pub(super) fn gate(set: Label, condition: Condition) -> Self {
        let name = alloc::format!("condition of {set}").into();
        Self { gate_of: Some(set), ..Self::new(name, None, Some(condition)) }
    }

    fn new(name: Arc<str>, function: Option<Callable>, condition: Option<Condition>) -> Self {
        Self {
            function,
            condition: condition.map(Box::new),
            gate_of: None,
            queues: Vec::new(),
            failure: None,
            cost: Duration::ZERO,
            name,
            ordering: Ordering::default(),
            access: Access::default(),
            installed: None,
            records: Vec::new(),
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
        let (labels, enabled) = (&self.ordering.labels, self.starts_enabled);
        let mut installer = Installer::new(world, &self.name, &self.owner, labels, enabled);
        // A `Local`'s default is user code.
        self.installed = Some(catch(|| {
            self.function.iter_mut().try_for_each(|function| function.install(&mut installer))?;
            self.condition.iter_mut().try_for_each(|condition| condition.install(&mut installer))
        }));
        let (access, queues, records) = installer.finish();
        self.queues.resize_with(queues + usize::from(access.is_exclusive()), UnsafeCell::default);
        (self.access, self.records) = (access, records);
    }

    /// Whether the world has been told to remove it. It must have been installed there.
    pub(super) fn is_removed(&self, world: &World) -> bool {
        self.function.as_ref().is_some_and(|function| world.roster.records[function.record].removed)
    }

    /// The code of its function, if it has one and no condition.
    pub(super) fn plain_code(&self) -> Option<Code> {
        self.function.as_ref().filter(|_| self.condition.is_none()).map(Callable::code)
    }

    /// Calls its function. Returns whether that went well.
    ///
    /// # Safety
    /// As for `run`, and `code` must be its function's.
    #[inline(always)]
    pub(super) unsafe fn call(&mut self, code: Code, turn: Turn<'_>) -> bool {
        let turn = Turn { now: turn.now + 1, ..turn };
        // SAFETY: the caller's promise.
        let outcome = catch(|| unsafe {
            self.function.as_mut().unwrap_unchecked().run(code, turn, &self.queues)
        });
        outcome.map_err(|error| self.failure = Some(error)).is_ok()
    }

    /// Takes its turn, unless its sets are not `open`. Returns whether it got past its condition.
    ///
    /// # Safety
    /// It must have been installed in the turn's world without error, and nothing that conflicts
    /// with its access may run meanwhile.
    #[inline(always)]
    pub(super) unsafe fn run(&mut self, turn: Turn<'_>, open: bool) -> bool {
        // SAFETY: the caller's promise.
        unsafe {
            if (!open || self.condition.is_some()) && !self.ask(turn, open) {
                return false;
            }
            if let Some(function) = &self.function {
                self.call(function.code(), turn);
            }
        }
        true
    }

    /// Whether it should run. A condition that fails counts as false.
    ///
    /// # Safety
    /// As for `run`.
    #[inline(never)]
    unsafe fn ask(&mut self, turn: Turn<'_>, open: bool) -> bool {
        // SAFETY: the caller's promise.
        unsafe {
            match &mut self.condition {
                Some(condition) if open => match catch(|| condition.holds(turn)) {
                    Ok(true) => return true,
                    Ok(false) => {}
                    Err(error) => self.failure = Some(error),
                },
                Some(condition) => condition.skip(turn),
                None => {}
            }
            self.function.iter().for_each(|function| function.skip(turn));
        }
        false
    }
}
