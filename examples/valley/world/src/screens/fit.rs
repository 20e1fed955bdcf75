//! How the screens suit a phone.

use warpweft::prelude::*;
use warpweft::ui::{Source, Style, resource};

use crate::lens::is_phone;

/// Under this many units, the widgets along an edge do not fit side by side.
const NARROW: f32 = 780.0;

/// What the layout depends on.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
#[resource(cosmetic)]
pub(super) struct Fit {
    /// In the UI's units.
    pub(super) size: Vec2,
    /// On a phone's screen this is assumed until a mouse moves.
    pub(super) is_touch: bool,
}

impl Fit {
    pub(super) fn is_narrow(&self) -> bool {
        self.size.x < NARROW
    }

    /// Whether the bottom corners are left empty, for thumbs or for want of room.
    pub(super) fn is_compact(&self) -> bool {
        self.is_touch || self.is_narrow()
    }

    /// How far news must come down to be under the top corners. On a slim phone the tasks take two lines.
    pub(super) fn under_corners(&self) -> f32 {
        if self.size.x < 390.0 { 144.0 } else { 104.0 }
    }
}

/// Moves a root in from the top or the bottom alone, as a margin cannot. Its empty part then lies over
/// other roots, so it takes a `layer` of its own.
pub(super) fn inset(style: &mut Style, units: Option<f32>, layer: i32) {
    (style.padding, style.layer) = units.map_or((None, 0), |it| (Some(Vec2::Y * it), layer));
}

/// For a widget to be bound to.
pub(super) fn fit() -> Source<Fit> {
    resource()
}

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup.world().insert_resource(Fit::default());
    setup.add_system(When::Update, measure);
    Ok(())
}

fn measure((window, raw): (Outside<Window>, Outside<RawInput>), mut fit: ResMut<Fit>) {
    let size = Vec2::from(window.size().map(|side| side as f32)) / window.pixel_ratio();
    let is_touch = raw.is_touch() || is_phone(&window) && raw.pointer().is_none();
    *fit = Fit { size, is_touch };
}
