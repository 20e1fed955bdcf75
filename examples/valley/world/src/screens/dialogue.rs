//! The box that a resident speaks in.

use warpweft::prelude::*;
use warpweft::ui::{Words, conversation};

use super::Screen;
use crate::events::{TalkBegun, TalkClosed};

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup.add_system(When::Update, open);
    Ok(())
}

fn open(mut begun: EventReader<TalkBegun>, mut commands: Commands) {
    if let Some(&TalkBegun(person, pages)) = begun.read().last() {
        conversation(pages.iter().map(|&page| Words::markup(page)))
            .speaker(person.name())
            .on_close(TalkClosed)
            .with(Screen::Dialogue)
            .spawn(&mut commands);
    }
}
