//! Tiles from a map.

use warpweft_tilemap::{Cell, CollisionGrid};

use super::{Tile, Tiles, polygon};
use crate::PhysicsError;

impl Tiles {
    /// Adds all that stops a body in a map, in the map's pixels. It needs the `tilemap` feature.
    ///
    /// # Errors
    /// If a polygon of the map meets itself or has too many corners, or the map is out of range.
    pub fn with_map(self, grid: &CollisionGrid) -> Result<Self, PhysicsError> {
        let corner = grid.offset() + grid.origin().as_vec2() * grid.cell_size();
        let cells = self.with_grid(corner, grid.cell_size(), grid.size(), |cell| {
            match grid.cell(grid.origin() + cell.as_ivec2()) {
                Cell::Solid => Tile::Solid,
                Cell::OneWay => Tile::OneWay,
                _ => Tile::Empty,
            }
        })?;
        grid.shapes().iter().try_fold(cells, |tiles, shape| {
            let tile = if shape.one_way { Tile::OneWay } else { Tile::Solid };
            // Editors let a rectangle be drawn with no height, and people do so for a platform.
            if shape.closed && !polygon::is_flat(&shape.points) {
                tiles.with_polygon(&shape.points, tile)
            } else {
                tiles.with_line(&shape.points, tile)
            }
        })
    }
}
