//! The filters and bundles of query-wide changes. Every pairing would take too long to compile.

use std::any::type_name;
use std::marker::PhantomData;

use warpweft_ecs::{
    ChildOf, CommandQueue, Disabled, Entity, Error, Or, PresenceFilter, With, Without, World,
};

use super::bundles::Parts;
use super::kinds::Kinds;
use super::links::Guards;
use super::parts::{Aligned, Flag, Loose, LooseOwned, Needy, Owned, Tag, Triple, Word};
use super::terms::Filter;
use crate::language::Sweep;
use crate::ledger::Ledger;
use crate::model::Row;

static SWEEPS: &[&dyn AnySweep] = &[
    &of::<With<Word>, (Tag,)>(),
    &of::<With<Word>, (Owned, Triple)>(),
    &of::<With<Owned>, (Owned,)>(),
    &of::<With<Triple>, (Flag,)>(),
    &of::<Without<Tag>, (Word,)>(),
    &of::<(), (Owned,)>(),
    &of::<With<Flag>, (Aligned,)>(),
    &of::<(With<Word>, Without<Loose>), (LooseOwned, Triple)>(),
    &of::<Or<(With<Tag>, With<Aligned>)>, (Aligned, Word)>(),
    &of::<Or<(With<Triple>, With<LooseOwned>)>, (Owned, Loose)>(),
    &of::<With<Loose>, (Disabled,)>(),
    &of::<With<Disabled>, (Disabled, Owned)>(),
    &of::<Without<Word>, (Needy,)>(),
    &of::<With<Word>, (ChildOf,)>(),
    &of::<With<ChildOf>, (Guards,)>(),
];

super::choice!(SweepId, AnySweep, SWEEPS);

pub(crate) trait AnySweep: Sync {
    fn name(&self) -> &'static str;
    /// The kinds of its bundle's components, in order.
    fn parts(&self) -> &'static [usize];

    fn kinds(&self) -> Kinds {
        Kinds::of(self.parts())
    }

    fn passes(&self, row: &Row) -> bool;
    fn matches(&self, world: &World) -> Vec<Entity>;
    fn apply(
        &self,
        sweep: Sweep,
        world: &mut World,
        value: u32,
        ledger: &Ledger,
    ) -> Result<usize, Error>;
    fn queue(&self, sweep: Sweep, queue: &mut CommandQueue, value: u32, ledger: &Ledger);
}

impl Sweep {
    pub(crate) fn types(self) -> SweepId {
        let (Self::Insert(types) | Self::Remove(types) | Self::Despawn(types)) = self;
        types
    }
}

struct Of<F, B>(PhantomData<fn(F, B)>);

const fn of<F, B>() -> Of<F, B> {
    Of(PhantomData)
}

impl<F: Filter + PresenceFilter, B: Parts> AnySweep for Of<F, B> {
    fn name(&self) -> &'static str {
        type_name::<(F, B)>()
    }

    fn parts(&self) -> &'static [usize] {
        B::KINDS
    }

    fn passes(&self, row: &Row) -> bool {
        F::admits(row, 0)
    }

    fn matches(&self, world: &World) -> Vec<Entity> {
        world.query_filtered::<Entity, F>().iter().collect()
    }

    fn apply(
        &self,
        sweep: Sweep,
        world: &mut World,
        value: u32,
        ledger: &Ledger,
    ) -> Result<usize, Error> {
        match sweep {
            Sweep::Insert(_) => world.insert_where::<F>(B::new(value, ledger)),
            Sweep::Remove(_) => world.remove_where::<F, B>(),
            Sweep::Despawn(_) => Ok(world.despawn_where::<F>()),
        }
    }

    fn queue(&self, sweep: Sweep, queue: &mut CommandQueue, value: u32, ledger: &Ledger) {
        match sweep {
            Sweep::Insert(_) => queue.insert_where::<F>(B::new(value, ledger)),
            Sweep::Remove(_) => queue.remove_where::<F, B>(),
            Sweep::Despawn(_) => queue.despawn_where::<F>(),
        }
    }
}
