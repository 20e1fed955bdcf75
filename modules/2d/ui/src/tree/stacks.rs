//! Nodes that arrange others.

use warpweft_ecs::Component;

use super::{Node, Nodes, label};
use crate::widget::Part;
use crate::{Align, Scroll, Style, Surface, Words};

/// A widget that is only a [`Style`] and children.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(cosmetic, requires(Style))]
#[non_exhaustive]
pub struct Stack;

/// Children from the top down.
pub fn column(children: impl Nodes) -> Node<Stack> {
    Node::new(Stack).children(children)
}

/// Children from left to right.
pub fn row(children: impl Nodes) -> Node<Stack> {
    let mut row = column(children);
    row.plan.style.horizontal = true;
    row
}

/// A column on a panel, which keeps presses from the game.
pub fn panel(children: impl Nodes) -> Node<Stack> {
    column(children).surface(Surface::Panel)
}

/// Empty room that pushes its siblings apart.
pub fn spacer() -> Node<Stack> {
    column(()).grow()
}

/// A row with a name at the left and a control at the right, as in a page of settings.
pub fn labeled(name: impl Into<Words>, control: impl Nodes) -> Node<Stack> {
    row((label(name).grow(), control)).justify(Align::Fill).with(Part::Labeled)
}

/// A column that scrolls where it has too little height.
pub fn scroll(children: impl Nodes) -> Node<Scroll> {
    Node::new(Scroll::default()).children(children)
}
