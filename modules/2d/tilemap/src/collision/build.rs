//! Applying the rules to a map.

use glam::{Affine2, IVec2, UVec2, Vec2};
use warpweft_runtime::math::Rect;

use super::grid::Contents;
use super::outlines::{Shaped, has, is_rectangle, outline, polygon, slope};
use super::rules::Test;
use super::{CollisionCell, CollisionGrid, CollisionRules, CollisionShape, Fill};
use crate::{Layout, Map, MapError, MapLayer, MapObject, Tile, TileLayer, Tileset};

/// Of all the shapes together.
const MOST_CORNERS: u64 = 1 << 24;
const SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

impl CollisionGrid {
    /// What `rules` pick from a map. For one that is painted over, [bake](crate::Tilemap::bake) it, or
    /// [`refresh`](Self::refresh) the grid as it is painted.
    ///
    /// It has the cells of the lowest tile layer in which a rule matches. What matches in a layer with
    /// another cell size or offset becomes shapes.
    ///
    /// # Errors
    /// If a rule names a layer that the map lacks, or the grid is past a limit.
    pub fn from_map(map: &Map, rules: &CollisionRules) -> Result<Self, MapError> {
        let layers = rules.by_layer(map)?;
        let lowest = layers.iter().find_map(|(index, rules)| {
            let layer = &map.layers[*index];
            let tiles = layer.as_tiles()?;
            matches(map, tiles, rules).next().map(|_| (*tiles.layout(), layer.offset))
        });
        let (layout, offset) = lowest.unwrap_or((map.layout, Vec2::ZERO));

        let (origin, size) = if map.infinite { extent(map) } else { (IVec2::ZERO, layout.size) };
        let mut grid = Contents::new(origin, size, layout.cell_size.as_vec2(), offset)?;
        let mut builder = Builder::new(map, layout, &mut grid);
        for (index, rules) in &layers {
            let layer = &map.layers[*index];
            if let Some(tiles) = layer.as_tiles() {
                matches(map, tiles, rules).try_for_each(|it| builder.add_tile(layer, tiles, it))?;
            }
            layer.objects().iter().try_for_each(|it| builder.add_object(layer, it, rules))?;
        }
        grid.claim(layout.orientation, |_| true, |_| true);
        Ok(grid.into_grid())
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

/// A cell that a rule decides, with the tile that it went by, if it went by one.
pub(super) type Match = (IVec2, Tile, Fill);

fn matches<'a>(
    map: &'a Map,
    layer: &'a TileLayer,
    rules: &'a [(&Test, Fill)],
) -> impl Iterator<Item = Match> {
    let is_int_grid = layer.is_int_grid();
    let with_value = layer.values().iter().map(|(cell, _)| cell);
    let without =
        layer.tiles().iter().map(|(cell, _)| cell).filter(|&it| layer.values().get(it) == 0);
    with_value.chain(without).filter_map(move |cell| {
        let (value, top) = (layer.values().get(cell), layer.tiles().get(cell));
        Stack { cell, value, top, stamps: Some(layer), is_int_grid }.decide(map, rules)
    })
}

/// What one cell of one layer holds.
pub(super) struct Stack<'a> {
    pub(super) cell: IVec2,
    pub(super) value: i32,
    pub(super) top: Tile,
    /// Where its stamps are, unless they are painted over.
    pub(super) stamps: Option<&'a TileLayer>,
    pub(super) is_int_grid: bool,
}

impl Stack<'_> {
    pub(super) fn decide(&self, map: &Map, rules: &[(&Test, Fill)]) -> Option<Match> {
        let &Self { cell, value, top, stamps, is_int_grid } = self;
        rules.iter().filter(|_| value != 0 || !top.is_empty()).find_map(|&(test, fill)| {
            let tile = match test {
                Test::Layer(_) if is_int_grid => (value != 0).then_some(Tile::EMPTY),
                Test::Layer(_) => Some(top),
                Test::Value(_, wanted) => (value == *wanted).then_some(Tile::EMPTY),
                _ => {
                    let stamps = stamps.into_iter().flat_map(|layer| layer.stamps_at(cell));
                    stamps.map(|stamp| stamp.tile).chain([top]).find(|&tile| test.picks(map, tile))
                }
            };
            Some((cell, tile?, fill))
        })
    }
}

/// Adds whole cells and shapes to a grid. The shapes [claim](Contents::claim) their cells afterwards.
pub(super) struct Builder<'a> {
    map: &'a Map,
    layout: Layout,
    grid: &'a mut Contents,
    corners: u64,
}

