//! The bundles, and every call that is generic over one.

use std::any::type_name;
use std::marker::PhantomData;
use std::ops::Range;

use warpweft_ecs::{
    Bundle, ChildOf, CommandQueue, Commands, Disabled, During, Entity, Error, World,
};

use super::kinds::Kinds;
use super::links::{Aims, Guards, Hunts};
use super::modes::Mode;
use super::parts::{
    Aligned, Flag, Keen, Loose, LooseOwned, Needy, Owned, Part, Shine, Tag, Triple, Word,
};
use crate::ledger::{Ledger, plant_panic};
use crate::trace::Values;

static BUNDLES: &[&dyn AnyBundle] = &[
    &of::<(Word,)>(),
    &of::<(Triple,)>(),
    &of::<(Tag,)>(),
    &of::<(Aligned,)>(),
    &of::<(Owned,)>(),
    &of::<(Loose,)>(),
    &of::<(Flag,)>(),
    &of::<(LooseOwned,)>(),
    &of::<(Word, Triple)>(),
    &of::<(Owned, Word)>(),
    &of::<(Word, Flag)>(),
    &of::<(Flag, Loose)>(),
    &of::<(LooseOwned, Triple, Word)>(),
    &of::<(Aligned, Tag, Word)>(),
    &of::<(Word, Loose, Owned, LooseOwned)>(),
    // Every route must refuse this one.
    &of::<(Word, Flag, Word)>(),
    &of::<(Shine,)>(),
    &of::<(Disabled,)>(),
    &of::<(Keen,)>(),
    &of::<(Needy, Owned)>(),
    &of::<(ChildOf,)>(),
    &of::<(Owned, ChildOf, Word)>(),
    &of::<(Hunts, Flag)>(),
    &of::<(Guards, ChildOf)>(),
    &of::<(Aims, ChildOf, Hunts)>(),
    &of::<(During<Mode>, Owned)>(),
];

super::choice!(BundleId, AnyBundle, BUNDLES);

impl BundleId {
    /// The bundles of one mutable component each.
    pub(crate) fn singles() -> impl Iterator<Item = Self> {
        let singles = (0..BUNDLES.len()).map(Self).filter(|bundle| bundle.parts().len() == 1);
        singles.filter(|bundle| !bundle.kinds().meets(Kinds::IMMUTABLE))
    }
}

/// A tuple of [`Part`]s that all stand for one number.
pub(super) trait Parts: Bundle + Clone {
    const KINDS: &[usize];

    fn new(value: u32, ledger: &Ledger) -> Self;
    fn values(&self) -> Values;
    fn write(world: &mut World, entity: Entity, value: u32) -> Result<(), Error>;
    fn spawn_columns(
        world: &mut World,
        values: Range<u32>,
        uneven: bool,
        ledger: &Ledger,
    ) -> Spawned;
}

type Spawned = Result<Vec<Entity>, Error>;

macro_rules! parts {
    ($($P:ident $i:tt),*) => {
        impl<$($P: Part),*> Parts for ($($P,)*) {
            const KINDS: &[usize] = &[$($P::KIND),*];

            fn new(value: u32, ledger: &Ledger) -> Self {
                ($($P::new(value, ledger),)*)
            }

            fn values(&self) -> Values {
                let mut values = Values::default();
                $(values[$P::KIND] = Some(self.$i.get());)*
                values
            }

            fn write(world: &mut World, entity: Entity, value: u32) -> Result<(), Error> {
                $($P::write(world, entity, value)?;)*
                Ok(())
            }

            fn spawn_columns(
                world: &mut World,
                values: Range<u32>,
                uneven: bool,
                ledger: &Ledger,
            ) -> Spawned {
                let mut columns =
                    ($(Vec::from_iter(values.clone().map(|value| $P::new(value, ledger))),)*);
                if uneven && Self::KINDS.len() > 1 {
                    columns.0.push(Part::new(values.start, ledger));
                }
                let spawned = world.spawn_columns(($(&mut columns.$i,)*))?.to_vec();
                assert!($(columns.$i.is_empty())&&*, "a column kept its values");
                Ok(spawned)
            }
        }
    };
}
parts!(A 0);
parts!(A 0, B 1);
parts!(A 0, B 1, C 2);
parts!(A 0, B 1, C 2, D 3);

/// The makings of a batch: an iterator of values that may lie about its length, and may panic.
pub(crate) struct Batch {
    pub(crate) values: Range<u32>,
    pub(crate) hint: usize,
    pub(crate) panics: bool,
}

impl Batch {
    fn bundles<B: Parts>(self, ledger: &Ledger) -> impl Iterator<Item = B> + Send + use<B> {
        let ledger = ledger.clone();
        self.map(move |value| B::new(value, &ledger))
    }
}

