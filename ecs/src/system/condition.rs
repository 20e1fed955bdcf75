//! Run conditions.

use alloc::boxed::Box;

use super::function::SystemFunction;
use super::sealed::Sealed;
use super::{Callable, Installer, ReadOnlyParam, Turn};
use crate::Error;

/// Decides whether a system or a set runs. See [`IntoCondition`].
pub struct Condition(Tree);

enum Tree {
    Function(Callable),
    Not(Box<Condition>),
    /// The second is asked unless the first gives `settles`.
    Pair {
        settles: bool,
        both: Box<[Condition; 2]>,
    },
}

/// A function of read-only parameters that returns `bool`, or a [`Condition`] made of several.
///
/// ```
/// # use warpweft_ecs::prelude::*;
/// # #[derive(Resource)] struct Paused;
/// # #[derive(Component)] struct Enemy;
/// # fn chase() {}
/// fn paused(paused: Option<Res<Paused>>) -> bool {
///     paused.is_some()
/// }
///
/// let any_enemy = |enemies: Query<&Enemy>| !enemies.is_empty();
/// World::new().add_system(chase.run_if(paused.not().and(any_enemy)));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a run condition",
    note = "a run condition takes read-only system parameters and returns `bool`"
)]
pub trait IntoCondition<M>: Sealed<M> + Sized {
    /// As one type, to be kept in a list or returned from a function.
    fn into_condition(self) -> Condition;

    /// Holds if both do. `other` is not asked if this fails.
    fn and<N>(self, other: impl IntoCondition<N>) -> Condition {
        Condition(Tree::Pair {
            settles: false,
            both: Box::new([self.into_condition(), other.into_condition()]),
        })
    }

    /// Holds if either does. `other` is not asked if this holds.
    fn or<N>(self, other: impl IntoCondition<N>) -> Condition {
        Condition(Tree::Pair {
            settles: true,
            both: Box::new([self.into_condition(), other.into_condition()]),
        })
    }

    /// Holds if this does not.
    fn not(self) -> Condition {
        Condition(Tree::Not(Box::new(self.into_condition())))
    }
}

impl IntoCondition<()> for Condition {
    fn into_condition(self) -> Condition {
        self
    }
}

impl<M: 'static, F: SystemFunction<M, Output = bool, Params: ReadOnlyParam>> IntoCondition<(M,)>
    for F
{
    fn into_condition(self) -> Condition {
        Condition(Tree::Function(Callable::new(self, Ok)))
    }
}

impl Condition {
    /// `condition`, after `earlier` if there is one.
    pub(crate) fn after(earlier: Option<Condition>, condition: Condition) -> Condition {
        match earlier {
            Some(earlier) => earlier.and(condition),
            None => condition,
        }
    }

    pub(crate) fn install(&mut self, installer: &mut Installer<'_>) -> Result<(), Error> {
        match &mut self.0 {
            Tree::Function(function) => function.install(installer),
            Tree::Not(inner) => inner.install(installer),
            Tree::Pair { both, .. } => {
                both.iter_mut().try_for_each(|inner| inner.install(installer))
            }
        }
    }

    /// # Safety
    /// As for `Callable::run`.
    pub(crate) unsafe fn holds(&mut self, turn: Turn<'_>) -> Result<bool, Box<Error>> {
        // SAFETY: the caller's promise, and read-only parameters have no queues.
        unsafe {
            match &mut self.0 {
                Tree::Function(function) => function.run(function.code(), turn, &[]),
                Tree::Not(inner) => inner.holds(turn).map(|holds| !holds),
                Tree::Pair { settles, both } => match both[0].holds(turn) {
                    Ok(holds) if holds != *settles => both[1].holds(turn),
                    settled => {
                        both[1].skip(turn);
                        settled
                    }
                },
            }
        }
    }

    /// # Safety
    /// As for `Callable::run`.
    pub(crate) unsafe fn skip(&self, turn: Turn<'_>) {
        // SAFETY: the caller's promise.
        unsafe {
            match &self.0 {
                Tree::Function(function) => function.skip(turn),
                Tree::Not(inner) => inner.skip(turn),
                Tree::Pair { both, .. } => both.iter().for_each(|inner| inner.skip(turn)),
            }
        }
    }
}
