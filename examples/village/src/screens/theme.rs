//! How the widgets look: the game's font, colours and frames, at a whole number of pixels.

use village_art::palette::*;
use warpweft::i18n::tr;
use warpweft::prelude::*;
use warpweft::ui::{Colors, Labels, Surface, Theme};

use super::hud;
use crate::files::Kit;

/// A pixel of the font is two units.
pub(super) const EM: f32 = 20.0;
/// The least room that the screens need, in pixels of the font.
const ROOM: Vec2 = vec2(190.0, 240.0);

/// Dresses the overlay, once the art has loaded.
pub(crate) fn apply(setup: &mut Setup, kit: &Kit) -> SystemResult {
    let colors = Colors::default()
        .with_text(CREAM)
        .with_muted(ASH)
        .with_accent(GOLD)
        .with_on_accent(INK)
        .with_panel(PLUM)
        .with_button(DUSK)
        .with_well(INK)
        .with_border(SLATE)
        .with_focus(CREAM)
        .with_shade(INK.faded(0.65))
        .with_good(LIME)
        .with_bad(CORAL);
    let labels = Labels::default()
        .with_ok(tr!("OK"))
        .with_cancel(tr!("Cancel"))
        .with_close(tr!("Close"))
        .with_back(tr!("Back"));
    let mut theme = Theme::default()
        .with_font(kit.font.clone())
        .with_bold_font(kit.font.clone())
        .with_text_size(EM)
        .with_heading_size(EM)
        .with_small_size(EM)
        .with_line_height(1.2)
        .with_corner(0.0)
        .with_gap(8.0)
        .with_colors(colors)
        .with_labels(labels)
        .with_named_color("foe", ORCHID);
    for surface in [Surface::Panel, Surface::Popup] {
        theme = theme.with_frame(surface, kit.frame.0.clone(), kit.frame.1.with_scale(2.0));
    }
    for icon in ["coin", "heart", "bag", "menu"] {
        theme = theme.with_icon(icon, kit.sprite(icon)?);
    }
    let world = setup.world();
    world.insert_resource(theme);
    world.insert_resource(kit.clone());
    hud::spawn(world);
    Ok(())
}

/// Gives a pixel of the font a whole number of the window's, and at least two logical ones.
pub(super) fn fit(mut theme: ResMut<Theme>, window: Outside<Window>) {
    let (size, least) = (Vec2::from(window.size().map(|it| it as f32)), 2.0 * window.pixel_ratio());
    let scale = (size / ROOM).min_element().floor().max(least.round()) / least;
    if theme.scale != scale {
        theme.scale = scale;
    }
}
