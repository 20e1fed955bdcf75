//! The kinds of component, by number, and what the model must know about each.

use std::any::type_name;

use warpweft_ecs::{ChildOf, Children, ComponentKey, Disabled, During, Entity, Linked, World};

use super::links::{Aims, Guards, Hunts};
use super::modes::Mode;
use super::parts::{
    Aligned, Flag, Keen, Loose, LooseOwned, Needy, Owned, Piece, Scrap, Shine, Tag, Triple, Word,
};
use super::runes::{self, GLYPH, RUNE, SIGIL};
use crate::trace::Values;

/// Lists every Rust type, in order of kind and in groups that fit a tuple. The runtime kinds follow.
macro_rules! kinds {
    ($([$($P:ty),*])*) => {
        pub(crate) const KINDS: usize = [$($(<$P>::KIND,)*)*].len() + runes::NAMES.len();

        /// Query data that matches every entity, and reads all of its Rust types.
        pub(crate) type Everything = ($(($(Option<&'static $P>,)*),)*);

        /// Reads an entity's components one at a time, with no query.
        pub(crate) fn look_up(world: &World, entity: Entity) -> Values {
            let mut values = [$($(world.get::<$P>(entity).ok().map(Piece::get),)*)* None, None, None];
            let keys = world.components_of(entity).unwrap_or_default();
            runes::read(world, entity, &keys, &mut values);
            let mut names = Vec::from_iter(Kinds::present_in(&values).iter().map(name_of));
            names.sort_unstable();
            assert!(keys.iter().map(ComponentKey::name).eq(names), "{entity} has not {keys:?}");
            values
        }

        pub(crate) fn name_of(kind: usize) -> &'static str {
            match kind {
                ..RUNE => [$($(type_name::<$P>,)*)*][kind](),
                _ => runes::NAMES[kind - RUNE],
            }
        }

        pub(crate) fn key_of(world: &mut World, kind: usize) -> ComponentKey {
            match kind {
                ..RUNE => [$($(World::component_key::<$P>,)*)*][kind](world),
                _ => runes::define(world, kind),
            }
        }
    };
}

kinds! {
    [Word, Triple, Tag, Aligned, Owned, Loose, Flag, LooseOwned]
    [Shine, Scrap, Needy, Keen, Disabled]
    [ChildOf, Hunts, Guards, Children, Linked<Hunts>, Linked<Guards>, Aims, During<Mode>]
}

/// A set of kinds of component, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Kinds(pub(crate) u32);

impl Kinds {
    pub(crate) const ALL: Self = Self(u32::MAX);
    pub(crate) const LINKS: Self = Self::of(&[ChildOf::KIND, Hunts::KIND, Guards::KIND]);
    pub(crate) const BACK_LINKS: Self = Self(Self::LINKS.0 << back_of(0));
    pub(crate) const SPARSE: Self = Self::BACK_LINKS.or(Self::of(&[
        Loose::KIND,
        Flag::KIND,
        LooseOwned::KIND,
        Scrap::KIND,
        Keen::KIND,
        Guards::KIND,
        GLYPH,
    ]));
    pub(crate) const IN_TABLES: Self = Self(!Self::SPARSE.0);
    pub(crate) const ZERO_SIZED: Self = Self::of(&[Tag::KIND, Flag::KIND, Disabled::KIND]);
    /// Those that a program never writes in place, as Rust types.
    pub(crate) const IMMUTABLE: Self =
        Self::HANDLES.or(Self::of(&[Disabled::KIND, During::<Mode>::KIND]));
    pub(crate) const RUNTIME: Self = Self::of(&[RUNE, GLYPH, SIGIL]);
    /// Those whose number is an entity.
    pub(crate) const HANDLES: Self = Self::LINKS.or(Self::of(&[Aims::KIND, SIGIL]));
    /// Those that a checksum sees.
    pub(crate) const COVERED: Self = Self(!Self::of(&[Shine::KIND, Scrap::KIND]).0);
    /// Those whose drops are counted after every operation.
    pub(crate) const OWNED: Self = Self::of(&[Owned::KIND, LooseOwned::KIND]);

    pub(crate) const fn of(kinds: &[usize]) -> Self {
        match kinds {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first | Self::of(rest).0),
        }
    }

    pub(crate) fn present_in<T>(slots: &[Option<T>]) -> Self {
        Self(slots.iter().rfold(0, |bits, slot| bits << 1 | u32::from(slot.is_some())))
    }

    pub(crate) const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn has(self, kind: usize) -> bool {
        self.0 >> kind & 1 == 1
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let kind = bits.trailing_zeros() as usize;
            bits &= bits.wrapping_sub(1);
            (kind < KINDS).then_some(kind)
        })
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn tokens(self) -> usize {
        self.and(Self::OWNED).len()
    }
}

/// The kind of the `Linked` that lists a link's sources.
pub(crate) const fn back_of(link: usize) -> usize {
    link + Kinds::LINKS.0.count_ones() as usize
}

/// The kinds that one requires, each with the value that it supplies.
pub(crate) fn requirements(kind: usize) -> &'static [(usize, u32)] {
    match kind {
        Needy::KIND => &[(Keen::KIND, 1), (Word::KIND, 2)],
        Keen::KIND => &[(Word::KIND, 3), (Triple::KIND, 4)],
        _ => &[],
    }
}
