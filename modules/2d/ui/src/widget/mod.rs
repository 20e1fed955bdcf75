//! The components that make an entity one kind of widget or another.

mod containers;
mod controls;
mod items;

use warpweft_ecs::Component;

pub(crate) use containers::Manner;
pub use containers::{Conversation, Dialog, Scroll, Split, Tabs};
pub use controls::{Bar, Label, PixelImage, PushButton, Select, Slider, TextField, Tip, Toggle};
pub(crate) use items::Slot;
pub use items::{Grid, Item, Items, List};

/// Which of the components a widget has. Each requires its own.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(cosmetic)]
pub(crate) enum Kind {
    #[default]
    Stack,
    Label,
    Image,
    Bar,
    Button,
    Toggle,
    Slider,
    Field,
    Select,
    List,
    Grid,
    Scroll,
    Tabs,
    Split,
    Dialog,
    Conversation,
}

impl Kind {
    /// Whether the player works it.
    pub(crate) fn is_control(self) -> bool {
        use Kind::*;
        matches!(self, Button | Toggle | Slider | Field | Select | List | Grid)
    }

    pub(crate) fn scrolls(self) -> bool {
        matches!(self, Self::List | Self::Scroll)
    }
}

/// What a widget is to the one that the kit built it for, which is its nearest ancestor of that kind.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(cosmetic)]
pub(crate) enum Part {
    /// The row of tabs, one of its buttons, and what that shows.
    Strip,
    Tab(usize),
    Page(usize),
    /// What a select opens, and one of its buttons.
    Options,
    Option(usize),
    /// What a text field opens, and the grid in it.
    Keyboard,
    Keys,
    /// A window's top, and a button that leaves a dialog.
    Header,
    Close,
    /// A button that answers a dialog or a conversation.
    Answer(usize),
    /// A page of a conversation, and the stack of its answers.
    Speech(usize),
    Choices,
    /// The two sides of a split, and the button that goes from the second to the first.
    FirstPane,
    SecondPane,
    Back,
    /// A row that holds a control and its name.
    Labeled,
}

impl Part {
    pub(crate) fn is_popup(self) -> bool {
        matches!(self, Self::Options | Self::Keyboard)
    }
}
