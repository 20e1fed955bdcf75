//! Walks that threads share, with the results of a walk on one.

use alloc::{boxed::Box, vec::Vec};
use core::any::Any;
use core::mem;

use super::sorted::Position;
use super::view::{MatchedOf, Span, View};
use super::{Query, QueryData, QueryFilter, SliceData};
use crate::storage::BLOCK;
use crate::support::for_tuples;
use crate::threads::{Disjoint, Pace};

const DEFAULT_RANGE: usize = 256;

/// The most rows that a buffer is given room for before it is used.
const MOST_RESERVED: usize = 4096;

/// What a query keeps for its parallel and sorted walks, so that they allocate nothing once warm.
#[derive(Default)]
pub(super) struct Workspace {
    spans: Vec<Span>,
    pace: Pace,
    /// A `Vec` of each type of output buffer that has been used.
    buffers: Vec<Box<dyn Any + Send>>,
    pub(super) positions: Vec<Position>,
}

impl Workspace {
    #[expect(clippy::box_collection, reason = "the box goes back into the list, and is reused")]
    fn take_buffers<B: Send + 'static>(&mut self, first: impl FnOnce() -> B) -> Box<Vec<B>> {
        let found = self.buffers.iter().position(|buffers| buffers.is::<Vec<B>>());
        let kept = found.and_then(|at| self.buffers.swap_remove(at).downcast().ok());
        kept.unwrap_or_else(|| Box::new(alloc::vec![first()]))
    }
}

/// Somewhere that a parallel walk can write, by way of a buffer for each range of rows.
///
/// It is implemented for `&mut` [`Commands`](crate::Commands) and `&mut`
/// [`CommandQueue`](crate::CommandQueue), whose buffer is a `CommandQueue`; for `&mut`
/// [`EventWriter`](crate::EventWriter) and `&mut Vec`, whose buffer is a `Vec`; and for tuples.
pub trait Output {
    /// What one range writes to.
    type Buffer: Default + Send + 'static;

    /// Takes everything out of `buffer`, leaving it as good as new. Ranges come in walk order.
    fn merge(&mut self, buffer: &mut Self::Buffer);

    /// A buffer with room for one item from each of `rows` rows, which a steady walk never
    /// outgrows. It must differ from the default in nothing else, or results would depend on the
    /// threads.
    fn buffer(rows: usize) -> Self::Buffer;
}

impl<T: Send + 'static> Output for &mut Vec<T> {
    type Buffer = Vec<T>;

    #[inline]
    fn merge(&mut self, buffer: &mut Vec<T>) {
        self.append(buffer);
    }

    fn buffer(rows: usize) -> Vec<T> {
        Vec::with_capacity(rows)
    }
}

macro_rules! tuple_output {
    ($($T:ident $i:tt),*) => {
        impl<$($T: Output),*> Output for ($($T,)*) where ($($T::Buffer,)*): Default {
            type Buffer = ($($T::Buffer,)*);

            #[inline]
            fn merge(&mut self, _buffer: &mut Self::Buffer) {
                $(self.$i.merge(&mut _buffer.$i);)*
            }

            #[allow(clippy::unused_unit)]
            fn buffer(_rows: usize) -> Self::Buffer {
                ($($T::buffer(_rows),)*)
            }
        }
    };
}
for_tuples!(tuple_output);

/// A walk split into fixed ranges of rows, which the world's threads share.
///
/// The ranges do not depend on the number of threads, and what they produce is combined in walk
/// order, so every result is that of one thread. A walk too short to repay waking another thread
/// runs on this one.
#[must_use = "a parallel walk does nothing until one of its methods is called"]
pub struct Parallel<'a, D: QueryData, F: QueryFilter> {
    view: View<'a, D, F>,
    workspace: &'a mut Workspace,
    range: usize,
}

impl<D: QueryData, F: QueryFilter> Query<'_, D, F> {
    /// Starts a walk that may use several threads.
    ///
    /// ```
    /// # use warpweft_ecs::prelude::*;
    /// # #[derive(Component)] struct Fuse(u32);
    /// fn burn(mut fuses: Query<(Entity, &mut Fuse)>, mut commands: Commands) {
    ///     fuses.par().for_each_into(&mut commands, |(bomb, fuse), commands| {
    ///         fuse.0 -= 1;
    ///         if fuse.0 == 0 {
    ///             commands.despawn(bomb);
    ///         }
    ///     });
    /// }
    /// # let mut world = World::new();
    /// # world.spawn_batch((1..=1000).map(Fuse))?;
    /// # world.add_system(burn);
    /// # world.update(0.1)?;
    /// # assert_eq!(world.len(), 999);
    /// # Ok::<(), warpweft_ecs::Error>(())
    /// ```
    #[inline]
    pub fn par(&mut self) -> Parallel<'_, D, F> {
        Parallel { view: *self.view, workspace: *self.workspace, range: DEFAULT_RANGE }
    }
}

