//! Merging a level's tiles into one shape.

use glam::{UVec2, Vec2, uvec2};

use super::{ColliderShape, Hull, Parts, polygon};
use crate::PhysicsError;
use crate::error::{COORDINATE, SIZE, check, check_xy};

/// What fills a cell of a grid, or a polygon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solidity {
    /// Nothing.
    #[default]
    Empty,
    /// Something solid.
    Solid,
    /// A platform, which stops only what comes from above.
    OneWay,
}

/// Gathers grids of tiles, and polygons such as slopes, into one [`ColliderShape`] with no seams.
#[derive(Clone, Debug, Default)]
pub struct Solids {
    hulls: Vec<(Hull, bool)>,
}

/// Like cells in a row, and the row from which those above them are the same.
#[derive(Clone, Copy)]
struct Run {
    left: u32,
    right: u32,
    top: u32,
    solidity: Solidity,
}

impl Solids {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a grid of `size` cells with its top left at `corner`. `solidity` is asked about each cell
    /// once, row by row. Like cells are merged into boxes.
    ///
    /// # Errors
    /// If the cells are too small, the grid is out of range, or it has over 2^28 cells.
    pub fn with_grid(
        mut self,
        corner: Vec2,
        cell_size: Vec2,
        size: UVec2,
        mut solidity: impl FnMut(UVec2) -> Solidity,
    ) -> Result<Self, PhysicsError> {
        check_xy("cell's size", cell_size, SIZE)?;
        check_xy("grid's corner", corner, COORDINATE)?;
        check_xy("grid's far corner", corner + size.as_vec2() * cell_size, COORDINATE)?;
        check("number of cells", size.as_vec2().element_product(), 0.0..=268_435_456.0)?;
        let mut close = |run: Run, bottom: u32| {
            let [min, max] = [uvec2(run.left, run.top), uvec2(run.right, bottom)]
                .map(|cell| corner + cell.as_vec2() * cell_size);
            if min.cmplt(max).all() {
                self.hulls.push((Hull::rect(min, max), run.solidity == Solidity::OneWay));
            }
        };
        let (mut above, mut row) = (Vec::<Run>::new(), Vec::<Run>::new());
        for y in 0..size.y {
            for x in 0..size.x {
                match (solidity(uvec2(x, y)), row.last_mut()) {
                    (Solidity::Empty, _) => {}
                    (same, Some(run)) if run.right == x && run.solidity == same => run.right += 1,
                    (solidity, _) => row.push(Run { left: x, right: x + 1, top: y, solidity }),
                }
            }
            for old in above.drain(..) {
                let below =
                    row.binary_search_by_key(&old.left, |run| run.left).map(|at| &mut row[at]);
                match below {
                    Ok(run)
                        if run.right == old.right
                            && [run.solidity, old.solidity] == [Solidity::Solid; 2] =>
                    {
                        run.top = old.top;
                    }
                    _ => close(old, y),
                }
            }
            std::mem::swap(&mut above, &mut row);
        }
        above.into_iter().for_each(|run| close(run, size.y));
        Ok(self)
    }

    /// Adds a polygon, such as a slope.
    ///
    /// # Errors
    /// As for [`ColliderShape::polygon`].
    pub fn with_polygon(
        mut self,
        corners: &[Vec2],
        solidity: Solidity,
    ) -> Result<Self, PhysicsError> {
        let pieces =
            polygon::convex_pieces(corners)?.into_iter().filter(|_| solidity != Solidity::Empty);
        self.hulls.extend(pieces.map(|hull| (hull, solidity == Solidity::OneWay)));
        Ok(self)
    }

    /// Adds a line through some points. It is a pixel thick, on its lower side.
    ///
    /// # Errors
    /// If a point is out of range.
    pub fn with_line(mut self, points: &[Vec2], solidity: Solidity) -> Result<Self, PhysicsError> {
        points.iter().try_for_each(|&point| check_xy("point's place", point, COORDINATE))?;
        for &[a, b] in points.array_windows().filter(|[a, b]| a.distance(*b) >= *SIZE.start()) {
            let below = (b - a).normalize().perp() * (b.x - a.x).signum();
            self = self.with_polygon(&[a, b, b + below, a + below], solidity)?;
        }
        Ok(self)
    }

    /// The shape, for a [`Collider`](crate::Collider).
    pub fn into_shape(self) -> ColliderShape {
        ColliderShape::Parts(Parts::new(self.hulls))
    }
}
