//! The game on a phone, with fingers alone. The rig checks every frame for flaws of layout.

use std::sync::Arc;

use valley_world::Person::Keeper;
use valley_world::{
    Archive, Bag, Hero, Item, LANDMARKS, Party, Quest, Saves, Screen, Species, Valley,
};
use warpweft::backend::{MemoryStorage, PlatformEvent, TouchPhase};
use warpweft::math::Vec3Swizzles;
use warpweft::motion::{Body, FollowCamera, Gait};
use warpweft::prelude::*;
use warpweft::render3d::Camera3d;
use warpweft::runtime::Quality;
use warpweft::ui::Ui;

use crate::game_rig::Player;

const UPRIGHT: [u32; 2] = [390, 844];

fn finger(id: u64, phase: TouchPhase, position: impl Into<[f32; 2]>) -> PlatformEvent {
    PlatformEvent::Touch { id, phase, position: position.into() }
}

impl Player {
    fn on_a_phone(size: [u32; 2]) -> Self {
        Self::on(Valley::default(), Headless::new().with_size(size).devices())
    }

    fn hero<C: Component + Clone>(&self) -> C {
        self.world().query_filtered::<&C, With<Hero>>().single().unwrap().clone()
    }

    fn touch(&mut self, at: Vec2) {
        self.send(&[finger(9, TouchPhase::Started, at)]);
        self.send(&[finger(9, TouchPhase::Ended, at)]);
        self.steps(5);
    }

    fn touch_words(&mut self, words: &str) {
        let text = self.get::<Ui>().texts().find(|text| text.text == words);
        self.touch(text.unwrap_or_else(|| panic!("no {words} in {}", self.text())).rect.center());
    }

    /// No words lie over others, or under the right thumb's buttons.
    #[track_caller]
    fn is_tidy(&self, [width, height]: [u32; 2]) {
        let buttons = Rect::new(width as f32 - 162.0, height as f32 - 270.0, 162.0, 200.0);
        let texts = self.get::<Ui>().texts().map(|text| (text.text, text.rect));
        let all: Vec<_> = texts.chain([("the buttons", buttons)]).collect();
        for (index, (words, rect)) in all.iter().enumerate() {
            for (other, its) in &all[..index] {
                let shared = rect.max.min(its.max) - rect.min.max(its.min);
                assert!(shared.min_element() <= 1.0, "{words} lies over {other}");
            }
        }
    }
}

#[test]
fn one_thumb_runs_while_the_other_looks_sprints_jumps_and_swaps() {
    let mut player = Player::on_a_phone(UPRIGHT);
    player.go(3.0, 25.0);
    let start = player.place();
    player.send(&[finger(0, TouchPhase::Started, [90.0, 700.0])]);
    player.send(&[finger(0, TouchPhase::Moved, [90.0, 640.0])]);
    player.steps(30);
    assert!(player.place().z < start.z - 1.0 && player.hero::<Body>().gait() == Gait::Run);

    player.send(&[finger(1, TouchPhase::Started, [250.0, 450.0])]);
    player.send(&[finger(1, TouchPhase::Ended, [310.0, 450.0])]);
    assert!((player.hero::<FollowCamera>().yaw + 0.3).abs() < 0.01);

    player.send(&[finger(1, TouchPhase::Started, [342.0, 660.0])]);
    player.steps(40);
    assert_eq!(player.hero::<Body>().gait(), Gait::Sprint);
    player.send(&[finger(1, TouchPhase::Ended, [342.0, 660.0])]);
    player.touch(vec2(336.0, 738.0));
    assert_eq!(player.hero::<Body>().gait(), Gait::Jump);
    player.steps(60);
    player.touch(vec2(350.0, 596.0));
    assert_eq!(player.get::<Party>().leader(), 1);
}

#[test]
fn a_finger_strikes_a_slime() {
    let mut player = Player::on_a_phone(UPRIGHT);
    player.go(4.0, -62.0);
    let health = |player: &Player| player.slimes().iter().map(|it| it.0).sum::<u32>();
    let before = health(&player);
    for _ in 0..4 {
        player.touch(vec2(258.0, 740.0));
        player.steps(25);
    }
    assert!(health(&player) < before);
}

#[test]
fn every_screen_fits_a_phone_either_way_up_and_is_worked_by_a_finger() {
    for size in [UPRIGHT, [844, 390]] {
        let mut player = Player::on_a_phone(size);
        player.reads("The left thumb moves");
        player.send(&[PlatformEvent::MouseMoved { position: [90.0, 300.0] }]);
        player.reads("WASD runs");
        player.touch(vec2(90.0, 300.0));
        player.reads("The left thumb moves");
        player.go(0.0, -19.0);
        player.is_tidy(size);
        player.touch_words("Gather Sunpetal");
        assert_eq!(player.get::<Bag>().count(Item::Sunpetal), 1);
        player.is_tidy(size);

        player.meet(Keeper);
        player.touch_words("Talk to the Keeper");
        assert_eq!(player.screen(), Some(Screen::Dialogue));
        (0..4).for_each(|_| player.touch(vec2(90.0, 300.0)));
        assert_eq!(player.screen(), None);
        player.is_tidy(size);

        player.0.world_mut().unwrap().insert_resource(Archive {
            items: [Item::Sunpetal, Item::Duskberry, Item::Pearl].into(),
            enemies: [Species::Dew, Species::Plum, Species::Ember].into(),
            stories: [Quest::Lights, Quest::Bait].into(),
        });
        player.touch_words("Journal");
        for page in ["Party", "Quests", "Archive", "Achievements", "\u{2715}"] {
            player.touch_words(page);
        }
        assert_eq!(player.screen(), None);

        player.light(0);
        player.go(0.0, 0.0);
        player.touch_words("Map");
        player.touch_words(LANDMARKS[0].name);
        player.steps(10);
        assert!(player.place().xz().distance(LANDMARKS[0].place) < 2.0);
    }
}

#[test]
fn a_phone_gets_the_low_tier_and_upright_a_wider_view() {
    let of = |size| {
        let player = Player::on_a_phone(size);
        let quality = player.0.services().get::<Settings>().unwrap().quality;
        (quality == Quality::Low, (player.hero::<Camera3d>().field_of_view * 10.0).round())
    };
    assert_eq!(
        [UPRIGHT, [844, 390], [1280, 720]].map(of),
        [(true, 14.0), (true, 9.0), (false, 9.0)]
    );
}

#[test]
fn progress_is_kept_in_the_backend_s_storage() {
    let storage = Arc::new(MemoryStorage::new());
    let start = || {
        let mut devices = Headless::new().devices();
        devices.storage = storage.clone();
        Player::on(Valley { saves: Saves::Storage, ..Valley::default() }, devices)
    };
    let mut player = start();
    player.gather(0.0, -20.0);
    drop(player);
    assert_eq!(start().get::<Bag>().count(Item::Sunpetal), 1);
}
