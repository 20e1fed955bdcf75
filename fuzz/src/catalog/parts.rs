//! The components. Each checks itself whenever it is read.

use std::hint::black_box;

use warpweft_ecs::{Component, Disabled, Entity, Error, Mutable, World};

use crate::ledger::{Holder, Ledger, Token};

/// A component that stands for one number.
pub(crate) trait Piece: Component {
    const KIND: usize;

    fn get(&self) -> u32;
}

/// One that a program can insert.
pub(crate) trait Part: Piece + Clone {
    fn new(value: u32, ledger: &Ledger) -> Self;

    /// Writes through `World::get_mut`. An immutable one is only looked up.
    fn write(world: &mut World, entity: Entity, _value: u32) -> Result<(), Error> {
        world.get::<Self>(entity).map(drop)
    }
}

/// One that a query can write.
pub(crate) trait Pliable: Part + Component<Mutability = Mutable> {
    fn set(&mut self, value: u32);
}

/// Defines a component of plain data, which holds its number a given number of times.
macro_rules! plain {
    ($(#[$attribute:meta])* $Name:ident, kind $kind:literal, words $words:literal) => {
        #[derive(Component, Clone)]
        $(#[$attribute])*
        pub(crate) struct $Name([u32; $words]);

        impl Piece for $Name {
            const KIND: usize = $kind;

            fn get(&self) -> u32 {
                // The compiler would otherwise take a reference's alignment on trust.
                assert!(black_box(std::ptr::from_ref(self)).is_aligned(), "a value is misaligned");
                let value = self.0.first().copied().unwrap_or(0);
                assert!(self.0 == [value; $words], "a value was moved only in part");
                value
            }
        }

        impl Part for $Name {
            fn new(value: u32, _: &Ledger) -> Self {
                Self([value; $words])
            }

            fn write(world: &mut World, entity: Entity, value: u32) -> Result<(), Error> {
                world.get_mut::<Self>(entity).map(|part| part.set(value))
            }
        }

        impl Pliable for $Name {
            fn set(&mut self, value: u32) {
                self.0 = [value; $words];
            }
        }
    };
}

/// Defines a component whose drops are counted, and whose `Drop` and `Clone` can panic.
macro_rules! owned {
    ($(#[$attribute:meta])* $Name:ident, kind $kind:literal, $holder:ident) => {
        #[derive(Component, Clone)]
        $(#[$attribute])*
        pub(crate) struct $Name(u32, #[inspect(skip)] Token);

        impl Piece for $Name {
            const KIND: usize = $kind;

            fn get(&self) -> u32 {
                self.1.assert_undropped();
                self.0
            }
        }

        impl Part for $Name {
            fn new(value: u32, ledger: &Ledger) -> Self {
                Self(value, ledger.issue(Holder::$holder))
            }

            fn write(world: &mut World, entity: Entity, value: u32) -> Result<(), Error> {
                world.get_mut::<Self>(entity).map(|part| part.set(value))
            }
        }

        impl Pliable for $Name {
            fn set(&mut self, value: u32) {
                self.0 = value;
            }
        }
    };
}

// A checkpoint copies those that are `Copy` by their bytes, and the rest one by one.
plain!(#[derive(Copy)] Word, kind 0, words 1);
plain!(Triple, kind 1, words 3);
plain!(#[derive(Copy)] #[repr(align(128))] Tag, kind 2, words 0);
plain!(#[repr(align(256))] Aligned, kind 3, words 64);
owned!(Owned, kind 4, Component);
plain!(#[derive(Copy)] #[component(sparse)] #[repr(align(128))] Loose, kind 5, words 32);
plain!(#[component(sparse)] Flag, kind 6, words 0);
owned!(#[component(sparse)] LooseOwned, kind 7, Component);
plain!(#[derive(Copy)] #[component(cosmetic)] Shine, kind 8, words 2);
owned!(#[component(sparse, left_out)] Scrap, kind 9, Other);
plain!(#[component(requires(Keen = Keen([1]), Word = Word([2])))] Needy, kind 10, words 1);
plain!(
    #[component(sparse, requires(Word = Word([3]), Triple = Triple([4; 3])))] Keen, kind 11, words 1
);

impl Piece for Disabled {
    const KIND: usize = 12;

    fn get(&self) -> u32 {
        0
    }
}

impl Part for Disabled {
    fn new(_: u32, _: &Ledger) -> Self {
        Self
    }
}
