//! Where cells are, in every orientation.

use glam::{Affine2, IVec2, UVec2, Vec2, ivec2, vec2};
use warpweft_runtime::math::Rect;

/// The shape of a map's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles.
    #[default]
    Orthogonal,
    /// Diamonds, whose columns run down to the right and whose rows run down to the left.
    Isometric,
    /// Diamonds in a zigzag.
    Staggered(Stagger),
    /// Hexagons.
    Hexagonal {
        /// Which of them are shifted.
        stagger: Stagger,
        /// The length of the two sides that run along the staggered axis, in pixels.
        side: u32,
    },
    /// Slanted rectangles.
    Oblique {
        /// How many pixels each row is to the right of the last, and each column below the last.
        skew: IVec2,
    },
}

impl Orientation {
    /// What Tiled's files call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Orthogonal => "orthogonal",
            Self::Isometric => "isometric",
            Self::Staggered(_) => "staggered",
            Self::Hexagonal { .. } => "hexagonal",
            Self::Oblique { .. } => "oblique",
        }
    }
}

/// Which rows are shifted right, or which columns are shifted down, by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stagger {
    /// Rows 1, 3, 5 and so on.
    OddRows,
    /// Rows 0, 2, 4 and so on.
    EvenRows,
    /// Columns 1, 3, 5 and so on.
    OddColumns,
    /// Columns 0, 2, 4 and so on.
    EvenColumns,
}

impl Stagger {
    pub(crate) fn shifts_columns(self) -> bool {
        matches!(self, Self::OddColumns | Self::EvenColumns)
    }

    pub(crate) fn shifts(self, cell: IVec2) -> bool {
        let line = if self.shifts_columns() { cell.x } else { cell.y };
        (line & 1 == 1) == matches!(self, Self::OddRows | Self::OddColumns)
    }
}

/// The order in which an orthogonal or oblique layer's tiles are drawn: along a row, and then from
/// row to row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RenderOrder {
    /// From the top left.
    #[default]
    RightDown,
    /// From the bottom left.
    RightUp,
    /// From the top right.
    LeftDown,
    /// From the bottom right.
    LeftUp,
}

/// A grid: how many cells it has, and where they are in a layer's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The shape of the cells.
    pub orientation: Orientation,
    /// The columns and the rows. An infinite map has cells outside them.
    pub size: UVec2,
    /// The width and the height of a cell, as the file states them.
    pub cell_size: UVec2,
    /// The order of drawing.
    pub order: RenderOrder,
}

impl Layout {
    /// An orthogonal grid of `size` columns and rows.
    pub fn new(size: UVec2, cell_size: UVec2) -> Self {
        Self { orientation: Orientation::Orthogonal, size, cell_size, order: Default::default() }
    }

    /// Sets the orientation.
    #[must_use]
    pub fn with_orientation(self, orientation: Orientation) -> Self {
        Self { orientation, ..self }
    }

    /// Sets the order of drawing.
    #[must_use]
    pub fn with_order(self, order: RenderOrder) -> Self {
        Self { order, ..self }
    }

    /// Whether a cell is within the columns and the rows.
    pub fn contains(&self, cell: IVec2) -> bool {
        cell.min_element() >= 0 && cell.as_uvec2().cmplt(self.size).all()
    }

    /// The rectangle that a tile of the grid's own size fills in a cell. A tile of another size
    /// shares its bottom left corner.
    pub fn cell_area(&self, cell: IVec2) -> Rect {
        let size = self.box_size();
        let corner = self.lattice().transform_point2(cell.as_vec2());
        let shift = match self.orientation {
            Orientation::Isometric => vec2(-size.x / 2.0, 0.0),
            Orientation::Oblique { skew } => vec2(skew.x as f32, 0.0),
            _ => self.stagger_shift(cell),
        };
        Rect::at(corner + shift, size)
    }

    /// The middle of a cell.
    pub fn cell_center(&self, cell: IVec2) -> Vec2 {
        match self.stagger() {
            Some(_) => self.cell_area(cell).min + self.box_size() / 2.0,
            None => self.lattice().transform_point2(cell.as_vec2() + 0.5),
        }
    }

    /// The cell that holds a point, which may be outside the columns and the rows.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        // Dividing last keeps a point on an edge in the cell that starts there.
        let Affine2 { matrix2, translation } = self.lattice();
        let (away, [x, y]) = (point - translation, [matrix2.x_axis, matrix2.y_axis]);
        let rough = (vec2(away.perp_dot(y), x.perp_dot(away)) / x.perp_dot(y)).floor().as_ivec2();
        let Some((stagger, side)) = self.stagger() else { return rough };

