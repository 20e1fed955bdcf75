//! The components and the event. Each checks itself whenever it is read.

use std::hint::black_box;

use warpweft_ecs::{Component, Entity, Event, Mutable, World};

use crate::ledger::{Holder, Ledger, Token};
use crate::trace::Values;

pub(crate) const KINDS: usize = 8;

/// A set of kinds of component, a bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Kinds(pub(crate) u8);

impl Kinds {
    pub(crate) const ALL: Self = Self(u8::MAX);
    pub(crate) const SPARSE: Self = Self::of(&[Loose::KIND, Flag::KIND, LooseOwned::KIND]);
    pub(crate) const IN_TABLES: Self = Self(!Self::SPARSE.0);
    pub(crate) const ZERO_SIZED: Self = Self::of(&[Tag::KIND, Flag::KIND]);
    /// Those that hold a [`Token`].
    pub(crate) const OWNED: Self = Self::of(&[Owned::KIND, LooseOwned::KIND]);

    pub(crate) const fn of(kinds: &[usize]) -> Self {
        match kinds {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first | Self::of(rest).0),
        }
    }

    pub(crate) fn present_in<T>(slots: &[Option<T>; KINDS]) -> Self {
        Self(slots.iter().rfold(0, |bits, slot| bits << 1 | u8::from(slot.is_some())))
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(crate) fn has(self, kind: usize) -> bool {
        self.0 >> kind & 1 == 1
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        (0..KINDS).filter(move |&kind| self.has(kind))
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn tokens(self) -> usize {
        self.and(Self::OWNED).len()
    }
}

/// A component that stands for one number.
pub(crate) trait Part: Component<Mutability = Mutable> + Clone {
    const KIND: usize;

    fn new(value: u32, ledger: &Ledger) -> Self;
    fn get(&self) -> u32;
    fn set(&mut self, value: u32);
}

/// Defines a component of plain data, which holds its number a given number of times.
macro_rules! plain {
    ($(#[$attribute:meta])* $Name:ident, kind $kind:literal, words $words:literal) => {
        #[derive(Component, Clone)]
        $(#[$attribute])*
        pub(crate) struct $Name([u32; $words]);

        impl Part for $Name {
            const KIND: usize = $kind;

            fn new(value: u32, _: &Ledger) -> Self {
                Self([value; $words])
            }

            fn get(&self) -> u32 {
                // The compiler would otherwise take a reference's alignment on trust.
                assert!(black_box(std::ptr::from_ref(self)).is_aligned(), "a value is misaligned");
                let value = self.0.first().copied().unwrap_or(0);
                assert!(self.0 == [value; $words], "a value was moved only in part");
                value
            }

            fn set(&mut self, value: u32) {
                self.0 = [value; $words];
            }
        }
    };
}

/// Defines a component whose drops are counted, and whose `Drop` and `Clone` can panic.
macro_rules! owned {
    ($(#[$attribute:meta])* $Name:ident, kind $kind:literal) => {
        #[derive(Component, Clone)]
        $(#[$attribute])*
        pub(crate) struct $Name(u32, Token);

        impl Part for $Name {
            const KIND: usize = $kind;

            fn new(value: u32, ledger: &Ledger) -> Self {
                Self(value, ledger.issue(Holder::Component))
            }

            fn get(&self) -> u32 {
                self.1.assert_undropped();
                self.0
            }

            fn set(&mut self, value: u32) {
                self.0 = value;
            }
        }
    };
}

plain!(Word, kind 0, words 1);
plain!(Triple, kind 1, words 3);
plain!(#[repr(align(128))] Tag, kind 2, words 0);
plain!(#[repr(align(256))] Aligned, kind 3, words 64);
owned!(Owned, kind 4);
plain!(#[component(sparse)] #[repr(align(128))] Loose, kind 5, words 32);
plain!(#[component(sparse)] Flag, kind 6, words 0);
owned!(#[component(sparse)] LooseOwned, kind 7);

/// Query data that matches every entity, and reads all that it has.
pub(crate) type Everything = (
    (Maybe<Word>, Maybe<Triple>, Maybe<Tag>, Maybe<Aligned>),
    (Maybe<Owned>, Maybe<Loose>, Maybe<Flag>, Maybe<LooseOwned>),
);

type Maybe<P> = Option<&'static P>;

/// Reads an entity's components one at a time, with no query.
pub(crate) fn look_up(world: &World, entity: Entity) -> Values {
    fn get<P: Part>(world: &World, entity: Entity) -> Option<u32> {
        world.get::<P>(entity).ok().map(P::get)
    }
    [
        get::<Word>(world, entity),
        get::<Triple>(world, entity),
        get::<Tag>(world, entity),
        get::<Aligned>(world, entity),
        get::<Owned>(world, entity),
        get::<Loose>(world, entity),
        get::<Flag>(world, entity),
        get::<LooseOwned>(world, entity),
    ]
}

#[derive(Event)]
pub(crate) struct Ping(u32, Token);

impl Ping {
    pub(crate) fn new(value: u32, ledger: &Ledger) -> Self {
        Self(value, ledger.issue(Holder::Event))
    }

    pub(crate) fn get(&self) -> u32 {
        self.1.assert_undropped();
        self.0
    }
}
