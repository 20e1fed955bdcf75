//! Every screen, by each device alone.

use village::{Action, Health, Item, Person, Progress, Quest, Screen};
use warpweft::backend::{Devices, PadId, PlatformEvent};
use warpweft::i18n::{Languages, Message, tr};
use warpweft::prelude::*;
use warpweft::ui::{Conversation, Grid, List, Select, Slider, TextField};

use crate::hand::Hand;
use crate::rig::{Rig, offscreen, silent};

const WIDE: [u32; 2] = [1280, 720];
const NARROW: [u32; 2] = [390, 844];

struct Tour<F> {
    rig: Rig,
    hand: Hand,
    on_each: F,
}

impl<F: FnMut(&mut Rig, &str)> Tour<F> {
    fn see(&mut self, screen: impl Into<Option<Screen>>, name: &str) {
        self.rig.frames(1, &[]);
        assert_eq!(self.rig.screen(), screen.into(), "{name}");
        assert_eq!(self.rig.ui().flaws(), [], "{name}");
        assert_eq!(self.rig.service::<Languages>().misses(), []);
        (self.on_each)(&mut self.rig, name);
    }

    fn press(&mut self, words: Message) {
        self.hand.press(&mut self.rig, words);
    }

    fn close(&mut self) {
        let screen = self.rig.screen();
        // A narrow shop goes back to its list on the way.
        for _ in 0..2 {
            if self.rig.screen() == screen {
                self.hand.shortcut(&mut self.rig, tr!("Close"), Key::Escape, PadButton::East);
            }
        }
    }

    fn talk_to(&mut self, person: Person) {
        self.rig.stand_by(&village::Interest::Person(person));
        self.see(None, "prompt");
        self.hand.shortcut(&mut self.rig, tr!("Talk"), Key::E, PadButton::South);
    }

    /// Turns pages until there is a question, or no more talk.
    fn read(&mut self) {
        while self.rig.screen() == Some(Screen::Talk) {
            let talk = self.rig.widget::<Conversation>();
            let state = *self.rig.overlay().get::<Conversation>(talk).unwrap();
            if !state.is_typing() {
                self.see(Screen::Talk, if state.is_asking() { "question" } else { "speech" });
            }
            if state.is_asking() {
                return;
            }
            self.hand.pick(&mut self.rig, (talk, None));
        }
    }

    fn settings(&mut self, language: &str) {
        let hand = self.hand;
        self.press(tr!("Settings"));
        let select = self.rig.widget::<Select>();
        hand.pick(&mut self.rig, (select, None));
        self.see(Screen::Settings, "languages");
        let option = self.rig.option(select, usize::from(language == "pl"));
        hand.pick(&mut self.rig, option);
        assert!(self.rig.shows(if language == "pl" { "Ustawienia" } else { "Settings" }));
        self.press(tr!("No shaking"));
        self.see(Screen::Settings, "settings");

        self.press(tr!("Sound"));
        let slider = (self.rig.widget::<Slider>(), None);
        hand.pick(&mut self.rig, slider);
        if !hand.points() {
            (0..5).for_each(|_| hand.tap(&mut self.rig, Key::Left, PadButton::Left));
        }
        self.see(Screen::Settings, "sound");
        let settings = self.rig.service::<Settings>();
        assert!(settings.reduced_motion && settings.volumes.master == 0.5, "{settings:?}");

        self.press(tr!("Controls"));
        self.see(Screen::Settings, "controls");
        self.rebind();
        self.close();
    }

    /// A mouse and a finger have nothing to bind, so they cancel.
    fn rebind(&mut self) {
        let (hand, on_pad) = (self.hand, self.hand == Hand::Pad);
        self.press(if on_pad { Message::verbatim("X") } else { tr!("Space") });
        self.see(Screen::Rebinding, "rebinding");
        match hand.points() {
            true => hand.drag(&mut self.rig, Vec2::ONE, Vec2::ONE),
            false => hand.tap(&mut self.rig, Key::F, PadButton::LeftBumper),
        }
        let new: Button = if on_pad { PadButton::LeftBumper.into() } else { Key::F.into() };
        let strikes = |rig: &Rig| rig.bindings(Action::Strike).contains(&new);
        assert_eq!(strikes(&self.rig), !hand.points());
        self.press(tr!("Reset"));
        assert!(!strikes(&self.rig));
    }

    fn begin(&mut self) {
        let hand = self.hand;
        self.press(tr!("New game"));
        self.see(Screen::Naming, "naming");
        let field = (self.rig.widget::<TextField>(), None);
        if matches!(hand, Hand::Pad | Hand::Touch) {
            hand.pick(&mut self.rig, field);
            self.see(Screen::Naming, "keyboard");
            let keys = self.rig.widget::<Grid>();
            // A, B, and the key that ends the entry.
            [10, 11, 69].into_iter().for_each(|key| hand.pick(&mut self.rig, (keys, Some(key))));
        } else if hand == Hand::Keys {
            self.rig.frames(1, &['A', 'B'].map(PlatformEvent::Text));
        }
        if self.rig.screen().is_some() {
            self.press(tr!("Begin"));
        }
        self.rig.settle();
        let name = self.rig.get::<Progress>().name.as_deref();
        assert_eq!(name, Some(if hand == Hand::Mouse { "Wren" } else { "AB" }));
    }

