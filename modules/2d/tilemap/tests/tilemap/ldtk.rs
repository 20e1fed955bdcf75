//! Reading LDtk's projects.

use crate::*;

fn hall() -> Map {
    Files::new().map("keep.ldtk")
}

fn grid<'a>(map: &'a Map, name: &str) -> &'a TileLayer {
    map.layer(name).unwrap().as_tiles().unwrap()
}

#[test]
fn layers_come_from_the_bottom_up_each_with_its_own_grid() {
    let map = hall();
    let names = Vec::from_iter(map.layers.iter().map(|layer| layer.name.as_str()));
    assert_eq!(names, ["background", "Far", "Walls", "Entities"]);
    assert_eq!((map.editor, map.background), (Some(Editor::Ldtk), Some([16, 24, 32, 255])));
    assert_eq!(map.export_area(), area(0.0, 0.0, 36.0, 16.0));
    assert_eq!(map.properties.text("title"), Some("The hall"));
    let [_, far, walls, _] = &map.layers[..] else { unreachable!() };
    assert_eq!((far.visible, far.parallax, far.parallax_scale), (false, vec2(0.5, 0.75), 1.0));
    assert_eq!(walls.offset, vec2(2.0, -1.0));
    assert_eq!(grid(&map, "Walls").layout(), &Layout::new(uvec2(5, 2), uvec2(8, 8)));
}

#[test]
fn int_grid_values_have_names_and_groups() {
    let map = hall();
    let walls = grid(&map, "Walls");
    let values = Vec::from_iter(walls.values().iter().map(|(cell, value)| (cell.x, cell.y, value)));
    assert_eq!(values, [(0, 0, 1), (4, 0, 3), (0, 1, 1), (1, 1, 1)]);
    assert_eq!((walls.value_named("rock"), walls.legend()[0].group.as_str()), (Some(1), "Hard"));
}

#[test]
fn a_tile_of_a_spaced_tileset_is_found_by_its_saved_source() {
    let map = hall();
    let stamp = grid(&map, "Walls").stamps()[1];
    let found = map.tile(stamp.tile).unwrap();
    assert_eq!((stamp.source, found.id), ([11, 11], 5));
    assert_eq!(found.tileset.art(5).unwrap().1, [11, 11, 8, 8]);
    let properties = &found.info.unwrap().properties;
    assert_eq!((properties.bool("Solid"), properties.text("data")), (Some(true), Some("mossy")));
}

#[test]
fn stamps_are_a_list_in_draw_order_even_stacked_or_outside() {
    let map = hall();
    let walls = grid(&map, "Walls");
    let places =
        Vec::from_iter(walls.stamps().iter().map(|it| (it.position.to_array(), it.opacity)));
    assert_eq!(places, [([0.0; 2], 1.0), ([0.0; 2], 0.5), ([-8.0, 10.0], 1.0), ([32.0, 0.0], 1.0)]);
    let stack = Vec::from_iter(walls.stamps_at(IVec2::ZERO).map(|stamp| stamp.tile));
    assert_eq!(stack, [Tile::new(1), Tile::new(6).with_flip_x(true)]);
    assert_eq!(walls.tiles().get(IVec2::ZERO), stack[1]);
    assert!(walls.stamps()[0].auto && !grid(&map, "Far").stamps()[0].auto);
}

