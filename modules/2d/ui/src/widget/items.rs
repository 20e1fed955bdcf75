//! The widgets that show many items, none of which is an entity.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use warpweft_ecs::{Component, World};
use warpweft_options::options;
use warpweft_stage::Sprite;

use super::Kind;
use crate::source::{Others, Source};
use crate::text::Block;
use crate::{Scroll, Style, Words};

/// Rows of one height, of which only those in view are looked at.
#[derive(Component, Clone, Debug)]
#[component(cosmetic, requires(Style, Scroll, Kind = Kind::List))]
#[non_exhaustive]
pub struct List {
    /// Its rows.
    pub items: Items,
    /// The index of the row that is marked. A change brings it into view, and a mark that
    /// is beyond the end moves to the last row.
    pub selected: usize,
    /// How many rows high it would like to be; 6 by default.
    pub rows: usize,
}

/// Square cells, whose items the player may be allowed to move.
#[derive(Component, Clone, Debug)]
#[component(cosmetic, requires(Style, Kind = Kind::Grid))]
#[non_exhaustive]
pub struct Grid {
    /// One for each cell, whether empty or not.
    pub items: Items,
    /// The index of the cell that is marked. A mark that is beyond the end moves to the last cell.
    pub selected: usize,
    /// The cells in a row.
    pub columns: usize,
    /// The side of a cell where there is room; 56 by default.
    pub cell_size: f32,
    /// Whether items can be dragged out of its cells, and into them.
    pub movable: bool,
}

/// A row of a [`List`], or what a cell of a [`Grid`] holds. Words convert into one.
#[options]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Item {
    /// At the left of a row, or in the middle of a cell, at the largest whole scale that fits.
    pub image: Option<Sprite>,
    /// Its name. A cell shows it if it has no image, and otherwise has it as its tip.
    #[into]
    pub words: Words,
    /// At the right of a row, or in the corner of a cell: a price, or a count.
    #[into]
    pub detail: Words,
    /// What its tip says. Without any, words that did not fit are its tip.
    #[into]
    pub tip: Words,
    /// It is dimmed, and cannot be picked or moved.
    pub disabled: bool,
}

impl Item {
    pub(crate) fn is_empty(&self) -> bool {
        self.image.is_none() && self.words.is_empty()
    }

    /// Becomes another, in the memory that it has.
    fn copy(&mut self, other: &Self) {
        (self.image, self.disabled) = (other.image.clone(), other.disabled);
        self.words.clone_from(&other.words);
        self.detail.clone_from(&other.detail);
        self.tip.clone_from(&other.tip);
    }
}

impl<W: Into<Words>> From<W> for Item {
    fn from(words: W) -> Self {
        Self::default().with_words(words)
    }
}

/// The items of a [`List`] or a [`Grid`]. Anything that iterates over items converts into it.
#[derive(Clone)]
pub struct Items(Arc<dyn Feed>);

impl Items {
    /// An item for each element of a source, such as a `Vec`. `fill` gets an empty item, and is
    /// called when an element comes into view or changes there.
    pub fn bound<S: AsRef<[T]> + ?Sized + 'static, T: Clone + PartialEq + Send + Sync + 'static>(
        source: Source<S>,
        fill: impl Fn(&T, &mut Item) + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new((source.field(S::as_ref), fill)))
    }

    pub(crate) fn len(&self, world: &World, others: Others<'_>) -> usize {
        self.0.len(world, others)
    }

    /// Has a slot hold one of the items.
    pub(crate) fn fetch(&self, slot: &mut Slot, index: usize, world: &World, others: Others<'_>) {
        if slot.feed.as_ref().is_none_or(|feed| !Arc::ptr_eq(&feed.0, &self.0)) {
            (slot.feed, slot.seen) = (Some(self.clone()), None);
        }
        self.0.fetch(slot, index, world, others);
    }
}

impl<I: IntoIterator<Item: Into<Item>>> From<I> for Items {
    fn from(items: I) -> Self {
        Self(Arc::new(Vec::from_iter(items.into_iter().map(Into::into))))
    }
}

impl fmt::Debug for Items {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Items").finish_non_exhaustive()
    }
}

/// An item that is in view.
#[derive(Default)]
pub(crate) struct Slot {
    pub(crate) item: Item,
    pub(crate) words: Block,
    pub(crate) detail: Block,
    /// Whether its words were not shown whole.
    pub(crate) cut: bool,
    feed: Option<Items>,
    /// The element that the item was filled from.
    seen: Option<Box<dyn Any + Send + Sync>>,
}

trait Feed: Send + Sync {
    fn len(&self, world: &World, others: Others<'_>) -> usize;
    fn fetch(&self, slot: &mut Slot, index: usize, world: &World, others: Others<'_>);
}

impl Feed for Vec<Item> {
    fn len(&self, _: &World, _: Others<'_>) -> usize {
        self.len()
    }

    fn fetch(&self, slot: &mut Slot, index: usize, _: &World, _: Others<'_>) {
        if let Some(item) = self.get(index).filter(|&item| *item != slot.item) {
            slot.item.copy(item);
        }
    }
}

impl<T, F> Feed for (Source<[T]>, F)
where
    T: Clone + PartialEq + Send + Sync + 'static,
    F: Fn(&T, &mut Item) + Send + Sync,
{
    fn len(&self, world: &World, others: Others<'_>) -> usize {
        self.0.read(world, others).map_or(0, <[T]>::len)
    }

    fn fetch(&self, slot: &mut Slot, index: usize, world: &World, others: Others<'_>) {
        let (source, fill) = self;
        let Some(element) = source.read(world, others).and_then(|all| all.get(index)) else {
            return;
        };
        match slot.seen.as_mut().and_then(|seen| seen.downcast_mut::<T>()) {
            Some(seen) if seen == element => return,
            Some(seen) => seen.clone_from(element),
            None => slot.seen = Some(Box::new(element.clone())),
        }
        slot.item.copy(&Item::default());
        fill(element, &mut slot.item);
    }
}
