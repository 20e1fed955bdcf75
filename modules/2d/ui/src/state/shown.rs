//! What the UI keeps of each widget that is shown.

use std::collections::HashMap;
use std::iter::successors;
use std::ops::{Deref, DerefMut, Range};

use glam::Vec2;
use warpweft_ecs::{Entity, World};
use warpweft_stage::Rect;

use super::outline::Entry;
use crate::layout::{Cells, has_area};
use crate::text::Block;
use crate::widget::{Kind, Part, Slot};
use crate::{Grid, Style, Surface};

/// A widget, or one of its items.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub(crate) widget: Entity,
    pub(crate) item: Option<usize>,
}

/// Lengths are in pixels.
pub(crate) struct Shown {
    pub(crate) entity: Entity,
    pub(crate) parent: Option<usize>,
    /// The index after its last descendant.
    pub(crate) end: usize,
    /// It was not shown a frame ago.
    pub(crate) is_new: bool,

    pub(crate) kind: Kind,
    pub(crate) part: Option<Part>,
    pub(crate) style: Style,
    pub(crate) is_enabled: bool,
    /// Neither it nor an ancestor skips the focus, or is anchored out of view.
    pub(crate) allows_focus: bool,
    pub(crate) has_tip: bool,
    /// It is the tab or the option that is selected.
    pub(crate) is_chosen: bool,
    pub(crate) text: Block,
    /// The size that its contents would like, apart from its text.
    pub(crate) natural: Vec2,

    /// The room that a float was laid out in, and its least width. With none it is due a layout.
    pub(crate) laid_in: Option<(Vec2, f32)>,
    /// From its parent's corner, before scrolling.
    pub(crate) local: Rect,
    pub(crate) padding: Vec2,
    pub(crate) rect: Rect,
    pub(crate) clip: Option<Rect>,
    /// The inside of the nearest frame that it is on.
    pub(crate) framed: Option<Rect>,
    /// How far it is scrolled, and how far it can be.
    pub(crate) offset: f64,
    pub(crate) reach: f64,

    pub(crate) cells: Cells,
    pub(crate) selected: usize,
    /// The item that was last brought into view.
    pub(crate) revealed: Option<usize>,
    /// An item's slot is its index modulo their number.
    pub(crate) slots: Vec<Slot>,

    /// What follows its value at a pace: a bar's loss, a toggle's knob or a field's shift.
    pub(crate) trail: f32,
    /// The value that a bar last had, and how long its loss is still to wait.
    pub(crate) loss: (f32, f32),
}

impl Shown {
    fn new(Entry { entity, parent, end }: Entry) -> Self {
        Self {
            entity,
            parent,
            end,
            is_new: true,
            kind: Kind::Stack,
            part: None,
            style: Style::default(),
            is_enabled: true,
            allows_focus: true,
            has_tip: false,
            is_chosen: false,
            text: Block::default(),
            natural: Vec2::ZERO,
            laid_in: None,
            local: Rect::default(),
            padding: Vec2::ZERO,
            rect: Rect::default(),
            clip: None,
            framed: None,
            offset: 0.0,
            reach: 0.0,
            cells: Cells::default(),
            selected: 0,
            revealed: Some(0),
            slots: Vec::new(),
            trail: 0.0,
            loss: (0.0, 0.0),
        }
    }

    pub(crate) fn is_popup(&self) -> bool {
        self.part.is_some_and(Part::is_popup)
    }

    /// Whether it is laid out by itself, and then placed.
    pub(crate) fn floats(&self) -> bool {
        self.parent.is_none() || self.style.place.is_some() || self.is_popup()
    }

    pub(crate) fn is_modal(&self) -> bool {
        matches!(self.kind, Kind::Dialog | Kind::Conversation) || self.is_popup()
    }

    /// Whether it takes a press from what is behind it.
    pub(crate) fn is_solid(&self) -> bool {
        self.kind.is_control() || self.style.surface.is_some() || self.reach > 0.0
    }

    pub(crate) fn surface(&self) -> Option<Surface> {
        self.style.surface.or(match (self.kind, self.part) {
            (_, Some(Part::Tab(_) | Part::Option(_))) => None,
            (Kind::Button | Kind::Select, _) => Some(Surface::Button),
            (Kind::Field | Kind::List, _) => Some(Surface::Well),
            _ => None,
        })
    }

    pub(crate) fn visible(&self) -> Option<Rect> {
        Some(self.clip.map_or(self.rect, |clip| clip.intersection(self.rect))).filter(has_area)
    }

    /// What its children or its items are cut to.
    pub(crate) fn inner_clip(&self) -> Option<Rect> {
        let seen = self.visible().unwrap_or_default();
        let seen = self.framed.map_or(seen, |inside| inside.intersection(seen));
        if self.reach > 0.0 { Some(seen) } else { self.clip }
    }

    /// Its rectangle, less its padding.
    pub(crate) fn inside(&self) -> Rect {
        Rect { min: self.rect.min + self.padding, max: self.rect.max - self.padding }
    }

    pub(crate) fn item_rect(&self, index: usize) -> Rect {
        self.cells.rect(index, self.rect.min, self.offset)
    }

    /// The items that have a slot: those of a list that are in view, and all of a grid's.
    pub(crate) fn fetched(&self) -> Range<usize> {
        let first = self.cells.first_at(self.offset);
        first..self.cells.count.min(first + self.slots.len())
    }

