//! What a world's UI shows, and what the player is doing to it.

mod flaws;
mod focus;
mod outline;
mod setting;
mod shown;
mod sync;

use std::fmt;

use glam::Vec2;
use warpweft_ecs::prelude::*;
use warpweft_input::{Button, Key};
use warpweft_stage::Rect;

pub use flaws::Flaw;
pub(crate) use focus::Focus;
pub(crate) use setting::Setting;
pub(crate) use shown::{Shown, Spot, Tree};

use crate::input::{Caret, Grip, Hold};
use crate::layout;
use crate::source::Others;
use crate::text::{Block, Ruler};
use crate::{GridCell, Picture, ShownText, UiIntent};
use outline::Outline;

/// What a world's UI last drew, and what the player is doing to it.
///
/// Rectangles are in physical pixels from the window's top left, as a pointer is.
#[derive(Resource, Default)]
#[resource(left_out)]
pub struct Ui {
    pub(crate) controls: Vec<(Button, UiIntent)>,
    pub(crate) depth: f32,
    pub(crate) setting: Setting,
    outline: Outline,
    pub(crate) tree: Tree,
    pub(crate) picture: Picture,
    /// The last frame in which it had input. In any other, its scene is covered.
    pub(crate) updated: Option<u64>,

    pub(crate) focus: Focus,
    /// The select or the text field whose popup shows.
    pub(crate) open: Option<Entity>,
    pub(crate) capturing: Option<Entity>,
    /// The button that will repeat, and how soon.
    pub(crate) held: Option<(Button, f32)>,
    /// The last key to go down, if it did so outside a field. It types nothing in one that it leads to.
    pub(crate) spent: Option<Key>,
    pub(crate) caret: Caret,

    /// Where the mouse is, unless another device has been used since.
    pub(crate) mouse: Option<Vec2>,
    pub(crate) hover: Option<Spot>,
    pub(crate) grip: Option<Grip>,
    pub(crate) carried: Option<GridCell>,
    /// What is still scrolling, and by how many pixels a second.
    pub(crate) fling: Option<(Entity, f32)>,
    /// What the pointer or the focus rests on, and for how long it has.
    pub(crate) resting: Option<(Spot, f32)>,
    pub(crate) tip: Block,
}

impl Ui {
    pub(crate) fn new(controls: Vec<(Button, UiIntent)>, depth: f32) -> Self {
        Self { controls, depth, ..Self::default() }
    }

    /// Where a widget is, unless it is hidden. One in a scroll view may be out of sight.
    pub fn rect(&self, widget: Entity) -> Option<Rect> {
        Some(self.tree.get(widget)?.rect)
    }

    /// The part of a widget that is in sight, if any is.
    pub fn visible_rect(&self, widget: Entity) -> Option<Rect> {
        self.tree.get(widget)?.visible()
    }

    /// Where an item of a list or a grid is. It may be out of sight.
    pub fn item_rect(&self, widget: Entity, index: usize) -> Option<Rect> {
        let shown = self.tree.get(widget)?;
        (index < shown.cells.count).then(|| shown.item_rect(index))
    }

    /// The widgets that are not hidden, from the back to the front and in the order of their trees.
    pub fn widgets(&self) -> impl Iterator<Item = Entity> {
        self.tree.iter().map(|shown| shown.entity)
    }

