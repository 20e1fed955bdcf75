//! The title, the naming of a new hero, and the menu within a game.

use village_art::palette::GOLD;
use warpweft::i18n::tr;
use warpweft::prelude::*;
use warpweft::ui::{
    Align, Dialog, Node, Place, Style, TextField, Ui, button, dialog, heading, label, menu, panel,
    pixel_image, row, text_field, window,
};

use super::slots::{Listing, SlotWish};
use super::theme::EM;
use super::{CloseAll, Open, Screen};
use crate::files::Kit;
use crate::place::Journey;
use crate::story::request::Request;
use crate::story::saves::{self, Games, Keeper, Saved};
use crate::{Item, Progress};

/// For a hero who is given none.
const NAME: &str = "Wren";

#[derive(Event, Clone, Copy)]
pub(super) enum MenuWish {
    Begin,
    ToTitle,
    Quit,
}

/// The title shows whenever the village is nobody's. No screen outlasts a change of that, which the
/// debug overlay can bring about at any time.
pub(super) fn show_title(
    (scene, kit, screens): (Outside<World>, Res<Kit>, Query<&Screen>),
    (games, mut keeper): (Outside<Games>, OutsideMut<Keeper>),
    mut was_taken: Local<bool>,
    mut commands: Commands,
) -> SystemResult {
    let is_taken = scene.resource::<Progress>()?.name.is_some();
    if std::mem::replace(&mut *was_taken, is_taken) != is_taken {
        commands.despawn_where::<With<Screen>>();
    }
    if is_taken || scene.resource::<Journey>()?.is_on() || screens.count() > 0 {
        return Ok(());
    }
    // A new game can begin even if the saves cannot be listed.
    let listing = Listing::of(&games, &mut keeper);
    let latest = listing.as_ref().ok().and_then(Listing::latest);
    let bell = pixel_image(kit.item(Item::Bell)).width(48.0).height(48.0);
    let name = heading(tr!("The Fog Bell")).size(2.0 * EM).color(GOLD).justify(Align::Center);
    let buttons = (
        latest.map(|slot| button(tr!("Continue")).primary().on_press(SlotWish::Load(slot))),
        button(tr!("New game")).on_press(Open::Naming),
        button(tr!("Load")).on_press(Open::Load),
        button(tr!("Settings")).on_press(Open::Settings),
        button(tr!("Quit")).on_press(MenuWish::Quit),
    );
    let board = panel((row(bell).justify(Align::Center), name, buttons)).width(330.0);
    menu(board).with(Screen::Title).spawn(&mut commands);
    listing.map(drop)
}

/// It is at the top, to leave room for the keys that a pad or a finger needs.
pub(super) fn naming(has_autosave: bool) -> Node<Dialog> {
    dialog((
        heading(tr!("What is your name?")).color(GOLD),
        text_field("").hint(NAME).limit(12).focused().on_submit(|_| MenuWish::Begin),
        has_autosave.then(|| label(tr!("A new game replaces the autosave.")).muted()),
        button(tr!("Begin")).primary().on_press(MenuWish::Begin),
    ))
    .place(Place::Top)
}

pub(super) fn pause() -> Node<Dialog> {
    let buttons = (
        button(tr!("Resume")).on_press(CloseAll),
        button(tr!("Save")).on_press(Open::Save),
        button(tr!("Load")).on_press(Open::Load),
        button(tr!("Settings")).on_press(Open::Settings),
        button(tr!("Back to the title")).on_press(MenuWish::ToTitle),
    );
    window(tr!("Paused"), buttons).width(320.0)
}

/// A menu is hidden under what it has opened, and comes back with the focus where it was.
pub(super) fn step_aside(
    mut screens: Query<(&Screen, Mut<Style>)>,
    (mut ui, mut focus): (ResMut<Ui>, Local<Option<Entity>>),
) {
    let is_covered = screens.count() > 1;
    for (screen, mut style) in screens.iter_mut() {
        if matches!(screen, Screen::Title | Screen::Pause) && style.hidden != is_covered {
            style.hidden = is_covered;
            match is_covered {
                true => *focus = ui.focused(),
                false => ui.set_focus(*focus),
            }
        }
    }
}

pub(super) fn react(
    (mut wishes, fields): (EventReader<MenuWish>, Query<&TextField>),
    (mut requests, mut close): (EventWriter<Request>, EventWriter<CloseAll>),
    (scene, mut keeper, mut window): (Outside<World>, OutsideMut<Keeper>, OutsideMut<Window>),
) -> SystemResult {
    let name = match wishes.read().last() {
        None => return Ok(()),
        Some(MenuWish::Quit) => {
            window.quit();
            return Ok(());
        }
        Some(MenuWish::ToTitle) => None,
        Some(MenuWish::Begin) => {
            let typed = fields.single()?.text.trim();
            Some(if typed.is_empty() { NAME } else { typed }.to_owned())
        }
    };
    requests.send(Request::Begin(Saved::new(name)));
    close.send(CloseAll);
    saves::keep(&scene, &mut keeper)
}
