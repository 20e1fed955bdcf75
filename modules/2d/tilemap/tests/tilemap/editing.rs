//! An editor with no engine: strokes, undo, collision that keeps up, and files.

use proptest::prelude::*;
use warpweft_assets::Handle;
use warpweft_ecs::{Codecs, prelude::*};
use warpweft_transform::Transform2d;

use crate::*;

const ROCK: i32 = 1;

fn all_cells() -> impl Iterator<Item = IVec2> {
    (0..36).map(|at| ivec2(at % 6, at / 6))
}

/// Six by six cells, with empty tile layers of these names.
fn blank(layers: &[&str]) -> Map {
    let mut map = Map::new(Layout::new(uvec2(6, 6), uvec2(16, 16)));
    for &name in layers {
        map.add_layer(MapLayer::new(name, TileLayer::new(map.layout)));
    }
    map
}

struct Editor {
    world: World,
    level: Entity,
    map: Map,
    rules: CollisionRules,
}

impl Editor {
    fn new(map: Map) -> Self {
        let (mut world, rules) =
            (World::new(), CollisionRules::default().with_layer("Rock", Fill::Solid));
        let grid = CollisionGrid::from_map(&map, &rules).unwrap();
        let level = world.spawn((Tilemap::new(Handle::new("level")), grid));
        Self { world, level, map, rules }
    }

    fn paint(&mut self, layer: usize, cell: IVec2, value: i32) -> Result<(), MapError> {
        let rock = TerrainTiles::in_order(Masks::Sides, Tile::new(1));
        let tiler = Autotiler::default().with_terrain(ROCK, rock).with_edges(Edges::Open);
        let mut levels = self.world.query_mut::<(&mut Tilemap, &mut CollisionGrid)>().unwrap();
        let (tilemap, grid) = levels.get_mut(self.level).unwrap();
        let changed = tiler.paint_over(tilemap, &self.map, layer, cell, value)?;
        grid.refresh(tilemap, &self.map, &self.rules, &changed)
    }

    fn tilemap(&self) -> &Tilemap {
        self.world.get(self.level).unwrap()
    }

    /// The column and the tile of each solid cell.
    fn rocks(&self) -> Vec<(i32, u32)> {
        let (grid, layer) =
            (self.world.get::<CollisionGrid>(self.level), self.map.layer_index("Rock"));
        let (grid, layer) = (grid.unwrap(), layer.unwrap());
        let solid = all_cells().filter(|&cell| grid.cell(cell) == CollisionCell::Solid);
        solid.map(|cell| (cell.x, self.tilemap().tile(&self.map, layer, cell).gid())).collect()
    }

    fn reopened_over(&self, map: Map) -> Self {
        let (mut codecs, mut other) = (Codecs::new(), Self::new(map));
        add_codecs(&mut codecs).unwrap();
        let file = codecs.save(&self.world).unwrap().to_bytes().unwrap();
        other.world.load(codecs.read(&file).unwrap()).unwrap();
        other
    }
}

#[test]
fn a_level_is_painted_undone_saved_and_reopened() {
    let (mut editor, place) = (Editor::new(blank(&["Rock"])), Transform2d::at(5.0, 6.0));
    editor.world.insert(editor.level, place).unwrap();
    (1..4).for_each(|x| editor.paint(0, ivec2(x, 2), ROCK).unwrap());
    let (wall, undo) = ([(1, 3), (2, 11), (3, 9)], editor.world.checkpoint().unwrap());
    assert_eq!(editor.rocks(), wall);

    editor.paint(0, ivec2(2, 2), 0).unwrap();
    assert_eq!(editor.rocks(), [(1, 1), (3, 1)]);
    editor.world.restore(&undo).unwrap();
    assert_eq!(editor.rocks(), wall);

    let mut reopened = editor.reopened_over(blank(&["Rock"]));
    assert_eq!(reopened.rocks(), wall);
    assert_eq!(reopened.world.get(reopened.level).ok(), Some(&place));
    reopened.paint(0, ivec2(3, 2), 0).unwrap();
    assert_eq!(reopened.rocks(), [(1, 3), (2, 9)]);
}

