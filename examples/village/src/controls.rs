//! The game's actions, and the touch controls.

use village_art::palette::{CREAM, INK};
use warpweft::input::Keymap;
use warpweft::math::Affine2;
use warpweft::prelude::*;

use crate::files::Kit;

actions! {
    /// What the player can do.
    #[expect(missing_docs, reason = "their names say it")]
    pub enum Action { Up, Down, Left, Right, Strike, StrikeAtPointer, NextTarget, Use, Bag, Menu }
}

/// What the game comes with. A player may change the earliest key and the pad's button of each action.
pub(crate) fn keymap() -> Keymap<Action> {
    use Action::*;

    let bindings = [
        (Left, [Key::A, Key::Left], PadButton::Left),
        (Right, [Key::D, Key::Right], PadButton::Right),
        (Up, [Key::W, Key::Up], PadButton::Up),
        (Down, [Key::S, Key::Down], PadButton::Down),
        (Strike, [Key::Space, Key::J], PadButton::West),
        (NextTarget, [Key::Tab, Key::K], PadButton::RightBumper),
        (Use, [Key::E, Key::Enter], PadButton::South),
        (Bag, [Key::I, Key::B], PadButton::North),
        (Menu, [Key::Escape, Key::P], PadButton::Start),
    ];
    let mut keymap = Keymap::default();
    for (action, keys, button) in bindings {
        keys.into_iter().for_each(|key| keymap.bind(action, key));
        keymap.bind(action, button);
    }
    keymap.bind(Strike, Button::Touch(0));
    keymap.bind(StrikeAtPointer, MouseButton::Left);
    // So that the menu can always be reached, to undo a change.
    keymap.reserve(Key::Escape);
    keymap.reserve(PadButton::Start);
    keymap
}

pub(crate) fn install(setup: &mut Setup) -> SystemResult {
    use Action::*;
    setup.add(InputModule::default().with_move_actions(Left, Right, Up, Down))?;
    *setup.services().get_mut::<Input<Action>>()?.keymap_mut(0)? = keymap();
    Ok(())
}

/// On the screen layer.
fn touch_button(camera: &Camera) -> Rect {
    Rect::around(camera.screen_view().visible().max - 30.0, Vec2::splat(36.0))
}

pub(crate) fn place_touch_button(camera: Res<Camera>, mut input: OutsideMut<RawInput>) {
    let Rect { min, max } = touch_button(&camera);
    let [min, max] = [min, max].map(|it| camera.screen_view().to_pixels(it));
    input.set_touch_button(0, Some(Rect { min, max }));
}

pub(crate) fn draw_touch(
    (camera, kit): (Res<Camera>, Res<Kit>),
    (input, actions): (Outside<RawInput>, Outside<Input<Action>>),
    mut canvas: OutsideMut<Canvas>,
) -> SystemResult {
    if !input.is_touch() || !actions.is_enabled() {
        return Ok(());
    }
    let (mut pen, button) = (canvas.pen(Layer::Screen), touch_button(&camera));
    pen.rect(button, INK.faded(if input.held(Button::Touch(0)) { 0.8 } else { 0.45 }));
    pen.frame(button, 1.0, CREAM);
    pen.sprite(&kit.sprite("sword")?, Affine2::from_translation(button.center() + vec2(0.0, 5.0)));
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
