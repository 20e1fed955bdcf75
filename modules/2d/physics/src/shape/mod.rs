//! Shapes, and the convex pieces that they are made of.

#[cfg(feature = "tilemap")]
mod grid;
mod hull;
mod parts;
mod polygon;
mod rapier;
mod tiles;

use std::f32::consts::PI;

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Inspect;

pub(crate) use self::hull::{Gap, Hull};
pub use self::parts::Parts;
pub use self::tiles::{Solidity, Solids};
use crate::PhysicsError;
use crate::error::{Checked, SIZE, check};

/// A shape in pixels. All but [`Parts`] are centred on their origin.
#[derive(Inspect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ColliderShape {
    /// A disc.
    Circle {
        /// Half of its width.
        radius: f32,
    },
    /// A box.
    Rect {
        /// Its whole width and height.
        size: Vec2,
    },
    /// A box whose shorter sides are half circles.
    Capsule {
        /// Its whole width and height, with the ends.
        size: Vec2,
    },
    /// A [polygon](Self::polygon), or [`Solids`].
    Parts(Parts),
}

impl ColliderShape {
    /// A disc.
    pub const fn circle(radius: f32) -> Self {
        Self::Circle { radius }
    }

    /// A box.
    pub const fn rect(width: f32, height: f32) -> Self {
        Self::Rect { size: vec2(width, height) }
    }

    /// A box whose shorter sides are half circles.
    pub const fn capsule(width: f32, height: f32) -> Self {
        Self::Capsule { size: vec2(width, height) }
    }

    /// A polygon of up to 1,024 corners, in either direction. It may be concave.
    ///
    /// # Errors
    /// If it has no area, meets itself, or has a corner that is out of range.
    pub fn polygon(corners: &[Vec2]) -> Result<Self, PhysicsError> {
        Ok(Solids::new().with_polygon(corners, Solidity::Solid)?.into_shape())
    }

    /// In square pixels.
    pub fn area(&self) -> f32 {
        match self {
            Self::Circle { radius } => PI * radius * radius,
            Self::Rect { size } => size.x * size.y,
            Self::Capsule { size } => {
                let across = size.min_element();
                size.x * size.y - (1.0 - PI / 4.0) * across * across
            }
            Self::Parts(parts) => parts.iter().map(|(corners, _)| polygon::area(corners)).sum(),
        }
    }

    pub(crate) fn check(&self) -> Checked {
        match self {
            Self::Circle { radius } => check("radius", *radius, SIZE),
            Self::Rect { size } | Self::Capsule { size } => {
                check("width", size.x, SIZE)?;
                check("height", size.y, SIZE)
            }
            Self::Parts(_) => Ok(()),
        }
    }

    /// Its convex pieces, each with whether it is one-way.
    pub(crate) fn hulls(&self) -> impl Iterator<Item = (Hull, bool)> {
        let (whole, parts) = match self {
            Self::Circle { radius } => (Some(Hull::new(&[Vec2::ZERO], *radius)), None),
            Self::Rect { size } => (Some(Hull::rect(size / -2.0, size / 2.0)), None),
            Self::Capsule { size } => {
                let radius = size.min_element() / 2.0;
                let end = size / 2.0 - radius;
                let ends = if end.max_element() < 0.01 { &[Vec2::ZERO][..] } else { &[-end, end] };
                (Some(Hull::new(ends, radius)), None)
            }
            Self::Parts(parts) => (None, Some(parts.hulls())),
        };
        whole.map(|hull| (hull, false)).into_iter().chain(parts.into_iter().flatten())
    }
}
