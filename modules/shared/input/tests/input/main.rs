//! Input as a game meets it: on an engine, with the headless backend.

mod actions;
mod aim;
mod blocking;
mod controls;
mod haptics;
mod in_a_game;
mod keymaps;
mod move_and_look;
mod pads;
mod phases;
mod raw;
mod recordings;
mod steps;
mod target_lock;

use warpweft_backend_api::PlatformEvent;
use warpweft_ecs::prelude::*;
use warpweft_headless::{Headless, Probe};
use warpweft_input::*;
use warpweft_runtime::math::Vec2;
use warpweft_runtime::{Engine, Setup, StepInputs, When};

actions! {
    enum Do { Left, Right, Up, Down, Jump, Fire, Save, SaveAs, Menu }
}

const STEP: f32 = 1.0 / 60.0;
const PAD: PadId = PadId(0);

fn bindings() -> InputModule<Do> {
    InputModule::default()
        .bind(Do::Left, Key::A)
        .bind(Do::Right, Key::D)
        .bind(Do::Up, Key::W)
        .bind(Do::Down, Key::S)
        .bind(Do::Jump, Key::Space)
        .bind(Do::Jump, PadButton::South)
        .bind(Do::Jump, Button::Touch(0))
        .bind(Do::Fire, Button::Pointer)
        .bind(Do::Fire, Button::Positive(PadAxis::RightTrigger))
        .bind(Do::Save, Binding::chord([Key::ControlLeft], Key::S))
        .bind(Do::SaveAs, Binding::chord([Key::ControlLeft, Key::ShiftLeft], Key::S))
        .bind(Do::Menu, Key::Escape)
        .reserve(Key::Escape)
        .with_move_actions(Do::Left, Do::Right, Do::Up, Do::Down)
}

/// What each fixed step has read for the first player.
#[derive(Default)]
struct Seen(Vec<Controls<Do>>);

fn watch_steps(setup: &mut Setup<'_>) -> SystemResult {
    setup.services().provide(|_| Seen::default());
    setup.add_system(When::Fixed, |actions: Actions<Do>, mut seen: OutsideMut<Seen>| {
        seen.0.push(*actions);
    });
    Ok(())
}

/// A game in a window of 800 by 600.
struct Game {
    engine: Engine,
    probe: Probe,
}

impl Game {
    fn new() -> Self {
        Self::with(bindings())
    }

    fn with(module: InputModule<Do>) -> Self {
        let headless = Headless::new().with_size([800, 600]);
        let probe = headless.probe();
        let engine = Engine::builder("test").with(module).with(watch_steps);
        Self { engine: engine.start(headless.devices()).unwrap(), probe }
    }

    /// Runs a frame of one step, and returns the first player's controls for the frame.
    fn frame(&mut self, events: &[PlatformEvent]) -> Controls<Do> {
        self.steps(STEP, events);
        self.input().frame()[0]
    }

    /// Runs a frame, and returns what its steps read.
    fn steps(&mut self, seconds: f32, events: &[PlatformEvent]) -> Vec<Controls<Do>> {
        events.iter().for_each(|&event| self.probe.send(event));
        self.engine.frame(seconds);
        assert_eq!(self.probe.problems(), [""; 0]);
        std::mem::take(&mut self.service::<Seen>().0)
    }

    fn service<T: 'static>(&mut self) -> &mut T {
        self.engine.services_mut().get_mut().unwrap()
    }

    fn input(&mut self) -> &mut Input<Do> {
        self.service()
    }

    fn raw(&mut self) -> &mut RawInput {
        self.service()
    }
}

/// An action's state as letters: `h`eld, `p`ressed and `r`eleased.
fn state(controls: Controls<Do>, action: Do) -> String {
    let flags = [controls.held(action), controls.pressed(action), controls.released(action)];
    "hpr".chars().zip(flags).filter_map(|(letter, is_set)| is_set.then_some(letter)).collect()
}

#[track_caller]
fn assert_near(actual: Vec2, expected: [f32; 2]) {
    assert!(actual.abs_diff_eq(expected.into(), 1e-4), "{actual} is not {expected:?}");
}

fn down(key: Key) -> PlatformEvent {
    PlatformEvent::key_down(key)
}

fn up(key: Key) -> PlatformEvent {
    PlatformEvent::key_up(key)
}

fn click(pressed: bool, position: [f32; 2]) -> PlatformEvent {
    PlatformEvent::MouseButton { button: MouseButton::Left, pressed, position }
}

fn motion(delta: [f32; 2]) -> PlatformEvent {
    PlatformEvent::MouseMotion { delta }
}

fn wheel(notches: f32) -> PlatformEvent {
    PlatformEvent::Wheel { delta: [0.0, notches] }
}

fn finger(id: u64, phase: TouchPhase, position: [f32; 2]) -> PlatformEvent {
    PlatformEvent::Touch { id, phase, position }
}

fn south(pad: PadId, pressed: bool) -> PlatformEvent {
    PlatformEvent::PadButton { pad, button: PadButton::South, pressed }
}

fn tilt(axis: PadAxis, value: f32) -> PlatformEvent {
    PlatformEvent::PadAxis { pad: PAD, axis, value }
}
