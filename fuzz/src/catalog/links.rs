//! The links. A link's number is its target, so every route that writes a number can write one.

use warpweft_ecs::{ChildOf, Component, Entity, Error, Link, Linked, World};

use super::kinds::back_of;
use super::parts::{Part, Piece};
use crate::ledger::Ledger;

#[derive(Component, Clone, Copy)]
#[component(link)]
pub(crate) struct Hunts(Entity);

#[derive(Component, Clone, Copy)]
#[component(link, sparse)]
pub(crate) struct Guards(Entity);

/// A handle that is no link, so its entity may be dead.
#[derive(Component, Clone, Copy)]
pub(crate) struct Aims(Entity);

impl Piece for Aims {
    const KIND: usize = 19;

    fn get(&self) -> u32 {
        number_of(self.0)
    }
}

impl Part for Aims {
    fn new(value: u32, _: &Ledger) -> Self {
        Self(entity_of(value))
    }
}

/// The number that stands for an entity. The next number is that of the next slot.
pub(crate) fn number_of(entity: Entity) -> u32 {
    ((entity.to_bits() >> 32) as u32) << 16 | entity.index()
}

pub(crate) fn entity_of(number: u32) -> Entity {
    if number == number_of(Entity::DEAD) {
        return Entity::DEAD;
    }
    let bits = u64::from(number >> 16) << 32 | u64::from(number & 0xffff);
    Entity::from_bits(bits).expect("every number that is written has a generation")
}

/// The number that stands for a `Linked`. It depends on the order.
pub(crate) fn number_of_list(sources: &[Entity]) -> u32 {
    let mix =
        |sum: u32, &source| (sum.rotate_left(13) ^ number_of(source)).wrapping_mul(0x9e37_79b9);
    sources.iter().fold(1, mix)
}

macro_rules! links {
    ($($Link:ident $kind:literal),*) => {
        $(impl Piece for $Link {
            const KIND: usize = $kind;

            fn get(&self) -> u32 {
                number_of(self.target())
            }
        }

        impl Part for $Link {
            fn new(value: u32, _: &Ledger) -> Self {
                Self(entity_of(value))
            }
        })*

        pub(crate) fn reorder(
            world: &mut World,
            link: usize,
            source: Entity,
            index: usize,
        ) -> Result<(), Error> {
            match link {
                $($kind => world.reorder::<$Link>(source, index),)*
                _ => unreachable!("kind {link} is no link"),
            }
        }
    };
}
links!(ChildOf 13, Hunts 14, Guards 15);

impl<L: Link + Piece> Piece for Linked<L> {
    const KIND: usize = back_of(L::KIND);

    fn get(&self) -> u32 {
        number_of_list(self)
    }
}
