//! What the script does while a screen is open.

use warpweft::i18n::{Languages, Message, tr};
use warpweft::prelude::*;
use warpweft::ui::{Conversation, Ui};

use super::{Hands, Memory};
use crate::screens::{Card, Deal, MainButton};
use crate::{Item, Progress, Screen};

/// The frames from one press to the next, so that a watcher can follow.
const PACE: u32 = 45;

pub(super) fn work(frame: u32, engine: &Engine, memory: &mut Memory) -> Option<Hands> {
    let overlay = engine.overlay().filter(|_| frame.is_multiple_of(PACE))?;
    let (ui, languages) =
        (overlay.resource::<Ui>().ok()?, engine.services().get::<Languages>().ok()?);
    let click = |words: Message| {
        let words = languages.text(&words);
        Some(Hands::Click(ui.texts().rfind(|shown| shown.text == words)?.rect.center()))
    };
    let top = ui.widgets().filter_map(|widget| overlay.get::<Screen>(widget).ok()).last()?;
    match top {
        Screen::Talk if overlay.query::<&Conversation>().single().ok()?.is_typing() => None,
        Screen::Pause if !memory.has_saved => click(tr!("Save")),
        Screen::Save if !memory.has_saved => {
            memory.has_saved = true;
            click(tr!("Slot {}", "1"))
        }
        Screen::Bag => {
            memory.has_seen_the_bag = true;
            Some(Hands::Tap(Key::Escape))
        }
        Screen::Shop => {
            let bag = &engine.world().ok()?.resource::<Progress>().ok()?.bag;
            let (tab, deal, item) = match (bag.count(Item::Shell), bag.count(Item::Bread)) {
                (1.., _) => (tr!("Sell"), Deal::Sell, Item::Shell),
                (_, 0) => (tr!("Buy"), Deal::Buy, Item::Bread),
                _ => return Some(Hands::Tap(Key::Escape)),
            };
            let card = overlay.resource::<Card>().ok()?;
            let button = overlay.query_filtered::<Entity, With<MainButton>>().single().ok()?;
            match ui.rect(button) {
                _ if card.deal != deal => click(tab),
                Some(rect) if card.item == Some(item) => Some(Hands::Click(rect.center())),
                _ => click(item.name()),
            }
        }
        // Whatever has the focus leads on: Continue or New game, the earliest answer, OK.
        _ => Some(Hands::Tap(Key::Enter)),
    }
}
