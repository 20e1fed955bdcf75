//! A coarse grid over the sky. Boids meet only through grids, which keeps the cost linear.

use warpweft::math::{IVec2, Vec2, Vec4};

use crate::SKY;

/// A value for each square cell of the sky. Like the sky, it wraps around.
pub(crate) struct Grid<T> {
    cells: Vec<T>,
    size: IVec2,
    last_cell: Vec4,
    cell_size: f32,
    cells_per_pixel: f32,
}

impl<T: Clone + Default> Grid<T> {
    /// `cell_size` should divide both sides of the sky.
    pub(crate) fn new(cell_size: f32) -> Self {
        let size = (SKY / cell_size).as_ivec2();
        let cells = vec![T::default(); size.element_product() as usize];
        let last_cell = (size - 1).as_vec2().extend(0.0).extend(0.0);
        Self { cells, size, last_cell, cell_size, cells_per_pixel: cell_size.recip() }
    }

    pub(crate) fn clear(&mut self) {
        self.cells.fill(T::default());
    }

    pub(crate) fn cell_size(&self) -> f32 {
        self.cell_size
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// The value at a point of the sky, or at the nearest edge.
    #[inline]
    pub(crate) fn at(&self, point: Vec2) -> &T {
        &self.cells[self.index_at(point)]
    }

    #[inline]
    pub(crate) fn at_mut(&mut self, point: Vec2) -> &mut T {
        let index = self.index_at(point);
        &mut self.cells[index]
    }

    /// The value in a cell, which may be up to a whole sky past an edge.
    #[inline]
    pub(crate) fn cell(&self, cell: IVec2) -> &T {
        &self.cells[self.index_of(cell)]
    }

    /// Gives every cell a new value.
    pub(crate) fn fill_with(&mut self, value: impl Fn(IVec2) -> T) {
        for (row, y) in self.cells.chunks_mut(self.size.x as usize).zip(0..) {
            row.iter_mut().zip(0..).for_each(|(cell, x)| *cell = value(IVec2::new(x, y)));
        }
    }

    /// Visits each cell of the square that reaches `radius` from a point of the sky, with the way
    /// from the cell's centre to that point.
    pub(crate) fn around(&mut self, point: Vec2, radius: f32, mut visit: impl FnMut(&mut T, Vec2)) {
        let [first, last] = [point - radius, point + radius]
            .map(|corner| (corner * self.cells_per_pixel).floor().as_ivec2());
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let cell = IVec2::new(x, y);
                let index = self.index_of(cell);
                visit(&mut self.cells[index], point - (cell.as_vec2() + 0.5) * self.cell_size);
            }
        }
    }

    #[inline]
    fn index_at(&self, point: Vec2) -> usize {
        // A `Vec4` is clamped by two instructions, where a `Vec2` takes branches.
        let cell = point.extend(0.0).extend(0.0) * self.cells_per_pixel - 0.5;
        let cell = cell.max(Vec4::ZERO).min(self.last_cell);
        round(cell.y) * self.size.x as usize + round(cell.x)
    }

    #[inline]
    fn index_of(&self, cell: IVec2) -> usize {
        let wrap = |at: i32, size: i32| at + size * (i32::from(at < 0) - i32::from(at >= size));
        (wrap(cell.y, self.size.y) * self.size.x + wrap(cell.x, self.size.x)) as usize
    }
}

/// Rounds a small number that is not negative. Adding 2²³ leaves the whole part in the low bits,
/// which is cheaper than `as`, with its checks for overflow and NaN.
#[inline]
fn round(value: f32) -> usize {
    const SHIFT: f32 = (1 << 23) as f32;
    ((value + SHIFT).to_bits() - SHIFT.to_bits()) as usize
}
