//! Turning a platform's events into the state of the devices.

use warpweft_backend_api::{MouseButton, PadId, PlatformEvent};
use warpweft_runtime::Window;
use warpweft_runtime::math::Vec2;

use super::{Change, Device, HALF_WAY, Press, RawInput, Source};
use crate::Button;

pub(super) const MOST_PADS: usize = 16;

/// A position or a move, unless a faulty driver or a damaged recording has made it absurd.
pub(super) fn checked(vector: [f32; 2]) -> Option<Vec2> {
    vector.iter().all(|number| number.abs() < 1e9).then_some(vector.into())
}

impl RawInput {
    /// Starts a frame, at `seconds` of real time.
    pub(crate) fn read(&mut self, window: &Window, seconds: f64) {
        self.changes.clear();
        self.free_motions.clear();
        self.text.clear();
        (self.motion, self.wheel, self.free_wheel) = Default::default();
        (self.click, self.is_interrupted) = (None, false);
        self.age_touches();
        self.pixel_ratio = Some(window.pixel_ratio()).filter(|ratio| *ratio > 0.01).unwrap_or(1.0);
        (self.window_width, self.seconds) = (window.size()[0] as f32, seconds);
        window.events().iter().for_each(|&event| _ = self.take_in(event));
    }

    /// Returns `None` for an event that it drops.
    fn take_in(&mut self, event: PlatformEvent) -> Option<()> {
        match event {
            PlatformEvent::Key { key, pressed, repeat: false } => {
                self.set(key.into(), pressed, self.filter.block.keys);
            }
            PlatformEvent::Text(character) => self.text.push(character),
            PlatformEvent::MouseMoved { position } => self.pointer = Some(checked(position)?),
            PlatformEvent::MouseMotion { delta } => {
                self.motion += checked(delta)?;
                self.free_motions.extend((!self.filter.block.pointer).then_some(Vec2::from(delta)));
            }
            PlatformEvent::MouseButton { button, pressed, position } => {
                self.pointer = checked(position).or(self.pointer);
                let press = Press { position: self.pointer?, button: Some(button) };
                let is_swallowed = pressed && self.filter.swallows(&press);
                self.set(button.into(), pressed, is_swallowed);
                if button == MouseButton::Left {
                    self.click = self.click.or(pressed.then_some(press.position));
                    self.set(Button::Pointer, pressed, is_swallowed);
                }
            }
            PlatformEvent::Wheel { delta } => {
                self.wheel += checked(delta)?;
                if !self.filter.covers(self.pointer) {
                    self.free_wheel += Vec2::from(delta);
                }
            }
            PlatformEvent::Touch { id, phase, position } => {
                self.touch(id, phase, checked(position))
            }
            PlatformEvent::PadConnected(pad) => self.connect(pad)?,
            PlatformEvent::PadDisconnected(pad) => {
                self.pads.retain(|&other| other != pad);
                self.release(|source| source.pad == Some(pad));
            }
            PlatformEvent::PadButton { pad, button, pressed } => {
                self.set_on_pad(pad, button.into(), pressed.into())?;
            }
            PlatformEvent::PadAxis { pad, axis, value } => {
                let half = |value: f32| if value > 0.0 { value.min(1.0) } else { 0.0 };
                self.set_on_pad(pad, Button::Negative(axis), half(-value))?;
                self.set_on_pad(pad, Button::Positive(axis), half(value))?;
            }
            PlatformEvent::Focus(true) => self.is_unfocused = false,
            PlatformEvent::Focus(false) | PlatformEvent::Hidden => {
                self.is_unfocused |= event == PlatformEvent::Focus(false);
                self.is_interrupted = true;
                self.cancel_touches();
                self.release(|_| true);
            }
            _ => return None,
        }
        Some(())
    }

    fn connect(&mut self, pad: PadId) -> Option<()> {
        if !self.pads.contains(&pad) {
            (self.pads.len() < MOST_PADS).then(|| self.pads.push(pad))?;
        }
        Some(())
    }

    fn set_on_pad(&mut self, pad: PadId, button: Button, value: f32) -> Option<()> {
        self.connect(pad)?;
        // Unlike a keyboard, a pad goes on reporting while it plays some other window's game.
        (!self.is_unfocused)
            .then(|| self.change(Source { button, pad: Some(pad) }, value, self.filter.block.pads))
    }

    pub(super) fn set(&mut self, button: Button, is_down: bool, is_swallowed: bool) {
        self.change(Source { button, pad: None }, is_down.into(), is_swallowed);
    }

    fn release(&mut self, is_chosen: impl Fn(Source) -> bool) {
        while let Some(down) = self.down.iter().find(|down| is_chosen(down.source)) {
            self.change(down.source, 0.0, false);
        }
    }

    fn change(&mut self, source: Source, to: f32, is_swallowed: bool) {
        let from = self.value(source);
        if to == from {
            return;
        }
        let change = Change { source, from, to, is_swallowed };
        self.changes.push(change);
        self.down.retain(|down| down.source != source);
        self.down.extend((to > 0.0).then_some(change));
        if from < HALF_WAY && to >= HALF_WAY {
            self.last_device = match source.button {
                Button::Key(_) | Button::Mouse(_) => Device::Desk,
                _ if source.pad.is_some() => Device::Pad,
                _ => self.last_device,
            };
        }
    }
}
