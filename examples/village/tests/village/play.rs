use std::collections::BTreeSet;
use std::time::Duration;

use village::{Foe, Health, Item, Land, Loose, Place, Quest, Screen, Walker};
use warpweft::audio::Footsteps;
use warpweft::backend::PlatformEvent;
use warpweft::climate::{DayClock, LocalWeather, Weather, WeatherKind};
use warpweft::effects::FloatingTexts;
use warpweft::pixel::{Evaporations, Vignette};
use warpweft::prelude::*;

use crate::rig::Rig;

fn music(rig: &Rig, channel: &str) -> Option<String> {
    rig.engine.services().get::<Sounds>().unwrap().music(channel).map(|name| name.to_string())
}

#[test]
fn the_script_plays_the_quest_to_its_end() {
    let headless = Headless::new();
    let probe = headless.probe();
    let mut rig = Rig::at_the_title(headless.devices());
    let (mut visits, mut surfaces) = (Vec::new(), BTreeSet::new());
    let [mut held, mut numbers, mut rising] = [0; 3];
    let mut screens = Vec::new();
    while screens.last() != Some(&Screen::Ending) {
        let step = rig.world().step();
        assert!(rig.service::<Clock>().frame() < 9000, "the script is stuck at {}", rig.feet());
        rig.scripted_frame();
        // Voices end by this clock, and until then they hold their places.
        probe.advance(Duration::from_secs(1) / 60);
        visits.push((*rig.get::<Place>(), music(&rig, "music").unwrap()));
        surfaces.insert(rig.hero::<Footsteps>().surface.to_string());
        screens.extend(rig.screen().filter(|screen| !screens.contains(screen)));
        held += usize::from(rig.world().step() == step && rig.screen().is_none());
        numbers = numbers.max(rig.get::<FloatingTexts>().iter().len());
        rising = rising.max(rig.get::<Evaporations>().rising());

        let world = rig.engine.world().unwrap();
        for at in &world.query_filtered::<&Transform2d, With<Walker>>() {
            assert!(rig.get::<Land>().surface(at.position - Vec2::Y).is_some(), "{at:?}");
        }
    }
    visits.dedup();
    let (village, house, cave) =
        ((Place::Village, "village"), (Place::House, "house"), (Place::Cave, "cave"));
    assert!(
        visits
            .iter()
            .map(|(place, music)| (*place, &music[..]))
            .eq([village, house, village, cave, village]),
        "{visits:?}"
    );
    assert!(surfaces.iter().eq(["earth", "grass", "sand", "stone", "wood"]), "{surfaces:?}");
    use Screen::*;
    assert_eq!(screens, [Title, Naming, Talk, Shop, Bag, Pause, Save, Ending]);
    let progress = rig.progress();
    assert_eq!((progress.quest, progress.coins), (Quest::Done, 0));
    assert!(
        progress.bag.0.iter().flatten().eq(&[(Item::Pearl, 1), (Item::Goo, 5)]),
        "{progress:?}"
    );
    assert!(progress.has_opened(Place::House) && progress.has_opened(Place::Cave));
    let tally = rig.tally();
    assert!(
        tally.slain == 5 && tally.faints == 0 && tally.pushes > 20 && tally.strolls > 10,
        "{tally:?}"
    );
    assert!(held > 30 && numbers >= 2 && rising > 50, "{held}, {numbers}, {rising}");
    let (sounds, draws) = (probe.sounds().len(), probe.max_draws());
    assert!(sounds > 100 && draws <= 40, "{sounds} sounds, {draws} draws");
}

#[test]
fn a_crate_goes_as_far_as_the_water_and_the_hero_no_further_than_it() {
    let mut rig = Rig::new();
    let crates = rig.world().query_filtered::<(Entity, &Transform2d), With<Loose>>();
    let (loose, _) = crates.iter().find(|(_, at)| at.position == vec2(420.0, 222.0)).unwrap();
    *rig.feet() = vec2(420.0, 206.0);
    rig.hold(Key::S, 120);
    let at = rig.world().get::<Transform2d>(loose).unwrap().position;
    assert!(at.x == 420.0 && (255.0..256.0).contains(&at.y), "{at}");
    assert!((1.0..=2.0).contains(&(at.y - 11.0 - rig.feet().y)), "{}", rig.feet());
}

/// Goes into the cave, and puts its crate there, with the hero just above.
fn behind_the_cave_crate(at: Vec2) -> (Rig, Entity) {
    let mut rig = Rig::new();
    rig.enter_the_cave();
    let loose = rig.world().query_filtered::<Entity, With<Loose>>().single().unwrap();
    rig.world().get_mut::<Transform2d>(loose).unwrap().position = at;
    *rig.feet() = at - vec2(0.0, 14.0);
    (rig, loose)
}

