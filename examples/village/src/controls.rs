//! The game's actions, and the touch controls.

use village_art::palette::{CREAM, INK};
use warpweft::input::Area;
use warpweft::math::Affine2;
use warpweft::prelude::*;

use crate::files::Kit;

actions! {
    pub(crate) enum Action { Left, Right, Up, Down, Strike, StrikeAtPointer, NextTarget }
}

/// On the screen layer.
const TOUCH_BUTTON: Rect = Rect::new(272.0, 132.0, 36.0, 36.0);

pub(crate) fn module() -> InputModule<Action> {
    use Action::*;
    let bindings = [
        (Left, [Key::A, Key::Left], PadButton::Left),
        (Right, [Key::D, Key::Right], PadButton::Right),
        (Up, [Key::W, Key::Up], PadButton::Up),
        (Down, [Key::S, Key::Down], PadButton::Down),
        (Strike, [Key::Space, Key::J], PadButton::West),
        (NextTarget, [Key::Tab, Key::K], PadButton::RightBumper),
    ];
    let input = InputModule::default()
        .with_move_actions(Left, Right, Up, Down)
        .bind(Strike, Button::Touch(0))
        .bind(StrikeAtPointer, MouseButton::Left);
    bindings.into_iter().fold(input, |input, (action, [key, other], button)| {
        input.bind(action, key).bind(action, other).bind(action, button)
    })
}

pub(crate) fn place_touch_button(camera: Res<Camera>, mut input: OutsideMut<RawInput>) {
    let [min, max] =
        [TOUCH_BUTTON.min, TOUCH_BUTTON.max].map(|it| camera.screen_view().to_pixels(it));
    input.set_touch_button(0, Some(Area::new(min, max - min)));
}

pub(crate) fn draw_touch(
    (camera, kit): (Res<Camera>, Res<Kit>),
    input: Outside<RawInput>,
    mut canvas: OutsideMut<Canvas>,
) -> SystemResult {
    if !input.is_touch() {
        return Ok(());
    }
    let mut pen = canvas.pen(Layer::Screen);
    pen.rect(TOUCH_BUTTON, INK.faded(if input.held(Button::Touch(0)) { 0.8 } else { 0.45 }));
    pen.frame(TOUCH_BUTTON, 1.0, CREAM);
    pen.sprite(
        &kit.sprite("sword")?,
        Affine2::from_translation(TOUCH_BUTTON.center() + vec2(0.0, 5.0)),
    );
    if let Some(finger) = input.touch_stick() {
        let [base, tip] =
            [finger.start, finger.position].map(|it| camera.screen_view().to_layer(it).round());
        pen.frame(Rect::around(base, Vec2::splat(32.0)), 1.0, CREAM.faded(0.6));
        pen.rect(
            Rect::around(base + (tip - base).clamp_length_max(12.0).round(), Vec2::splat(8.0)),
            CREAM,
        );
    }
    Ok(())
}