    fn shop(&mut self) {
        let progress = self.rig.progress();
        (progress.coins, progress.bag.0[0]) = (9, Some((Item::Shell, 2)));
        self.talk_to(Person::Baker);
        self.read();
        self.press(tr!("Let me see."));
        self.see(Screen::Shop, "shop");
        for (side, row, deal) in [
            (tr!("Sell"), 0, tr!("Sell for {} [icon=coin]", 3_u32)),
            (tr!("Buy"), 1, tr!("Buy for {} [icon=coin]", 10_u32)),
        ] {
            if self.rig.shows(&self.rig.say(&tr!("Back"))) {
                self.press(tr!("Back"));
            }
            self.press(side);
            let list = self.rig.widget::<List>();
            self.hand.pick(&mut self.rig, (list, Some(row)));
            self.see(Screen::Shop, "deal");
            self.press(deal);
        }
        self.close();
        let progress = self.rig.get::<Progress>();
        assert_eq!(progress.bag.0[..2], [Some((Item::Shell, 1)), Some((Item::Bread, 1))]);
        assert_eq!(progress.coins, 2);
    }

    fn bag(&mut self) {
        let hand = self.hand;
        self.rig.hero::<Health>().left = 1;
        hand.shortcut(&mut self.rig, tr!("Bag"), Key::I, PadButton::North);
        let [from, to] = [1, 8].map(|pocket| (self.rig.widget::<Grid>(), Some(pocket)));
        if hand.points() {
            let [from, to] = [from, to].map(|cell| self.rig.place_of(cell).center());
            hand.drag(&mut self.rig, from, to);
        } else {
            [from, to].into_iter().for_each(|cell| hand.pick(&mut self.rig, cell));
        }
        assert_eq!(self.rig.get::<Progress>().bag.0[8], Some((Item::Bread, 1)));
        self.see(Screen::Bag, "bag");
        self.press(tr!("Use"));
        assert_eq!((self.rig.hero::<Health>().left, self.rig.progress().bag.0[8]), (4, None));
        self.close();
    }

    fn menu(&mut self, then: Message) {
        self.hand.shortcut(&mut self.rig, tr!("Menu"), Key::Escape, PadButton::Start);
        self.see(Screen::Pause, "pause");
        self.press(then);
    }

    fn saves(&mut self) {
        for _ in 0..2 {
            self.menu(tr!("Save"));
            self.see(Screen::Save, "save");
            self.press(tr!("Slot {}", "2"));
        }
        self.see(Screen::Question, "confirm");
        self.press(tr!("OK"));
        self.see(None, "saved");
        let saved = self.rig.get::<Progress>().clone();

        let progress = self.rig.progress();
        (progress.quest, progress.bag.0[0]) = (Quest::ReturnTheBell, Some((Item::Bell, 1)));
        self.talk_to(Person::Elder);
        self.read();
        self.see(Screen::Ending, "ending");
        self.press(tr!("Keep playing"));
        assert_eq!((self.rig.progress().quest, self.rig.progress().coins), (Quest::Done, 27));

        self.menu(tr!("Back to the title"));
        self.rig.settle();
        self.see(Screen::Title, "title");
        self.press(tr!("Load"));
        self.see(Screen::Load, "load");
        self.press(tr!("Slot {}", "2"));
        self.rig.settle();
        assert_eq!(*self.rig.get::<Progress>(), saved);
    }
}

fn tour(devices: Devices, hand: Hand, language: &str, on_each: impl FnMut(&mut Rig, &str)) {
    let mut tour = Tour { rig: Rig::at_the_title(devices), hand, on_each };
    tour.rig.frames(1, &[PlatformEvent::PadConnected(PadId(0))]);
    tour.see(Screen::Title, "title");
    tour.settings(language);
    tour.begin();
    tour.talk_to(Person::Elder);
    for answer in [tr!("What does it pay?"), tr!("I will bring it back.")] {
        tour.read();
        tour.press(answer);
    }
    tour.read();
    assert_eq!(tour.rig.get::<Progress>().quest, Quest::AskTheFisher);
    tour.shop();
    tour.bag();
    tour.saves();
}

fn tour_both_shapes(hand: Hand, languages: [&str; 2]) {
    for (size, language) in [WIDE, NARROW].into_iter().zip(languages) {
        tour(silent(size), hand, language, |_, _| {});
    }
}

#[test]
fn every_screen_works_by_mouse() {
    tour_both_shapes(Hand::Mouse, ["en", "pl"]);
}

#[test]
fn every_screen_works_by_keys_alone() {
    tour_both_shapes(Hand::Keys, ["pl", "en"]);
}

#[test]
fn every_screen_works_by_pad() {
    tour_both_shapes(Hand::Pad, ["en", "pl"]);
}

#[test]
fn every_screen_works_by_touch() {
    tour_both_shapes(Hand::Touch, ["pl", "en"]);
}

/// It leaves a picture of each screen in `target/tmp/village`.
fn draw_in_both_languages(size: [u32; 2], hand: Hand) {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("village");
    std::fs::create_dir_all(&folder).unwrap();
    for language in ["en", "pl"] {
        let mut drawn = std::collections::BTreeSet::new();
        tour(offscreen(size), hand, language, |rig, name| {
            let file = folder.join(format!("{}-{language}-{name}.png", size[0]));
            // The title is first seen before the language has been chosen.
            if drawn.insert(file.clone()) || name == "title" {
                example_harness::save_png(&file, &rig.engine.screenshot().unwrap()).unwrap();
            }
        });
    }
}

#[test]
#[ignore = "needs EGL"]
fn nothing_is_clipped_or_overlaps_at_1280_by_720() {
    draw_in_both_languages(WIDE, Hand::Pad);
}

#[test]
#[ignore = "needs EGL"]
fn nothing_is_clipped_or_overlaps_at_390_by_844() {
    draw_in_both_languages(NARROW, Hand::Touch);
}
