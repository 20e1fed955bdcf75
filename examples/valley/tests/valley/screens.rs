//! The game's screens, by keys, mouse and pad. The rig checks every frame for flaws of layout.

use valley_world::Person::Keeper;
use valley_world::{Archive, Bag, Item, LANDMARKS, Quest, Quests, Screen, Species};
use warpweft::backend::PlatformEvent;
use warpweft::math::Vec3Swizzles;
use warpweft::prelude::*;
use warpweft::ui::{Bar, Ui};

use crate::game_rig::Player;

#[test]
fn the_hud_counts_down_the_way_with_no_layout() {
    let mut player = Player::new();
    player.go(3.0, 25.0);
    player.steps(320);
    player.reads("Talk to the Keeper");
    let (text, layouts) = (player.text(), player.get::<Ui>().layout_count());
    player.send(&[PlatformEvent::key_down(Key::W)]);
    player.steps(60);
    assert_ne!(player.text(), text);
    assert_eq!(player.get::<Ui>().layout_count(), layouts);
}

#[test]
fn the_stamina_bar_shows_while_it_is_not_full() {
    let bars = |player: &Player| {
        let bars = player.world().query_filtered::<Entity, With<Bar>>();
        bars.iter().filter(|&bar| player.get::<Ui>().rect(bar).is_some()).count()
    };
    let mut player = Player::new();
    let at_rest = bars(&player);
    player.send(&[PlatformEvent::key_down(Key::W)]);
    player.tap(Key::ShiftLeft);
    assert_eq!(bars(&player), at_rest + 1);
    player.send(&[PlatformEvent::key_up(Key::W)]);
    player.steps(200);
    assert_eq!(bars(&player), at_rest);
}

#[test]
fn the_prompt_names_the_button_and_can_be_clicked_and_its_toast_passes() {
    let mut player = Player::new();
    player.go(0.0, -19.0);
    player.reads("F|Gather Sunpetal");
    player.pad(PadButton::RightStick);
    player.reads("Y|Gather Sunpetal");
    player.click("Gather Sunpetal");
    assert_eq!(player.get::<Bag>().count(Item::Sunpetal), 1);
    player.reads("Gathered");
    player.steps(220);
    assert!(!player.text().contains("Sunpetal"));
}

#[test]
fn a_dialogue_holds_the_hero_and_is_read_by_pad_and_mouse() {
    let mut player = Player::new();
    player.meet(Keeper);
    player.pad(PadButton::North);
    let place = player.place();
    player.tap(Key::W);
    player.tap(Key::M);
    player.pad(PadButton::South);
    player.reads("three beacons");
    player.pad(PadButton::South);
    (0..2).for_each(|_| player.click("The Keeper"));
    assert_eq!((player.screen(), player.get::<Quests>().step(Quest::Lights)), (None, 1));
    assert!(player.place().distance(place) < 0.01);
}

#[test]
fn the_map_jumps_to_lit_landmarks_alone() {
    let mut player = Player::new();
    player.light(0);
    player.light(2);
    player.click("Map");
    player.click("The Watchtower");
    assert_eq!(player.screen(), Some(Screen::Map));
    player.tap(Key::M);
    assert_eq!(player.screen(), None);

    let gap = |player: &Player, index: usize| player.place().xz().distance(LANDMARKS[index].place);
    player.pad(PadButton::Select);
    player.pad(PadButton::South);
    assert!((gap(&player, 0) - 1.2).abs() < 0.01, "{}", player.place());
    [Key::M, Key::Down, Key::Enter].into_iter().for_each(|key| player.tap(key));
    assert!((gap(&player, 2) - 1.2).abs() < 0.01, "{}", player.place());
}

#[test]
fn the_journal_has_a_page_for_each_system_and_holds_the_world() {
    let mut player = Player::new();
    player.tap(Key::I);
    player.reads("Nothing yet");
    player.tap(Key::Escape);
    assert_eq!(player.screen(), None);
    player.talk(Keeper);
    player.run_errands();
    player.pad(PadButton::Start);
    let slimes = player.slimes();
    player.reads("noon for later.|2");
    player.pad(PadButton::RightBumper);
    player.reads("Attack 14");
    player.click("Quests");
    player.reads("Return to the Keeper");
    player.click("Archive");
    player.reads("Dew slime");
    player.click("Achievements");
    player.reads("Light all three beacons.|3 / 3");
    assert_eq!(player.slimes(), slimes);
    player.pad(PadButton::Start);
    player.steps(60);
    assert_eq!(player.screen(), None);
    assert_ne!(player.slimes(), slimes);
}

#[test]
fn a_full_archive_fits_its_page() {
    let mut player = Player::new();
    player.0.world_mut().unwrap().insert_resource(Archive {
        items: [Item::Sunpetal, Item::Duskberry, Item::Pearl].into(),
        enemies: [Species::Dew, Species::Plum, Species::Ember].into(),
        stories: [Quest::Lights, Quest::Bait].into(),
    });
    player.pad(PadButton::Start);
    (0..3).for_each(|_| player.pad(PadButton::RightBumper));
    assert!(!player.text().contains("[icon"));
    player.reads("A Matter of Bait");
}
