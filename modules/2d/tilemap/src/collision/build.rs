//! Applying the rules to a map.

use glam::{Affine2, IVec2, Mat2, UVec2, Vec2, vec2};

use super::grid::Contents;
use super::rules::{Test, is_true};
use super::{Cell, CollisionError, CollisionGrid, CollisionRules, CollisionShape, Fill, raster};
use crate::{Area, Layout, Map, MapLayer, MapObject, ObjectShape, Orientation, Tile, TileLayer};

/// The class or the property that makes one of a tile's shapes one-way.
const ONE_WAY: &str = "one_way";
/// Of all the shapes together.
const MOST_CORNERS: u64 = 1 << 24;
const SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

impl CollisionGrid {
    /// What `rules` pick from a map. For one that is painted over, [bake](crate::Tilemap::bake) it.
    ///
    /// It has the cells of the lowest tile layer in which a rule matches. What matches in a layer with
    /// another cell size or offset becomes shapes.
    ///
    /// # Errors
    /// If a rule names a layer that the map lacks, or the grid is past a limit.
    pub fn from_map(map: &Map, rules: &CollisionRules) -> Result<Self, CollisionError> {
        if let Some(name) = rules.layer_names().find(|name| map.layer(name).is_none()) {
            let layers = map.layers.iter().map(|layer| layer.name.clone()).collect();
            return Err(CollisionError::NoLayer { name: name.into(), layers });
        }
        let layers = (0..).zip(&map.layers).map(|(at, layer)| (layer, rules.for_layer(map, at)));
        let layers: Vec<_> = layers.filter(|(_, rules)| !rules.is_empty()).collect();
        let lowest = layers.iter().find_map(|(layer, rules)| {
            let tiles = layer.as_tiles()?;
            matches(map, tiles, rules).next().map(|_| (*tiles.layout(), layer.offset))
        });
        let (layout, offset) = lowest.unwrap_or((map.layout, Vec2::ZERO));

        let (origin, size) = if map.infinite { extent(map) } else { (IVec2::ZERO, layout.size) };
        let grid = Contents::new(origin, size, layout.cell_size.as_vec2(), offset)?;
        let mut builder = Builder { map, layout, grid, corners: 0 };
        for (layer, rules) in &layers {
            builder.add_tiles(layer, rules)?;
            layer.objects().iter().try_for_each(|it| builder.add_object(layer, it, rules))?;
        }
        Ok(builder.grid.into_grid())
    }
}

/// The cells around all the tiles of a map, whether they collide or not.
fn extent(map: &Map) -> (IVec2, UVec2) {
    let layers = map.layers.iter().filter_map(MapLayer::as_tiles);
    let each = layers.flat_map(|layer| [layer.tiles().bounds(), layer.values().bounds()]).flatten();
    let all = each.reduce(|[a, b], [min, max]| [a.min(min), b.max(max)]);
    all.map_or_else(Default::default, |[min, max]| {
        (min, max.wrapping_sub(min).as_uvec2().saturating_add(UVec2::ONE))
    })
}

/// Each cell that a rule decides, with the tile that it went by, if it went by one.
fn matches<'a>(
    map: &'a Map,
    layer: &'a TileLayer,
    rules: &'a [(&Test, Fill)],
) -> impl Iterator<Item = (IVec2, Tile, Fill)> {
    let is_int_grid = !layer.legend().is_empty() || layer.values().iter().next().is_some();
    let with_value = layer.values().iter().map(|(cell, _)| cell);
    let without =
        layer.tiles().iter().map(|(cell, _)| cell).filter(|&it| layer.values().get(it) == 0);
    with_value.chain(without).filter_map(move |cell| {
        let (value, top) = (layer.values().get(cell), layer.tiles().get(cell));
        rules.iter().find_map(|&(test, fill)| {
            let tile = match test {
                Test::Layer(_) if is_int_grid => (value != 0).then_some(Tile::EMPTY),
                Test::Layer(_) => Some(top),
                Test::Value(_, wanted) => (value == *wanted).then_some(Tile::EMPTY),
                _ => {
                    let mut stack = layer.stamps_at(cell).map(|stamp| stamp.tile).chain([top]);
                    stack.find(|&tile| test.picks(map, tile))
                }
            };
            Some((cell, tile?, fill))
        })
    })
}

