//! The player's choices, which are kept apart from any game.

use serde::{Deserialize, Serialize};
use warpweft::i18n::{I18nModule, Languages};
use warpweft::input::SavedKeymap;
use warpweft::prelude::*;
use warpweft::save::{Autosaver, SaveError, SaveFormat, SaveModule, Slots};

use crate::Action;

const SLOT: &str = "player";

/// The code of each language, and its name in itself.
pub(super) const LANGUAGES: [(&str, &str); 2] = [("en", "English"), ("pl", "Polski")];

#[derive(Serialize, Deserialize)]
pub(super) struct Preferences {
    language: String,
    settings: Settings,
    keymap: SavedKeymap,
}

/// All that the settings screen changes.
#[derive(SystemParam)]
pub(super) struct Choices<'w> {
    pub(super) languages: OutsideMut<'w, Languages>,
    pub(super) settings: OutsideMut<'w, Settings>,
    pub(super) input: OutsideMut<'w, Input<Action>>,
    keeper: OutsideMut<'w, Autosaver<(), Preferences>>,
}

impl Choices<'_> {
    pub(super) fn keep(&mut self) -> SystemResult {
        let (language, settings) = (self.languages.current().into(), self.settings.clone());
        self.keeper
            .save((), Preferences { language, settings, keymap: self.input.keymap(0)?.save() });
        Ok(())
    }
}

/// It comes after the controls, whose keymap it may change.
pub(crate) fn install(setup: &mut Setup) -> SystemResult {
    let saves = SaveModule::new(SaveFormat::<(), Preferences>::new("preferences", 1));
    setup
        .add(I18nModule::default().with_embedded("pl", include_bytes!("../../languages/pl.po")))?;
    setup.add(saves.with_autosave(SLOT).with_autosave_interval(1.0))?;
    let services = setup.services();
    // The game can be played without them.
    if let Err(error) = restore(services) {
        services.warn("the settings were not restored", error);
    }
    Ok(())
}

fn restore(services: &mut Services) -> SystemResult {
    let Preferences { language, settings, keymap } =
        match services.get::<Slots<(), Preferences>>()?.load(SLOT) {
            Err(SaveError::Missing) => return Ok(()),
            other => other?.data,
        };
    *services.get_mut()? = settings;
    services.get_mut::<Input<Action>>()?.keymap_mut(0)?.load(&keymap)?;
    Ok(services.get_mut::<Languages>()?.switch_to(&language)?)
}
