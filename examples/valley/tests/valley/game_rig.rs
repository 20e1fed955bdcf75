//! A player's hands and eyes, for the tests of the game and its screens.

use valley_world::{Hero, JumpAsked, LANDMARKS, Person, Resident, Screen, Slime, Valley};
use warpweft::backend::{Devices, PadId, PlatformEvent};
use warpweft::landscape::terrain::Terrain;
use warpweft::math::{DVec3, Vec3Swizzles, dvec2};
use warpweft::prelude::*;
use warpweft::runtime::Failures;
use warpweft::transform::Transform3d;
use warpweft::ui::Ui;

pub(crate) struct Player(pub(crate) Engine);

impl Player {
    pub(crate) fn on(valley: Valley, devices: Devices) -> Self {
        let mut player = Self(Engine::builder("test").with(valley).start(devices).unwrap());
        player.send(&[PlatformEvent::PadConnected(PadId(0))]);
        // The regions come.
        (0..12).for_each(|_| player.send(&[]));
        player
    }

    pub(crate) fn of(valley: Valley) -> Self {
        Self::on(valley, Headless::new().with_size([1280, 720]).devices())
    }

    pub(crate) fn new() -> Self {
        Self::of(Valley::default())
    }

    fn frame(&mut self, steps: u32, events: &[PlatformEvent]) {
        self.0.services().get::<Jobs>().unwrap().wait();
        self.0.frame_with(steps as f32 / 60.0, events);
        let failures = self.0.services().get::<Failures>().unwrap();
        assert_eq!(failures.iter().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
        assert_eq!(self.get::<Ui>().flaws(), []);
    }

    pub(crate) fn send(&mut self, events: &[PlatformEvent]) {
        self.frame(1, events);
    }

    /// Five to a frame, since a frame costs far more than a step.
    pub(crate) fn steps(&mut self, count: u32) {
        (0..count.div_ceil(5)).for_each(|_| self.frame(5, &[]));
    }

    fn press(&mut self, event: impl Fn(bool) -> PlatformEvent) {
        self.send(&[event(true)]);
        self.send(&[event(false)]);
        self.steps(10);
    }

    pub(crate) fn tap(&mut self, key: Key) {
        self.press(
            |is_down| {
                if is_down { PlatformEvent::key_down(key) } else { PlatformEvent::key_up(key) }
            },
        );
    }

    pub(crate) fn pad(&mut self, button: PadButton) {
        self.press(|pressed| PlatformEvent::PadButton { pad: PadId(0), button, pressed });
    }

    pub(crate) fn click(&mut self, words: &str) {
        let text = self.get::<Ui>().texts().find(|text| text.text == words);
        let position =
            text.unwrap_or_else(|| panic!("no {words} in {}", self.text())).rect.center().into();
        self.press(|pressed| PlatformEvent::MouseButton {
            button: MouseButton::Left,
            pressed,
            position,
        });
    }

    pub(crate) fn world(&self) -> &World {
        self.0.world().unwrap()
    }

    pub(crate) fn get<R: Resource>(&self) -> &R {
        self.world().resource().unwrap()
    }

    /// All that is written on the screen.
    pub(crate) fn text(&self) -> String {
        self.get::<Ui>().texts().map(|text| text.text).collect::<Vec<_>>().join("|")
    }

    #[track_caller]
    pub(crate) fn reads(&self, words: &str) {
        assert!(self.text().contains(words), "no {words} in {}", self.text());
    }

    pub(crate) fn screen(&self) -> Option<Screen> {
        self.world().query::<&Screen>().iter().next().copied()
    }

    pub(crate) fn place(&self) -> DVec3 {
        self.world().query_filtered::<&Transform3d, With<Hero>>().single().unwrap().position
    }

    pub(crate) fn place_of(&self, person: Person) -> DVec3 {
        let residents = self.world().query::<(&Resident, &Transform3d)>();
        residents.iter().find(|(it, _)| it.person == person).unwrap().1.position
    }

    pub(crate) fn slimes(&self) -> Vec<(u32, DVec3)> {
        self.world()
            .query::<(&Slime, &Transform3d)>()
            .iter()
            .map(|(it, at)| (it.health, at.position))
            .collect()
    }

    pub(crate) fn jump(&mut self, to: DVec3) {
        self.0.world_mut().unwrap().send(JumpAsked { to, yaw: 0.0 });
        self.steps(15);
    }

    pub(crate) fn go(&mut self, x: f64, z: f64) {
        let y = self.get::<Terrain>().ground().height(dvec2(x, z));
        self.jump(DVec3::new(x, y.into(), z));
    }

    pub(crate) fn gather(&mut self, x: f64, z: f64) {
        self.go(x, z + 1.0);
        self.tap(Key::F);
    }

    pub(crate) fn light(&mut self, index: usize) {
        let [x, z] = (LANDMARKS[index].place + dvec2(0.0, 1.2)).into();
        if index == 1 { self.jump(DVec3::new(x, 42.0, z)) } else { self.go(x, z) }
    }

    pub(crate) fn meet(&mut self, person: Person) {
        let at = self.place_of(person).xz();
        self.go(at.x - 1.0, at.y + 1.2);
    }

    pub(crate) fn talk(&mut self, person: Person) {
        self.meet(person);
        self.tap(Key::F);
        assert_eq!(self.screen(), Some(Screen::Dialogue));
        for _ in 0..4 {
            if self.screen().is_some() {
                self.tap(Key::Enter);
            }
        }
        assert_eq!(self.screen(), None);
    }

    /// Defeats the two slimes by the path, and gives the number of swings.
    pub(crate) fn fight(&mut self) -> usize {
        self.go(4.0, -62.0);
        let (before, mut swings) = (self.slimes().len(), 0);
        while self.slimes().len() > before - 2 {
            assert!(swings < 12, "{:?}", self.slimes());
            self.tap(Key::J);
            self.steps(20);
            swings += 1;
        }
        swings
    }

    /// All that the Keeper asks for.
    pub(crate) fn run_errands(&mut self) {
        self.gather(0.0, -20.0);
        self.gather(-5.0, -30.0);
        self.fight();
        (0..3).for_each(|index| self.light(index));
    }
}
