//! An image cut into equal cells.

use crate::{AssetFile, Handle, Image, LoadError};

/// How a [`Sheet`] is cut, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SheetGrid {
    cell: [u32; 2],
    margin: u32,
    spacing: u32,
}

impl SheetGrid {
    /// Cells of this size, which touch each other and the image's corner.
    pub fn new(width: u32, height: u32) -> Self {
        Self { cell: [width, height], margin: 0, spacing: 0 }
    }

    /// Sets the gap above and to the left of the first cell.
    #[must_use]
    pub fn with_margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// Sets the gap between cells.
    #[must_use]
    pub fn with_spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }

    /// The path of the sheet that cuts an image's file in this way, such as `hero.png?16x24+0+1`.
    pub fn path_for(self, image: &str) -> String {
        let Self { cell: [width, height], margin, spacing } = self;
        format!("{image}?{width}x{height}+{margin}+{spacing}")
    }

    fn from_options(options: &str) -> Option<Self> {
        let (cell, gaps) = options.split_once('+').unwrap_or((options, "0+0"));
        let pair = |text: &str, between| {
            let (first, second) = text.split_once(between)?;
            Some([first.parse().ok()?, second.parse().ok()?])
        };
        let [margin, spacing] = pair(gaps, '+')?;
        Some(Self { cell: pair(cell, 'x')?, margin, spacing })
    }
}

/// An image cut into equal cells, which are numbered from 0 along each row. Load one by the path
/// that [`SheetGrid::path_for`] gives.
#[derive(Clone, Debug)]
pub struct Sheet {
    image: Handle<Image>,
    grid: SheetGrid,
    cells: [u32; 2],
}

impl Sheet {
    /// Cuts an image of this size. A part of a cell at the right or the bottom is left out.
    ///
    /// # Errors
    /// If no whole cell fits, or no image could have the size.
    pub fn new(image: Handle<Image>, size: [u32; 2], grid: SheetGrid) -> Result<Self, LoadError> {
        Image::length(size)?;
        let cells = [0, 1].map(|axis| {
            let after_first = size[axis].checked_sub(grid.margin.saturating_add(grid.cell[axis]));
            let stride = grid.cell[axis].saturating_add(grid.spacing);
            after_first.filter(|_| grid.cell[axis] > 0).map_or(0, |room| room / stride + 1)
        });
        if cells.contains(&0) {
            let ([width, height], [across, down]) = (size, grid.cell);
            return Err(LoadError::Invalid(format!(
                "no cell of {across} by {down} fits in {width} by {height} pixels; check the grid"
            )));
        }
        Ok(Self { image, grid, cells })
    }

    pub(crate) fn load(file: &AssetFile) -> Result<Self, LoadError> {
        let grid = SheetGrid::from_options(file.options()).ok_or_else(|| {
            LoadError::invalid("its path names no grid; make it with `SheetGrid::path_for`")
        })?;
        let name = file.path().rsplit('/').next().unwrap_or_default();
        Self::new(file.load(name), Image::measure(file.bytes())?, grid)
    }

    /// The image, which the sheet keeps alive.
    pub fn image(&self) -> &Handle<Image> {
        &self.image
    }

    /// How many cells there are across and down.
    pub fn cells(&self) -> [u32; 2] {
        self.cells
    }

    /// A cell's left, top, width and height in the image, if there is such a cell.
    pub fn cell(&self, index: u32) -> Option<[u32; 4]> {
        let SheetGrid { cell: [width, height], margin, spacing } = self.grid;
        let [columns, rows] = self.cells;
        let start = |count, side: u32| margin + count * side.saturating_add(spacing);
        (index < columns * rows)
            .then(|| [start(index % columns, width), start(index / columns, height), width, height])
    }
}
