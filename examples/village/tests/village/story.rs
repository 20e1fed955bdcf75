//! The quest's side paths, and what is kept from one run to the next.

use std::sync::Arc;

use village::{Action, Foe, Health, Interest, Item, Person, Place, Progress, Quest, Screen};
use warpweft::backend::{MemoryStorage, PlatformEvent, Storage};
use warpweft::i18n::{Languages, Message, tr};
use warpweft::prelude::*;

use crate::hand::Hand::Keys;
use crate::rig::{Rig, silent};

pub(crate) fn start(storage: &Arc<MemoryStorage>) -> Rig {
    let mut devices = silent([1280, 720]);
    devices.storage = storage.clone();
    Rig::at_the_title(devices)
}

pub(crate) fn save(rig: &mut Rig) {
    rig.hold(Key::Escape, 1);
    [tr!("Save"), tr!("Slot {}", "1")].into_iter().for_each(|words| Keys.press(rig, words));
    if rig.screen() == Some(Screen::Question) {
        Keys.press(rig, tr!("OK"));
    }
}

pub(crate) fn load(rig: &mut Rig) {
    [tr!("Load"), tr!("Slot {}", "1")].into_iter().for_each(|words| Keys.press(rig, words));
    rig.settle();
}

pub(crate) fn use_it(rig: &mut Rig, interest: &Interest) {
    rig.stand_by(interest);
    rig.hold(Key::E, 2);
}

fn count<C: Component>(rig: &mut Rig) -> usize {
    rig.world().query::<&C>().count()
}

#[test]
fn the_caves_chest_needs_quiet_and_the_key_and_stays_open_in_the_next_run() {
    let storage = Arc::default();
    let mut rig = start(&storage).begun();
    rig.enter_the_cave();
    use_it(&mut rig, &Interest::Chest);
    assert!(rig.shows("5 jellies are still about."));
    let foes = Vec::from_iter(rig.world().query_filtered::<Entity, With<Foe>>().iter());
    foes.iter().for_each(|&foe| rig.world().get_mut::<Health>(foe).unwrap().left = 0);
    use_it(&mut rig, &Interest::Chest);
    assert!(rig.shows("It is locked."));
    rig.progress().bag.0[1] = Some((Item::Key, 1));
    use_it(&mut rig, &Interest::Chest);
    assert_eq!(rig.progress().bag.0[..2], [Some((Item::Goo, 5)), Some((Item::Bell, 1))]);

    rig.hero::<Health>().left = 2;
    rig.hold(Key::S, 10);
    let (progress, feet) = (rig.progress().clone(), *rig.feet());
    rig.frames(2, &[PlatformEvent::CloseRequested]);
    drop(rig);
    let mut rig = start(&storage);
    Keys.press(&mut rig, tr!("Continue"));
    rig.settle();
    assert_eq!((rig.get::<Progress>(), *rig.get::<Place>()), (&progress, Place::Cave));
    assert_eq!((*rig.feet(), rig.hero::<Health>().left), (feet, 2));
    assert_eq!((count::<Foe>(&mut rig), count::<Interest>(&mut rig)), (0, 0));
}

#[test]
fn a_bad_save_says_what_is_wrong_and_the_one_before_it_loads() {
    let storage = Arc::<MemoryStorage>::default();
    let mut rig = start(&storage).begun();
    for coins in [1, 2] {
        rig.progress().coins = coins;
        save(&mut rig);
    }
    drop(rig);
    let good = storage.load("games-latest-1").unwrap().unwrap();
    let mut flipped = good.clone();
    flipped[40] ^= 1;
    for (bytes, why) in [(&good[..50], "was cut short."), (&flipped[..], "is damaged.")] {
        storage.save("games-latest-1", bytes).unwrap();
        let mut rig = start(&storage);
        load(&mut rig);
        assert!(rig.shows(&format!("{why} The one before it was loaded.")));
        assert_eq!(rig.progress().coins, 1);
    }
    storage.remove("games-backup-1").unwrap();
    let mut rig = start(&storage);
    load(&mut rig);
    assert!(rig.screen() == Some(Screen::Question) && rig.shows("Could not load"));
}

#[test]
fn a_name_is_only_ever_text() {
    let mut rig = start(&Arc::default());
    Keys.press(&mut rig, tr!("New game"));
    rig.frames(1, &Vec::from_iter("[b]{0}/../ż".chars().map(PlatformEvent::Text)));
    rig.hold(Key::Enter, 1);
    rig.settle();
    save(&mut rig);
    use_it(&mut rig, &Interest::Person(Person::Elder));
    rig.hold(Key::E, 1);
    assert!(rig.shows("There you are, [b]{0}/../ż. Listen."));
}

#[test]
fn the_language_and_a_rebound_key_work_at_once_and_in_the_next_run() {
    let storage = Arc::default();
    let mut rig = start(&storage).begun();
    rig.hold(Key::Escape, 1);
    Keys.press(&mut rig, tr!("Settings"));
    let select = rig.widget::<warpweft::ui::Select>();
    Keys.pick(&mut rig, (select, None));
    [Key::Down, Key::Enter].into_iter().for_each(|key| rig.hold(key, 1));
    Keys.press(&mut rig, tr!("Controls"));
    // Escape is reserved, and D is taken from Right, which gets W.
    for key in [Key::Escape, Key::D] {
        let button = rig.find(Message::verbatim("W")).0;
        Keys.pick(&mut rig, (button, None));
        rig.hold(key, 1);
    }
    drop(rig);

    let mut rig = start(&storage);
    assert!(rig.shows("Nowa gra") && rig.service::<Languages>().current() == "pl");
    assert!(rig.bindings(Action::Right).contains(&Key::W.into()));
    rig = rig.begun();
    let from = *rig.feet();
    rig.hold(Key::D, 10);
    assert!((*rig.feet() - from).abs_diff_eq(Vec2::NEG_Y * 12.0, 0.01));
}

#[test]
fn a_menu_stops_the_world_and_a_talk_stops_the_hero() {
    let mut rig = Rig::new();
    rig.frames(1, &[PlatformEvent::key_down(Key::A)]);
    for key in [Key::I, Key::Escape] {
        rig.hold(key, 1);
        let step = rig.world().step();
        rig.frames(5, &[]);
        assert_eq!(rig.world().step(), step);
        rig.hold(key, 1);
        assert_eq!(rig.screen(), None);
    }
    use_it(&mut rig, &Interest::Sign("The old cave. Please do not feed the jellies.".into()));
    let (step, feet) = (rig.world().step(), *rig.feet());
    rig.frames(90, &[]);
    assert_eq!((rig.world().step(), *rig.feet()), (step + 90, feet));
    assert!(rig.shows("do not feed"));
}

#[test]
fn a_hero_can_refuse_the_quest_and_keep_the_bread() {
    let mut rig = Rig::new();
    let mut answer = |quest, person, words: Message| {
        (rig.progress().quest, rig.progress().bag.0[0]) = (quest, Some((Item::Bread, 1)));
        use_it(&mut rig, &Interest::Person(person));
        while !rig.shows(&rig.say(&words)) {
            rig.hold(Key::Enter, 1);
        }
        Keys.press(&mut rig, words);
        while rig.screen().is_some() {
            rig.hold(Key::Enter, 1);
        }
        assert_eq!((rig.progress().quest, rig.progress().bag.count(Item::Bread)), (quest, 1));
    };
    answer(Quest::Unasked, Person::Elder, tr!("Not today."));
    answer(Quest::BringBread, Person::Fisher, tr!("It is mine."));
}
