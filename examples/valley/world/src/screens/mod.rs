//! What is drawn over the world.

mod banner;
mod dialogue;
mod dials;
mod fit;
mod hud;
mod icons;
mod journal;
mod map;
mod markers;
mod open;
mod thumbs;
mod toasts;
mod tracker;
mod tuning;

use warpweft::prelude::*;
use warpweft::stage::TextStyle;
use warpweft::ui::{Colors, Theme, UiModule};

pub use open::Screen;

const GOLD: Color = Color::hex(0xffd479);
const CREAM: Color = Color::hex(0xfff4d6);
const LIME: Color = Color::hex(0xa6e06b);
const INK: Color = Color::hex(0x101e2c);

pub(crate) struct Screens {
    pub(crate) shows_panel: bool,
    pub(crate) is_flying: bool,
}

impl Module for Screens {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        let theme = icons::add_to(theme(), setup.services().get_mut()?)?;
        setup
            .add(UiModule::default().with_theme(theme))?
            .add(fit::install)?
            .add(tuning::Panel { is_open: self.shows_panel })?;
        thumbs::install(setup, if self.is_flying { thumbs::IN_FLIGHT } else { thumbs::ON_FOOT })?;
        banner::install(setup, if self.is_flying { banner::IN_FLIGHT } else { banner::ON_FOOT })
    }
}

/// The screens of the game's systems.
pub(crate) fn play(setup: &mut Setup<'_>) -> SystemResult {
    setup
        .add(open::install)?
        .add(hud::install)?
        .add(tracker::install)?
        .add(toasts::install)?
        .add(markers::install)?
        .add(dialogue::install)?
        .add(map::install)?
        .add(journal::install)?;
    Ok(())
}

/// For words on the canvas.
fn centered(size: f32, color: Color) -> TextStyle {
    TextStyle::default().with_size(size).with_color(color).with_pivot(Vec2::splat(0.5))
}

/// Smoked glass, so that the view shows through.
fn theme() -> Theme {
    let colors = Colors::default()
        .with_accent(GOLD)
        .with_button(Color::hex(0x2f4d66))
        .with_well(INK)
        .with_panel(Color::rgba(16, 30, 44, 150))
        .with_border(Color::rgba(255, 244, 214, 50))
        .with_muted(Color::hex(0xd9e2e6));
    Theme::default().with_colors(colors)
}
