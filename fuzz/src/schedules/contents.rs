//! What a scenario's world holds. Every type is plain data, and `Clone`.

use warpweft_ecs::Mutable;
use warpweft_ecs::prelude::*;

/// Folds `value` into `digest`. The result depends on the order of the calls, so two writes that
/// change places leave a different number.
pub(super) fn mix(digest: u64, value: u64) -> u64 {
    let mixed =
        (digest.rotate_left(23) ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ mixed >> 29
}

/// A type that is one number, so that a role can be written once for several.
pub(super) trait Number: Copy + Send + Sync + 'static {
    fn new(value: u64) -> Self;

    fn get(self) -> u64;

    fn stir(&mut self, value: u64) {
        *self = Self::new(mix(self.get(), value));
    }
}

pub(super) trait Part: Number + Component<Mutability = Mutable> {}

impl<T: Number + Component<Mutability = Mutable>> Part for T {}

macro_rules! numbers {
    ($($(#[$attribute:meta])* $Name:ident;)*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(super) struct $Name(pub(super) u64);

        impl Number for $Name {
            fn new(value: u64) -> Self {
                Self(value)
            }

            fn get(self) -> u64 {
                self.0
            }
        }
    )*};
}

numbers! {
    #[derive(Component)] Mass;
    #[derive(Component)] Speed;
    #[derive(Component)] Heat;
    #[derive(Component)] #[component(sparse)] Charge;
    #[derive(Component)] #[component(sparse)] Spark;

    #[derive(Resource)] Gold;
    #[derive(Resource)] Wind;
    /// Comes and goes, so systems that need it are sometimes skipped and reported.
    #[derive(Resource)] Omen;
    /// Stirred by queued closures, and so a digest of their order.
    #[derive(Resource)] Journal;
}

/// Chooses a table, and so can prove two queries apart.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(super) struct Red;

/// Proves nothing, being sparse.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(sparse)]
pub(super) struct Flag;

/// Another entity, which may have died since.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(super) struct Target(pub(super) Entity);

/// An event about an entity. Each `CHANNEL` is a type of its own.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) struct Signal<const CHANNEL: u8> {
    pub(super) entity: Entity,
    pub(super) value: u64,
}

pub(super) const PING: u8 = 0;
pub(super) const PONG: u8 = 1;
