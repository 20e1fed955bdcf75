//! Nodes that show or set a value.

use std::ops::RangeInclusive;

use warpweft_ecs::Event;
use warpweft_stage::{Color, Sprite};

use super::node::reactions;
use super::{Node, column, scroll};
use crate::widget::Part;
use crate::{
    Align, Bar, Deed, Grid, GridCell, Item, Items, Label, List, PixelImage, PushButton, Select,
    Slider, Surface, TextField, Theme, Toggle, Words, resource,
};

/// Words, which wrap.
pub fn label(words: impl Into<Words>) -> Node<Label> {
    Node::new(Label { words: words.into(), ..Label::default() })
}

/// Large, bold words.
pub fn heading(words: impl Into<Words>) -> Node<Label> {
    label(words).edit(|label| label.heading = true)
}

/// An icon that the [theme](Theme::with_icon) has.
pub fn icon(name: &str) -> Node<Label> {
    label(icon_named(name))
}

fn icon_named(name: &str) -> Words {
    Words::markup(format!("[icon={name}]"))
}

impl Node<Label> {
    /// Sets the height of an em.
    pub fn size(self, units: f32) -> Self {
        self.edit(|label| label.size = Some(units))
    }

    /// Sets its colour.
    pub fn color(self, color: Color) -> Self {
        self.edit(|label| label.color = Some(color))
    }

    /// Gives it the theme's colour for hints.
    pub fn muted(self) -> Self {
        self.edit(|label| label.muted = true)
    }
}

/// A sprite at the largest whole scale that fits the node's width and height.
pub fn pixel_image(sprite: Sprite) -> Node<PixelImage> {
    Node::new(PixelImage { sprite })
}

/// A share from 0 to 1, whose losses trail.
pub fn bar(value: f32) -> Node<Bar> {
    Node::new(Bar { value, color: None })
}

impl Node<Bar> {
    /// Sets its colour.
    pub fn color(self, color: Color) -> Self {
        self.edit(|bar| bar.color = Some(color))
    }
}

/// Something to press.
pub fn button(words: impl Into<Words>) -> Node<PushButton> {
    Node::new(PushButton { words: words.into(), primary: false }).justify(Align::Center)
}

/// A square button that shows an icon, and has its title as its tip.
pub fn icon_button(name: &str, title: impl Into<Words>) -> Node<PushButton> {
    button(icon_named(name)).padding(4.0, 4.0).tip(title)
}

impl Node<PushButton> {
    /// Gives it the theme's accent.
    pub fn primary(self) -> Self {
        self.edit(|button| button.primary = true)
    }

    /// Sends an event when it is pressed.
    pub fn on_press<E: Event + Clone>(self, event: E) -> Self {
        self.on_deed(Deed::Pressed, event)
    }
}

/// A switch, with its name.
pub fn toggle(words: impl Into<Words>, checked: bool) -> Node<Toggle> {
    Node::new(Toggle { words: words.into(), checked })
}

impl Node<Toggle> {
    reactions! {
        /// Sends an event when the player turns it on or off.
        on_change: Toggled(checked: bool);
    }
}

/// A number on a track.
pub fn slider(range: RangeInclusive<f32>, value: f32) -> Node<Slider> {
    Node::new(Slider { value, min: *range.start(), max: *range.end(), ..Slider::default() })
}

impl Node<Slider> {
    /// Sets its [step](Slider::step).
    pub fn step(self, step: f32) -> Self {
        self.edit(|slider| slider.step = step)
    }

    reactions! {
        /// Sends an event when the player moves it.
        on_change: Slid(value: f32);
    }
}

/// A line that the player types. To a finger or a pad it shows the [theme's keys](Theme::keyboard).
pub fn text_field(text: impl Into<String>) -> Node<TextField> {
    let keys =
        Items::bound(resource::<Theme>().field(|it| &it.keyboard), |key, item: &mut Item| {
            item.words.set(match key {
                '\u{8}' => '\u{232b}',
                '\n' => '\u{2713}',
                ' ' => '\u{2423}',
                other => *other,
            });
        });
    let keys = grid(10, keys).cell_size(38.0).gap(3.0).with(Part::Keys);
    let keyboard = scroll(keys).surface(Surface::Popup).with(Part::Keyboard);
    Node::new(TextField { text: text.into(), ..TextField::default() }).children(keyboard)
}

impl Node<TextField> {
    /// Sets what it shows while it is empty.
    pub fn hint(self, words: impl Into<Words>) -> Self {
        self.edit(|field| field.hint = words.into())
    }

    /// Sets the most characters that the player can put in.
    pub fn limit(self, characters: usize) -> Self {
        self.edit(|field| field.limit = characters)
    }

    reactions! {
        /// Sends an event when the player changes it.
        on_change: Edited(text: String);
        /// Sends an event when the player presses Enter in it.
        on_submit: Submitted(text: String);
    }
}

/// One of a few options, which a press opens.
pub fn select(options: impl IntoIterator<Item: Into<Words>>, selected: usize) -> Node<Select> {
    let options = Vec::from_iter(options.into_iter().map(Into::into));
    let option = |(index, words): (usize, &Words)| {
        button(words.clone()).justify(Align::Start).with(Part::Option(index))
    };
    let buttons = column(Vec::from_iter(options.iter().enumerate().map(option))).gap(0.0);
    let popup = scroll(buttons).surface(Surface::Popup).with(Part::Options);
    Node::new(Select { selected, options }).children(popup)
}

impl Node<Select> {
    reactions! {
        /// Sends an event when the player chooses another option.
        on_change: Selected(index: usize);
    }
}

/// Rows, of which only those in view cost anything.
pub fn list(items: impl Into<Items>) -> Node<List> {
    Node::new(List { items: items.into(), selected: 0, rows: 6 })
}

impl Node<List> {
    /// Sets how many rows high it would like to be.
    pub fn rows(self, rows: usize) -> Self {
        self.edit(|list| list.rows = rows)
    }

    reactions! {
        /// Sends an event when the player marks another row.
        on_select: Selected(index: usize);
        /// Sends an event when the player presses a row.
        on_pick: Picked(index: usize);
    }
}

/// Square cells, one for each item.
pub fn grid(columns: usize, items: impl Into<Items>) -> Node<Grid> {
    let items = items.into();
    Node::new(Grid { items, selected: 0, columns, cell_size: 56.0, movable: false }).gap(6.0)
}

impl Node<Grid> {
    /// Sets the side of a cell where there is room.
    pub fn cell_size(self, units: f32) -> Self {
        self.edit(|grid| grid.cell_size = units)
    }

    /// Lets the player move its items, and sends an event when one is dropped on another cell of
    /// this grid or of another that has this. The game then changes the items.
    pub fn on_move<E: Event>(
        self,
        event: impl Fn(GridCell, GridCell) -> E + Send + Sync + 'static,
    ) -> Self {
        self.edit(|grid| grid.movable = true).on(move |deed| match *deed {
            Deed::Moved(from, to) => Some(event(from, to)),
            _ => None,
        })
    }

    reactions! {
        /// Sends an event when the player marks another cell.
        on_select: Selected(index: usize);
        /// Sends an event when the player presses a cell.
        on_pick: Picked(index: usize);
    }
}
