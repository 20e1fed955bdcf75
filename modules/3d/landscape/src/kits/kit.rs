//! Every generator under one name.

use serde::{Deserialize, Serialize};
use warpweft_runtime::PureJob;
use warpweft_runtime::math::{Vec2, vec2};

use super::shape::Shape;
use super::{
    Arcade, Block, Column, Finish, Paving, Piece, Rock, Roof, Statue, Stonework, Tree, Wall,
};
use crate::FieldError;

/// Something to generate, such as `{ "column": { "height": 5, "ruin": 0.4 } }`.
///
/// It stands on the origin with its length along x and its front to -z, and reaches a little below
/// y = 0, so that a slope shows no gap under it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kit {
    /// A broadleaf, a conifer or a bush.
    Tree(Tree),
    /// A boulder.
    Rock(Rock),
    /// A figure on a plinth.
    Statue(Statue),
    /// One dressed stone.
    Box(Block),
    /// A column with a base and a capital.
    Column(Column),
    /// A row of arches.
    Arcade(Arcade),
    /// Courses of blocks.
    Wall(Wall),
    /// A tiled gable.
    Roof(Roof),
    /// Flagstones.
    Paving(Paving),
}

impl Kit {
    /// Checks each field against its range, which bounds the time and memory that building takes.
    ///
    /// # Errors
    /// Names the first field that is outside.
    pub fn check(&self) -> Result<(), FieldError> {
        let stone = |it: &Stonework| it.check_ranges().map_err(|error| error.under("stone"));
        let (name, checked) = match self {
            Self::Tree(it) => ("tree", it.check_ranges()),
            Self::Rock(it) => ("rock", it.check_ranges()),
            Self::Statue(it) => ("statue", it.check_ranges().and(stone(&it.stone))),
            Self::Box(it) => ("box", it.check_ranges().and(stone(&it.stone))),
            Self::Column(it) => ("column", it.check_ranges().and(stone(&it.stone))),
            Self::Arcade(it) => ("arcade", it.check_ranges().and(stone(&it.stone))),
            Self::Wall(it) => ("wall", it.check_ranges().and(stone(&it.stone))),
            Self::Roof(it) => ("roof", it.check_ranges().and(stone(&it.stone))),
            Self::Paving(it) => ("paving", it.check_ranges().and(stone(&it.stone))),
        };
        checked.map_err(|error| error.under(name))
    }

    /// Generates it, with one piece for each finish that it has. As a [`PureJob`] it does the same.
    ///
    /// # Errors
    /// As [`check`](Self::check).
    pub fn build(&self) -> Result<Vec<Piece>, FieldError> {
        self.check()?;
        let stone = |shape| vec![(Finish::Stone, shape)];
        let shapes: Vec<(Finish, Shape)> = match self {
            Self::Tree(it) => it.build().into(),
            Self::Statue(it) => it.build().into(),
            Self::Rock(it) => stone(it.build()),
            Self::Box(it) => stone(it.build()),
            Self::Column(it) => stone(it.build()),
            Self::Arcade(it) => stone(it.build()),
            Self::Wall(it) => stone(it.build()),
            Self::Roof(it) => stone(it.build()),
            Self::Paving(it) => stone(it.build()),
        };
        let shapes = shapes.into_iter().filter(|(_, shape)| !shape.triangles.is_empty());
        shapes.map(|(finish, shape)| shape.into_piece(finish)).collect()
    }

    /// Half the width and depth of what stands on the ground: a trunk and not its crown, a wall and
    /// not its fallen stones.
    pub fn footprint(&self) -> Vec2 {
        match self {
            Self::Tree(it) => Vec2::splat(it.trunk),
            Self::Rock(it) => Vec2::splat(it.width / 2.0),
            Self::Statue(it) => Vec2::splat(it.plinth_radius()),
            Self::Box(it) => vec2(it.width, it.depth) / 2.0,
            Self::Column(it) => Vec2::splat(it.radius * 1.45),
            Self::Arcade(it) => vec2(it.length(), it.depth) / 2.0,
            Self::Wall(it) => vec2(it.length, it.depth) / 2.0,
            Self::Roof(it) => vec2(it.length, it.depth) / 2.0,
            Self::Paving(it) => vec2(it.length, it.depth) / 2.0,
        }
    }
}

impl PureJob for Kit {
    type Output = Result<Vec<Piece>, FieldError>;

    fn run(self) -> Self::Output {
        self.build()
    }
}
