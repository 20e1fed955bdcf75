//! Filled and outlined figures with smooth edges.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warpweft_ecs::Component;
use warpweft_options::options;
use warpweft_transform::Transform2d;

use crate::{Color, Polygon};

/// A figure, filled, outlined or both. It starts white, with no outline.
#[options]
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic, requires(Transform2d))]
pub struct Shape {
    /// Its form, about the entity's origin.
    pub figure: Figure,
    /// The colour inside.
    pub fill: Color,
    /// The colour of the outline.
    #[no_setter]
    pub outline: Color,
    /// The outline lies inside the edge, but for a polygon's, which lies along it.
    #[no_setter]
    pub outline_width: f32,
}

/// The form of a [`Shape`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Figure {
    /// A centred rectangle. Rounded as far as it goes, it is a capsule.
    Rect {
        /// The width and the height.
        size: Vec2,
        /// The radius of its corners.
        corner: f32,
    },
    /// A centred ellipse.
    Ellipse {
        /// Half the width and half the height.
        radii: Vec2,
    },
    /// A line with round ends.
    Line {
        /// One end.
        from: Vec2,
        /// The other.
        to: Vec2,
        /// How thick it is.
        width: f32,
    },
    /// Any polygon that does not cross itself.
    Polygon(Polygon),
}

impl Shape {
    /// A shape of any figure.
    pub fn new(figure: Figure) -> Self {
        Self { figure, fill: Color::WHITE, outline: Color::TRANSPARENT, outline_width: 0.0 }
    }

    /// A circle.
    pub fn circle(radius: f32) -> Self {
        Self::ellipse(radius, radius)
    }

    /// An ellipse with these radii.
    pub fn ellipse(x: f32, y: f32) -> Self {
        Self::new(Figure::Ellipse { radii: Vec2::new(x, y) })
    }

    /// A rectangle.
    pub fn rect(width: f32, height: f32) -> Self {
        Self::rounded(width, height, 0.0)
    }

    /// A rectangle with round corners.
    pub fn rounded(width: f32, height: f32, corner: f32) -> Self {
        Self::new(Figure::Rect { size: Vec2::new(width, height), corner })
    }

    /// A line with round ends.
    pub fn line(from: Vec2, to: Vec2, width: f32) -> Self {
        Self::new(Figure::Line { from, to, width })
    }

    /// A polygon.
    pub fn polygon(polygon: Polygon) -> Self {
        Self::new(Figure::Polygon(polygon))
    }

    /// Sets the outline's colour and width.
    #[must_use]
    pub fn with_outline(self, outline: Color, outline_width: f32) -> Self {
        Self { outline, outline_width, ..self }
    }
}
