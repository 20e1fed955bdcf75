//! The settings window. Each change is felt at once, and kept.

use warpweft::i18n::{Languages, tr};
use warpweft::prelude::*;
use warpweft::ui::{Dialog, Node, labeled, select, slider, tab, tabs, toggle, window};

use super::preferences::{Choices, LANGUAGES};
use super::rebinding;

type Field<T> = fn(&mut Settings) -> &mut T;

#[derive(Event, Clone, Copy)]
pub(super) enum Change {
    Language(usize),
    Switch(Field<bool>, bool),
    Volume(Field<f32>, f32),
}

pub(super) fn screen(settings: &Settings, languages: &Languages) -> Node<Dialog> {
    let switch = |name, field: Field<bool>| {
        toggle(name, *field(&mut settings.clone())).on_change(move |it| Change::Switch(field, it))
    };
    let volume = |name, field: Field<f32>| {
        let slider = slider(0.0..=1.0, *field(&mut settings.clone())).step(0.1).width(180.0);
        labeled(name, slider.on_change(move |it| Change::Volume(field, it)))
    };
    let current = LANGUAGES.iter().position(|it| it.0 == languages.current()).unwrap_or(0);
    let language = select(LANGUAGES.map(|it| it.1), current).width(180.0);
    let game = (
        labeled(tr!("Language"), language.on_change(Change::Language)),
        switch(tr!("Fewer effects"), |it| &mut it.reduced_effects),
        switch(tr!("No shaking"), |it| &mut it.reduced_motion),
        switch(tr!("Battery saver"), |it| &mut it.battery_saver),
    );
    let sound = (
        volume(tr!("Everything"), |it| &mut it.volumes.master),
        volume(tr!("Music"), |it| &mut it.volumes.music),
        volume(tr!("Effects"), |it| &mut it.volumes.effects),
    );
    let pages =
        [tab(tr!("Game"), game), tab(tr!("Sound"), sound), tab(tr!("Controls"), rebinding::page())];
    window(tr!("Settings"), tabs(pages)).width(760.0).height(440.0)
}

pub(super) fn react(mut changes: EventReader<Change>, mut choices: Choices) -> SystemResult {
    for &change in changes.read() {
        match change {
            Change::Language(index) => choices.languages.switch_to(LANGUAGES[index].0)?,
            Change::Switch(field, is_on) => *field(&mut choices.settings) = is_on,
            Change::Volume(field, gain) => *field(&mut choices.settings) = gain,
        }
        choices.keep()?;
    }
    Ok(())
}