impl<'a> Builder<'a> {
    pub(super) fn new(map: &'a Map, layout: Layout, grid: &'a mut Contents) -> Self {
        let corners = grid.shapes.iter().map(|shape| shape.points.len() as u64).sum();
        Self { map, layout, grid, corners }
    }

    /// Whether a layer's cells are the grid's.
    pub(super) fn is_aligned(&self, layer: &MapLayer, tiles: &TileLayer) -> bool {
        tiles.layout().cell_size == self.layout.cell_size && layer.offset == self.grid.layer_offset
    }

    pub(super) fn add_tile(
        &mut self,
        layer: &MapLayer,
        tiles: &TileLayer,
        (at, tile, fill): Match,
    ) -> Result<(), MapError> {
        let (layout, cell) = (tiles.layout(), self.is_aligned(layer, tiles).then_some(at));
        let offset = if cell.is_some() { self.grid.offset } else { layer.offset };
        let (area, to_map) = (layout.cell_area(at), Affine2::from_translation(offset));
        let whole = SQUARE.map(|it| area.min + offset + it * area.size());
        match (fill, Shaped::of(self.map, tile), cell) {
            (Fill::Empty, ..) => {}
            (Fill::Slope { left, right }, ..) => {
                let place = to_map * self.flipped_in(area, tile);
                self.add(CollisionShape { cell, ..slope([left, right], place) })?;
            }
            (_, Some(shaped), _) => {
                let place = layout.place_in_cell(at, tile, shaped.tileset, shaped.picture);
                for shape in shaped.outlines(to_map * place, fill) {
                    match cell {
                        Some(_) if is_rectangle(&shape, whole) => self.fill(at, shape.one_way),
                        _ => self.add(CollisionShape { cell, ..shape })?,
                    }
                }
            }
            (_, None, Some(_)) => self.fill(at, fill == Fill::OneWay),
            (_, None, None) => self.add(polygon(whole.into(), fill))?,
        }
        Ok(())
    }

    fn add_object(
        &mut self,
        layer: &MapLayer,
        object: &MapObject,
        rules: &[(&Test, Fill)],
    ) -> Result<(), MapError> {
        let tile = object.tile.map_or(Tile::EMPTY, |it| it.tile);
        let applies = |(test, _): &&(&Test, Fill)| match test {
            Test::Layer(_) => true,
            Test::Property(name) => has(object, name) || test.picks(self.map, tile),
            Test::Value(..) | Test::HasShapes => test.picks(self.map, tile),
        };
        let Some(&(_, fill)) = rules.iter().find(applies) else { return Ok(()) };
        let to_map = Affine2::from_translation(layer.offset);
        let (own, frame) =
            (to_map * object.affine(), Rect::at(-object.pivot * object.size, object.size));
        match (fill, Shaped::of(self.map, tile)) {
            (Fill::Empty, _) => Ok(()),
            (Fill::Slope { left, right }, _) => {
                self.add(slope([left, right], own * self.flipped_in(frame, tile)))
            }
            (_, Some(shaped)) => {
                let place = self.layout.place_in_frame(frame, tile, shaped.tileset, shaped.picture);
                shaped.outlines(own * place, fill).try_for_each(|shape| self.add(shape))
            }
            (_, None) => outline(object, to_map, fill).map_or(Ok(()), |shape| self.add(shape)),
        }
    }

    /// The map from the unit square to an area, with a tile's flips.
    fn flipped_in(&self, area: Rect, tile: Tile) -> Affine2 {
        let square = Rect::at(Vec2::ZERO, Vec2::ONE);
        area.to_affine() * self.layout.place_in_frame(square, tile, &Tileset::default(), Vec2::ONE)
    }

    fn fill(&mut self, cell: IVec2, one_way: bool) {
        self.grid.raise(cell, if one_way { CollisionCell::OneWay } else { CollisionCell::Solid });
    }

    fn add(&mut self, shape: CollisionShape) -> Result<(), MapError> {
        if shape.points.len() < 2 || !shape.points.iter().all(|point| point.is_finite()) {
            return Ok(());
        }
        self.corners += shape.points.len() as u64;
        if self.corners > MOST_CORNERS {
            return Err(MapError::TooLarge { limit: MOST_CORNERS, what: "corners" });
        }
        self.grid.shapes.push(shape);
        Ok(())
    }
}
