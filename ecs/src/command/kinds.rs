//! The commands themselves. Those that can be batched are `repr(C)`, with their entity first.

use core::marker::PhantomData;
use core::mem::offset_of;

use super::buffer::{Command, Run};
use crate::world::WorldId;
use crate::{Bundle, Entity, Error, World};

fn skipped(operation: &'static str) -> impl FnOnce(Error) -> Error {
    move |error| match error {
        Error::NoSuchEntity { entity } => Error::CommandSkipped { operation, entity },
        other => other,
    }
}

pub(super) struct Spawn<B> {
    /// The id that was reserved for it, and in which era of which world.
    pub(super) reserved: Option<(Entity, WorldId)>,
    pub(super) bundle: B,
}

impl<B: Bundle> Command for Spawn<B> {
    #[inline]
    fn apply(self, world: &mut World) -> Result<(), Error> {
        if let Some((_, owner)) = self.reserved {
            world.era.expect(owner, "queued spawn")?;
        }
        let reserved = self.reserved.map(|(entity, _)| entity);
        let spawned = world.spawn_as(reserved, self.bundle);
        if let (Err(_), Some(entity)) = (&spawned, reserved) {
            world.storage.entities.cancel(entity);
        }
        spawned.map(drop)
    }
}

#[repr(C)]
pub(super) struct Insert<B>(pub(super) Entity, pub(super) B);

impl<B: Bundle> Command for Insert<B> {
    #[inline]
    fn apply(self, world: &mut World) -> Result<(), Error> {
        world.insert(self.0, self.1).map_err(skipped("insert"))
    }

    #[inline]
    unsafe fn apply_batch(world: &mut World, run: &mut Run) -> bool {
        if world.diverts_insert::<B>() {
            return false;
        }
        let requests = run.requests::<Self>();
        // SAFETY: the run holds `Self`s. The batch moves out the bundles of those that it counts,
        // with no user code before they are skipped.
        unsafe {
            let bundles = requests.first.add(offset_of!(Self, 1));
            let bundle =
                |index: usize| bundles.add(index * size_of::<Self>()).cast::<B>().read_unaligned();
            let count = world.storage.insert_batch(&mut world.edges, requests, bundle);
            run.skip::<Self>(count);
            count > 0
        }
    }
}

#[repr(C)]
pub(super) struct Remove<B>(pub(super) Entity, pub(super) PhantomData<fn() -> B>);

impl<B: Bundle> Command for Remove<B> {
    #[inline]
    fn apply(self, world: &mut World) -> Result<(), Error> {
        world.discard::<B>(self.0).map_err(skipped("remove"))
    }

    #[inline]
    unsafe fn apply_batch(world: &mut World, run: &mut Run) -> bool {
        if world.diverts::<B>() {
            return false;
        }
        // SAFETY: the run holds `Self`s, at least as many as the batch counts.
        unsafe {
            let count = world.storage.remove_batch::<B>(&mut world.edges, run.requests::<Self>());
            run.skip::<Self>(count);
            count > 0
        }
    }
}

#[repr(C)]
pub(super) struct Despawn(pub(super) Entity);

impl Command for Despawn {
    #[inline]
    fn apply(self, world: &mut World) -> Result<(), Error> {
        world.despawn(self.0).map_err(skipped("despawn"))
    }

    #[inline]
    unsafe fn apply_batch(world: &mut World, run: &mut Run) -> bool {
        if world.is_presenting() {
            return false;
        }
        // SAFETY: the run holds `Self`s, at least as many as the batch counts.
        unsafe {
            let count = world.storage.despawn_batch(run.requests::<Self>());
            run.skip::<Self>(count);
            count > 0
        }
    }
}

pub(super) struct Closure<F>(pub(super) F);

impl<F: FnOnce(&mut World) -> Result<(), Error> + Send + 'static> Command for Closure<F> {
    fn apply(self, world: &mut World) -> Result<(), Error> {
        (self.0)(world)
    }
}
