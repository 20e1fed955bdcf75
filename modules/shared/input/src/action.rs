//! What a player can do.

use std::fmt::Debug;

/// The most actions in one enum, so that a set of them is a `u64`.
pub(crate) const MOST_ACTIONS: usize = 64;

/// A game's enum of what a player can do. [`actions!`](crate::actions) defines one.
///
/// It has at most 64 values. A game can have several such enums, each with a module of its own.
pub trait Action: Copy + Eq + Debug + Send + Sync + 'static {
    /// Every action, in order.
    const ALL: &'static [Self];

    /// Its place in [`ALL`](Self::ALL).
    fn index(self) -> usize;

    /// What saved keymaps call it.
    fn name(self) -> &'static str;
}

/// Defines an enum of actions. It derives `Clone`, `Copy`, `Debug`, `PartialEq`, `Eq` and `Hash`,
/// and implements [`Action`].
///
/// ```
/// warpweft_input::actions! {
///     pub enum Action { Left, Right, Jump }
/// }
/// ```
#[macro_export]
macro_rules! actions {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident {
        $($(#[$action_meta:meta])* $action:ident),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $visibility enum $name {
            $($(#[$action_meta])* $action),+
        }

        impl $crate::Action for $name {
            const ALL: &'static [Self] = &[$(Self::$action),+];

            fn index(self) -> usize {
                self as usize
            }

            fn name(self) -> &'static str {
                match self {
                    $(Self::$action => stringify!($action)),+
                }
            }
        }
    };
}

/// How many actions there are. An enum with too many does not compile.
pub(crate) const fn count<A: Action>() -> usize {
    const { assert!(A::ALL.len() <= MOST_ACTIONS, "an enum has at most 64 actions; split it") };
    A::ALL.len()
}

pub(crate) fn bit(action: impl Action) -> u64 {
    1 << action.index()
}
