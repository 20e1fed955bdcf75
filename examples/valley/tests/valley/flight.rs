//! The flying camera, and the tuning panel.

use valley_world::{AREAS, Area, Valley};
use warpweft::backend::{Pixels, PlatformEvent};
use warpweft::climate::{DayClock, LocalWeather};
use warpweft::landscape::streaming::Regions;
use warpweft::landscape::terrain::Terrain;
use warpweft::math::{DVec3, Vec3Swizzles};
use warpweft::prelude::*;
use warpweft::render3d::{Post, View3d};
use warpweft::transform::{Interpolated3d, Transform3d};
use warpweft::ui::Ui;

use crate::game_rig::Player;

fn flying(start: &'static Area) -> Valley {
    Valley { flies_from: Some(start), hour: Some(16.0), ..Valley::default() }
}

impl Player {
    fn eye(&self) -> DVec3 {
        self.get::<View3d>().eye()
    }

    /// Draws with no time passing, so that two pictures can be compared.
    fn picture_from(&mut self, eye: DVec3, frames: u32) -> Pixels {
        let world = self.0.world_mut().unwrap();
        world.query_mut::<(&mut Transform3d, &mut Interpolated3d)>().unwrap().for_each(
            |(place, history)| {
                place.position = eye;
                history.teleport();
            },
        );
        self.0.services_mut().get_mut::<Clock>().unwrap().pause();
        (0..frames).for_each(|_| self.send(&[]));
        self.0.screenshot().unwrap()
    }
}

#[test]
fn keys_fly_down_to_the_ground_and_scan_it() {
    let mut play = Player::of(flying(&AREAS[0]));
    play.reads("Lookout Ridge");
    play.send(&[Key::W, Key::Q, Key::V].map(PlatformEvent::key_down));
    play.steps(75);
    let eye = play.eye();
    let ground = play.get::<Terrain>().ground().height(eye.xz());
    assert!(eye.z < -7.0 && (eye.y - f64::from(ground) - 1.5).abs() < 0.01, "{eye}");
    assert_eq!(play.get::<Post>().sight.radius(), 30.0);
}

#[test]
fn the_panel_opens_tunes_and_closes() {
    let mut play = Player::of(flying(&AREAS[0]));
    play.tap(Key::T);
    let row = play.get::<Ui>().texts().find(|text| text.text == "Hour").unwrap().rect.center().y;
    let click = |pressed| PlatformEvent::MouseButton {
        button: MouseButton::Left,
        pressed,
        position: [1235.0, row],
    };
    [true, false].into_iter().for_each(|pressed| play.send(&[click(pressed)]));
    assert!(play.get::<DayClock>().minute() > 20.0 * 60.0);
    ["Wind", "Post", "Passes", "Fog"].into_iter().for_each(|words| play.click(words));
    assert!(!play.get::<Post>().fog.enabled);
    play.tap(Key::T);
    assert!(!play.text().contains("Passes"));
}

#[test]
fn each_area_is_above_the_ground_and_has_its_region() {
    for start in &AREAS[3..] {
        let play = Player::of(flying(start));
        assert!(play.eye().distance(start.eye) < 0.01, "{} is at {}", start.id, play.eye());
        assert!(play.get::<Regions>().at(start.eye.xz()).is_some_and(|it| !it.kits.is_empty()));
        assert_eq!(play.get::<Post>().murk.is_some(), start.id == "underwater");
    }
}

#[test]
#[ignore = "needs GL"]
fn an_origin_shift_at_50_km_changes_the_whole_picture_by_under_1_in_255() {
    let start = &AREAS[5];
    let valley = Valley { adapts_tier: false, ..flying(start) };
    let mut play = Player::on(valley, Miniquad::offscreen([560, 315]).unwrap());
    let (before, origin) = (play.picture_from(start.eye, 2), play.get::<View3d>().origin());
    play.picture_from(start.eye - DVec3::X * 850.0, 1);
    let after = play.picture_from(start.eye, 14);
    assert_ne!(play.get::<View3d>().origin(), origin);
    let differences = before.rgba.iter().zip(&after.rgba).map(|(a, b)| f64::from(a.abs_diff(*b)));
    let mean = differences.sum::<f64>() / (560.0 * 315.0 * 3.0);
    println!("the mean difference is {mean:.3} of 255");
    assert!(mean < 1.0, "{mean}");
}

#[test]
fn the_weather_is_held_clear_only_until_the_first_afternoon() {
    let mut play = Player::of(Valley { hour: None, ..flying(&AREAS[0]) });
    assert!(play.get::<LocalWeather>().forced.is_some());
    play.0.world_mut().unwrap().resource_mut::<DayClock>().unwrap().set(0, 901.0).unwrap();
    play.steps(5);
    assert_eq!(play.get::<LocalWeather>().forced, None);
}
