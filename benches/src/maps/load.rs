//! Parsing a map of four csv layers, from bytes in memory.
//!
//! Our run includes a copy of those bytes, since a loader is given its own. The last map is dropped
//! outside the timed part.

use std::fmt::Write;
use std::io::{self, Cursor};
use std::path::Path;
use std::sync::Arc;

use warpweft_assets::read_with;
use warpweft_runtime::math::ivec2;
use warpweft_tilemap::Map;

use super::{COVER, SHEET_SIDE, TILE_SIDE, cell};
use crate::harness::{Contender, Metric, OURS, Workload, mix};

const TILED: &str = "tiled";
const PATH: &str = "map.tmx";

/// The workloads of this suite. A size is the side of the map, and the other one has a tenth of the
/// cells.
pub fn workloads() -> Vec<Workload> {
    vec![Workload {
        name: "maps/load_tmx",
        metric: Metric::Time,
        size: 512,
        other_size: 162,
        tiny_size: 37,
        unit: "cell",
        units: |side| side * side * COVER.len(),
        threads: 1,
        settling_runs: 1,
        baseline: TILED,
        against: &[TILED],
        libraries: vec![OURS, TILED],
        contender: Box::new(|library, side| match library {
            OURS => Some(ours(side)),
            TILED => Some(theirs(side)),
            _ => None,
        }),
    }]
}

/// The file, laid out as Tiled writes it.
fn tmx(side: usize) -> Arc<[u8]> {
    let (tile, count, pixels) = (TILE_SIDE, SHEET_SIDE.pow(2), SHEET_SIDE * TILE_SIDE);
    let mut text = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="{side}" height="{side}" tilewidth="{tile}" tileheight="{tile}">
 <tileset firstgid="1" name="land" tilewidth="{tile}" tileheight="{tile}" tilecount="{count}" columns="{SHEET_SIDE}">
  <image source="land.png" width="{pixels}" height="{pixels}"/>
 </tileset>
"#
    );
    for layer in 0..COVER.len() {
        let row = |y| Vec::from_iter((0..side).map(|x| cell(layer, x, y).to_string())).join(",");
        let rows = Vec::from_iter((0..side).map(row)).join(",\n");
        _ = writeln!(
            text,
            r#" <layer id="{}" name="layer" width="{side}" height="{side}">"#,
            layer + 1
        );
        _ = writeln!(text, "  <data encoding=\"csv\">\n{rows}\n</data>\n </layer>");
    }
    (text + "</map>\n").into_bytes().into()
}

fn ours(side: usize) -> Contender {
    let bytes = tmx(side);
    let load =
        move || read_with(Map::read, PATH, |_| Ok(bytes.to_vec())).expect("the map is sound");
    contender(side, load, |map, layer, x, y| {
        let tile = map.layers[layer].as_tiles()?.tiles().get(ivec2(x, y));
        Some((map.tile(tile)?.id, tile.has_flip_x()))
    })
}

fn theirs(side: usize) -> Contender {
    let bytes = tmx(side);
    let load = move || {
        let bytes = bytes.clone();
        let open = move |_: &Path| io::Result::Ok(Cursor::new(bytes.clone()));
        tiled::Loader::with_reader(open).load_tmx_map(PATH).expect("the map is sound")
    };
    contender(side, load, |map, layer, x, y| {
        let tile = map.get_layer(layer)?.as_tile_layer()?.get_tile(x, y)?;
        Some((tile.id(), tile.flip_h))
    })
}

/// `tile` gives the id and the flip of a layer's cell.
fn contender<M: 'static>(
    side: usize,
    load: impl Fn() -> M + 'static,
    tile: fn(&M, usize, i32, i32) -> Option<(u32, bool)>,
) -> Contender {
    let checksum = move |map: &mut Option<M>| {
        (0..side * side * COVER.len()).fold(0, |sum, at| {
            let (layer, x, y) = (at / side / side, at % side, at / side % side);
            let found = map.as_ref().and_then(|map| tile(map, layer, x as i32, y as i32));
            mix(sum ^ found.map_or(0, |(id, flips)| u64::from(id + 1) << 1 | u64::from(flips)))
        })
    };
    Contender::prepared(None, |map| *map = None, move |map| *map = Some(load()), checksum)
}
