//! The page of controls, where each action has a key and a button of the pad.

use warpweft::i18n::{Message, tr};
use warpweft::input::Keymap;
use warpweft::prelude::*;
use warpweft::ui::{
    Align, Deed, Nodes, Ui, Words, button, column, dialog, heading, label, resource, row, spacer,
};

use super::Screen;
use super::preferences::Choices;
use crate::{Action, controls};

/// A copy of the keymap, for the page to show.
#[derive(Resource, Clone, PartialEq)]
pub(super) struct Bound(pub(super) Keymap<Action>);

/// One of an action's two bindings.
#[derive(Component, Clone, Copy)]
pub(super) struct Control {
    pub(super) action: Action,
    pub(super) is_on_pad: bool,
}

impl Control {
    fn suits(self, button: Button) -> bool {
        matches!((self.is_on_pad, button), (false, Button::Key(_)) | (true, Button::Pad(_)))
    }

    fn button(self, keymap: &Keymap<Action>) -> Option<Button> {
        keymap.bindings(self.action).map(|binding| binding.button()).find(|&it| self.suits(it))
    }

    /// What is written on it.
    pub(super) fn legend(self, keymap: &Keymap<Action>) -> Words {
        use PadButton::*;
        match self.button(keymap) {
            Some(Button::Pad(South)) => "A".into(),
            Some(Button::Pad(East)) => "B".into(),
            Some(Button::Pad(West)) => "X".into(),
            Some(Button::Pad(North)) => "Y".into(),
            Some(Button::Pad(LeftBumper)) => "LB".into(),
            Some(Button::Pad(RightBumper)) => "RB".into(),
            Some(Button::Pad(Up) | Button::Key(Key::Up)) => "↑".into(),
            Some(Button::Pad(Down) | Button::Key(Key::Down)) => "↓".into(),
            Some(Button::Pad(Left) | Button::Key(Key::Left)) => "←".into(),
            Some(Button::Pad(Right) | Button::Key(Key::Right)) => "→".into(),
            Some(Button::Key(Key::Space)) => tr!("Space").into(),
            Some(Button::Pad(other)) => other.name().into(),
            Some(other) => other.to_string().into(),
            None => "–".into(),
        }
    }
}

#[derive(Event, Clone, Copy)]
pub(super) enum Rebind {
    Ask(Control),
    Pressed(Button),
    Reset,
}

/// In two groups, which lie side by side where there is room.
fn names() -> [[(Action, Message); 4]; 2] {
    [
        [
            (Action::Up, tr!("Up")),
            (Action::Down, tr!("Down")),
            (Action::Left, tr!("Left")),
            (Action::Right, tr!("Right")),
        ],
        [
            (Action::Strike, tr!("Strike")),
            (Action::NextTarget, tr!("Next foe")),
            (Action::Use, tr!("Use")),
            (Action::Bag, tr!("Bag")),
        ],
    ]
}

pub(super) fn page() -> impl Nodes {
    (row(names().map(group)).wrap().gap(24.0), button(tr!("Reset")).on_press(Rebind::Reset))
}

fn group(names: [(Action, Message); 4]) -> impl Nodes {
    let rows = names.map(|(action, name)| {
        let buttons = [false, true].map(|is_on_pad| {
            let control = Control { action, is_on_pad };
            let button = button("").width(100.0).padding(4.0, 4.0).on_press(Rebind::Ask(control));
            button.bind(resource::<Bound>(), move |bound, it| it.words = control.legend(&bound.0))
        });
        row((label(name).grow(), buttons))
    });
    let columns = [tr!("Keys"), tr!("Pad")]
        .map(|name| label(name).muted().width(100.0).justify(Align::Center));
    column((row((spacer(), columns)), rows)).width(340.0).grow()
}

pub(super) fn react(
    (mut wishes, waiting): (EventReader<Rebind>, Query<(Entity, &Control)>),
    (mut choices, mut ui): (Choices, ResMut<Ui>),
    mut commands: Commands,
) -> SystemResult {
    let Some(&wish) = wishes.read().last() else { return Ok(()) };
    let keymap = choices.input.keymap_mut(0)?;
    match wish {
        Rebind::Ask(control) => {
            let title = if control.is_on_pad { tr!("Press a button") } else { tr!("Press a key") };
            let root = dialog((
                heading(title),
                label(tr!("Esc, Start, a click or a tap cancels.")).muted(),
            ));
            let root = root.with((Screen::Rebinding, control)).on(|deed| match *deed {
                Deed::Captured(button) => Some(Rebind::Pressed(button)),
                _ => None,
            });
            ui.capture(Some(root.spawn(&mut commands)));
            return Ok(());
        }
        Rebind::Pressed(button) => {
            let (root, &control) = waiting.single()?;
            commands.despawn(root);
            exchange(keymap, control, button);
        }
        Rebind::Reset => *keymap = controls::keymap(),
    }
    commands.insert_resource(Bound(keymap.clone()));
    choices.keep()
}

/// An action that loses the button gets the old one, so none is left without. A button that is
/// reserved, or of another device, changes nothing.
fn exchange(keymap: &mut Keymap<Action>, control: Control, new: Button) -> Option<()> {
    let old = control.button(keymap).filter(|_| control.suits(new))?;
    for loser in keymap.rebind(control.action, Some(old.into()), new).ok()? {
        keymap.bind(loser, old);
    }
    Some(())
}