    /// Each text that is in sight, from the back to the front.
    pub fn texts(&self) -> impl DoubleEndedIterator<Item = ShownText<'_>> {
        self.picture.texts()
    }

    /// All that was drawn.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// How many times a root has been laid out.
    pub fn layout_count(&self) -> u64 {
        self.tree.layouts
    }

    /// The widget that keys and pads work.
    pub fn focused(&self) -> Option<Entity> {
        self.focus.widget
    }

    /// What a key or a pad's button means to the widgets, so that a game's shortcut can give way.
    pub fn intent_of(&self, button: Button) -> Option<UiIntent> {
        self.controls.iter().find(|control| control.0 == button).map(|control| control.1)
    }

    /// Gives a widget the focus when the UI is next drawn, if it can have it, and scrolls to it.
    /// With `None`, keys go back to the game unless a dialog is open.
    pub fn set_focus(&mut self, widget: Option<Entity>) {
        self.focus.request(widget);
    }

    /// The widget under the mouse.
    pub fn hovered(&self) -> Option<Entity> {
        Some(self.hover?.widget)
    }

    /// The cell whose item the player has lifted.
    pub fn carried(&self) -> Option<GridCell> {
        self.carried
    }

    /// Whether the pointer is the UI's: it is over a panel or a control, it is pressing one, or a
    /// dialog is open.
    pub fn has_pointer(&self) -> bool {
        let is_over = self.mouse.is_some_and(|at| self.tree.hit(at, Shown::is_solid).is_some());
        is_over || self.grip.is_some() || self.has_everything()
    }

    /// Whether keys and pads are the UI's: a widget has the focus, or a dialog is open.
    pub fn has_keys(&self) -> bool {
        self.focus.widget.is_some() || self.has_everything()
    }

    /// Stands aside until the next press of any key or button, as when one is being rebound. That
    /// press does nothing else, and the widget is sent it as [`Deed::Captured`](crate::Deed). With
    /// `None`, or once the widget is not shown, the UI goes on as before.
    pub fn capture(&mut self, widget: Option<Entity>) {
        self.capturing = widget;
    }

    /// The widget that is waiting for a press.
    pub fn capturing(&self) -> Option<Entity> {
        self.capturing
    }

    pub(crate) fn has_everything(&self) -> bool {
        self.tree.modal.is_some() || self.capturing.is_some()
    }

    /// Forgets what the hands were doing, since their release will not be seen.
    pub(crate) fn let_go(&mut self) {
        (self.grip, self.held, self.carried, self.fling) = (None, None, None, None);
        (self.mouse, self.hover, self.resting, self.spent) = (None, None, None, None);
    }

    /// Brings the tree up to date with the world, lays out what has changed and places it all.
    pub(crate) fn arrange(
        &mut self,
        world: &mut World,
        others: Others<'_>,
        ruler: &mut Ruler<'_>,
    ) -> SystemResult {
        let Self { outline, tree, setting, focus, .. } = self;
        tree.follow(outline.of(world, self.open, setting.is_narrow())?);
        tree.sync(world, others, setting, ruler);
        layout::place(tree, world, others, setting, ruler)?;
        focus.settle(tree, world);
        if let Some(index) = focus.take_reveal().and_then(|widget| tree.find(widget)) {
            layout::reveal(tree, index, world, ruler.px(8.0));
            layout::place(tree, world, others, setting, ruler)?;
        }
        tree.fetch_items(world, others, setting.epoch, ruler);
        self.let_go_of_what_is_lost(world);
        Ok(())
    }

    /// Ends what the player was doing to anything that has since gone, been disabled or been
    /// covered by a dialog. So no event names an item that is not there.
    fn let_go_of_what_is_lost(&mut self, world: &World) {
        let tree = &self.tree;
        let in_front = |widget| tree[tree.front()].iter().find(|shown| shown.entity == widget);
        self.carried = self.carried.filter(|cell| {
            in_front(cell.grid).is_some_and(|grid| grid.can_lift(Some(cell.index), world))
        });
        self.grip = self.grip.filter(|grip| {
            in_front(grip.spot.widget).is_some_and(|shown| match grip.hold {
                Hold::Carry => self.carried.is_some(),
                Hold::Slide | Hold::Highlight => shown.is_enabled,
                _ => grip.spot.item.is_none_or(|item| item < shown.cells.count),
            })
        });
        self.open = self.open.filter(|&owner| {
            let is_dialog = |shown: &Shown| shown.is_modal() && !shown.is_popup();
            tree.find(owner)
                .is_some_and(|it| tree[it].is_enabled && !tree[it..].iter().any(is_dialog))
        });
        self.capturing = self.capturing.filter(|&widget| tree.find(widget).is_some());
    }
}

impl fmt::Debug for Ui {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ui")
            .field("focused", &self.focused())
            .field("hovered", &self.hovered())
            .finish_non_exhaustive()
    }
}