struct Builder<'a> {
    map: &'a Map,
    layout: Layout,
    grid: Contents,
    corners: u64,
}

impl Builder<'_> {
    fn add_tiles(
        &mut self,
        layer: &MapLayer,
        rules: &[(&Test, Fill)],
    ) -> Result<(), CollisionError> {
        let Some(tiles) = layer.as_tiles() else { return Ok(()) };
        let is_aligned =
            tiles.layout().cell_size == self.layout.cell_size && layer.offset == self.grid.offset;
        for (cell, tile, fill) in matches(self.map, tiles, rules) {
            let own = tiles.layout().cell_area(cell);
            let area = Area::new(own.min + layer.offset, own.size());
            let whole = SQUARE.map(|corner| area.min + corner * area.size());
            let cell = is_aligned.then_some(cell);
            match self.shapes_of(tile) {
                _ if fill == Fill::Empty => {}
                _ if let Fill::Slope { left, right } = fill => {
                    let place = flips(tile);
                    let points = slope(left, right).map(|it| place.transform_point2(it));
                    let points = points.map(|point| area.min + point * area.size()).collect();
                    self.add(CollisionShape { cell, ..polygon(points, fill) })?;
                }
                Some((shapes, size)) => {
                    let place = self.tile_in(area, tile, size);
                    for shape in shapes.iter().filter_map(|it| outline(it, place, fill)) {
                        match cell {
                            Some(cell) if is_rectangle(&shape, whole) => self.fill(cell, &shape),
                            _ => self.add(CollisionShape { cell, ..shape })?,
                        }
                    }
                }
                None => match cell {
                    Some(cell) => self.fill(cell, &polygon(Vec::new(), fill)),
                    None => self.add(polygon(whole.into(), fill))?,
                },
            }
        }
        Ok(())
    }

    fn add_object(
        &mut self,
        layer: &MapLayer,
        object: &MapObject,
        rules: &[(&Test, Fill)],
    ) -> Result<(), CollisionError> {
        let tile = object.tile.map_or(Tile::EMPTY, |it| it.tile);
        let applies = |(test, _): &&(&Test, Fill)| match test {
            Test::Layer(_) => true,
            Test::Property(name) => has(object, name),
            Test::Value(..) | Test::HasShapes => test.picks(self.map, tile),
        };
        let Some(&(_, fill)) = rules.iter().find(applies) else { return Ok(()) };
        let to_map = Affine2::from_translation(layer.offset);
        let rectangle = Area::new(-object.pivot * object.size, object.size);
        let square = to_map * object.affine() * stretch(rectangle) * flips(tile);
        match (fill, self.shapes_of(tile)) {
            (Fill::Empty, _) => Ok(()),
            (Fill::Slope { left, right }, _) => {
                let points = slope(left, right).map(|point| square.transform_point2(point));
                self.add(polygon(points.collect(), fill))
            }
            (_, Some((shapes, size))) => {
                let place = square * Affine2::from_scale(size.recip());
                shapes
                    .iter()
                    .filter_map(|it| outline(it, place, fill))
                    .try_for_each(|it| self.add(it))
            }
            (_, None) => outline(object, to_map, fill).map_or(Ok(()), |shape| self.add(shape)),
        }
    }

    fn fill(&mut self, cell: IVec2, like: &CollisionShape) {
        self.grid.raise(cell, if like.is_one_way { Cell::OneWay } else { Cell::Solid });
    }

    fn add(&mut self, shape: CollisionShape) -> Result<(), CollisionError> {
        if shape.points.len() < 2 || !shape.points.iter().all(|point| point.is_finite()) {
            return Ok(());
        }
        self.corners += shape.points.len() as u64;
        if self.corners > MOST_CORNERS {
            return Err(CollisionError::TooLarge { limit: MOST_CORNERS, unit: "corners" });
        }
        match (self.layout.orientation, shape.cell) {
            (Orientation::Orthogonal, _) => raster::mark(&mut self.grid, &shape),
            (_, Some(cell)) => self.grid.raise(cell, Cell::Shaped),
            (_, None) => {}
        }
        self.grid.shapes.push(shape);
        Ok(())
    }
}

