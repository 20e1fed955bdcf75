//! Gamepads on a desktop, through gilrs, for a backend to put behind its `Platform`. In a browser, or
//! without the `gamepad` feature, this crate is empty.
//!
//! It is shared by Warpweft's own backends. It is not for games, and any release may change it.

#![cfg(all(feature = "gamepad", not(target_arch = "wasm32")))]
#![forbid(unsafe_code)]

use std::collections::HashMap;

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs, GilrsBuilder};
use warpweft_backend_api::{PadAxis, PadButton, PadId, PlatformEvent, Rumble};

const LONGEST_RUMBLE_MS: u128 = 3_600_000;

/// Every pad of the system.
pub struct Pads {
    /// The pads that have been announced, each with its rumble, which stops when it is dropped.
    connected: HashMap<PadId, Option<Effect>>,
    gilrs: Gilrs,
}

impl Pads {
    /// Announces the pads that are there. `None` on a system where pads cannot be read.
    pub fn open(mut send: impl FnMut(PlatformEvent)) -> Option<Self> {
        // The default filters apply a dead zone, which is the game's to choose.
        let gilrs =
            GilrsBuilder::new().with_default_filters(false).set_update_state(false).build().ok()?;
        gilrs.gamepads().for_each(|(id, _)| send(PlatformEvent::PadConnected(pad_id(id))));
        Some(Self {
            connected: gilrs.gamepads().map(|(id, _)| (pad_id(id), None)).collect(),
            gilrs,
        })
    }

    /// Sends what happened since the last call.
    pub fn poll(&mut self, mut send: impl FnMut(PlatformEvent)) {
        while let Some(event) =
            self.gilrs.next_event().filter_ev(&axis_dpad_to_button, &mut self.gilrs)
        {
            self.gilrs.update(&event);
            let pad = pad_id(event.id);
            let translated = match event.event {
                // Some systems announce the pads that were there from the start.
                EventType::Connected => self
                    .connected
                    .insert(pad, None)
                    .is_none()
                    .then_some(PlatformEvent::PadConnected(pad)),
                EventType::Disconnected => {
                    self.connected.remove(&pad).map(|_| PlatformEvent::PadDisconnected(pad))
                }
                EventType::ButtonPressed(which, _) => button(pad, which, true),
                EventType::ButtonReleased(which, _) => button(pad, which, false),
                EventType::ButtonChanged(which, value, _) => trigger(pad, which, value),
                EventType::AxisChanged(which, value, _) => stick(pad, which, value),
                _ => None,
            };
            if let Some(event) = translated {
                send(event);
            }
        }
    }

    /// Shakes a pad, in place of any rumble that it has. `None` if the pad is gone or has no motors.
    pub fn rumble(&mut self, pad: PadId, rumble: Rumble) -> Option<()> {
        let (id, _) = self.gilrs.gamepads().find(|&(id, _)| pad_id(id) == pad)?;
        let milliseconds = rumble.duration().as_millis().min(LONGEST_RUMBLE_MS) as u32;
        let playing = self.connected.get_mut(&pad)?;
        *playing = None;
        if milliseconds == 0 {
            return Some(());
        }
        let length = Ticks::from_ms(milliseconds);
        let magnitude = |level: f32| (level * f32::from(u16::MAX)) as u16;
        let scheduling = Replay { play_for: length, ..Replay::default() };
        let motor = |kind| BaseEffect { kind, scheduling, ..BaseEffect::default() };
        let effect = EffectBuilder::new()
            .add_effect(motor(BaseEffectType::Strong { magnitude: magnitude(rumble.strong()) }))
            .add_effect(motor(BaseEffectType::Weak { magnitude: magnitude(rumble.weak()) }))
            .repeat(Repeat::For(length))
            .gamepads(&[id])
            .finish(&mut self.gilrs)
            .ok()?;
        effect.play().ok()?;
        *playing = Some(effect);
        Some(())
    }
}

fn pad_id(id: GamepadId) -> PadId {
    PadId(usize::from(id) as u32)
}

fn button(pad: PadId, button: Button, pressed: bool) -> Option<PlatformEvent> {
    let button = match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Guide,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::C | Button::Z | Button::Unknown => return None,
    };
    Some(PlatformEvent::PadButton { pad, button, pressed })
}

fn trigger(pad: PadId, button: Button, value: f32) -> Option<PlatformEvent> {
    let axis = match button {
        Button::LeftTrigger2 => PadAxis::LeftTrigger,
        Button::RightTrigger2 => PadAxis::RightTrigger,
        _ => return None,
    };
    value.is_finite().then(|| PlatformEvent::PadAxis { pad, axis, value: value.clamp(0.0, 1.0) })
}

fn stick(pad: PadId, axis: Axis, value: f32) -> Option<PlatformEvent> {
    let (axis, value) = match axis {
        Axis::LeftStickX => (PadAxis::LeftX, value),
        Axis::LeftStickY => (PadAxis::LeftY, -value),
        Axis::RightStickX => (PadAxis::RightX, value),
        Axis::RightStickY => (PadAxis::RightY, -value),
        _ => return None,
    };
    value.is_finite().then(|| PlatformEvent::PadAxis { pad, axis, value: value.clamp(-1.0, 1.0) })
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAD: PadId = PadId(2);

    #[test]
    fn a_stick_pushed_up_reads_negative() {
        let up = PlatformEvent::PadAxis { pad: PAD, axis: PadAxis::LeftY, value: -1.0 };
        assert_eq!(stick(PAD, Axis::LeftStickY, 1.25), Some(up));
        assert_eq!(stick(PAD, Axis::LeftStickY, f32::NAN), None);
    }

    #[test]
    fn triggers_are_axes_and_bumpers_are_not() {
        let half = PlatformEvent::PadAxis { pad: PAD, axis: PadAxis::RightTrigger, value: 0.5 };
        assert_eq!(trigger(PAD, Button::RightTrigger2, 0.5), Some(half));
        assert_eq!(trigger(PAD, Button::RightTrigger, 1.0), None);
        let bumper =
            PlatformEvent::PadButton { pad: PAD, button: PadButton::RightBumper, pressed: true };
        assert_eq!(button(PAD, Button::RightTrigger, true), Some(bumper));
    }

    #[test]
    fn a_pad_that_is_not_there_does_not_rumble() {
        let rumble = Rumble::new(1.0, 1.0, std::time::Duration::from_millis(100));
        let pads = Pads::open(drop);
        assert_eq!(pads.and_then(|mut pads| pads.rumble(PadId(u32::MAX), rumble)), None);
    }
}
