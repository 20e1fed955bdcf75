//! Declaring a tree of widgets, and spawning it.

mod children;
mod controls;
mod kit;
mod node;
mod stacks;

pub use children::{Nodes, Spawner};
pub use controls::{
    bar, button, grid, heading, icon, icon_button, label, list, pixel_image, select, slider,
    text_field, toggle,
};
pub use kit::{Tab, choice, confirm, conversation, dialog, menu, split, tab, tabs, window};
pub use node::Node;
pub use stacks::{Stack, column, labeled, panel, row, scroll, spacer};
