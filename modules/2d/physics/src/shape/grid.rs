//! Tiles from a map.

use warpweft_tilemap::{CollisionCell, CollisionGrid};

use super::{Solidity, Solids, polygon};
use crate::PhysicsError;

impl Solids {
    /// Adds all that stops a body in a map, in the map's pixels. It needs the `tilemap` feature.
    ///
    /// # Errors
    /// If a polygon of the map meets itself or has too many corners, or the map is out of range.
    pub fn with_map(self, grid: &CollisionGrid) -> Result<Self, PhysicsError> {
        let corner = grid.offset() + grid.origin().as_vec2() * grid.cell_size();
        let cells = self.with_grid(corner, grid.cell_size(), grid.size(), |cell| {
            match grid.cell(grid.origin() + cell.as_ivec2()) {
                CollisionCell::Solid => Solidity::Solid,
                CollisionCell::OneWay => Solidity::OneWay,
                _ => Solidity::Empty,
            }
        })?;
        grid.shapes().iter().try_fold(cells, |solids, shape| {
            let solidity = if shape.one_way { Solidity::OneWay } else { Solidity::Solid };
            // Editors let a rectangle be drawn with no height, and people do so for a platform.
            if shape.closed && !polygon::is_flat(&shape.points) {
                solids.with_polygon(&shape.points, solidity)
            } else {
                solids.with_line(&shape.points, solidity)
            }
        })
    }
}
