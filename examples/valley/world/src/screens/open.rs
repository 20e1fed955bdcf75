//! Which screen is open, and the keys that open and close the map and the journal.

use warpweft::prelude::*;

use crate::Action;

/// Marks the root of a screen that has the input.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(cosmetic)]
pub enum Screen {
    /// A resident is speaking.
    Dialogue,
    /// The land, and the landmarks to jump to.
    Map,
    /// The bag, the party, quests, the archive and achievements.
    Journal,
}

/// Asks for the map or the journal.
#[derive(Event, Clone, Copy, PartialEq, Eq)]
#[event(cosmetic)]
pub(super) struct Open(pub(super) Screen);

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup.add_system(When::Update, read_keys).add_system(When::Camera, hold_the_world);
    Ok(())
}

/// An open screen keeps keys from the actions, so the one that closes it is read raw.
fn read_keys(
    (actions, input, raw): (Actions<Action>, Outside<Input<Action>>, Outside<RawInput>),
    screens: Query<(Entity, &Screen)>,
    mut open: EventWriter<Open>,
    mut commands: Commands,
) -> SystemResult {
    for (action, screen) in [(Action::Map, Screen::Map), (Action::Journal, Screen::Journal)] {
        let mut keys = input.keymap(0)?.bindings(action).map(|binding| binding.button());
        match screens.iter().next() {
            None if actions.pressed(action) => {
                open.send(Open(screen));
                break;
            }
            Some((root, &shown)) if shown == screen && keys.any(|key| raw.pressed(key)) => {
                commands.despawn(root);
            }
            _ => {}
        }
    }
    Ok(())
}

/// No slime gets a free hit while the player reads.
fn hold_the_world(screens: Query<&Screen>, mut clock: OutsideMut<Clock>, mut holds: Local<bool>) {
    let is_reading = screens.iter().any(|&screen| screen != Screen::Dialogue);
    match (std::mem::replace(&mut *holds, is_reading), is_reading) {
        (false, true) => clock.pause(),
        (true, false) => clock.resume(),
        _ => {}
    }
}