#[test]
fn saved_paint_finds_its_layer_by_id_or_else_by_name() {
    let mut map = blank(&["Rock", "Moss"]);
    map.layers[1].id = "7".into();
    let mut editor = Editor::new(map);
    editor.paint(0, ivec2(1, 1), ROCK).unwrap();
    editor.paint(1, ivec2(2, 2), ROCK).unwrap();

    let mut later = blank(&["Sky", "Lichen", "Rock"]);
    later.layers[1].id = "7".into();
    let baked = editor.reopened_over(later.clone()).tilemap().bake(&later);
    let found = ["Sky", "Lichen", "Rock"].map(|name| cells(&baked, name));
    assert_eq!(found, [vec![], vec![(2, 2, 1)], vec![(1, 1, 1)]]);
}

#[test]
fn paint_that_has_no_place_is_refused_and_changes_nothing() {
    let mut map = blank(&["Rock", "Twin", "Twin"]);
    map.add_layer(MapLayer::new("Things", Vec::new()));
    let mut editor = Editor::new(map);
    let before = editor.world.checksum();
    for found in [3, 9] {
        let refusal = MapError::NotATileLayer { found, known: vec![0, 1, 2] };
        assert_eq!(editor.paint(found, IVec2::ONE, ROCK), Err(refusal));
    }
    for cell in [ivec2(-1, 3), ivec2(3, 6)] {
        assert_eq!(editor.paint(0, cell, ROCK), Err(MapError::Outside(cell)));
    }
    assert_eq!(editor.paint(1, IVec2::ONE, ROCK), Err(MapError::NamedTwice("Twin".into())));
    assert_eq!(editor.world.checksum(), before);
}

#[test]
fn paint_that_equals_the_map_leaves_no_entry() {
    let mut editor = Editor::new(blank(&["Rock"]));
    editor.paint(0, IVec2::ONE, ROCK).unwrap();
    assert_eq!(editor.tilemap().painted(&editor.map, 0).count(), 2);
    editor.paint(0, IVec2::ONE, 0).unwrap();
    assert_eq!(editor.tilemap(), &Tilemap::new(Handle::new("level")));
}

/// Its tiles are solid, one-way, a slope, shaped into the next cell, and nothing.
fn quarry() -> (Map, CollisionRules) {
    let mut map = blank(&["Low", "High"]);
    let sheet = Picture::new(Handle::new("rock.png"), uvec2(80, 16));
    let mut tileset = Tileset::new("rock", sheet, uvec2(16, 16));
    for (id, class) in (0..).zip(["solid", "plank", "ramp"]) {
        tileset.tile_mut(id).class = class.into();
    }
    tileset.tile_mut(3).shapes.push(MapObject::new("", vec2(8.0, 4.0), vec2(16.0, 8.0)));
    let first = map.add_tileset(tileset);
    map.layers[0].as_tiles_mut().unwrap().set_tile(ivec2(2, 2), first.plus(3));
    map.add_layer(MapLayer::new(
        "Things",
        vec![MapObject::new("solid", vec2(20.0, 20.0), vec2(20.0, 4.0))],
    ));
    let rules = CollisionRules::default()
        .with_tile_shapes(Fill::Solid)
        .with_property("solid", Fill::Solid)
        .with_property("plank", Fill::OneWay)
        .with_property("ramp", Fill::Slope { left: 0.0, right: 1.0 });
    (map, rules)
}

proptest! {
    #![proptest_config(crate::damage::config(60))]

    #[test]
    fn a_refreshed_grid_is_what_the_baked_map_gives(
        strokes in prop::collection::vec((0..2_usize, 0..4, 0..4, 0..6_u32), 0..30),
    ) {
        let ((map, rules), mut tilemap) = (quarry(), Tilemap::new(Handle::new("quarry")));
        let grid_of = |map: &Map| CollisionGrid::from_map(map, &rules).unwrap().moved_by(vec2(64.0, -32.0));
        let contents = |grid: &CollisionGrid| {
            let mut shapes = Vec::from_iter(grid.shapes().iter().map(|it| format!("{it:?}")));
            shapes.sort();
            (Vec::from_iter(all_cells().map(|cell| grid.cell(cell))), shapes)
        };
        let mut grid = grid_of(&map);
        for (layer, x, y, gid) in strokes {
            tilemap.paint(&map, layer, ivec2(x, y), TileBrush::Tile(Tile::new(gid))).unwrap();
            grid.refresh(&tilemap, &map, &rules, &[ivec2(x, y)]).unwrap();
            prop_assert_eq!(contents(&grid), contents(&grid_of(&tilemap.bake(&map))));
        }
    }
}
