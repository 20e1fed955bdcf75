//! The systems of play.

use std::path::PathBuf;

use valley_world::Person::{Fisher, Keeper};
use valley_world::{
    Achievements, Archive, Bag, Item, JumpAsked, LANDMARKS, Landmarks, Party, Pickup, Quest,
    Quests, Saves, Species, Valley,
};
use warpweft::climate::DayClock;
use warpweft::math::{DVec3, Vec3Swizzles, dvec2};
use warpweft::prelude::*;

use crate::game_rig::Player;

fn folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("valley-{name}"));
    _ = std::fs::remove_dir_all(&folder);
    folder
}

fn saving_in(folder: &std::path::Path) -> Player {
    Player::of(Valley { saves: Saves::Folder(folder.into()), ..Valley::default() })
}

fn pickups(player: &Player) -> usize {
    player.world().query::<&Pickup>().count()
}

#[test]
fn a_pickup_in_reach_goes_to_the_bag_and_the_archive_once() {
    let mut player = Player::new();
    let before = pickups(&player);
    player.go(0.0, -23.0);
    player.tap(Key::F);
    assert_eq!(pickups(&player), before);
    player.gather(0.0, -20.0);
    player.reads("Gathered|Sunpetal");
    player.tap(Key::F);
    assert_eq!((player.get::<Bag>().count(Item::Sunpetal), pickups(&player)), (1, before - 1));
    assert!(player.get::<Archive>().items.iter().eq(&[Item::Sunpetal]));
}

#[test]
fn the_main_quest_ends_at_the_keeper_and_opens_the_far_light() {
    let mut player = Player::new();
    player.talk(Keeper);
    player.reads("Light the beacons 0/3");
    player.talk(Keeper);
    assert_eq!(player.get::<Quests>().step(Quest::Lights), 1);
    player.run_errands();
    player.reads("Achievement|Lamplighter");
    player.reads("Return to the Keeper");
    assert_eq!(player.get::<Landmarks>().lit, [true, true, true, false]);

    player.talk(Keeper);
    player.reads("Quest complete");
    assert!(player.get::<Archive>().stories.contains(&Quest::Lights));
    assert!(player.get::<Achievements>().earned().eq(["Lamplighter", "As Good as Your Word"]));
    player.tap(Key::M);
    player.click("The Far Light");
    player.steps(30);
    assert!(
        (player.place().xz().distance(LANDMARKS[3].place) - 1.2).abs() < 0.01,
        "{}",
        player.place()
    );
}

#[test]
fn deeds_count_before_they_are_asked_for() {
    let mut player = Player::new();
    player.run_errands();
    assert_eq!(player.get::<Quests>().step(Quest::Lights), 0);
    player.talk(Keeper);
    assert_eq!(player.get::<Quests>().step(Quest::Lights), 2);
    assert_eq!(player.get::<Quests>().step(Quest::Bait), 0);
    player.talk(Fisher);
    assert_eq!(player.get::<Quests>().step(Quest::Bait), 1);
}

#[test]
fn a_beacon_is_lit_from_within_three_meters() {
    let mut player = Player::new();
    player.go(-13.0, -33.8);
    assert!(!player.get::<Landmarks>().lit[0]);
    player.go(-13.0, -34.2);
    player.reads("Beacon lit|The Old Arcade");
}

#[test]
fn each_hero_strikes_as_the_table_says_and_a_defeat_is_archived() {
    let mut player = Player::new();
    let total = |player: &Player| player.slimes().iter().map(|slime| slime.0).sum::<u32>();
    let whole = total(&player);
    player.tap(Key::J);
    assert_eq!(total(&player), whole);
    player.go(4.0, -62.0);
    player.pad(PadButton::West);
    assert_eq!(total(&player), whole - 10);
    player.tap(Key::C);
    player.reads("/ 120");
    player.tap(Key::J);
    assert_eq!((total(&player), player.get::<Party>().leader()), (whole - 24, 1));
    player.fight();
    assert!(player.get::<Archive>().enemies.iter().eq(&[Species::Dew]));
}

#[test]
fn one_who_is_down_is_relieved_and_a_beaten_party_wakes_on_the_ridge() {
    let mut player = Player::new();
    player.0.world_mut().unwrap().resource_mut::<Party>().unwrap().wounds = [79, 100];
    player.go(4.0, -62.0);
    player.steps(100);
    player.tap(Key::C);
    assert_eq!((player.get::<Party>().leader(), player.get::<Party>().wounds[0]), (1, 80));
    player.steps(220);
    assert_eq!(player.get::<Party>().wounds, [0, 0]);
    assert!(player.place().xz().distance(dvec2(0.0, -2.0)) < 0.1);
}

