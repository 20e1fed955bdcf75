//! The widgets that decide how their children are seen.

use warpweft_ecs::Component;

use super::Kind;
use crate::Style;

/// Shows a part of a column that is too high for it. A [`List`](crate::List) has one too.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(cosmetic, requires(Style, Kind = Kind::Scroll))]
#[non_exhaustive]
pub struct Scroll {
    /// How far down it is, in physical pixels. It is brought into range before it is drawn.
    pub offset: f64,
}

/// Shows one of its pages, under a strip that names them.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(cosmetic, requires(Style, Kind = Kind::Tabs))]
#[non_exhaustive]
pub struct Tabs {
    /// The index of the page.
    pub selected: usize,
    pub(crate) pages: usize,
}

/// Two panes side by side, or on a narrow screen one of them.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(cosmetic, requires(Style, Kind = Kind::Split))]
#[non_exhaustive]
pub struct Split {
    /// Which one a narrow screen shows. Picking an item in the first pane sets it.
    pub shows_second: bool,
}

/// A root that keeps the focus, and all input, from what is behind it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(cosmetic, requires(Style, Kind = Kind::Dialog))]
pub struct Dialog {
    pub(crate) manner: Manner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    /// It dims nothing, and stays when it is cancelled.
    Menu,
    /// It fills the screen on touch.
    Window,
    /// A press outside cancels it.
    Prompt,
}

/// A box that types out its pages, and may end with choices.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(cosmetic, requires(Style, Kind = Kind::Conversation))]
pub struct Conversation {
    pub(crate) page: usize,
    pub(crate) pages: usize,
    /// How many of the page's characters show. Once all do, it is infinite.
    pub(crate) typed: f32,
    pub(crate) has_choices: bool,
}

impl Conversation {
    /// The index of the page that it shows.
    pub fn page(&self) -> usize {
        self.page
    }

    /// Whether some of that page is still to come.
    pub fn is_typing(&self) -> bool {
        self.typed.is_finite()
    }

    /// Whether it shows its choices.
    pub fn is_asking(&self) -> bool {
        self.has_choices && !self.is_typing() && self.page + 1 >= self.pages
    }
}
