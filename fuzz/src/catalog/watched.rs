//! The components whose coming and going is observed, and every call that is generic over one.

use std::any::type_name;
use std::marker::PhantomData;

use warpweft_ecs::{
    ChildOf, Children, Codecs, Disabled, Entity, EventCursor, Linked, ListenerId, OnAdd, OnRemove,
    OnReplace, Removed, SnapshotError, World,
};

use super::links::{Guards, Hunts};
use super::parts::{Aligned, Flag, LooseOwned, Owned, Piece, Triple, Word};
use crate::language::Passage;
use crate::subject::Listener;

static WATCHED: &[&dyn AnyWatched] = &[
    &Of::<Word>(PhantomData),
    &Of::<Triple>(PhantomData),
    &Of::<Aligned>(PhantomData),
    &Of::<Owned>(PhantomData),
    &Of::<Flag>(PhantomData),
    &Of::<LooseOwned>(PhantomData),
    &Of::<Disabled>(PhantomData),
    &Of::<ChildOf>(PhantomData),
    &Of::<Children>(PhantomData),
    &Of::<Guards>(PhantomData),
    &Of::<Linked<Hunts>>(PhantomData),
];

super::choice!(WatchedId, AnyWatched, WATCHED);

impl WatchedId {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..WATCHED.len()).map(Self)
    }
}

/// Reads the unread `Removed` events of one component.
pub(crate) type Removals = Box<dyn FnMut(&World) -> Vec<Entity>>;

pub(crate) trait AnyWatched: Sync {
    fn name(&self) -> &'static str;
    fn kind(&self) -> usize;
    fn observe(&self, passage: Passage, listener: Listener, world: &mut World) -> ListenerId;
    fn removals(&self, world: &mut World) -> Removals;
    /// Adds a codec for its `Removed` events.
    fn add_codec(&self, codecs: &mut Codecs) -> Result<(), SnapshotError>;
}

struct Of<P>(PhantomData<fn() -> P>);

impl<P: Piece> AnyWatched for Of<P> {
    fn name(&self) -> &'static str {
        type_name::<P>()
    }

    fn kind(&self) -> usize {
        P::KIND
    }

    fn observe(&self, passage: Passage, listener: Listener, world: &mut World) -> ListenerId {
        match passage {
            Passage::Add => listener.add(world, |added: &OnAdd<P>| (Some(added.entity), None)),
            Passage::Replace => listener.add(world, |replaced: &OnReplace<P>| {
                (Some(replaced.entity), Some(replaced.old.get()))
            }),
            Passage::Remove => listener.add(world, |removed: &OnRemove<P>| {
                (Some(removed.entity), Some(removed.old.get()))
            }),
        }
    }

    fn add_codec(&self, codecs: &mut Codecs) -> Result<(), SnapshotError> {
        codecs.event::<Removed<P>>(self.name(), 1).map(drop)
    }

    fn removals(&self, world: &mut World) -> Removals {
        let mut cursor = EventCursor::<Removed<P>>::new(world);
        Box::new(move |world| {
            let mut reader = cursor.reader(world).expect("the world is the same");
            reader.read().map(|removed| removed.entity).collect()
        })
    }
}
