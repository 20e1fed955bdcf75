//! Files that version 1 wrote. They are never written afresh: a change of format needs a migration.

use std::sync::Arc;

use village::{Action, Health, Item, Place, Quest};
use warpweft::backend::{MemoryStorage, Storage};
use warpweft::i18n::tr;
use warpweft::prelude::*;

use crate::hand::Hand::Keys;
use crate::story::start;

const GAME: &[u8] = include_bytes!("kept/games-1");
const PREFERENCES: &[u8] = include_bytes!("kept/preferences-1");

fn storage(preferences: &[u8]) -> Arc<MemoryStorage> {
    let storage = Arc::<MemoryStorage>::default();
    storage.save("games-latest-auto", GAME).unwrap();
    storage.save("preferences-latest-player", preferences).unwrap();
    storage
}

#[test]
fn a_game_and_preferences_of_version_1_open_and_the_script_goes_on_from_them() {
    let mut rig = start(&storage(PREFERENCES));
    assert!(rig.shows("Nowa gra") && rig.service::<Settings>().reduced_motion);
    assert_eq!(rig.bindings(Action::Up)[0], Key::D.into());
    assert_eq!(rig.bindings(Action::Bag)[0], Key::Q.into());
    Keys.press(&mut rig, tr!("Continue"));
    rig.settle();
    assert_eq!((*rig.get::<Place>(), rig.hero::<Health>().left), (Place::Cave, 2));
    let progress = rig.progress();
    assert_eq!((progress.name.as_deref(), progress.coins), (Some("Wren"), 7));
    assert_eq!((progress.quest, progress.bag.count(Item::Goo)), (Quest::ReturnTheBell, 5));
    assert!(progress.has_opened(Place::Cave));

    while rig.progress().quest != Quest::Done {
        assert!(rig.service::<Clock>().frame() < 1500, "the script is stuck at {}", rig.feet());
        rig.scripted_frame();
    }
}

#[test]
fn damaged_preferences_give_the_defaults_and_spare_the_games() {
    let mut rig = start(&storage(&PREFERENCES[..60]));
    Keys.press(&mut rig, tr!("Load"));
    assert!(rig.shows("Wren, day 1") && rig.shows("A loaded game replaces the autosave."));
}
