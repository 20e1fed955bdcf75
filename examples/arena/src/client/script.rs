//! The demo script: a player with keys and a mouse, who fights as a bot would. On the way to the
//! fight it makes the network worse, and then it cuts the line.

use warpweft::backend::PlatformEvent;
use warpweft::net::client::Client;
use warpweft::prelude::*;
use warpweft::ui::{Slider, Ui};

use super::Control;
use crate::bots::tactics::{self, THINK_EVERY};
use crate::rules::point;
use crate::view::LIFT;

/// The frame at which it takes hold of each widget, and the value to which it drags a slider.
const ERRANDS: [(u32, Control, f32); 3] =
    [(20, Control::Latency, 70.0), (50, Control::Jitter, 20.0), (80, Control::Cut, 0.0)];
const ERRAND_FRAMES: u32 = 20;

/// What the script's player does in a frame. It does nothing until the scene has loaded.
pub(super) fn play(
    frame: u32,
    seed: u64,
    engine: &Engine,
    events: &mut Vec<PlatformEvent>,
) -> Option<()> {
    let (world, services) = (engine.world().ok()?, engine.services());
    let (client, raw) = (services.get::<Client>().ok()?, services.get::<RawInput>().ok()?);
    let mut hands = Hands { raw, events };

    // The mouse is kept for the errands until the last is done.
    let errand = ERRANDS.into_iter().find(|(start, ..)| frame <= start + ERRAND_FRAMES);
    if let Some((start, control, value)) = errand {
        let share = frame.saturating_sub(start) as f32 / (ERRAND_FRAMES - 1) as f32;
        let is_down = (start..start + ERRAND_FRAMES).contains(&frame);
        hands.mouse(grip(world, control, value, share.min(1.0))?, is_down);
    }

    if frame.is_multiple_of(THINK_EVERY) {
        let plan = tactics::plan(client, &Random::new(seed).named("script"), frame)?;
        let [x, y] = plan.axes;
        let keys = [(Key::A, x < 0), (Key::D, x > 0), (Key::W, y < 0), (Key::S, y > 0)];
        keys.into_iter().for_each(|(key, is_down)| hands.key(key, is_down));
        hands.key(Key::Space, plan.dashes);
        if errand.is_none() {
            let target = point(client.prediction()?.position(1.0)) + plan.aim + LIFT;
            let is_clear = !world.resource::<Ui>().ok()?.has_pointer();
            let camera = world.resource::<Camera>().ok()?;
            hands.mouse(camera.world_to_screen(target), plan.fires && is_clear);
        }
    }
    Some(())
}

/// Where the mouse is, a `share` of the way through an errand. It leaves a higher value as it is.
fn grip(world: &World, control: Control, value: f32, share: f32) -> Option<Vec2> {
    let widgets = world.query::<(Entity, &Control, Option<&Slider>)>();
    let (widget, _, slider) = widgets.iter().find(|(_, other, _)| **other == control)?;
    let rect = world.resource::<Ui>().ok()?.rect(widget)?;
    let along = slider.map_or(0.5, |slider| (value * share).max(slider.value) / slider.max);
    // The knob stops short of the ends.
    let track = Rect::around(rect.center(), vec2(rect.size().x - rect.size().y * 0.7, 0.0));
    Some(track.min.lerp(track.max, along))
}

/// Reports only what changes, as a platform does.
struct Hands<'a> {
    raw: &'a RawInput,
    events: &'a mut Vec<PlatformEvent>,
}

impl Hands<'_> {
    fn key(&mut self, key: Key, pressed: bool) {
        if self.raw.held(key) != pressed {
            self.events.push(PlatformEvent::Key { key, pressed, repeat: false });
        }
    }

    fn mouse(&mut self, position: Vec2, pressed: bool) {
        let (button, position) = (MouseButton::Left, position.into());
        self.events.push(PlatformEvent::MouseMoved { position });
        if self.raw.held(button) != pressed {
            self.events.push(PlatformEvent::MouseButton { button, pressed, position });
        }
    }
}