impl<'a> Builder<'a> {
    /// A tile's shapes, if it has any, and the size of the picture that they are drawn on.
    fn shapes_of(&self, tile: Tile) -> Option<(&'a [MapObject], Vec2)> {
        let found = self.map.tile(tile)?;
        let shapes = &found.info?.shapes;
        let own =
            found.tileset.art(found.id).map(|(_, [.., width, height])| UVec2::new(width, height));
        let size = own.filter(|size| size.min_element() > 0).unwrap_or(found.tileset.tile_size);
        shapes.iter().any(collides).then(|| (&shapes[..], size.max(UVec2::ONE).as_vec2()))
    }

    /// The map from the pixels of a tile's picture to the map's, where it is drawn in a cell.
    fn tile_in(&self, cell: Area, tile: Tile, picture: Vec2) -> Affine2 {
        let Some(tileset) = self.map.tile(tile).map(|found| found.tileset) else {
            return Affine2::IDENTITY;
        };
        let turned = if tile.flips_diagonally() { vec2(picture.y, picture.x) } else { picture };
        let (size, room) = match (tileset.fills_cell, tileset.keeps_aspect) {
            (false, _) => (turned, turned),
            (true, false) => (cell.size(), cell.size()),
            (true, true) => (turned * (cell.size() / turned).min_element(), cell.size()),
        };
        let corner = vec2(cell.min.x, cell.max.y - room.y) + (room - size) / 2.0;
        let area = Area::new(corner + tileset.offset * size / turned, size);
        stretch(area) * flips(tile) * Affine2::from_scale(picture.recip())
    }
}

/// The map from the unit square to an area.
fn stretch(area: Area) -> Affine2 {
    Affine2::from_mat2_translation(Mat2::from_diagonal(area.size()), area.min)
}

/// How a tile's flags move the points of the unit square.
fn flips(tile: Tile) -> Affine2 {
    let flipped = vec2(tile.flips_x().into(), tile.flips_y().into());
    let swap =
        if tile.flips_diagonally() { Mat2::from_cols(Vec2::Y, Vec2::X) } else { Mat2::IDENTITY };
    Affine2::from_mat2_translation(Mat2::from_diagonal(1.0 - 2.0 * flipped) * swap, flipped)
}

/// In the unit square.
fn slope(left: f32, right: f32) -> impl Iterator<Item = Vec2> {
    let top = |x, height: f32| (height > 0.0).then(|| vec2(x, 1.0 - height.min(1.0)));
    let corners = [top(0.0, left), top(1.0, right), Some(Vec2::ONE), Some(Vec2::Y)];
    corners.into_iter().flatten().filter(move |_| left > 0.0 || right > 0.0)
}

fn polygon(points: Vec<Vec2>, fill: Fill) -> CollisionShape {
    CollisionShape { points, is_closed: true, is_one_way: fill == Fill::OneWay, cell: None }
}

fn has(object: &MapObject, name: &str) -> bool {
    object.class == name || is_true(object.properties.get(name))
}

fn collides(object: &MapObject) -> bool {
    match &object.shape {
        ObjectShape::Point | ObjectShape::Text(_) => false,
        ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => points.len() > 1,
        _ => object.size.min_element() > 0.0,
    }
}

fn outline(object: &MapObject, place: Affine2, fill: Fill) -> Option<CollisionShape> {
    collides(object).then(|| CollisionShape {
        points: object.outline().map(|point| place.transform_point2(point)).collect(),
        is_closed: !matches!(object.shape, ObjectShape::Polyline(_)) && object.outline().len() > 2,
        is_one_way: fill == Fill::OneWay || has(object, ONE_WAY),
        cell: None,
    })
}

fn is_rectangle(shape: &CollisionShape, corners: [Vec2; 4]) -> bool {
    let has_corner = |corner| shape.points.iter().any(|point| point.abs_diff_eq(corner, 0.01));
    shape.is_closed && shape.points.len() == 4 && corners.into_iter().all(has_corner)
}
