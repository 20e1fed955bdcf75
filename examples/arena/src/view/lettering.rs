//! The three kinds of words on screen. Each is centred on its height, and `side` is the point of its
//! width that lies on the place: 0 for the left end, and 1 for the right.

use std::fmt::Display;

use warpweft::math::Affine2;
use warpweft::prelude::*;
use warpweft::stage::{BitmapFont, BitmapTextStyle, Font, Pen, Stage, TextStyle};

use crate::look::palette::{INK, STEEL};

const WIDEST_NAME: f32 = 116.0;
/// More than fit, whatever a server sends.
const MOST_CHARACTERS: usize = 32;

#[derive(Resource)]
pub(super) struct Lettering {
    bold: Handle<Font>,
    /// Baked, so that a number can change with no shaping.
    display: Handle<BitmapFont>,
}

pub(super) fn install(setup: &mut Setup) -> SystemResult {
    let assets = setup.services().get_mut::<Assets>()?;
    let bold = assets.add("arena/bold", Font::from_bytes(dejavu::sans_condensed::bold())?);
    let slanted = Font::from_bytes(dejavu::sans_condensed::bold_oblique())?;
    let characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789:- ";
    let display = BitmapFont::bake(assets, "arena/display", &slanted, 44.0, characters)?;
    setup.world().insert_resource(Lettering { bold, display });
    Ok(())
}

impl Lettering {
    /// Cuts a name short if it is too wide for a row of the scoreboard, as a few wide characters can be.
    pub(super) fn fit(&self, name: &str, stage: &mut Stage, assets: &Assets) -> String {
        let style = TextStyle::default().with_font(self.bold.clone()).with_size(13.0);
        let cuts =
            name.char_indices().take(MOST_CHARACTERS).map(|(end, _)| end).collect::<Vec<_>>();
        let shorter = cuts.into_iter().rev().map(|end| format!("{}…", &name[..end]));
        let fits = |text: &String| {
            stage.measure(text, &style, assets).is_none_or(|it| it.x <= WIDEST_NAME)
        };
        std::iter::once(name.into()).chain(shorter).find(fits).unwrap_or_default()
    }

    /// A player's name, with an outline.
    pub(super) fn name(
        &self,
        pen: &mut Pen,
        at: Vec2,
        size: f32,
        color: Color,
        side: f32,
        name: &str,
    ) {
        let style = TextStyle::default().with_font(self.bold.clone()).with_size(size);
        let style =
            style.with_pivot(vec2(side, 0.5)).with_color(INK.faded(f32::from(color.a) / 255.0));
        for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            pen.text(at + way * size * 0.08, &style, name);
        }
        pen.text(at, &style.with_color(color), name);
    }

    /// Large capitals and digits, centred.
    pub(super) fn title(
        &self,
        pen: &mut Pen,
        at: Vec2,
        size: f32,
        color: Color,
        text: impl Display,
    ) {
        let style = BitmapTextStyle::default().with_font(self.display.clone()).with_size(size);
        pen.bitmap_text(at, &style.with_color(color).with_pivot(Vec2::splat(0.5)), text);
    }
}

/// Small print.
pub(super) fn note(pen: &mut Pen, at: Vec2, color: Color, side: f32, text: impl Display) {
    let style = BitmapTextStyle::default().with_size(13.0).with_color(color);
    pen.bitmap_text(at, &style.with_pivot(vec2(side, 0.5)), text);
}

/// A box for words to lie on.
pub(super) fn plate(pen: &mut Pen, rect: Rect, color: Color) {
    let shape = Shape::rounded(rect.size().x, rect.size().y, 6.0).with_fill(color);
    let edge = STEEL.faded(0.5 * f32::from(color.a) / 255.0);
    pen.shape(&shape.with_outline(edge, 1.0), Affine2::from_translation(rect.center()));
}
