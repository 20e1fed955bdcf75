//! Small pictures for the journal and the HUD.

use warpweft::assets::LoadError;
use warpweft::math::{atan2, cos};
use warpweft::prelude::*;
use warpweft::stage::Filter;
use warpweft::ui::Theme;

use super::{CREAM, GOLD, INK};
use crate::events::Item;

const SIDE: u32 = 48;

/// How far a point is outside a shape, in a picture that spans -1 to 1.
type Outside = fn(Vec2) -> f32;

impl Item {
    pub(super) fn icon(self) -> &'static str {
        match self {
            Self::Sunpetal => "sunpetal",
            Self::Duskberry => "duskberry",
            Self::Pearl => "pearl",
        }
    }
}

fn disc(at: Vec2, x: f32, y: f32, radius: f32) -> f32 {
    at.distance(vec2(x, y)) - radius
}

fn petals(at: Vec2, count: f32, depth: f32) -> f32 {
    at.length() - 0.92 + depth * (1.0 - cos(count * atan2(at.x, at.y) / 2.0).abs())
}

fn diamond(at: Vec2) -> f32 {
    (at.x.abs() * 1.3 + at.y.abs() - 0.8) * 0.6
}

pub(super) fn add_to(theme: Theme, assets: &mut Assets) -> Result<Theme, LoadError> {
    let hex = Color::hex;
    let icons: [(&str, &[(Outside, Color)]); 6] = [
        (
            Item::Sunpetal.icon(),
            &[(|at| petals(at, 6.0, 0.4), hex(0xffd23e)), (|at| at.length() - 0.28, hex(0xff7a2e))],
        ),
        (
            Item::Duskberry.icon(),
            &[
                (|at| disc(at * vec2(0.55, 1.0), 0.1, -0.62, 0.24), hex(0x6cc26f)),
                (|at| disc(at, 0.0, 0.48, 0.4), hex(0x9a48e8)),
                (|at| disc(at.with_x(at.x.abs()), 0.38, -0.1, 0.4), hex(0xbb74f5)),
            ],
        ),
        (
            Item::Pearl.icon(),
            &[
                (|at| petals(at, 9.0, 0.14), hex(0x6fc8dc)),
                (|at| at.length() - 0.45, hex(0xfff0f4)),
            ],
        ),
        (
            "slime",
            &[
                (|at| disc(at * vec2(0.8, 1.0), 0.0, 0.2, 0.72).max(at.y - 0.7), hex(0x62c4ff)),
                (|at| disc(vec2(at.x.abs(), at.y * 0.6), 0.28, 0.08, 0.1), INK),
            ],
        ),
        ("lit", &[(diamond, GOLD), (|at| diamond(at) + 0.28, CREAM)]),
        ("unlit", &[(|at| (diamond(at) + 0.05).abs() - 0.05, CREAM)]),
    ];
    icons.into_iter().try_fold(theme, |theme, (name, shapes)| {
        let image = assets.add(&format!("icons/{name}"), paint(shapes)?);
        Ok(theme.with_icon(name, Sprite::new(image).with_filter(Filter::Linear)))
    })
}

fn paint(shapes: &[(Outside, Color)]) -> Result<Image, LoadError> {
    let half = SIDE as f32 / 2.0;
    Image::from_fn(SIDE, SIDE, |x, y| {
        let at = (vec2(x as f32, y as f32) + 0.5) / half - 1.0;
        let Color { r, g, b, a } =
            shapes.iter().fold(shapes[0].1.faded(0.0), |under, &(outside, color)| {
                under.lerp(color, (0.5 - outside(at) * half).clamp(0.0, 1.0))
            });
        [r, g, b, a]
    })
}
