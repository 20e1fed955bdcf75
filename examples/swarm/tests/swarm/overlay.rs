//! The debug overlay, over a scene that has a driver and rewinds by itself.

use std::collections::BTreeSet;

use example_harness::{FRAME_SECONDS, Game};
use swarm::{Position, Predator, Swarm};
use warpweft::backend::{Devices, PlatformEvent};
use warpweft::debug::Debugger;
use warpweft::diagnostics::{Diagnostics, short_name};
use warpweft::prelude::*;
use warpweft::runtime::Failures;

use crate::pictures::scratch;

struct Developer(Engine);

impl Developer {
    fn new(entities: u32, rollback: u32, devices: Devices) -> Self {
        let game = Swarm { entities, seed: 1, rollback, has_corner: true }
            .build()
            .with_threads(Threads::single());
        Self(game.start(devices).unwrap())
    }

    fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.0.frame_with(FRAME_SECONDS, &[]));
        assert_eq!(self.0.services().get::<Failures>().unwrap().total(), 0);
    }

    fn tap(&mut self, key: Key) {
        self.0
            .frame_with(FRAME_SECONDS, &[PlatformEvent::key_down(key), PlatformEvent::key_up(key)]);
    }

    fn click_at(&mut self, point: Vec2) {
        let (button, position) = (MouseButton::Left, point.into());
        let click =
            [true, false].map(|pressed| PlatformEvent::MouseButton { button, pressed, position });
        self.0.frame_with(FRAME_SECONDS, &click);
        self.wait(1);
    }

    fn find(&self, text: &str) -> Option<Vec2> {
        let mut words = self.0.services().get::<Debugger>().unwrap().words();
        words.find(|(word, _)| *word == text).map(|(_, place)| place.center())
    }

    fn click(&mut self, text: &str) {
        self.click_at(self.find(text).expect(text));
    }

    fn world(&self) -> &World {
        self.0.world().unwrap()
    }

    fn checksum_at(&mut self, step: u64) -> u64 {
        self.wait((step - self.world().step()) as u32);
        self.world().checksum()
    }
}

fn headless() -> Devices {
    Headless::new().with_size([1280, 720]).devices()
}

#[test]
fn the_corner_has_the_population_the_flocks_the_slowest_systems_and_the_checksum() {
    let mut developer = Developer::new(300, 0, headless());
    developer.wait(1);
    let checksum = format!("{:016x}", developer.world().checksum());
    for text in ["entities", "300", "flocks", "99 99 99", &checksum] {
        assert!(developer.find(text).is_some(), "{text}");
    }
    developer.wait(16);
    let systems = developer.world().times().iter().filter_map(|timing| timing.system());
    let shown =
        BTreeSet::from_iter(systems.map(short_name).filter(|it| developer.find(it).is_some()));
    assert!((1..=3).contains(&shown.len()), "{shown:?}");
}

#[test]
fn scrubbing_back_and_resuming_gives_the_world_of_a_run_that_never_stopped() {
    let [mut straight, mut scrubbed] =
        [0, 3].map(|rollback| Developer::new(300, rollback, headless()));
    scrubbed.tap(Key::F3);
    scrubbed.wait(30);
    (0..17).for_each(|_| scrubbed.tap(Key::F7));
    assert_eq!(scrubbed.world().step(), 15);
    scrubbed.tap(Key::F6);
    assert_eq!(scrubbed.checksum_at(60), straight.checksum_at(60));
}

/// It leaves the manual's picture in `target/tmp/overlay`.
#[test]
#[ignore = "needs EGL"]
fn a_predator_is_picked_and_ringed_under_panels_that_are_really_drawn() {
    let mut developer = Developer::new(1500, 0, Miniquad::offscreen([1280, 720]).unwrap());
    developer.wait(30);
    developer.tap(Key::F3);
    developer.click("Entities");
    // The first frames compiled shaders.
    developer.0.services_mut().get_mut::<Diagnostics>().unwrap().frames.clear();
    for _ in 0..110 {
        // With no window to wait for, the driver would put the work of many frames into one.
        developer.wait(1);
        developer.0.screenshot().unwrap();
    }
    (0..20).for_each(|_| developer.tap(Key::F7));

    let predators = developer.world().query_filtered::<&Position, With<Predator>>();
    let off_center = |position: &Vec2| position.distance(vec2(620.0, 320.0)) as u32;
    let predator = predators.iter().map(|position| position.0).min_by_key(off_center).unwrap();
    developer.click("Pick");
    developer.click_at(predator);
    assert!(developer.find("Predator").is_some() && developer.find("prey").is_some());

    let picture = developer.0.screenshot().unwrap();
    example_harness::save_png(&scratch("overlay").join("debug-overlay.png"), &picture).unwrap();

    let at = |point: Vec2| &picture.rgba[(point.y as usize * 1280 + point.x as usize) * 4..][..3];
    let ring = (13..=15).map(|radius| at(predator + Vec2::X * radius as f32));
    assert!(ring.into_iter().any(|pixel| pixel == [0x6c, 0xb0, 0xff]));
    let pressed = developer.find("Entities").unwrap() - vec2(32.0, 0.0);
    assert_eq!(at(pressed), [0x24, 0x50, 0x8f]);
}