#[test]
fn a_crate_stops_short_of_a_door() {
    let (mut rig, loose) = behind_the_cave_crate(vec2(208.0, 220.0));
    rig.hold(Key::S, 70);
    let at = rig.world().get::<Transform2d>(loose).unwrap().position;
    assert!((227.0..=228.0).contains(&at.y), "{at}");
}

#[test]
fn a_crate_stops_short_of_a_foe() {
    let (mut rig, loose) = behind_the_cave_crate(vec2(208.0, 200.0));
    let foe = rig.world().query_filtered::<Entity, With<Foe>>().iter().next().unwrap();
    for _ in 0..25 {
        rig.world().get_mut::<Transform2d>(foe).unwrap().position = vec2(208.0, 210.0);
        rig.frames(1, &[PlatformEvent::key_down(Key::S)]);
    }
    let at = rig.world().get::<Transform2d>(loose).unwrap().position;
    assert!((203.5..=205.6).contains(&at.y), "{at}");
}

#[test]
fn a_hero_who_walks_along_the_cottage_wall_passes_its_door() {
    let mut rig = Rig::new();
    *rig.feet() = vec2(250.0, 171.0);
    rig.hold(Key::A, 40);
    assert!(*rig.get::<Place>() == Place::Village && rig.feet().x < 205.0, "{}", rig.feet());
}

#[test]
fn the_whole_width_of_a_doorway_leads_out() {
    for x in [196.0, 219.9] {
        let mut rig = Rig::new();
        rig.enter_the_cave();
        *rig.feet() = vec2(x, 238.0);
        rig.hold(Key::S, 15);
        rig.settle();
        assert_eq!(*rig.get::<Place>(), Place::Village, "{x}");
    }
}

#[test]
fn no_blow_lands_on_a_hero_who_is_going_through_a_door() {
    let mut rig = Rig::new();
    rig.enter_the_cave();
    let foe = rig.world().query_filtered::<Entity, With<Foe>>().iter().next().unwrap();
    *rig.feet() = vec2(208.0, 240.0);
    rig.world().get_mut::<Transform2d>(foe).unwrap().position = vec2(208.0, 222.0);
    // Until it leaps.
    while rig.world().get::<Transform2d>(foe).unwrap().position.y < 224.0 {
        rig.frames(1, &[]);
    }
    *rig.feet() = vec2(208.0, 247.0);
    rig.hold(Key::S, 2);
    rig.settle();
    assert_eq!((*rig.get::<Place>(), rig.hero::<Health>().left), (Place::Village, 5));
}

#[test]
fn the_hero_slips_round_a_lamp_but_not_through_a_house() {
    let mut rig = Rig::new();
    *rig.feet() = vec2(370.0, 236.0);
    rig.hold(Key::S, 25);
    assert!(rig.feet().y > 255.0, "{}", rig.feet());
    *rig.feet() = vec2(410.0, 175.0);
    rig.hold(Key::W, 25);
    assert!((165.0..166.3).contains(&rig.feet().y), "{}", rig.feet());
}

#[test]
fn a_hero_who_loses_the_last_heart_wakes_at_home_with_all_five() {
    let mut rig = Rig::new();
    rig.enter_the_cave();
    *rig.feet() = vec2(208.0, 120.0);
    rig.hero::<Health>().left = 1;
    rig.frames(1, &[]);
    assert!(rig.get::<Vignette>().strength > 0.0);
    rig.frames(240, &[]);
    assert_eq!(
        (*rig.get::<Place>(), rig.tally().faints, rig.hero::<Health>().left),
        (Place::House, 1, 5)
    );
    assert_eq!(rig.get::<Vignette>().strength, 0.0);
}

#[test]
fn a_day_takes_four_minutes_and_rain_is_not_heard_in_the_cave() {
    let mut rig = Rig::new();
    let morning = rig.get::<DayClock>().minute();
    assert_eq!(music(&rig, "weather"), None);
    rig.world().resource_mut::<LocalWeather>().unwrap().forced =
        Some(Weather::new(WeatherKind::Rain, 1.0));
    rig.frames(60, &[]);
    assert!((rig.get::<DayClock>().minute() - morning - 1440.0 / 240.0).abs() < 0.01);
    assert_eq!(music(&rig, "weather").as_deref(), Some("rain"));
    rig.enter_the_cave();
    assert_eq!(music(&rig, "weather"), None);
}
