//! Widgets as entities, with layout, focus, themes, bindings and rich text.
//!
//! Functions such as [`button`] and [`window`] make a tree of [`Node`]s, which is spawned as
//! entities. [`UiModule`] lays those out, gives them input and draws them on the stage. [`Ui`] has
//! the result as plain data, and [`Theme`] says how it looks.

#![forbid(unsafe_code)]

mod binding;
mod event;
mod input;
mod layout;
mod module;
mod paint;
mod source;
mod state;
mod style;
mod text;
mod theme;
mod tree;
mod widget;

pub use event::{Deed, GridCell, UiEvent};
pub use glam;
pub use input::{Claims, UiIntent};
pub use module::UiModule;
pub use paint::{Ink, Mark, Picture, ShownText};
pub use source::{Source, component, resource};
pub use state::{Flaw, Ui};
pub use style::{Align, Anchor, Place, Style};
pub use text::{Words, markup};
pub use theme::{Colors, Feel, Icon, Labels, Surface, Theme};
pub use tree::{
    Node, Nodes, Spawner, Stack, Tab, bar, button, choice, column, confirm, conversation, dialog,
    grid, heading, icon, icon_button, label, labeled, list, menu, panel, pixel_image, row, scroll,
    select, slider, spacer, split, tab, tabs, text_field, toggle, window,
};
pub use widget::{
    Bar, Conversation, Dialog, Grid, Item, Items, Label, List, PixelImage, PushButton, Scroll,
    Select, Slider, Split, Tabs, TextField, Tip, Toggle,
};