    pub(crate) fn slot(&self, index: usize) -> Option<&Slot> {
        self.fetched().contains(&index).then(|| &self.slots[index % self.slots.len()])
    }

    /// Whether the player may carry this item off.
    pub(crate) fn can_lift(&self, item: Option<usize>, world: &World) -> bool {
        let slot = item.and_then(|item| self.slot(item)).filter(|_| self.is_enabled);
        slot.is_some_and(|slot| !slot.item.is_empty() && !slot.item.disabled)
            && world.get(self.entity).is_ok_and(|grid: &Grid| grid.movable)
    }

    /// Itself, or its item that is marked.
    pub(crate) fn marked(&self) -> Spot {
        Spot { widget: self.entity, item: (self.cells.count > 0).then_some(self.selected) }
    }

    pub(crate) fn spot_at(&self, point: Vec2) -> Spot {
        Spot { widget: self.entity, item: self.cells.at(point - self.rect.min, self.offset) }
    }
}

/// The widgets that are shown, in the order of an [`Outline`](super::outline::Outline).
#[derive(Default)]
pub(crate) struct Tree {
    widgets: Vec<Shown>,
    /// The outline and the widgets of the frame before, kept for their memory.
    before: (Vec<Entry>, HashMap<Entity, (usize, Shown)>),

    /// The frontmost widget that keeps input from those behind it.
    pub(crate) modal: Option<usize>,
    /// The epoch that it was measured in.
    pub(crate) epoch: u64,
    pub(crate) layouts: u64,
}

impl Tree {
    /// Takes on a new outline. What stays keeps its state, and so does the layout of a root none
    /// of whose widgets has come, gone or moved.
    pub(super) fn follow(&mut self, outline: &[Entry]) {
        let entry = |it: &Shown| Entry { entity: it.entity, parent: it.parent, end: it.end };
        self.widgets.iter_mut().for_each(|shown| shown.is_new = false);
        if self.widgets.iter().map(entry).eq(outline.iter().copied()) {
            return;
        }
        let (before, old) = &mut self.before;
        before.clear();
        before.extend(self.widgets.iter().map(entry));
        old.extend(
            self.widgets.drain(..).enumerate().map(|(at, shown)| (shown.entity, (at, shown))),
        );
        for (index, &entry) in outline.iter().enumerate() {
            let Entry { entity, parent, end } = entry;
            self.widgets.push(old.remove(&entity).map_or(Shown::new(entry), |(was, shown)| {
                let is_same = shape(before, was).eq(shape(outline, index));
                Shown { parent, end, laid_in: shown.laid_in.filter(|_| is_same), ..shown }
            }));
        }
        old.clear();
    }

    pub(crate) fn find(&self, widget: Entity) -> Option<usize> {
        self.iter().position(|shown| shown.entity == widget)
    }

    pub(crate) fn get(&self, widget: Entity) -> Option<&Shown> {
        Some(&self[self.find(widget)?])
    }

    /// A widget, and then each of its ancestors.
    pub(crate) fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        successors(Some(index), |&index| self[index].parent)
    }

    pub(crate) fn owner(&self, index: usize, kind: Kind) -> Option<usize> {
        self.lineage(index).find(|&index| self[index].kind == kind)
    }

    pub(crate) fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        let within = move |&child: &usize| child < self[index].end;
        successors(Some(index + 1).filter(within), move |&it| Some(self[it].end).filter(within))
    }

    /// The widgets that may have the focus.
    pub(crate) fn scope(&self) -> Range<usize> {
        self.modal.map_or(0..self.len(), |modal| modal..self[modal].end)
    }

    /// The widgets that are not behind a dialog.
    pub(crate) fn front(&self) -> Range<usize> {
        self.modal.unwrap_or(0)..self.len()
    }

    /// A widget, and each of its ancestors that is not behind a dialog.
    pub(crate) fn lineage_in_front(&self, index: usize) -> impl Iterator<Item = usize> {
        self.lineage(index).take_while(|index| self.front().contains(index))
    }

    /// A widget and those ancestors that scroll it, and have somewhere to go.
    pub(crate) fn scrollers(&self, index: usize) -> impl Iterator<Item = usize> {
        self.lineage_in_front(index).filter(|&index| self[index].reach > 0.0)
    }

    /// The innermost of those that can still go this way.
    pub(crate) fn scroller_for(&self, index: usize, down: f32) -> Option<usize> {
        self.scrollers(index).find(|&view| match down < 0.0 {
            true => self[view].offset > 0.0,
            false => self[view].offset < self[view].reach,
        })
    }

    /// The frontmost widget under a point that `counts`, and is not behind a dialog.
    pub(crate) fn hit(&self, point: Vec2, counts: impl Fn(&Shown) -> bool) -> Option<usize> {
        let is_under = |shown: &Shown| shown.visible().is_some_and(|rect| rect.contains(point));
        self.front().rfind(|&it| counts(&self[it]) && is_under(&self[it]))
    }
}

/// A subtree, wherever in the list it lies.
fn shape(entries: &[Entry], root: usize) -> impl Iterator<Item = (Entity, usize)> {
    entries[root..entries[root].end].iter().map(move |entry| (entry.entity, entry.end - root))
}

impl Deref for Tree {
    type Target = [Shown];

    fn deref(&self) -> &[Shown] {
        &self.widgets
    }
}

impl DerefMut for Tree {
    fn deref_mut(&mut self) -> &mut [Shown] {
        &mut self.widgets
    }
}