        // 1 on a cell's outline, and less inside it.
        let half = self.box_size() / 2.0;
        let reach = |cell: &IVec2| {
            let away = (point - self.cell_center(*cell)).abs() / half;
            let (along, across, length) = match stagger.shifts_columns() {
                true => (away.x, away.y, half.x),
                false => (away.y, away.x, half.y),
            };
            across.max(along + across * (1.0 - side / 2.0 / length))
        };
        let near = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)];
        let near = near.into_iter().map(|back| rough.saturating_sub(back));
        near.min_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap_or(rough)
    }

    /// The least rectangle that holds all the columns and rows.
    pub fn area(&self) -> Rect {
        self.area_of([
            IVec2::ZERO,
            IVec2::NEG_ONE.saturating_add_unsigned(self.size.max(UVec2::ONE)),
        ])
    }

    /// The least rectangle that holds the cells from `min` to `max`, both included.
    pub fn area_of(&self, [min, max]: [IVec2; 2]) -> Rect {
        let cells = Rect { min: min.as_vec2(), max: max.as_vec2() + 1.0 };
        let Some((stagger, _)) = self.stagger() else { return cells.mapped(&self.lattice()) };
        let step = if stagger.shifts_columns() { IVec2::X } else { IVec2::Y };
        let inner = [min.saturating_add(step).min(max), max.saturating_sub(step).max(min)];
        let ends = [max, inner[0], inner[1]].map(|cell| self.cell_area(cell));
        ends.into_iter().fold(self.cell_area(min), Rect::union)
    }

    /// What Tiled's image export keeps of the area of some cells. It drops half pixels, and takes a
    /// hexagon's two slanted ends to be equally long.
    pub(crate) fn exported(&self, cells: Rect) -> Rect {
        let spare = self.stagger().map_or(Vec2::ZERO, |(stagger, side)| {
            (self.box_size() - side) % 2.0
                * if stagger.shifts_columns() { Vec2::X } else { Vec2::Y }
        });
        Rect::at(cells.min.ceil(), (cells.size() - spare).floor())
    }

    /// The map from cells to pixels, without any stagger.
    pub(crate) fn lattice(&self) -> Affine2 {
        let size = self.box_size();
        match (self.orientation, self.stagger()) {
            (Orientation::Isometric, _) => {
                let top = vec2((self.size.y as f32 * size.x / 2.0).floor(), 0.0);
                Affine2::from_cols(size / 2.0, size * vec2(-0.5, 0.5), top)
            }
            (Orientation::Oblique { skew }, _) => {
                let skew = skew.as_vec2();
                Affine2::from_cols(vec2(size.x, skew.y), vec2(skew.x, size.y), Vec2::ZERO)
            }
            (_, Some((stagger, side))) => {
                let pitch = ((size - side) / 2.0).trunc() + side;
                let by_columns = stagger.shifts_columns();
                Affine2::from_scale(if by_columns {
                    size.with_x(pitch.x)
                } else {
                    size.with_y(pitch.y)
                })
            }
            _ => Affine2::from_scale(size),
        }
    }

    /// The map from the coordinates in which Tiled stores objects to pixels.
    pub(crate) fn projection(&self) -> Affine2 {
        let unit = match self.orientation {
            Orientation::Isometric => Vec2::splat(self.box_size().y),
            Orientation::Oblique { .. } => self.box_size(),
            _ => return Affine2::IDENTITY,
        };
        let Affine2 { matrix2: axes, translation } = self.lattice();
        Affine2::from_cols(axes.x_axis / unit.x, axes.y_axis / unit.y, translation)
    }

    pub(crate) fn stagger(&self) -> Option<(Stagger, f32)> {
        match self.orientation {
            Orientation::Staggered(stagger) => Some((stagger, 0.0)),
            Orientation::Hexagonal { stagger, side } => Some((stagger, side as f32)),
            _ => None,
        }
    }

    /// Tiled rounds a staggered cell down to even sides, so that half of one is whole pixels.
    fn box_size(&self) -> Vec2 {
        match self.stagger() {
            Some(_) => (self.cell_size & !1).max(UVec2::splat(2)).as_vec2(),
            None => self.cell_size.max(UVec2::ONE).as_vec2(),
        }
    }

    fn stagger_shift(&self, cell: IVec2) -> Vec2 {
        match self.stagger() {
            Some((stagger, _)) if stagger.shifts(cell) => {
                self.box_size() / 2.0 * if stagger.shifts_columns() { Vec2::Y } else { Vec2::X }
            }
            _ => Vec2::ZERO,
        }
    }
}
