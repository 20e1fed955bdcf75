//! The panel for tuning light, wind and post.

use warpweft::prelude::*;
use warpweft::ui::{Place, labeled, panel, slider, tab, tabs, toggle};

use super::dials::{Dial, PAGES, SWITCHES, Tunables};
use crate::Action;

pub(super) struct Panel {
    pub(super) is_open: bool,
}

#[derive(Component, Clone)]
#[component(cosmetic)]
struct Root;

#[derive(Event, Clone)]
#[event(cosmetic)]
enum Tuned {
    Dial(&'static Dial, f32),
    Switch(usize, bool),
}

impl Module for Panel {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        if self.is_open {
            setup.world().run_once(|mut all: Tunables, mut commands: Commands| {
                open(&mut all, &mut commands)
            })?;
        }
        setup.add_system(When::Update, open_or_close).add_system(When::Update, obey);
        Ok(())
    }
}

/// It reads the raw key, since the game's actions lose theirs while a slider has the focus.
fn open_or_close(
    (input, raw): (Actions<Action>, Outside<RawInput>),
    roots: Query<Entity, With<Root>>,
    mut all: Tunables,
    mut commands: Commands,
) {
    let root = roots.iter().next();
    match root {
        Some(root) if input.pressed(Action::Tune) || raw.pressed(Key::T) => commands.despawn(root),
        None if input.pressed(Action::Tune) => open(&mut all, &mut commands),
        _ => {}
    }
}

fn open(all: &mut Tunables<'_>, commands: &mut Commands<'_>) {
    let row = |dial: &'static Dial| {
        let slider = slider(dial.range.clone(), (dial.get)(all));
        labeled(dial.name, slider.width(170.0).on_change(move |value| Tuned::Dial(dial, value)))
    };
    let pages = PAGES.map(|(name, dials)| tab(name, dials.iter().map(row).collect::<Vec<_>>()));
    let switches = SWITCHES.iter().enumerate().map(|(index, (name, field))| {
        toggle(*name, *field(&mut all.post)).on_change(move |is_on| Tuned::Switch(index, is_on))
    });
    let pages = pages.into_iter().chain([tab("Passes", switches.collect::<Vec<_>>())]);
    panel(tabs(pages)).width(370.0).place(Place::TopRight).with(Root).spawn(commands);
}

fn obey(mut tuned: EventReader<Tuned>, mut all: Tunables) -> SystemResult {
    for tuned in tuned.read() {
        match *tuned {
            Tuned::Dial(dial, value) => (dial.set)(&mut all, value)?,
            Tuned::Switch(index, is_on) => *SWITCHES[index].1(&mut all.post) = is_on,
        }
    }
    Ok(())
}
