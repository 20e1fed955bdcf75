//! Reading Tiled's maps, tilesets and templates.

use std::f32::consts::FRAC_PI_2;
use std::io::Write;

use base64::prelude::*;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

use crate::*;

fn meadow() -> Map {
    Files::new().map("meadow.tmx")
}

pub(crate) fn zlib(bytes: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    BASE64_STANDARD.encode(encoder.finish().unwrap())
}

#[test]
fn xml_and_json_give_the_same_map_and_each_can_name_the_other() {
    let map = meadow();
    assert_eq!(map, Files::new().map("meadow.tmj"));
    assert_eq!((map.editor, map.class.as_str()), (Some(Editor::Tiled), "Outdoors"));
    assert_eq!(map.layout, Layout::new(uvec2(4, 3), uvec2(16, 16)).with_order(RenderOrder::LeftUp));
    assert_eq!((map.background, map.parallax_origin), (Some([16, 32, 48, 128]), vec2(8.0, 4.0)));
    assert_eq!(cells(&map, "Trees"), [(1, 1, 101), (3, 2, 108)]);
    let paths = Vec::from_iter(map.pictures().map(|picture| picture.image.path()));
    assert_eq!(paths, ["ground", "tree", "things", "sky"].map(|it| format!("maps/art/{it}.png")));
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let bytes = [7_u32, 0, 0x8000_0001, 300].map(u32::to_le_bytes).concat();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&*bytes, ruzstd::encoding::CompressionLevel::Fastest);
    let wrapped = BASE64_STANDARD.encode(&bytes).replace("AAAA", "AA\n  AA");
    let packed = [
        ("", wrapped),
        ("zlib", zlib(&bytes)),
        ("gzip", BASE64_STANDARD.encode(gzip.finish().unwrap())),
        ("zstd", BASE64_STANDARD.encode(zstd)),
    ];
    let packed =
        packed.map(|(how, text)| format!(r#"encoding="base64" compression="{how}">{text}"#));
    let plain = [
        r#"encoding="csv">7,0,2147483649,300"#,
        "encoding=\"csv\">\n 7 , 0\n2147483649,<!-- a note -->300,\n",
        r#"><tile gid="7"/><tile/><tile gid="2147483649"/><tile gid="300"></tile>"#,
    ];
    for data in packed.iter().map(String::as_str).chain(plain) {
        let map =
            tmx("", &format!(r#"<layer name="a"><data {data}</data></layer>"#)).map("test.tmx");
        assert_eq!(cells(&map, "a"), [(0, 0, 7), (0, 1, 0x8000_0001), (1, 1, 300)], "{data}");
    }
}

#[test]
fn four_flag_bits_are_cleared_from_a_cell() {
    let map = meadow();
    let tiles = map.layer("Ground").unwrap().as_tiles().unwrap().tiles();
    for x in 0..4 {
        let tile = tiles.get(ivec2(x, 1));
        let flags =
            [tile.has_flip_x(), tile.has_flip_y(), tile.has_diagonal_flip(), tile.has_hex_turn()];
        assert_eq!((tile.gid(), flags), (1, [0, 1, 2, 3].map(|flag| flag == x)));
        assert_eq!(map.tile(tile).unwrap().id, 0);
    }
}

#[test]
fn a_collections_tiles_are_found_by_id_past_its_count() {
    let map = meadow();
    let found = map.tile(Tile::new(108)).unwrap();
    let (picture, region) = found.tileset.art(found.id).unwrap();
    assert_eq!(
        (found.id, picture.image.path(), region),
        (7, "maps/art/things.png", [16, 0, 24, 16])
    );
    assert!(found.tileset.art(1).is_none());
}

#[test]
fn a_hexagon_with_odd_sides_is_laid_out_with_even_ones() {
    let layout = Files::new().map("endless.tmx").layout;
    assert_eq!(layout.cell_size, uvec2(15, 13));
    assert_eq!(layout.cell_area(ivec2(2, 1)), area(35.0, 9.0, 14.0, 12.0));
}

#[test]
fn chunks_have_signed_positions_that_are_added_before_staggering() {
    let map = Files::new().map("endless.tmx");
    assert_eq!(cells(&map, "Packed"), [(-2, -16, 1), (-1, -15, 2)]);
    assert_eq!(cells(&map, "Spelled"), [(17, 0, 2)]);

    let chunk = r#"<layer name="a"><data encoding="csv">
        <chunk x="0" y="-16" width="1" height="2">0,1</chunk></data></layer>"#;
    for (orientation, x, y) in [
        (r#""orthogonal""#, 0.0, -240.0),
        (r#""isometric""#, 128.0, -120.0),
        (r#""staggered" staggerindex="odd""#, 8.0, -120.0),
        (r#""hexagonal" hexsidelength="8" staggerindex="even""#, 0.0, -180.0),
        (r#""oblique" skewx="2""#, -28.0, -240.0),
    ] {
        let map = tmx(&format!(r#"infinite="1" orientation={orientation}"#), chunk).map("test.tmx");
        assert_eq!(cells(&map, "a"), [(0, -15, 1)]);
        assert_eq!(map.layout.cell_area(ivec2(0, -15)).min, vec2(x, y), "{orientation}");
    }
}

#[test]
fn a_templates_tile_is_renumbered_for_each_map() {
    let listed = meadow();
    assert_eq!(listed.object("9").unwrap().tile.unwrap().tile.gid(), 108);
    assert_eq!(listed.tilesets().count(), 2);

    let body = r#"<tileset firstgid="1" source="ground.tsx"/>
        <objectgroup><object template="chest.tx"/><object template="chest.tx"/></objectgroup>"#;
    let unlisted = tmx("", body).map("test.tmx");
    let tile = unlisted.objects().last().unwrap().tile.unwrap().tile;
    let found = unlisted.tile(tile).unwrap();
    assert_eq!(
        (found.tileset.name.as_str(), found.id, unlisted.tilesets().count()),
        ("props", 7, 2)
    );
}

#[test]
fn an_object_inherits_what_it_does_not_state() {
    let map = meadow();
    let [fence, tree, chest] = ["6", "8", "9"].map(|id| map.object(id).unwrap());
    assert_eq!((chest.name.as_str(), chest.class.as_str()), ("chest", "Chest"));
    assert_eq!(
        (chest.properties.int("coins"), chest.properties.bool("locked")),
        (Some(50), Some(true))
    );
    assert_eq!((chest.position, chest.size), (vec2(20.0, 40.0), vec2(24.0, 16.0)));
    assert_eq!(fence.shape, ObjectShape::Polyline(vec![Vec2::ZERO, vec2(8.0, 4.0)]));
    assert_eq!(fence.rotation, FRAC_PI_2);
    assert_eq!(
        (tree.class.as_str(), tree.size, tree.pivot),
        ("Tree", vec2(32.0, 48.0), vec2(0.5, 1.0))
    );
    assert_eq!((tree.properties.int("wood"), tree.properties.text("kind")), (Some(4), Some("ash")));
    assert!(tree.tile.unwrap().tile.has_flip_x());
}

#[test]
fn every_shape_is_read() {
    let map = meadow();
    let object = |id| map.object(id).unwrap();
    let shapes = ["1", "2", "3", "4", "5"].map(|id| object(id).shape.clone());
    let triangle = ObjectShape::Polygon(vec![Vec2::ZERO, vec2(8.0, 0.0), vec2(4.0, -6.5)]);
    use ObjectShape::*;
    assert_eq!(shapes, [ObjectShape::Rect, Point, Ellipse, Capsule, triangle]);
    assert_eq!((object("3").visible, object("4").opacity), (false, 0.5));
    assert_near(object("1").outline().nth(2).unwrap(), -12.0, 14.0);
    let Text(words) = &object("7").shape else { panic!("no text") };
    assert_eq!((words.text.as_str(), words.size, words.align), ("Keep out", 10.0, vec2(0.5, 1.0)));
    assert_eq!((words.color, words.wraps, words.bold), ([17, 34, 51, 255], true, true));
}

#[test]
fn objects_lie_on_the_ground_of_an_isometric_map() {
    let body = r#"<tileset firstgid="1" source="ground.tsx"/><objectgroup>
        <object id="1" x="16" y="0" width="16" height="16"/><object id="2" gid="1" x="16" y="16"/>
        </objectgroup>"#;
    let map = tmx(r#"orientation="isometric" tilewidth="32""#, body).map("test.tmx");
    let diamond = [(48.0, 8.0), (64.0, 16.0), (48.0, 24.0), (32.0, 16.0)].map(Vec2::from);
    assert_eq!(Vec::from_iter(map.object("1").unwrap().outline()), diamond);
    assert_eq!(map.object("2").unwrap().outline().next(), Some(vec2(24.0, 0.0)));
}

#[test]
fn properties_keep_their_types_and_text_stays_text() {
    let map = meadow();
    let get = |name| map.properties.get(name).unwrap().clone();
    assert_eq!([get("story"), get("code")], ["Tom & Zo\u{eb}\n  <3".into(), "007".into()]);
    assert_eq!([get("gravity"), get("dark")], [Value::Float(9.5), Value::Null]);
    assert_eq!(get("light"), Value::Color([255, 0, 0, 128]));
    assert_eq!(get("music"), Value::File("sound/wind.ogg".into()));
    assert_eq!(get("season"), Value::Enum { kind: "Season".into(), value: "Spring".into() });
    let start = map.properties.object("start").unwrap();
    assert_eq!(map.object(&start.object).unwrap().position, vec2(1.5, 2.5));
    let Value::Class { class, members } = get("wind") else { panic!("no class") };
    assert_eq!(
        (class.as_str(), members.int("speed"), members.bool("gusty")),
        ("Wind", Some(12), Some(true))
    );
    let Value::List(route) = get("route") else { panic!("no list") };
    assert!(matches!(&route[0], Value::Object(first) if first.object == "1"));
    assert_eq!(route[1], Value::List(vec!["rest".into()]));
}

#[test]
fn a_layer_takes_in_its_groups_settings() {
    let map = meadow();
    let trees = map.layer("Trees").unwrap();
    assert_eq!(
        (trees.parent, trees.offset, trees.opacity),
        (map.layer_index("Above"), vec2(5.0, 2.0), 0.25)
    );
    assert_eq!((trees.tint, trees.parallax), ([128, 128, 0, 255], vec2(1.0, 2.0)));
    assert_eq!(trees.blend, BlendMode::Multiply);
    assert_eq!(map.export_area(), area(0.0, -7.0, 69.0, 57.0));
    let hidden = Files::new().edited("meadow.tmx", r#"name="Above""#, r#"visible="0""#);
    assert!(!hidden.map("meadow.tmx").layer("Trees").unwrap().visible);
}

#[test]
fn a_tileset_loads_alone_with_its_tiles_and_terrains() {
    let ground = Files::new().read(Tileset::read, "ground.tsx").unwrap();
    assert_eq!((ground.grid(), ground.art(5).unwrap().1), (uvec2(4, 2), [19, 19, 16, 16]));
    assert_eq!(ground.sheet.as_ref().unwrap().color_key, Some([255, 0, 255]));
    assert_eq!(ground.properties.text("notes"), Some("maps/notes/ground.txt"));
    let water = &ground.tiles[&1];
    assert_eq!((water.class.as_str(), water.probability), ("Water", 0.25));
    assert_eq!(water.animation[1], TileFrame { id: 3, milliseconds: 300 });
    assert_eq!(ground.tiles[&4].shapes[0].outline().nth(1), Some(vec2(16.0, 0.0)));
    let shore = &ground.wang_sets[0];
    assert_eq!((shore.kind, shore.colors[1].name.as_str()), (WangKind::Corner, "Sea"));
    assert_eq!(shore.tiles[&5], [0, 1, 0, 2, 0, 2, 0, 1]);
}

#[test]
fn older_terrains_become_wang_sets() {
    let map = Files::new().map("endless.tmx");
    let terrains = &map.tilesets().next().unwrap().1.wang_sets[0];
    assert_eq!((terrains.colors.len(), terrains.tiles[&1]), (2, [0, 2, 0, 2, 0, 0, 0, 1]));

    let old = r##"<tileset><wangsets><wangset><wangedgecolor name="Road"/><wangcornercolor name="Grass"/>
        <wangtile tileid="0" wangid="0x10000001"/><wangtile tileid="0" wangid="0x11" hflip="true"/>
        </wangset></wangsets></tileset>"##;
    let tileset = Files::new().with("old.tsx", old).read(Tileset::read, "old.tsx").unwrap();
    assert_eq!(tileset.wang_sets[0].tiles[&0], [1, 0, 0, 0, 0, 0, 0, 2]);
}

#[test]
fn json_from_before_tiled_1_2_loads() {
    let old = r#"{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [],
        "properties": {"lives": "3", "note": "4"}, "propertytypes": {"lives": "int"},
        "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "tiles": {"2": {"image": "a.png"}},
            "tileproperties": {"2": {"solid": true}}}]}"#;
    let map = Files::new().with("old.json", old).map("old.json");
    assert_eq!((map.properties.int("lives"), map.properties.text("note")), (Some(3), Some("4")));
    let info = map.tile(Tile::new(3)).unwrap().info.unwrap();
    assert!(info.picture.is_some() && info.properties.bool("solid").unwrap());
}

#[test]
fn an_isometric_tilesets_shapes_lie_at_the_foot_of_the_picture() {
    let text = r#"<tileset tilewidth="32" tileheight="40"><grid orientation="isometric" width="32" height="16"/>
        <tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile></tileset>"#;
    let tileset = Files::new().with("iso.tsx", text).read(Tileset::read, "iso.tsx").unwrap();
    let diamond = [(16.0, 24.0), (32.0, 32.0), (16.0, 40.0), (0.0, 32.0)].map(Vec2::from);
    assert_eq!(Vec::from_iter(tileset.tiles[&0].shapes[0].outline()), diamond);
}

#[test]
fn files_are_told_apart_by_their_contents() {
    use FileKind::*;
    let kinds = [
        TiledTemplate,
        TiledMap,
        TiledTemplate,
        TiledTileset,
        LdtkProject,
        TiledWorld,
        TiledMap,
        TiledMap,
        LdtkProject,
        TiledTileset,
        LdtkProject,
        LdtkLevel,
    ];
    assert_eq!(SAMPLES.map(|(_, text)| FileKind::of(text.as_bytes()).unwrap()), kinds);
    assert!(FileKind::of(br#"{"frames": []}"#).is_err());
}

#[test]
fn linked_files_are_asked_for_together() {
    let (files, runs) = (Files::new(), std::cell::Cell::new(0));
    let counted = |file: &AssetFile| {
        runs.update(|runs| runs + 1);
        Map::read(file)
    };
    read_with(counted, "maps/meadow.tmx", |path| Ok(files.0[path].clone())).unwrap();
    assert_eq!(runs.get(), 2);
}

#[test]
fn a_property_that_is_not_of_its_type_is_empty_or_stays_text() {
    let body = r#"<properties>
        <property name="a" type="int" value="null"/><property name="b" type="file" value="null"/>
        <property name="c" value="null"/><property name="d" type="int" value="1.5"/>
        <property name="e" type="object" value="a3f-1"/></properties>"#;
    let map = tmx("", body).map("test.tmx");
    let values = Vec::from_iter(map.properties.iter().map(|(_, value)| value.clone()));
    assert_eq!(values, [Value::Null, Value::Null, "null".into(), "1.5".into(), "a3f-1".into()]);
}

#[test]
fn a_tileset_that_is_inside_the_editor_needs_no_file() {
    for source in [":/automap-tiles.tsx", "qrc:/automap-tiles.tsx"] {
        let map = tmx("", &format!(r#"<tileset firstgid="3" source="{source}"/>"#)).map("test.tmx");
        let found = map.tile(Tile::new(4)).unwrap();
        assert_eq!((found.tileset.name.as_str(), found.id), ("automap-tiles", 1));
    }
}

#[test]
fn an_empty_name_or_size_stands_for_the_templates() {
    let template = r#"<template><object name="gate" width="8" height="4"/></template>"#;
    let body = r#"<objectgroup><object id="1" template="gate.tx" name="" width="0" height="0"/>
        <object id="2" width="5" height="0"/></objectgroup>"#;
    let map = tmx("", body).with("gate.tx", template).map("test.tmx");
    let [gate, flat] = ["1", "2"].map(|id| map.object(id).unwrap());
    assert_eq!(
        (gate.name.as_str(), gate.size, flat.size),
        ("gate", vec2(8.0, 4.0), vec2(5.0, 0.0))
    );
}

#[test]
fn the_properties_of_a_tiles_group_of_shapes_are_the_tiles() {
    let text = r#"<tileset><tile id="0"><properties><property name="a" value="tile"/></properties>
        <objectgroup><properties><property name="a" value="group"/><property name="b" value="group"/>
        </properties></objectgroup></tile></tileset>"#;
    let tileset = Files::new().with("old.tsx", text).read(Tileset::read, "old.tsx").unwrap();
    let found = ["a", "b"].map(|name| tileset.tiles[&0].properties.text(name));
    assert_eq!(found, [Some("tile"), Some("group")]);
}

#[test]
fn an_infinite_layer_with_no_chunks_starts_where_it_says() {
    let text = r#"{"type": "map", "infinite": true, "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
        "layers": [{"type": "tilelayer", "name": "a", "startx": -16, "starty": 32, "data": [0, 7]}]}"#;
    assert_eq!(cells(&Files::new().with("a.tmj", text).map("a.tmj"), "a"), [(-15, 32, 7)]);
}

#[test]
fn a_url_in_a_file_property_is_kept_as_it_was_typed() {
    let url = "https://example.com/a/../b";
    let body =
        format!(r#"<properties><property name="a" type="file" value="{url}"/></properties>"#);
    assert_eq!(tmx("", &body).map("test.tmx").properties.get("a"), Some(&url.into()));
}
