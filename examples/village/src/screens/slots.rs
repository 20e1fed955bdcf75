//! Saving and loading by hand.

use warpweft::i18n::{Message, tr};
use warpweft::prelude::*;
use warpweft::save::{SaveError, Slot};
use warpweft::ui::{
    Align, Dialog, Node, PushButton, button, confirm, dialog, heading, label, window,
};

use super::hud::Toast;
use super::{CloseAll, Screen};
use crate::files::Outcome;
use crate::story::request::Request;
use crate::story::saves::{AUTOSAVE, Games, Keeper, Saved, Summary};

const SLOTS: [&str; 4] = [AUTOSAVE, "1", "2", "3"];

#[derive(Event, Clone, Copy)]
pub(super) enum SlotWish {
    Save(&'static str),
    Load(&'static str),
    /// The same, once the player has agreed to lose something.
    AskToSave(&'static str),
    AskToLoad(&'static str),
}

/// What is in the slots.
pub(super) struct Listing(Vec<Slot<Summary>>);

impl Listing {
    pub(super) fn of(games: &Games, keeper: &mut Keeper) -> Outcome<Self> {
        // The autosaver reports its own failures, and the other slots can still be shown.
        _ = keeper.flush();
        Ok(Self(games.list()?))
    }

    fn get(&self, slot: &str) -> Option<&Slot<Summary>> {
        self.0.iter().find(|listed| listed.name == slot)
    }

    pub(super) fn has_autosave(&self) -> bool {
        self.get(AUTOSAVE).is_some_and(|listed| listed.save.is_ok())
    }

    pub(super) fn latest(&self) -> Option<&'static str> {
        let time = |slot| Some((self.get(slot)?.save.as_ref().ok()?.time, slot));
        SLOTS.into_iter().filter_map(time).max().map(|(_, slot)| slot)
    }

    pub(super) fn to_save(&self) -> Node<Dialog> {
        let rows = SLOTS[1..].iter().map(|&slot| {
            let wish = if self.get(slot).is_some() { SlotWish::AskToSave } else { SlotWish::Save };
            self.row(slot).on_press(wish(slot))
        });
        window(tr!("Save"), Vec::from_iter(rows)).width(520.0)
    }

    pub(super) fn to_load(&self, is_playing: bool) -> Node<Dialog> {
        let wish = if is_playing { SlotWish::AskToLoad } else { SlotWish::Load };
        let rows = SLOTS.map(|it| self.row(it).disabled(self.get(it).is_none()).on_press(wish(it)));
        let warning = label(tr!("A loaded game replaces the autosave.")).muted();
        window(tr!("Load"), (rows, self.has_autosave().then_some(warning))).width(520.0)
    }

    fn row(&self, slot: &str) -> Node<PushButton> {
        let title =
            if slot == AUTOSAVE { tr!("Autosave") } else { tr!("Slot {}", slot.to_owned()) };
        let contents = match self.get(slot).map(|listed| &listed.save) {
            None => tr!("Empty"),
            Some(Err(error)) => reason(error),
            Some(Ok(save)) => {
                let Summary { name, quest, day } = save.summary.clone();
                let day = u64::from(day) + 1;
                tr!("{name}, day {day}: {aim}", name = name, day = day, aim = quest.aim())
            }
        };
        let lines = (label(title).color(village_art::palette::GOLD), label(contents));
        button("").align(Align::Fill).gap(0.0).padding(12.0, 6.0).children(lines)
    }
}

fn reason(error: &SaveError) -> Message {
    match error {
        SaveError::TooNew { .. } => tr!("This save is from a newer version of the game."),
        SaveError::CutShort { .. } => tr!("This save was cut short."),
        SaveError::Corrupt { .. } => tr!("This save is damaged."),
        other => Message::verbatim(other.to_string()),
    }
}

fn apology(title: Message, error: &SaveError) -> Node<Dialog> {
    dialog((heading(title), label(reason(error)), button(tr!("OK")).on_press(CloseAll)))
}

/// Says so once, within a game, when the autosave stops being written.
pub(super) fn watch_the_autosave(
    (keeper, screens): (Outside<Keeper>, Query<&Screen>),
    (mut toasts, mut is_told): (EventWriter<Toast>, Local<bool>),
) {
    match keeper.error() {
        None => *is_told = false,
        Some(error) if !*is_told && screens.count() == 0 => {
            *is_told = true;
            toasts.send(Toast(tr!("The autosave failed. {}", reason(error))));
        }
        Some(_) => {}
    }
}

pub(super) fn react(
    (mut wishes, games, scene): (EventReader<SlotWish>, Outside<Games>, Outside<World>),
    (mut requests, mut toasts): (EventWriter<Request>, EventWriter<Toast>),
    (mut close, mut commands): (EventWriter<CloseAll>, Commands),
) -> SystemResult {
    let Some(&wish) = wishes.read().last() else { return Ok(()) };
    let question = match wish {
        SlotWish::AskToSave(slot) => {
            Some(confirm(tr!("Save"), tr!("Replace this save?")).on_accept(SlotWish::Save(slot)))
        }
        SlotWish::AskToLoad(slot) => Some(
            confirm(tr!("Load"), tr!("Leave this game for that one?"))
                .on_accept(SlotWish::Load(slot)),
        ),
        SlotWish::Save(slot) => {
            let (summary, saved) = Saved::of(&scene)?.ok_or("there is no game to save")?;
            let outcome =
                games.save(slot, &summary, &saved).map(|()| toasts.send(Toast(tr!("Saved."))));
            outcome.err().map(|error| apology(tr!("Could not save"), &error))
        }
        SlotWish::Load(slot) => {
            let outcome = games.load(slot).map(|save| {
                requests.send(Request::Begin(save.data));
                if let Some(fault) = &save.fault {
                    toasts.send(Toast(tr!("{} The one before it was loaded.", reason(fault))));
                }
            });
            outcome.err().map(|error| apology(tr!("Could not load"), &error))
        }
    };
    match question {
        Some(question) => _ = question.with(Screen::Question).spawn(&mut commands),
        None => close.send(CloseAll),
    }
    Ok(())
}
