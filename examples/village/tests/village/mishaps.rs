//! What a player does at an odd moment, and what must not come of it.

use std::sync::Arc;

use village::{Action, Interest, Item, Loose, Place, Progress, Screen};
use warpweft::backend::{MemoryStorage, PlatformEvent};
use warpweft::i18n::tr;
use warpweft::prelude::*;
use warpweft::save::{SaveFormat, Slots};

use crate::hand::Hand::{Keys, Mouse};
use crate::rig::Rig;
use crate::story::{load, save, start};

fn reload(rig: &mut Rig) {
    rig.hold(Key::Escape, 1);
    load(rig);
    Keys.press(rig, tr!("OK"));
    rig.settle();
}

fn tap(rig: &mut Rig, key: Key) {
    rig.frames(1, &[PlatformEvent::key_down(key), PlatformEvent::key_up(key)]);
}

#[test]
fn a_hero_who_was_saved_in_a_crates_place_walks_out_of_it() {
    let mut rig = Rig::new();
    let crates = rig.world().query_filtered::<&Transform2d, With<Loose>>();
    let home = crates.iter().next().unwrap().position - vec2(0.0, 2.0);
    *rig.feet() = home;
    save(&mut rig);
    reload(&mut rig);
    rig.hold(Key::A, 10);
    assert!(rig.feet().x < home.x - 10.0, "{}", rig.feet());
}

#[test]
fn two_presses_within_a_step_empty_a_chest_once_and_an_earlier_save_fills_it() {
    let mut rig = Rig::new();
    rig.hero::<village::Health>().left = 0;
    rig.frames(2, &[]);
    rig.settle();
    rig.stand_by(&Interest::Chest);
    save(&mut rig);
    for _ in 0..2 {
        rig.frames(3, &[]);
        assert_eq!(rig.progress().coins, 0);
        for key in [Key::E, Key::Enter] {
            rig.engine.frame_with(0.0, &[PlatformEvent::key_down(key), PlatformEvent::key_up(key)]);
        }
        rig.frames(2, &[]);
        assert_eq!(rig.progress().coins, 4);
        reload(&mut rig);
    }
}

#[test]
fn the_buttons_open_nothing_while_a_game_is_being_left() {
    let mut rig = Rig::new();
    rig.hold(Key::Escape, 1);
    Keys.press(&mut rig, tr!("Back to the title"));
    Mouse.press(&mut rig, tr!("Menu"));
    assert_eq!(rig.screen(), None);
    rig.settle();
    assert_eq!(rig.screen(), Some(Screen::Title));
}

#[test]
fn a_bag_on_a_key_of_the_widgets_can_still_be_arranged() {
    for key in [Key::Enter, Key::Right] {
        let mut rig = Rig::new();
        let input = rig.engine.services_mut().get_mut::<Input<Action>>().unwrap();
        input.keymap_mut(0).unwrap().rebind(Action::Bag, Some(Key::I.into()), key).unwrap();
        rig.progress().bag.0[0] = Some((Item::Shell, 1));
        [key, Key::Enter, Key::Right, Key::Enter].into_iter().for_each(|key| rig.hold(key, 1));
        assert_eq!(rig.screen(), Some(Screen::Bag));
        assert_eq!(rig.progress().bag.0[..2], [None, Some((Item::Shell, 1))]);
    }
}

#[test]
fn going_back_in_time_leaves_no_journey_unended_and_no_title_over_a_game() {
    let mut rig = Rig::new();
    tap(&mut rig, Key::F3);
    *rig.feet() = vec2(544.0, 80.0);
    rig.hold(Key::W, 10);
    let step = rig.world().step();
    let go_back = |rig: &mut Rig| {
        rig.settle();
        tap(rig, Key::F6);
        (0..200).for_each(|_| {
            if rig.world().step() > step {
                tap(rig, Key::F7);
            }
        });
        assert_eq!((rig.world().step(), *rig.get::<Place>()), (step, Place::Village));
        tap(rig, Key::F6);
        rig.frames(3, &[]);
        assert_eq!((*rig.get::<Place>(), rig.screen()), (Place::Cave, None));
        assert!(rig.get::<Progress>().name.is_some());
    };
    go_back(&mut rig);
    rig.hold(Key::Escape, 1);
    Keys.press(&mut rig, tr!("Back to the title"));
    go_back(&mut rig);
}

#[test]
fn a_player_is_told_that_a_newer_games_autosave_is_not_written_over() {
    let storage = Arc::<MemoryStorage>::default();
    let newer = Slots::<(), u8>::new(SaveFormat::new("games", 2), storage.clone()).unwrap();
    newer.save("auto", &(), &7).unwrap();
    let mut rig = start(&storage);
    assert!(!rig.shows("Continue"));
    Keys.press(&mut rig, tr!("New game"));
    assert!(!rig.shows("replaces the autosave"));
    tap(&mut rig, Key::Enter);
    // The rig's own frames allow no failure.
    for _ in 0..60 {
        rig.service::<Jobs>().wait();
        rig.engine.frame(example_harness::FRAME_SECONDS);
    }
    assert!(rig.shows("The autosave failed. This save is from a newer version"));
    drop(rig);
    assert_eq!(newer.load("auto").unwrap().data, 7);
}
