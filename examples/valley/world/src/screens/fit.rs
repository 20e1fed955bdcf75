//! How the screens suit a phone.

use warpweft::prelude::*;
use warpweft::ui::{Source, resource};

/// Under this many units, the widgets along the bottom do not fit side by side.
const NARROW: f32 = 780.0;

/// What the layout depends on.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
#[resource(cosmetic)]
pub(super) struct Fit {
    /// In the UI's units.
    pub(super) size: Vec2,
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
    *fit = Fit { size, is_touch: raw.is_touch() };
}
