//! Playing with fingers: a stick under each thumb, and buttons.

use warpweft::input::Touch;
use warpweft::prelude::*;

/// The logical pixels that a thumb drags to aim and fire.
const PULL: f32 = 14.0;
/// A screen whose shorter side has fewer logical pixels is a phone's.
const PHONE: f32 = 450.0;

/// A part of the screen that a finger presses.
#[derive(Clone, Copy)]
pub(crate) enum Spot {
    Dash,
    /// The score, which shows everyone's.
    Scores,
    /// The ping, which shows and hides the panel.
    Panel,
}

impl Spot {
    /// Where it is on a screen layer.
    pub(crate) fn on(self, screen: Rect) -> Rect {
        match self {
            Self::Dash => Rect::around(screen.max - vec2(56.0, 104.0), Vec2::splat(80.0)),
            Self::Scores => Rect::around(vec2(screen.center().x, 38.0), vec2(284.0, 52.0)),
            Self::Panel => Rect { min: screen.max - vec2(122.0, 48.0), max: screen.max },
        }
    }
}

impl From<Spot> for Button {
    fn from(spot: Spot) -> Self {
        Self::Touch(spot as u8)
    }
}

/// Whether the player uses fingers. On a phone's screen that is assumed until a mouse moves, or the
/// panel would lie where a thumb first comes down.
pub(crate) fn is_in_use(raw: &RawInput, camera: &Camera) -> bool {
    let is_phone = camera.screen_view().visible().size().min_element() < PHONE;
    raw.is_touch() || is_phone && raw.pointer().is_none()
}

pub(super) fn place(camera: Res<Camera>, mut raw: OutsideMut<RawInput>) {
    let view = camera.screen_view();
    for spot in [Spot::Dash, Spot::Scores, Spot::Panel] {
        let Rect { min, max } = spot.on(view.visible());
        let [min, max] = [min, max].map(|corner| view.to_pixels(corner));
        raw.set_touch_button(spot as u8, Some(Rect { min, max }));
    }
}

/// The way in which the right thumb fires, if it does.
pub(super) fn firing(raw: &RawInput, camera: &Camera) -> Option<Vec2> {
    let [base, tip] = ends(raw.right_touch_stick()?, camera);
    (base.distance(tip) > PULL).then(|| (tip - base).normalize())
}

/// Where a finger came down and where it is, on the screen layer.
pub(crate) fn ends(finger: &Touch, camera: &Camera) -> [Vec2; 2] {
    [finger.start, finger.position].map(|it| camera.screen_view().to_layer(it))
}
