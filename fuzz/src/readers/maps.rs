//! Tiled and LDtk.

use std::hint::black_box;

use warpweft_tilemap::{CollisionGrid, CollisionRules, Fill, Map, MapObject, Project, Tileset};

use super::read;

macro_rules! samples {
    ($($name:literal),*) => {
        &[$(($name, include_bytes!(concat!("../../../modules/2d/tilemap/tests/files/", $name)))),*]
    };
}

const TILED: &[(&str, &[u8])] =
    samples!["ground.tsx", "props.tsj", "chest.tx", "fence.tj", "meadow.tmx", "endless.tmx"];
const LDTK: &[(&str, &[u8])] = samples!["tower.ldtk"];

const WITH_TILESET: &[u8] = br#"<map width="3" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="input"/>
    <layer width="3" height="1"><data encoding="csv">1,3758096386,3</data></layer>
    <objectgroup><object id="1" gid="2"/></objectgroup></map>"#;
const WITH_TEMPLATE: &[u8] = br#"<map width="1" height="1" tilewidth="8" tileheight="8">
    <objectgroup><object id="1" template="input"/></objectgroup></map>"#;

/// Reads bytes as a map or a world, as a tileset, and as a map's tileset and its template.
pub fn tiled(input: &[u8]) -> bool {
    let projects = [input, WITH_TILESET, WITH_TEMPLATE].map(|it| project(it, input, TILED));
    read(Tileset::read, [input; 2], "", TILED).is_some() || projects.contains(&true)
}

/// Reads bytes as a project or a lone level, and as a level that a project names.
pub fn ldtk(input: &[u8]) -> bool {
    let is_level = read(Map::read, [input; 2], "", LDTK).inspect(use_map).is_some();
    [project(input, input, LDTK), project(LDTK[0].1, input, &[]), is_level].contains(&true)
}

fn project(document: &[u8], input: &[u8], known: &[(&str, &[u8])]) -> bool {
    let Some(project) = read(Project::read, [document, input], "", known) else { return false };
    for level in &project.levels {
        assert!(level.world < project.worlds.len());
        assert!(level.neighbors.iter().all(|it| it.level < project.levels.len()));
        use_map(&level.map);
    }
    true
}

fn use_map(map: &Map) {
    black_box(map.area());
    let mut rules = CollisionRules::default().with_tile_shapes(Fill::Solid);
    for (index, layer) in map.layers.iter().enumerate() {
        assert!(layer.parent.is_none_or(|group| group < index));
        assert!((0.0..=1.0).contains(&layer.opacity));
        layer.objects().iter().flat_map(MapObject::outline).for_each(|it| _ = black_box(it));
        let Some(grid) = layer.as_tiles() else { continue };
        for (cell, tile) in grid.tiles().iter().take(256) {
            black_box(grid.layout().cell_at(grid.layout().cell_center(cell)));
            black_box(map.tile(tile).map(|found| found.tileset.art(found.id)));
        }
    }
    for layer in map.layers.iter().take(4) {
        rules = rules.with_layer(&layer.name, Fill::Solid);
    }
    // Large grids are slow, and no different.
    let layouts = map.layers.iter().filter_map(|layer| Some(layer.as_tiles()?.layout()));
    if layouts.chain([&map.layout]).all(|layout| layout.size.max_element() < 256) {
        black_box(CollisionGrid::from_map(map, &rules).ok());
    }
}
