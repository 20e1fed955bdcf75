//! What can be seen from a tile.
//!
//! Sight runs from middle to middle, and an opaque tile stops it as the diamond that fits inside the
//! tile would. A line may graze diamonds on one side. So sight is mutual, and a line and a field agree.

use std::fmt;

use glam::{IVec2, ivec2};

use crate::NavGrid;
use crate::grid::is_within_extent;
use crate::pages::Pages;

/// Whether no opaque tile lies between two others, which may themselves be opaque.
pub fn line_of_sight(grid: &(impl NavGrid + ?Sized), from: IVec2, to: IVec2) -> bool {
    if !is_within_extent(from) || !is_within_extent(to) {
        return false;
    }
    let apart = to - from;
    let (ahead, side) = match apart.x.abs() >= apart.y.abs() {
        true => (ivec2(apart.x.signum(), 0), IVec2::Y),
        false => (ivec2(0, apart.y.signum()), IVec2::X),
    };
    let slope = Slope { across: apart.dot(side).into(), along: apart.dot(ahead).into() };
    let is_clear = |round: fn(Slope, i32) -> i32| {
        let mut between = 1..apart.dot(ahead);
        between.all(|row| !grid.is_opaque(from + ahead * row + side * round(slope, row)))
    };
    is_clear(Slope::column_ties_up) || is_clear(Slope::column_ties_down)
}

/// A ray from the eye, as an exact fraction.
#[derive(Clone, Copy)]
struct Slope {
    across: i64,
    along: i64,
}

impl Slope {
    /// Through the point where a tile meets the one in the column before.
    fn before(column: i32, row: i32) -> Self {
        Self { across: (2 * column - 1).into(), along: (2 * row).into() }
    }

    fn column_ties_up(self, row: i32) -> i32 {
        (2 * self.across * i64::from(row) + self.along).div_euclid(2 * self.along) as i32
    }

    fn column_ties_down(self, row: i32) -> i32 {
        -Self { across: -self.across, ..self }.column_ties_up(row)
    }

    /// Above zero if the middle of a tile is on the side of the higher columns.
    fn side_of(self, column: i32, row: i32) -> i64 {
        i64::from(column) * self.along - i64::from(row) * self.across
    }
}

/// The light between two rays, where it meets a row.
#[derive(Clone, Copy)]
struct Beam {
    row: i32,
    low: Slope,
    high: Slope,
}

/// The tiles that can be seen from one, by symmetric shadowcasting. It keeps its memory, so once warm
/// it allocates nothing.
///
/// A clear tile is seen exactly when there is a [`line_of_sight`] to it. An opaque one is seen when
/// any of it is, so the walls of a room have no gaps.
#[derive(Clone, Default)]
pub struct FieldOfView {
    seen: Pages<bool>,
    tiles: Vec<IVec2>,
    beams: Vec<Beam>,
}

impl FieldOfView {
    /// A greater radius counts as this.
    pub const MAX_RADIUS: f32 = 1024.0;

    /// One that sees nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks all round from a tile, as far as `radius` from middle to middle.
    pub fn look(&mut self, grid: &(impl NavGrid + ?Sized), eye: IVec2, radius: f32) {
        self.seen.clear();
        self.tiles.clear();
        if !is_within_extent(eye) {
            return;
        }
        self.reveal(eye);
        let radius = radius.clamp(0.0, Self::MAX_RADIUS);
        for ahead in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            let [low, high] = [-1, 1].map(|across| Slope { across, along: 1 });
            self.beams.push(Beam { row: 1, low, high });
            while let Some(beam) = self.beams.pop() {
                if beam.row as f32 <= radius {
                    self.cast(grid, beam, [eye, ahead], (radius * radius) as i32);
                }
            }
        }
    }

    /// Whether a tile was seen.
    pub fn sees(&self, tile: IVec2) -> bool {
        self.seen.get(tile)
    }

    /// Each tile that was seen, once.
    pub fn tiles(&self) -> &[IVec2] {
        &self.tiles
    }

    /// Lights one row, and queues the beams that get past it.
    fn cast(
        &mut self,
        grid: &(impl NavGrid + ?Sized),
        Beam { row, low, high }: Beam,
        [eye, ahead]: [IVec2; 2],
        radius_squared: i32,
    ) {
        let first = low.column_ties_up(row);
        let mut gap = None;
        for column in first..=high.column_ties_down(row) {
            let offset = ahead * row + ahead.perp() * column;
            let is_opaque = grid.is_opaque(eye + offset);
            let middle_is_lit = low.side_of(column, row) >= 0 && high.side_of(column, row) <= 0;
            if (is_opaque || middle_is_lit) && offset.length_squared() <= radius_squared {
                self.reveal(eye + offset);
            }
            let edge = Slope::before(column, row);
            if !is_opaque {
                gap.get_or_insert(if column == first { low } else { edge });
            } else if let Some(low) = gap.take() {
                self.beams.push(Beam { row: row + 1, low, high: edge });
            }
        }
        self.beams.extend(gap.map(|low| Beam { row: row + 1, low, high }));
    }

    fn reveal(&mut self, tile: IVec2) {
        if !std::mem::replace(self.seen.get_mut(tile), true) {
            self.tiles.push(tile);
        }
    }
}

impl fmt::Debug for FieldOfView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FieldOfView").field("tiles", &self.tiles.len()).finish_non_exhaustive()
    }
}
