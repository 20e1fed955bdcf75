//! Showing a tileset by itself.

use warpweft::math::{UVec2, Vec2, uvec2};
use warpweft::tilemap::{Layout, Map, MapLayer, TileLayer, Tileset};

/// The most tiles of a tileset that are shown along a side.
const MOST_TILES: u32 = 1024;

/// A map that has each tile of a tileset once.
pub(super) fn sampler(mut tileset: Tileset) -> Map {
    tileset.offset = Vec2::ZERO;
    let (ids, columns): (Vec<_>, _) = match tileset.grid().min(UVec2::splat(MOST_TILES)) {
        UVec2::ZERO => {
            (tileset.tiles.keys().copied().collect(), tileset.tiles.len().isqrt() as u32)
        }
        UVec2 { x, y } => {
            let row = |row: u32| (0..x).map(move |column| (row, column));
            let id = |(row, column): (u32, u32)| {
                row.saturating_mul(tileset.grid().x).saturating_add(column)
            };
            ((0..y).flat_map(row).map(id).collect(), x)
        }
    };
    let sizes = ids.iter().filter_map(|&id| tileset.art(id)).map(|(_, [.., x, y])| uvec2(x, y));
    let (cell, columns) = (sizes.fold(UVec2::ONE, UVec2::max), columns.max(1));
    let layout = Layout::new(uvec2(columns, (ids.len() as u32).div_ceil(columns)), cell);
    let (mut map, mut layer) = (Map::new(layout), TileLayer::new(layout));
    let first = map.add_tileset(tileset);
    for (index, id) in (0..).zip(ids) {
        layer.set_tile(uvec2(index % columns, index / columns).as_ivec2(), first.plus(id));
    }
    map.add_layer(MapLayer::new("tiles", layer));
    map
}
