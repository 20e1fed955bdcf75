//! The size and the place of a widget.

use glam::Vec2;
use warpweft_ecs::{Component, Entity};
use warpweft_options::options;
use warpweft_runtime::math::clamp;

use crate::Surface;

/// Makes an entity a widget, and says how it and its children are laid out. Alone, it is a stack.
///
/// Lengths are in the [theme](crate::Theme)'s units. A negative one, or NaN, counts as 0.
#[options]
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(cosmetic)]
pub struct Style {
    /// Without one, it is as wide as it needs or is stretched to. It shrinks where it does not fit.
    pub width: Option<f32>,
    /// Without one, it is as high as it needs or is stretched to.
    pub height: Option<f32>,
    /// Its share of the room that its siblings leave.
    pub grow: f32,
    /// Whether its children go from left to right. Otherwise they go down.
    pub horizontal: bool,
    /// Whether children that do not fit start another row.
    pub wraps: bool,
    /// Between its children. Without one, the theme's.
    pub gap: Option<f32>,
    /// Inside its sides, and inside its top and bottom. Without one, what suits its kind.
    pub padding: Option<Vec2>,
    /// Where its children lie across it. Without one, a row centres them and a column stretches them.
    pub align: Option<Align>,
    /// Where its children lie along it, and where a label's lines do.
    pub justify: Align,
    /// Takes it out of its parent's stack, and puts it over the parent. A root's parent is the
    /// screen, and its default is the top left.
    pub place: Option<Place>,
    /// How far a placed widget keeps from the edges. Without one, a root keeps the theme's padding.
    pub margin: Option<f32>,
    /// Roots of a higher layer are in front, and within a layer those that were shown later.
    pub layer: i32,
    /// What it is drawn on, in place of what its kind has.
    pub surface: Option<Surface>,
    /// It and its descendants are not there.
    pub hidden: bool,
    /// It and its descendants are dimmed, and cannot be used.
    pub disabled: bool,
    /// It and its descendants never get the focus, as suits buttons over a game.
    pub skips_focus: bool,
    /// It takes the focus when it appears.
    pub takes_focus: bool,
}

impl Style {
    /// With every number in range, so that it equals itself.
    pub(crate) fn sane(self) -> Self {
        let [width, height, gap, margin] =
            [self.width, self.height, self.gap, self.margin].map(|number| number.map(length));
        let (grow, padding) = (length(self.grow), self.padding.map(|padding| padding.map(length)));
        Self { width, height, gap, margin, grow, padding, ..self }
    }
}

/// Where things lie in the room that they are given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// At the left, or the top.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// At the right, or the bottom.
    End,
    /// Across a stack they are stretched, and along it they are spaced out.
    Fill,
}

impl Align {
    /// The share of the spare room that goes before.
    pub(crate) fn share(self) -> f32 {
        match self {
            Self::Start | Self::Fill => 0.0,
            Self::Center => 0.5,
            Self::End => 1.0,
        }
    }
}

/// Where a widget lies on the screen, or over its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named for its place")]
pub enum Place {
    #[default]
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
    /// All of it.
    Fill,
}

impl Place {
    /// The shares of the spare room that go to its left and above it.
    pub(crate) fn shares(self) -> Vec2 {
        let number = self as u8 % Self::Fill as u8;
        Vec2::new((number % 3).into(), (number / 3).into()) / 2.0
    }
}

/// Has a root follow a point of the world, as a prompt over a door does. The middle of its bottom
/// edge lies there, and it is kept on the screen. It is not shown while the point is out of view.
///
/// In an overlay, the point and the camera are those of the scene's world.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(cosmetic, requires(Style))]
#[non_exhaustive]
pub struct Anchor {
    /// What it follows. It is not shown while that is gone, or has no transform.
    pub target: Option<Entity>,
    /// In the world's units, from the target or else from the origin.
    pub offset: Vec2,
}

impl Anchor {
    /// At a point of the world.
    pub fn at(point: Vec2) -> Self {
        Self { target: None, offset: point }
    }

    /// At an offset from an entity.
    pub fn to(target: Entity, offset: Vec2) -> Self {
        Self { target: Some(target), offset }
    }
}

/// A length that layout can work with.
pub(crate) fn length(number: f32) -> f32 {
    clamp(number, 0.0, 1e6)
}
