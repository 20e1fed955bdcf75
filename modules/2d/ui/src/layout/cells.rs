//! Where the items of a list or a grid are.

use glam::{Vec2, vec2};
use warpweft_stage::Rect;

/// Equal cells in rows. Distances down them are `f64`, so that the millionth is on a whole pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cells {
    pub(crate) count: usize,
    pub(crate) columns: usize,
    pub(super) size: Vec2,
    pub(super) gap: f32,
    /// From the widget's corner to the first cell's.
    pub(super) inset: Vec2,
}

impl Default for Cells {
    fn default() -> Self {
        Self { count: 0, columns: 1, size: Vec2::ONE, gap: 0.0, inset: Vec2::ZERO }
    }
}

impl Cells {
    /// Squares of at most a side, which shrink to fit a width.
    pub(super) fn squares(self, side: f32, gap: f32, width: f32) -> Self {
        let fitted = ((width + gap) / self.columns as f32 - gap).floor();
        Self { size: Vec2::splat(side.min(fitted).max(1.0)), gap, ..self }
    }

    fn pitch(&self) -> Vec2 {
        self.size + self.gap
    }

    pub(super) fn width(&self) -> f32 {
        self.columns as f32 * self.pitch().x - self.gap
    }

    pub(super) fn height(&self) -> f64 {
        let rows = self.count.div_ceil(self.columns) as f64;
        (rows * f64::from(self.pitch().y) - f64::from(self.gap)).max(0.0)
    }

    /// How far a cell is below the first.
    pub(super) fn top(&self, index: usize) -> f64 {
        (index / self.columns) as f64 * f64::from(self.pitch().y)
    }

    /// The most rows of which a height can show a part.
    pub(crate) fn rows_in(&self, height: f32) -> usize {
        (height / self.pitch().y).ceil() as usize + 1
    }

    /// The first cell in sight when they are scrolled this far.
    pub(crate) fn first_at(&self, offset: f64) -> usize {
        ((offset - f64::from(self.inset.y)) / f64::from(self.pitch().y)) as usize * self.columns
    }

    pub(crate) fn rect(&self, index: usize, corner: Vec2, offset: f64) -> Rect {
        let x = (index % self.columns) as f32 * self.pitch().x;
        let min = corner + self.inset + vec2(x, (self.top(index) - offset) as f32);
        Rect { min, max: min + self.size }
    }

    /// The cell that is nearest to a point, which is measured from the widget's corner, unless the
    /// point is outside them all.
    pub(crate) fn at(&self, point: Vec2, offset: f64) -> Option<usize> {
        let point = point - self.inset + self.gap / 2.0;
        let column = point.x / self.pitch().x;
        let row = (f64::from(point.y) + offset) / f64::from(self.pitch().y);
        let is_inside = (0.0..self.columns as f32).contains(&column) && row >= 0.0;
        let index = (row as usize).saturating_mul(self.columns).saturating_add(column as usize);
        (is_inside && index < self.count).then_some(index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_shrink_to_fit_and_each_is_found_at_its_own_middle() {
        let cells = Cells { count: 7, columns: 3, ..Cells::default() }.squares(50.0, 5.0, 100.0);
        assert_eq!((cells.width(), cells.height()), (100.0, 100.0));
        let middle = |index| cells.rect(index, Vec2::ZERO, 0.0).center();
        assert!((0..7).all(|index| cells.at(middle(index), 0.0) == Some(index)));
        assert_eq!([middle(7), vec2(-9.0, 9.0)].map(|point| cells.at(point, 0.0)), [None; 2]);
    }

    #[test]
    fn the_ten_millionth_row_is_on_a_whole_pixel() {
        let cells = Cells { count: usize::MAX, size: vec2(9.0, 41.0), ..Cells::default() };
        let offset = 41.0 * 1e7 + 1.0;
        assert_eq!(cells.first_at(offset), 10_000_000);
        assert_eq!(cells.rect(10_000_001, Vec2::ZERO, offset).min.y, 40.0);
    }
}