impl Iterator for Batch {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.values.next().or_else(|| if self.panics { plant_panic() } else { None })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.hint, Some(self.hint))
    }
}

pub(crate) trait AnyBundle: Sync {
    fn name(&self) -> &'static str;
    /// The kinds of its components, in order.
    fn parts(&self) -> &'static [usize];

    fn kinds(&self) -> Kinds {
        Kinds::of(self.parts())
    }

    fn names_one_twice(&self) -> bool {
        self.kinds().len() < self.parts().len()
    }

    fn spawn(&self, world: &mut World, value: u32, ledger: &Ledger) -> Spawned;
    fn spawn_batch(&self, world: &mut World, batch: Batch, ledger: &Ledger) -> Spawned;
    fn spawn_columns(
        &self,
        world: &mut World,
        values: Range<u32>,
        uneven: bool,
        ledger: &Ledger,
    ) -> Spawned;
    fn insert(
        &self,
        world: &mut World,
        entity: Entity,
        value: u32,
        ledger: &Ledger,
    ) -> Result<(), Error>;
    fn remove(&self, world: &mut World, entity: Entity) -> Result<Values, Error>;
    fn discard(&self, world: &mut World, entity: Entity) -> Result<(), Error>;
    fn write(&self, world: &mut World, entity: Entity, value: u32) -> Result<(), Error>;
    fn reserve(&self, world: &mut World, additional: usize) -> Result<(), Error>;

    fn queue_spawn(&self, commands: &mut Commands<'_>, value: u32, ledger: &Ledger) -> Entity;
    fn queue_anonymous(&self, queue: &mut CommandQueue, value: u32, ledger: &Ledger);
    fn queue_batch(&self, queue: &mut CommandQueue, batch: Batch, ledger: &Ledger);
    fn queue_insert(&self, queue: &mut CommandQueue, entity: Entity, value: u32, ledger: &Ledger);
    fn queue_discard(&self, queue: &mut CommandQueue, entity: Entity);
}

struct Of<B>(PhantomData<B>);

const fn of<B>() -> Of<B> {
    Of(PhantomData)
}

impl<B: Parts> AnyBundle for Of<B> {
    fn name(&self) -> &'static str {
        type_name::<B>()
    }

    fn parts(&self) -> &'static [usize] {
        B::KINDS
    }

    fn spawn(&self, world: &mut World, value: u32, ledger: &Ledger) -> Spawned {
        Ok(vec![world.try_spawn(B::new(value, ledger))?])
    }

    fn spawn_batch(&self, world: &mut World, batch: Batch, ledger: &Ledger) -> Spawned {
        Ok(world.spawn_batch(batch.bundles::<B>(ledger))?.to_vec())
    }

    fn spawn_columns(
        &self,
        world: &mut World,
        values: Range<u32>,
        uneven: bool,
        ledger: &Ledger,
    ) -> Spawned {
        B::spawn_columns(world, values, uneven, ledger)
    }

    fn insert(
        &self,
        world: &mut World,
        entity: Entity,
        value: u32,
        ledger: &Ledger,
    ) -> Result<(), Error> {
        world.insert(entity, B::new(value, ledger))
    }

    fn remove(&self, world: &mut World, entity: Entity) -> Result<Values, Error> {
        Ok(world.remove::<B>(entity)?.values())
    }

    fn discard(&self, world: &mut World, entity: Entity) -> Result<(), Error> {
        world.discard::<B>(entity)
    }

    fn write(&self, world: &mut World, entity: Entity, value: u32) -> Result<(), Error> {
        B::write(world, entity, value)
    }

    fn reserve(&self, world: &mut World, additional: usize) -> Result<(), Error> {
        world.reserve::<B>(additional)
    }

    fn queue_spawn(&self, commands: &mut Commands<'_>, value: u32, ledger: &Ledger) -> Entity {
        commands.spawn(B::new(value, ledger))
    }

    fn queue_anonymous(&self, queue: &mut CommandQueue, value: u32, ledger: &Ledger) {
        queue.spawn_anonymous(B::new(value, ledger));
    }

    fn queue_batch(&self, queue: &mut CommandQueue, batch: Batch, ledger: &Ledger) {
        queue.spawn_batch(batch.bundles::<B>(ledger));
    }

    fn queue_insert(&self, queue: &mut CommandQueue, entity: Entity, value: u32, ledger: &Ledger) {
        queue.insert(entity, B::new(value, ledger));
    }

    fn queue_discard(&self, queue: &mut CommandQueue, entity: Entity) {
        queue.remove::<B>(entity);
    }
}