#[test]
fn a_tile_of_another_size_than_its_cell_meets_it_at_the_layers_pivot() {
    let files = Files::new()
        .edited("keep.ldtk", r#""tileGridSize": 8"#, r#""tileGridSize": 12"#)
        .edited("keep.ldtk", r#""parallaxFactorX": 0.5"#, r#""tilePivotX": 0.5, "tilePivotY": 1"#)
        .edited("keep.ldtk", r#""f": 3"#, r#""f": 0"#);
    assert_eq!(grid(&files.map("keep.ldtk"), "Far").stamps()[0].position, vec2(6.0, 4.0));
}

#[test]
fn an_entitys_position_is_its_pivots_and_the_pivot_is_kept() {
    let map = hall();
    let lever = map.object("lever-1").unwrap();
    assert_eq!((lever.position, lever.pivot), (vec2(12.0, 16.0), vec2(0.5, 1.0)));
    assert_eq!(lever.outline().next(), Some(vec2(8.0, 0.0)));
    assert_eq!((lever.class.as_str(), &lever.tags[..]), ("Lever", &["usable".to_owned()][..]));
    let tile = lever.tile.unwrap();
    assert_eq!((tile.region, tile.fit), (Some([11, 11, 8, 8]), Fit::Inside));
}

#[test]
fn fields_keep_their_types() {
    let map = hall();
    let get = |name| map.object("lever-1").unwrap().properties.get(name).unwrap().clone();
    let plain = [Value::Int(2), Value::Float(1.0), false.into(), "one\ntwo".into(), Value::Null];
    assert_eq!(["pulls", "delay", "stuck", "sign", "unset"].map(get), plain);
    assert_eq!(get("glow"), Value::Color([255, 128, 0, 255]));
    assert_eq!(get("sound"), Value::File("sound/click.wav".into()));
    assert_eq!(get("metal"), Value::Enum { kind: "Metal".into(), value: "Iron".into() });
    assert_eq!(get("path"), Value::List(vec![Value::Cell(ivec2(1, 0)), Value::Null]));
    assert_eq!(get("icon"), Value::Tile { tile: Tile::new(2), region: [11, 1, 18, 8] });
}

#[test]
fn a_reference_leads_to_another_level_and_levels_know_their_neighbors() {
    let project = Files::new().project("keep.ldtk");
    let lever = project.levels[0].map.object("lever-1").unwrap();
    let (level, gate) = project.object(lever.properties.object("opens").unwrap()).unwrap();
    assert_eq!((level.name.as_str(), level.position, level.depth), ("Yard", ivec2(36, -8), 1));
    assert_eq!((&gate.shape, gate.color), (&ObjectShape::Ellipse, Some([0, 255, 0, 255])));
    assert_eq!(sides(&project, "Hall"), [(1, Side::East)]);
}

#[test]
fn one_level_loads_by_its_name_its_id_or_its_path() {
    let (files, project) = (Files::new(), Files::new().project("keep.ldtk"));
    let yard = project.level("Yard").unwrap();
    for path in ["keep.ldtk?Yard", "keep.ldtk?yard-1", yard.path.strip_prefix("maps/").unwrap()] {
        assert_eq!(files.map(path), yard.map);
    }
    let error = files.read(Map::read, "keep.ldtk?Cellar").unwrap_err();
    assert!(error.to_string().contains("no level called `Cellar`"), "{error}");
}

#[test]
fn external_levels_are_read_and_never_left_empty() {
    let mut files = Files::new();
    let top = files.map("tower.ldtk?Top");
    assert_eq!(grid(&top, "Walls").values().get(IVec2::ZERO), 3);
    assert_eq!(top.pictures().last().unwrap().image.path(), "maps/art/sky.png");
    assert_eq!(files.map("tower/Top.ldtkl"), top);

    files.0.remove("maps/tower/Top.ldtkl");
    files.assert_refused("tower.ldtk", "it needs `maps/tower/Top.ldtkl`");
    assert_eq!(files.map("tower.ldtk?Foot").area().max, vec2(16.0, 24.0));
    let unnamed = files.edited("tower.ldtk", r#""tower/Top.ldtkl""#, "null");
    unnamed.assert_refused("tower.ldtk", "neither `layerInstances` nor `externalRelPath`");
}

#[test]
fn several_worlds_are_kept_apart_and_a_linear_one_is_laid_end_to_end() {
    let project = Files::new().project("tower.ldtk");
    assert_eq!(project.worlds, ["Tower", "Dream"]);
    let places = Vec::from_iter(project.levels.iter().map(|level| (level.world, level.position.y)));
    assert_eq!(places, [(0, 0), (0, 8), (1, -1)]);
    assert_eq!(sides(&project, "Top"), [(1, Side::South)]);
    assert_eq!(sides(&project, "Cloud"), []);
}

#[test]
fn a_project_from_0_9_gets_ids_and_neighbors() {
    let project = Files::new().project("old.ldtk");
    assert_eq!(sides(&project, "A"), [(1, Side::South)]);
    let keys = Vec::from_iter(project.levels[0].map.objects());
    assert_ne!(keys[0].id, keys[1].id);
    // A sheet 20 pixels wide has three columns of 8.
    assert_eq!(keys[0].tile.unwrap().tile, Tile::new(5));
}

#[test]
fn tiles_that_the_editor_has_lost_do_not_stop_a_project() {
    for lost in ["-1", "null"] {
        let map = Files::new()
            .edited("keep.ldtk", r#""src": [21, 11]"#, &format!(r#""src": [{lost}, {lost}]"#))
            .edited("keep.ldtk", r#""x": 11"#, &format!(r#""x": {lost}"#))
            .edited("keep.ldtk", r#""tileIds": ["#, r#""tileIds": [null, "#)
            .map("keep.ldtk");
        let (stamp, lever) = (grid(&map, "Far").stamps()[0], map.object("lever-1").unwrap());
        assert_eq!((stamp.tile.gid(), stamp.position), (Tile::MAX_GID, vec2(8.0, 8.0)));
        assert_eq!((lever.tile, lever.properties.get("icon")), (None, Some(&Value::Null)));
    }
}

#[test]
fn a_tile_layer_collides_by_its_tiles_though_its_definition_lists_a_value() {
    let listed = r#""intGridValues": [{"value": 1}], "parallaxFactorX""#;
    let map = Files::new().edited("keep.ldtk", r#""parallaxFactorX""#, listed).map("keep.ldtk");
    let rules = CollisionRules::default().with_layer("Far", Fill::Solid);
    assert_eq!(
        CollisionGrid::from_map(&map, &rules).unwrap().cell(IVec2::ONE),
        CollisionCell::Solid
    );
}

#[test]
fn tiles_take_the_place_of_the_stamps_in_their_cells_and_no_others() {
    let (mut map, cells) = (hall(), [ivec2(0, 0), ivec2(-1, 1), ivec2(2, 1)]);
    map.infinite = true;
    let (mut singly, mut tilemap) =
        (grid(&map, "Walls").clone(), Tilemap::new(warpweft_assets::Handle::new("hall")));
    for cell in cells {
        singly.set_tile(cell, Tile::new(3));
        tilemap.paint(&map, 2, cell, TileBrush::Tile(Tile::new(3))).unwrap();
    }
    assert!(tilemap.paint(&map, 0, IVec2::ZERO, TileBrush::Value(1)).is_err());
    assert_eq!(singly.stamps(), &grid(&map, "Walls").stamps()[3..]);
    assert_eq!(singly.stamps_at(ivec2(4, 0)).count(), 1);
    assert_eq!(grid(&tilemap.bake(&map), "Walls"), &singly);
}
