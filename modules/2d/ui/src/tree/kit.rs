//! Nodes that are built from several others.

use warpweft_ecs::{Bundle, Event};

use super::node::reactions;
use super::{Node, Nodes, Stack, button, column, heading, label, row, scroll};
use crate::binding::bound;
use crate::widget::{Manner, Part};
use crate::{
    Align, Conversation, Deed, Dialog, Labels, Place, PushButton, Split, Surface, Tabs, Theme, Tip,
    Words, resource,
};

/// A button that says one of the theme's labels.
fn themed(which: fn(&Labels) -> &Words) -> Node<PushButton> {
    let words = resource::<Theme>().field(move |theme| which(&theme.labels));
    button("").bind(words, |words, button| button.words.clone_from(words))
}

fn answers(options: impl IntoIterator<Item: Into<Words>>) -> Vec<Node<PushButton>> {
    let answer = |(index, words)| button(words).with(Part::Answer(index));
    options.into_iter().enumerate().map(answer).collect()
}

fn modal(manner: Manner) -> Node<Dialog> {
    Node::new(Dialog { manner }).place(Place::Center).layer(1)
}

/// A bare column in the middle of the screen that keeps the focus, as a title screen's does.
/// Cancelling it only sends its event.
pub fn menu(children: impl Nodes) -> Node<Dialog> {
    modal(Manner::Menu).children(scroll(children).padding(10.0, 0.0))
}

/// A panel over a dimmed screen. Escape, or a press outside, despawns it.
pub fn dialog(children: impl Nodes) -> Node<Dialog> {
    let body = scroll(children).padding(20.0, 20.0);
    modal(Manner::Prompt).surface(Surface::Panel).padding(0.0, 0.0).width(420.0).children(body)
}

/// A dialog with a header, which fits its contents and fills the screen on touch. Escape, or the
/// button in its header, despawns it.
pub fn window(title: impl Into<Words>, children: impl Nodes) -> Node<Dialog> {
    let mut close = button("\u{2715}").padding(4.0, 4.0).with((Part::Close, Tip::default()));
    let words = resource::<Theme>().field(|theme| &theme.labels.close);
    close.plan.bindings.push(bound(words, |words, tip: &mut Tip| tip.0.clone_from(words)));
    let header = row((heading(title).grow(), close)).padding(16.0, 10.0).with(Part::Header);
    let body = scroll(children).padding(16.0, 16.0).grow();
    modal(Manner::Window)
        .surface(Surface::Panel)
        .padding(0.0, 0.0)
        .gap(0.0)
        .children((header, body))
}

/// A dialog that asks for OK or Cancel. OK is answer 0, and has the focus.
pub fn confirm(title: impl Into<Words>, question: impl Into<Words>) -> Node<Dialog> {
    let ok = themed(|labels| &labels.ok).primary().focused().with(Part::Answer(0));
    let cancel = themed(|labels| &labels.cancel).with(Part::Close);
    let buttons = row([cancel, ok].map(|button| button.width(120.0))).justify(Align::End);
    dialog((heading(title), label(question), buttons.padding(0.0, 4.0)))
}

/// A dialog that asks for one of some options, or Cancel.
pub fn choice(
    title: impl Into<Words>,
    options: impl IntoIterator<Item: Into<Words>>,
) -> Node<Dialog> {
    dialog((heading(title), answers(options), themed(|labels| &labels.cancel).with(Part::Close)))
}

impl Node<Dialog> {
    /// Sends an event when the player accepts a [`confirm`].
    pub fn on_accept<E: Event + Clone>(self, event: E) -> Self {
        self.on_deed(Deed::Picked(0), event)
    }

    /// Sends an event when the player leaves it with no answer.
    pub fn on_close<E: Event + Clone>(self, event: E) -> Self {
        self.on_deed(Deed::Closed, event)
    }

    reactions! {
        /// Sends an event when the player answers a [`choice`].
        on_answer: Picked(index: usize);
    }
}

/// A box at the foot of the screen that types out its pages. It despawns itself at its end.
pub fn conversation(pages: impl IntoIterator<Item: Into<Words>>) -> Node<Conversation> {
    let page = |(index, words)| label(words).grow().with(Part::Speech(index));
    let pages = Vec::from_iter(pages.into_iter().enumerate().map(page));
    let conversation = Conversation { page: 0, pages: pages.len(), typed: 0.0, has_choices: false };
    let node = Node::new(conversation).surface(Surface::Panel).place(Place::Bottom).layer(1);
    node.width(760.0).padding(22.0, 18.0).gap(6.0).children(pages)
}

impl Node<Conversation> {
    /// Names who speaks.
    pub fn speaker(mut self, name: impl Into<Words>) -> Self {
        let size = resource::<Theme>().field(|theme| &theme.text_size);
        let accent = resource::<Theme>().field(|theme| &theme.colors.accent);
        let name = heading(name).bind(size, |&size, label| label.size = Some(size));
        let name = name.bind(accent, |&color, label| label.color = Some(color));
        self.plan.children.insert(0, name.into_plan());
        self
    }

    /// Ends it with a question, whose answers show once the last page is typed.
    pub fn choices(mut self, choices: impl IntoIterator<Item: Into<Words>>) -> Self {
        let choices = answers(choices).into_iter().map(|choice| choice.justify(Align::Start));
        let choices = Vec::from_iter(choices);
        self.widget.has_choices = !choices.is_empty();
        self.children(scroll(choices).gap(6.0).padding(0.0, 4.0).with(Part::Choices))
    }

    /// Sends an event when the player has read one with no choices to its end.
    pub fn on_close<E: Event + Clone>(self, event: E) -> Self {
        self.on_deed(Deed::Closed, event)
    }

    reactions! {
        /// Sends an event when the player takes a choice.
        on_answer: Picked(index: usize);
    }
}

/// A page of [`tabs`], which [`tab`] makes.
#[derive(Debug)]
#[must_use = "a tab does nothing until it is given to `tabs`"]
pub struct Tab {
    name: Node<PushButton>,
    page: Node<Stack>,
}

/// A column, and the name by which [`tabs`] shows it.
pub fn tab(name: impl Into<Words>, children: impl Nodes) -> Tab {
    Tab { name: button(name).padding(10.0, 6.0).grow(), page: column(children).grow() }
}

/// Shows one [`tab`] at a time, under a strip that names them.
pub fn tabs(pages: impl IntoIterator<Item = Tab>) -> Node<Tabs> {
    let number =
        |(index, Tab { name, page })| (name.with(Part::Tab(index)), page.with(Part::Page(index)));
    let (names, pages): (Vec<_>, Vec<_>) = pages.into_iter().enumerate().map(number).unzip();
    let strip = row(names).wrap().gap(2.0).align(Align::Fill).with(Part::Strip);
    Node::new(Tabs { selected: 0, pages: pages.len() }).gap(14.0).children((strip, pages))
}

impl Node<Tabs> {
    /// Sets the page that it starts on.
    pub fn selected(self, index: usize) -> Self {
        self.edit(|tabs| tabs.selected = index)
    }

    reactions! {
        /// Sends an event when the player turns to another page.
        on_change: Selected(index: usize);
    }
}

/// Two panes of one width, side by side. A narrow screen shows one, with a way back from the second.
pub fn split(first: Node<impl Bundle>, second: Node<impl Bundle>) -> Node<Split> {
    let back = row(themed(|labels| &labels.back).with(Part::Close)).with(Part::Back);
    let (first, second) =
        (first.grow().with(Part::FirstPane), second.grow().with(Part::SecondPane));
    Node::new(Split::default()).gap(14.0).align(Align::Fill).children((back, first, second))
}
