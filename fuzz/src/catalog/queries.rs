//! The queries, and every way to come by one. Each also yields `Entity`.

use std::any::type_name;

use warpweft_ecs::{
    Added, CachedQuery, Changed, ChildOf, Children, CommandQueue, Disabled, Entity, EvenDisabled,
    EventWriter, Has, IntoSystem, Mut, Or, Query, System, With, Without, World,
};

use super::events::Ping;
use super::parts::{Aligned, Flag, Loose, LooseOwned, Owned, Tag, Triple, Word};
use super::terms::{Filter, SliceTerm, Term};
use crate::language::Tour;
use crate::model::{Row, Tick};
use crate::subject::{Actor, Sink, Slicer, Visitor, by_rows, by_slices, read_all};
use crate::trace::{Seen, Values};

static QUERIES: &[&dyn AnyQuery] = &[
    // Whole tables.
    &sliced::<&mut Word, ()>(),
    &sliced::<(&Word, Option<&mut Triple>), Without<Tag>>(),
    &rows::<(Mut<Word>, Option<Mut<Loose>>), ()>(),
    // Sparse joins.
    &sliced::<&mut Word, With<Flag>>(),
    &rows::<(&mut Loose, Has<Tag>), With<Flag>>(),
    &rows::<Option<&mut LooseOwned>, (Without<Flag>, Without<Aligned>)>(),
    &sliced::<Option<&mut Owned>, Or<(With<Aligned>, With<Loose>)>>(),
    // Change marks.
    &sliced::<&Word, Changed<Word>>(),
    &sliced::<(&mut Triple, Option<&Aligned>), Changed<Triple>>(),
    &rows::<(Mut<Word>, Has<Flag>), (Added<Word>, Without<Loose>)>(),
    &rows::<Mut<Loose>, Changed<Loose>>(),
    &rows::<Option<&Owned>, Or<(Changed<Owned>, Added<Tag>, Added<Flag>, Changed<LooseOwned>)>>(),
    // Links, and disabled entities.
    &rows::<(&Children, Option<&ChildOf>), Or<(Changed<Children>, Changed<ChildOf>)>>(),
    &rows::<(&mut Word, Has<Disabled>), (EvenDisabled, Changed<Word>)>(),
];

super::choice!(QueryId, AnyQuery, QUERIES);

impl QueryId {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::among(u32::MAX)
    }

    /// The queries whose bits are set.
    pub(crate) fn among(bits: u32) -> impl Iterator<Item = Self> {
        (0..QUERIES.len()).filter(move |index| bits >> index & 1 == 1).map(Self)
    }
}

/// A `CachedQuery` that may write.
pub(crate) type Cached = Box<dyn FnMut(&mut World, &Visitor<'_>, Sink<'_, '_>)>;

/// A `CachedQuery` that only reads.
pub(crate) type Watcher = Box<dyn FnMut(&World, &mut Vec<Seen>)>;

pub(crate) trait AnyQuery: Sync {
    fn name(&self) -> &'static str;

    fn matches(&self, row: &Row, since: Tick) -> bool;
    fn visit_row(&self, row: &mut Row, stroke: Option<u32>, now: Tick) -> Values;
    fn read_row(&self, row: &Row) -> Values;

    fn shared(&self, world: &World, seen: &mut Vec<Seen>);
    fn exclusive(&self, world: &mut World, visitor: &Visitor<'_>, sink: Sink<'_, '_>);
    fn cached(&self, world: &mut World) -> Cached;
    fn watcher(&self, world: &mut World) -> Watcher;
    /// The system is given a name, which is its actor's.
    fn system(&self, actor: Actor, tour: Tour, sends: bool) -> System;
}

struct Of<D: Term, F: Filter>(Slicer<D, F>);

const fn rows<D: Term, F: Filter>() -> Of<D, F> {
    Of(by_rows)
}

const fn sliced<D: SliceTerm, F: Filter>() -> Of<D, F> {
    Of(by_slices)
}

const SOUND: &str = "the query names nothing twice, and is used on its own world";

impl<D: Term<ReadOnly: Term>, F: Filter> AnyQuery for Of<D, F> {
    fn name(&self) -> &'static str {
        type_name::<(D, F)>()
    }

    fn matches(&self, row: &Row, since: Tick) -> bool {
        D::matches(row) && F::admits(row, since)
    }

    fn visit_row(&self, row: &mut Row, stroke: Option<u32>, now: Tick) -> Values {
        let mut seen = Values::default();
        D::visit_row(row, stroke, now, &mut seen);
        seen
    }

    fn read_row(&self, row: &Row) -> Values {
        self.visit_row(&mut row.clone(), None, 0)
    }

    fn shared(&self, world: &World, seen: &mut Vec<Seen>) {
        read_all(world.query_filtered::<(Entity, D::ReadOnly), F>(), seen);
    }

    fn exclusive(&self, world: &mut World, visitor: &Visitor<'_>, sink: Sink<'_, '_>) {
        visitor.walk(world.query_filtered_mut().expect(SOUND), self.0, sink);
    }

    fn cached(&self, world: &mut World) -> Cached {
        let (mut cached, slicer) = (CachedQuery::new(world).expect(SOUND), self.0);
        Box::new(move |world, visitor, sink| {
            visitor.walk(cached.query_mut(world).expect(SOUND), slicer, sink);
        })
    }

    fn watcher(&self, world: &mut World) -> Watcher {
        let mut cached = CachedQuery::<(Entity, D::ReadOnly), F>::new(world).expect(SOUND);
        Box::new(move |world, seen| read_all(cached.query(world).expect(SOUND), seen))
    }

    fn system(&self, actor: Actor, tour: Tour, sends: bool) -> System {
        let (name, slicer) = (actor.name(), self.0);
        let walk = move |query: Query<(Entity, D), F>,
                         queue: &mut CommandQueue,
                         pings: Option<&mut EventWriter<Ping>>| {
            actor.perform(|cast, seen| {
                let visitor = Visitor { tour, cast, author: actor.number, kit: &actor.kit };
                visitor.walk(query, slicer, Sink { seen, queue, pings });
            })
        };
        // Writers of one event conflict, so those that send nothing must not take one.
        if sends {
            (move |query: Query<(Entity, D), F>,
                   queue: &mut CommandQueue,
                   mut pings: EventWriter<Ping>| walk(query, queue, Some(&mut pings)))
            .named(&name)
        } else {
            (move |query: Query<(Entity, D), F>, queue: &mut CommandQueue| walk(query, queue, None))
                .named(&name)
        }
    }
}
