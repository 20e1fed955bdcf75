//! The touch controls: a stick wherever the left thumb comes down, and buttons under the right.

use warpweft::prelude::*;

use super::{CREAM, GOLD, INK, Screen, centered};
use crate::Action;

const STICK: f32 = 48.0;
/// How far outside a button a finger still presses it.
const SLACK: f32 = 4.0;

/// An action, its name, how far its centre is from the bottom right corner, and its radius.
type Knob = (Action, &'static str, Vec2, f32);

pub(super) const ON_FOOT: &[Knob] = &[
    (Action::Jump, "Jump", vec2(54.0, 106.0), 36.0),
    (Action::Attack, "Strike", vec2(132.0, 104.0), 30.0),
    (Action::Sprint, "Sprint", vec2(48.0, 184.0), 30.0),
    (Action::Drop, "Drop", vec2(116.0, 170.0), 24.0),
    (Action::Swap, "Swap", vec2(40.0, 248.0), 22.0),
    (Action::Sight, "Scan", vec2(108.0, 228.0), 22.0),
];
pub(super) const IN_FLIGHT: &[Knob] = &[
    (Action::Sink, "Sink", vec2(50.0, 70.0), 32.0),
    (Action::Rise, "Rise", vec2(50.0, 146.0), 32.0),
    (Action::Sprint, "Hurry", vec2(126.0, 70.0), 32.0),
];

#[derive(Resource, Clone, Copy)]
#[resource(cosmetic)]
struct Knobs(&'static [Knob]);

pub(super) fn install(setup: &mut Setup<'_>, knobs: &'static [Knob]) -> SystemResult {
    let keymap = setup.services().get_mut::<Input<Action>>()?.keymap_mut(0)?;
    for &(action, ..) in knobs {
        keymap.bind(action, Button::Touch(action as u8));
    }
    setup.world().insert_resource(Knobs(knobs));
    setup.add_system(When::Update, place).add_system(When::Draw, draw);
    Ok(())
}

fn place((knobs, camera): (Res<Knobs>, Res<Camera>), mut raw: OutsideMut<RawInput>) {
    let view = camera.screen_view();
    for &(action, _, inset, radius) in knobs.0 {
        let (center, reach) = (view.visible().max - inset, radius + SLACK);
        let [min, max] = [center - reach, center + reach].map(|corner| view.to_pixels(corner));
        raw.set_touch_button(action as u8, Some(Rect { min, max }));
    }
}

fn draw(
    (knobs, camera, screens): (Res<Knobs>, Res<Camera>, Query<&Screen>),
    (raw, mut canvas): (Outside<RawInput>, OutsideMut<Canvas>),
) {
    if !raw.is_touch() || screens.count() > 0 {
        return;
    }
    let (mut pen, view) = (canvas.pen(Layer::Screen), camera.screen_view());
    for &(action, name, inset, radius) in knobs.0 {
        let (center, is_held) = (view.visible().max - inset, raw.held(Button::Touch(action as u8)));
        let color = if is_held { GOLD } else { CREAM };
        pen.circle(center, radius, INK.faded(if is_held { 0.75 } else { 0.5 }));
        pen.ring(center, radius, 1.5, color.faded(0.6));
        pen.text(center, &centered(6.0 + radius / 4.0, color), name);
    }
    if let Some(finger) = raw.touch_stick() {
        let [base, tip] = [finger.start, finger.position].map(|it| view.to_layer(it));
        pen.circle(base, STICK, INK.faded(0.25));
        pen.ring(base, STICK, 1.5, CREAM.faded(0.6));
        pen.circle(base + (tip - base).clamp_length_max(STICK), 22.0, CREAM.faded(0.75));
    }
}
