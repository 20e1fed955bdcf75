//! What the player did.

use std::sync::Arc;

use warpweft_ecs::{Component, Entity, Event, World};
use warpweft_input::Button;

/// The player did something to a widget. It is sent in `When::Input`. What a game writes to a
/// widget itself sends none.
#[derive(Event, Clone, Debug, PartialEq)]
#[event(left_out)]
#[non_exhaustive]
pub struct UiEvent {
    /// The widget. A dialog that has closed is gone by the time this is read.
    pub widget: Entity,
    /// What was done.
    pub deed: Deed,
}

/// What the player did to a widget.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Deed {
    /// Moved the focus to it.
    Focused,
    /// Pressed a button.
    Pressed,
    /// Moved a slider to this value.
    Slid(f32),
    /// Turned a toggle on or off.
    Toggled(bool),
    /// Changed a text field to this.
    Edited(String),
    /// Pressed Enter in a text field that holds this.
    Submitted(String),
    /// Changed the selection of a select, tabs, a list or a grid.
    Selected(usize),
    /// Pressed an item of a list or a grid, or an answer of a dialog or a conversation.
    Picked(usize),
    /// Dropped what one cell holds on another.
    Moved(GridCell, GridCell),
    /// Left a dialog with no answer, or read a conversation with no choices to its end.
    Closed,
    /// Pressed this while the widget was [capturing](crate::Ui::capture). A finger gives
    /// `Button::Pointer`.
    Captured(Button),
}

/// A cell of a [`Grid`](crate::Grid).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridCell {
    /// The grid.
    pub grid: Entity,
    /// The index of its item.
    pub index: usize,
}

pub(crate) type Reaction = Arc<dyn Fn(&Deed, &mut World) + Send + Sync>;

/// What sends a game's own events for a widget.
#[derive(Component, Clone)]
#[component(cosmetic)]
pub(crate) struct Reactions(#[inspect(skip)] pub(crate) Arc<[Reaction]>);

pub(crate) fn emit(world: &mut World, widget: Entity, deed: Deed) {
    if let Ok(Reactions(reactions)) = world.get(widget).cloned() {
        reactions.iter().for_each(|react| react(&deed, world));
    }
    world.send(UiEvent { widget, deed });
}