#[test]
fn wounds_close_after_a_rest() {
    let mut player = Player::new();
    player.0.world_mut().unwrap().resource_mut::<Party>().unwrap().wounds = [3, 30];
    player.steps(300);
    player.reads("77 / 80");
    player.steps(120);
    player.reads("80 / 80");
}

#[test]
fn the_keeper_strolls_by_day_and_leaves_at_night() {
    let mut player = Player::new();
    let mut at_minute = |minute| {
        player.0.world_mut().unwrap().resource_mut::<DayClock>().unwrap().set(0, minute).unwrap();
        player.steps(150);
        player.place_of(Keeper).xz().distance(dvec2(6.0, -13.0))
    };
    assert!((1.0..3.0).contains(&at_minute(550.0)));
    assert!(at_minute(1205.0) > 3.0);
}

#[test]
#[ignore = "slow: it starts several engines"]
fn a_fight_repeats_exactly() {
    let [first, second] = [(); 2].map(|()| {
        let mut player = Player::new();
        (player.fight(), player.slimes(), player.place(), player.get::<Party>().clone())
    });
    assert!((6..=8).contains(&first.0), "{} swings", first.0);
    assert_eq!(first, second);
}

#[test]
#[ignore = "slow: it starts several engines"]
fn a_fresh_engine_continues_from_the_autosave() {
    let progress = |it: &Player| {
        let story = (
            it.get::<Quests>().clone(),
            it.get::<Archive>().clone(),
            it.get::<Achievements>().clone(),
        );
        (
            story,
            it.get::<Bag>().clone(),
            it.get::<Landmarks>().clone(),
            it.get::<Party>().clone(),
            pickups(it),
        )
    };
    let folder = folder("continues");
    let mut player = saving_in(&folder);
    let fresh = progress(&player);
    player.talk(Keeper);
    player.tap(Key::C);
    player.run_errands();
    player.light(1);
    let (played, place) = (progress(&player), player.place());
    drop(player);

    let mut player = saving_in(&folder);
    player.steps(60);
    assert_ne!(played, fresh);
    assert_eq!(progress(&player), played);
    assert!(player.place().distance(place) < 0.3, "{} is not {place}", player.place());
    assert!(!player.text().contains("Achievement"));
}

#[test]
#[ignore = "slow: it starts several engines"]
fn a_damaged_save_starts_a_new_game_which_is_saved_in_turn() {
    let folder = folder("damaged");
    saving_in(&folder).light(0);
    for file in std::fs::read_dir(&folder).unwrap() {
        std::fs::write(file.unwrap().path(), "WWSV, and then the cat").unwrap();
    }
    let mut player = saving_in(&folder);
    assert_eq!(player.get::<Landmarks>(), &Landmarks::default());
    player.gather(0.0, -20.0);
    drop(player);
    assert_eq!(saving_in(&folder).get::<Bag>().count(Item::Sunpetal), 1);
}

#[test]
fn the_fisher_spends_the_afternoon_at_the_shore() {
    let player = Player::of(Valley { hour: Some(15.0), ..Valley::default() });
    let place = player.place_of(Fisher);
    assert!((0.0..3.0).contains(&place.y), "{place}");
}

#[test]
fn a_save_never_holds_a_beacon_that_the_quest_has_not_counted() {
    let folder = folder("hasty");
    let mut player = saving_in(&folder);
    player.talk(Keeper);
    let to = DVec3::new(LANDMARKS[0].place.x, 39.5, LANDMARKS[0].place.y + 1.2);
    player.0.world_mut().unwrap().send(JumpAsked { to, yaw: 0.0 });
    while !player.get::<Landmarks>().lit[0] {
        player.send(&[]);
    }
    drop(player);
    let mut player = saving_in(&folder);
    player.light(0);
    player.reads("Light the beacons 1/3");
}

#[test]
fn a_jump_back_from_50_km_ends_on_the_tower() {
    let mut player = Player::new();
    player.go(49_980.0, 1.2);
    player.steps(20);
    player.light(1);
    player.steps(120);
    assert!((player.place().y - 42.0).abs() < 0.2, "{}", player.place());
}
