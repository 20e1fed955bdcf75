use alloc::sync::Arc;

use super::function::SystemFunction;
use super::sealed::Sealed;
use super::{Callable, Condition, IntoCondition, IntoLabel, IntoOutcome, Label, Ordering};

/// A system with its name, order and run conditions. See [`IntoSystem`].
#[must_use = "a system does nothing until it is added to a world or a schedule"]
pub struct System {
    pub(crate) name: Arc<str>,
    pub(crate) function: Callable,
    pub(crate) ordering: Ordering,
    pub(crate) condition: Option<Condition>,
    pub(crate) enabled: bool,
}

/// A function or `Fn` closure of [`SystemParam`](crate::SystemParam)s that returns `()` or a
/// `Result`, or a [`System`] made from one by these methods. `M` is inferred.
///
/// Within a phase, systems run in the order in which they were added, except where `before`,
/// `after` or a set says otherwise.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system",
    note = "a system is a `Fn` whose arguments are all system parameters, and which returns `()` or a `Result`",
    note = "for state that changes between runs, take a `Local`"
)]
pub trait IntoSystem<M>: Sealed<M> + Sized {
    /// As one type, to be kept in a list or returned from a function.
    fn into_system(self) -> System;

    /// Gives it a name for reports, which also serves as a label. The default is the function's.
    fn named(self, name: &str) -> System {
        let system = self.in_set(name);
        System { name: name.into(), ..system }
    }

    /// Makes it a member of a set, which others can run before or after as a whole. A
    /// [`Set`](crate::Set) gives all its members an order or a condition.
    fn in_set(self, set: &str) -> System {
        let mut system = self.into_system();
        system.ordering.labels.push(Label::named(set));
        system
    }

    /// Runs it before every system of its phase that has this label.
    fn before<N>(self, label: impl IntoLabel<N>) -> System {
        let mut system = self.into_system();
        system.ordering.before.push(label.into_label());
        system
    }

    /// Runs it after every system of its phase that has this label.
    fn after<N>(self, label: impl IntoLabel<N>) -> System {
        let mut system = self.into_system();
        system.ordering.after.push(label.into_label());
        system
    }

    /// Runs it only when `condition` holds, as well as any given earlier. It is asked just before.
    fn run_if<N>(self, condition: impl IntoCondition<N>) -> System {
        let system = self.into_system();
        System {
            condition: Some(Condition::after(system.condition, condition.into_condition())),
            ..system
        }
    }

    /// Leaves it off until [`World::set_system_enabled`](crate::World::set_system_enabled).
    fn disabled(self) -> System {
        System { enabled: false, ..self.into_system() }
    }
}

impl IntoSystem<()> for System {
    fn into_system(self) -> System {
        self
    }
}

impl<M: 'static, F: SystemFunction<M, Output: IntoOutcome>> IntoSystem<(M,)> for F {
    fn into_system(self) -> System {
        let label = Label::of::<F>();
        System {
            // A copy, so that timings can tell when the system is gone.
            name: Arc::from(&*label.name),
            function: Callable::new(self, |output: F::Output| output.into_outcome().map(|()| true)),
            ordering: Ordering::of(label),
            condition: None,
            enabled: true,
        }
    }
}
