//! winit's events, in our terms.

use warpweft_backend_api::{MouseButton, PlatformEvent, TouchPhase};
use winit::event::{self, DeviceEvent, KeyEvent, MouseScrollDelta, Touch, WindowEvent};
use winit::keyboard::{ModifiersState, PhysicalKey};

use super::keys;
use super::state::WindowState;

/// The logical pixels of a touchpad's scroll that count as a notch of a wheel.
const NOTCH: f32 = 10.0;
const IS_X11: bool = cfg!(target_os = "linux");

#[derive(Default)]
pub(super) struct Input {
    modifiers: ModifiersState,
    /// winit gives none with a button.
    position: [f32; 2],
    /// X11 tells a plain wheel's notch as a click, and winit scrolls for the release too.
    is_wheel_released: bool,
    /// X11 tells each motion twice to a window that holds the pointer. This one's echo is due.
    last_motion: Option<[f32; 2]>,
}

impl Input {
    pub(super) fn window_event(&mut self, state: &mut WindowState, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => state.push(PlatformEvent::CloseRequested),
            WindowEvent::Resized(size) => state.resized(size.into(), state.pixel_ratio),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                state.resized(state.size, scale_factor as f32);
            }
            WindowEvent::Focused(has_focus) => state.focused(has_focus),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // The others are for keys that were held as the focus changed, such as Alt and Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(state, event),
            WindowEvent::CursorMoved { position, .. } => {
                self.position = position.into();
                if !state.is_pointer_locked {
                    state.push(PlatformEvent::MouseMoved { position: self.position });
                }
            }
            WindowEvent::MouseInput { state: change, button: which, .. } => {
                if let Some(button) = button(which) {
                    let (pressed, position) = (change.is_pressed(), self.position);
                    state.push(PlatformEvent::MouseButton { button, pressed, position });
                }
            }
            WindowEvent::MouseWheel { .. } if self.is_wheel_released => {
                self.is_wheel_released = false;
            }
            WindowEvent::MouseWheel { delta, .. } => state.push(wheel(delta, state.pixel_ratio)),
            WindowEvent::Touch(finger) => state.push(touch(finger)),
            _ => {}
        }
    }

    pub(super) fn device_event(&mut self, state: &mut WindowState, event: DeviceEvent) {
        match event {
            DeviceEvent::MouseMotion { delta: (x, y) } => {
                let delta = [x as f32, y as f32];
                let is_echo = self.last_motion.take() == Some(delta);
                if state.is_pointer_locked && state.is_focused() && !is_echo {
                    self.last_motion = IS_X11.then_some(delta);
                    state.push(PlatformEvent::MouseMotion { delta });
                }
            }
            DeviceEvent::Button { button: 4..=7, state: change } if IS_X11 => {
                self.is_wheel_released = !change.is_pressed();
            }
            _ => {}
        }
    }

    fn key(&self, state: &mut WindowState, event: KeyEvent) {
        let pressed = event.state.is_pressed();
        if let PhysicalKey::Code(code) = event.physical_key
            && let Some(key) = keys::translate(code)
        {
            state.push(PlatformEvent::Key { key, pressed, repeat: pressed && event.repeat });
        }
        // Control with Alt is how Windows reports AltGr, which types.
        let held = self.modifiers;
        let is_shortcut = held.super_key() || (held.control_key() && !held.alt_key());
        if let Some(text) = event.text.filter(|_| pressed && !is_shortcut) {
            text.chars().filter_map(PlatformEvent::typed).for_each(|typed| state.push(typed));
        }
    }
}

fn button(button: event::MouseButton) -> Option<MouseButton> {
    Some(match button {
        event::MouseButton::Left => MouseButton::Left,
        event::MouseButton::Right => MouseButton::Right,
        event::MouseButton::Middle => MouseButton::Middle,
        event::MouseButton::Back => MouseButton::Back,
        event::MouseButton::Forward => MouseButton::Forward,
        event::MouseButton::Other(_) => return None,
    })
}

/// winit counts to the left.
fn wheel(delta: MouseScrollDelta, pixel_ratio: f32) -> PlatformEvent {
    let [left, up] = match delta {
        MouseScrollDelta::LineDelta(x, y) => [x, y],
        MouseScrollDelta::PixelDelta(pixels) => {
            <[f32; 2]>::from(pixels).map(|pixels| pixels / pixel_ratio / NOTCH)
        }
    };
    PlatformEvent::Wheel { delta: [-left, up] }
}

fn touch(Touch { id, phase, location, .. }: Touch) -> PlatformEvent {
    let phase = match phase {
        event::TouchPhase::Started => TouchPhase::Started,
        event::TouchPhase::Moved => TouchPhase::Moved,
        event::TouchPhase::Ended => TouchPhase::Ended,
        event::TouchPhase::Cancelled => TouchPhase::Cancelled,
    };
    PlatformEvent::Touch { id, phase, position: location.into() }
}

#[cfg(test)]
mod tests {
    use winit::dpi::PhysicalPosition;

    use super::*;

    #[test]
    fn a_touchpad_scrolls_in_notches_whatever_the_pixel_ratio() {
        let swipe = MouseScrollDelta::PixelDelta(PhysicalPosition::new(-20.0, 60.0));
        assert_eq!(wheel(swipe, 2.0), PlatformEvent::Wheel { delta: [1.0, 3.0] });
    }

    #[test]
    fn a_finger_keeps_its_id_phase_and_place() {
        let (device_id, location) = (event::DeviceId::dummy(), PhysicalPosition::new(3.5, 9.0));
        let finger =
            Touch { device_id, phase: event::TouchPhase::Cancelled, location, force: None, id: 7 };
        let (phase, position) = (TouchPhase::Cancelled, [3.5, 9.0]);
        assert_eq!(touch(finger), PlatformEvent::Touch { id: 7, phase, position });
    }
}