impl<'a, D: QueryData, F: QueryFilter> Parallel<'a, D, F> {
    /// Sets the rows in a range, which is rounded up to a multiple of 64. The default is 256. No
    /// range crosses from one table to the next.
    pub fn with_range(self, rows: usize) -> Self {
        Self { range: rows.clamp(1, usize::MAX / 2).next_multiple_of(BLOCK), ..self }
    }

    /// Calls `visit` for each match.
    #[inline]
    pub fn for_each(self, visit: impl Fn(D::Item<'a>) + Sync) {
        self.for_each_into((), move |item, ()| visit(item));
    }

    /// Calls `visit` for each match, with a buffer whose contents reach `output` in walk order.
    #[inline]
    pub fn for_each_into<O: Output>(
        self,
        output: O,
        visit: impl Fn(D::Item<'a>, &mut O::Buffer) + Sync,
    ) {
        let view = self.view;
        // SAFETY: the query is borrowed exclusively, and each range is given out once.
        self.buffered(output, &move |span, buffer| unsafe {
            view.fold_span(span, (), |(), item| visit(item, buffer));
        });
    }

    /// Calls `visit` for each stretch of consecutive matches within a range.
    #[inline]
    pub fn for_each_slice(self, visit: impl Fn(D::Slice<'a>) + Sync)
    where
        D: SliceData,
    {
        let view = self.view;
        // SAFETY: the query is borrowed exclusively, and each range is given out once.
        self.buffered((), &move |span, ()| unsafe { view.slices_of_span(span, &mut &visit) });
    }

    /// Folds each range from a value made by `start`, then combines those results in walk order,
    /// beginning with one more from `start`. Floating-point sums are therefore the same on any
    /// number of threads, though they change with the range's size.
    #[inline]
    pub fn fold<A: Send>(
        mut self,
        start: impl Fn() -> A + Sync,
        step: impl Fn(A, D::Item<'a>) -> A + Sync,
        mut combine: impl FnMut(A, A) -> A,
    ) -> A {
        let (view, start, mut total) = (self.view, &start, Some(start()));
        self.run::<Option<A>>(
            &mut Vec::new(),
            // SAFETY: the query is borrowed exclusively, and each range is given out once.
            &move |span, part| *part = Some(unsafe { view.fold_span(span, start(), &step) }),
            &mut |part| {
                total = total.take().zip(part.take()).map(|(total, part)| combine(total, part))
            },
        );
        total.expect("every range gives a result")
    }

    fn buffered<O: Output>(mut self, mut output: O, walk: &(dyn Fn(Span, &mut O::Buffer) + Sync)) {
        // If the walk panics, the buffers are dropped with whatever they hold.
        let mut buffers = self.workspace.take_buffers(|| O::buffer(self.range.min(MOST_RESERVED)));
        self.run(&mut buffers, walk, &mut |buffer| output.merge(buffer));
        self.workspace.buffers.push(buffers);
    }

    /// Walks each range into a buffer, and merges them in order. `shared` holds a buffer for each
    /// range that threads share; those walked inline take turns with one.
    ///
    /// `walk` should own the user's closure. Behind a second reference, what that has captured would
    /// be loaded again for every row.
    fn run<B: Default + Send>(
        &mut self,
        shared: &mut Vec<B>,
        walk: &(dyn Fn(Span, &mut B) + Sync),
        merge: &mut dyn FnMut(&mut B),
    ) {
        let Workspace { spans, pace, .. } = self.workspace;
        spans.clear();
        let tables = self.view.world.storage.tables.all();
        let ranges = |matched: &MatchedOf<D, F>| {
            tables[matched.table as usize].capacity().div_ceil(self.range)
        };
        spans.reserve(self.view.matched.iter().map(ranges).sum());
        for Span { slot, end, .. } in self.view.tables() {
            let ranges = (0..end).step_by(self.range);
            spans.extend(ranges.map(|start| Span {
                slot,
                start,
                end: end.min(start + self.range),
            }));
        }

        let host = &self.view.world.host;
        let mut own = shared.first_mut().map(mem::take).unwrap_or_default();
        let done = host.run_while_cheap(pace, spans.len(), &mut |index| {
            walk(spans[index], &mut own);
            merge(&mut own);
        });
        let rest = &spans[done..];
        shared.resize_with(shared.len().max(rest.len()), B::default);
        if let Some(first) = shared.first_mut() {
            *first = own;
        }
        let buffers = Disjoint::new(shared);
        host.share_paced(pace, rest.len(), &|index| {
            // SAFETY: `share` gives each index out once.
            walk(rest[index], unsafe { buffers.get(index) })
        });
        shared[..rest.len()].iter_mut().for_each(merge);
    }
}
