//! What a load may take.

use crate::tiled::zlib;
use crate::*;

/// Refused with these words, and with at most this many MiB of memory in use at any time.
#[track_caller]
fn assert_refused_within(files: &Files, name: &str, words: &str, mebibytes: u64) {
    let used = allocation_counter::measure(|| files.assert_refused(name, words)).bytes_max;
    assert!(used <= mebibytes << 20, "it took {used} bytes");
}

#[test]
fn a_layer_that_claims_too_much_is_refused_before_it_is_decoded() {
    for (side, words) in [(20_000, "400000000 cells"), (4_000_000_000_u32, "along a layer's side")]
    {
        let layer = format!(
            r#"<layer width="{side}" height="{side}"><data encoding="csv">1</data></layer>"#
        );
        assert_refused_within(&tmx("", &layer), "test.tmx", words, 1);
    }
}

#[test]
fn the_cells_of_all_layers_count_together() {
    let layer = r#"<layer width="8192" height="8192"><data/></layer>"#;
    assert_eq!(tmx("", &layer.repeat(2)).map("test.tmx").layers.len(), 2);
    assert_refused_within(&tmx("", &layer.repeat(3)), "test.tmx", "the limit is 134217728", 1);
}

#[test]
fn compressed_data_is_unpacked_no_further_than_its_layer() {
    let data = zlib(&vec![1; 4 << 20]);
    let layer =
        format!(r#"<layer><data encoding="base64" compression="zlib">{data}</data></layer>"#);
    assert_refused_within(&tmx("", &layer), "test.tmx", "there are more", 1);
}

#[test]
fn a_small_file_cannot_take_much_memory_by_referring() {
    let long = "x".repeat(1 << 20);
    let objects = r#"<object template="chest.tx"/>"#.repeat(4000);
    let files = tmx("", &format!("<objectgroup>{objects}</objectgroup>"));
    let files = files.edited("chest.tx", r#"name="chest""#, &format!(r#"name="{long}""#));
    assert_refused_within(&files, "test.tmx", "once it is read", 520);
}

#[test]
fn nesting_and_cycles_are_bounded() {
    let nested = |open: &str, close: &str| open.repeat(2000) + &close.repeat(2000);
    let class = nested(r#"<properties><property type="class">"#, "</property></properties>");
    for body in [nested("<group>", "</group>"), class] {
        tmx("", &body).assert_refused("test.tmx", "within one another");
    }
    let lists = Files::new().edited(
        "meadow.tmj",
        r#""speed": 12"#,
        &format!(r#""speed": {}"#, nested("[", "]")),
    );
    lists.assert_refused("meadow.tmj", "within one another");

    let shapes = r#""id": 7, "objectgroup": {"objects": [{"template": "chest.tx"}]}"#;
    let cycle = Files::new().edited("props.tsj", r#""id": 7"#, shapes);
    cycle.assert_refused("meadow.tmx", "within one another");
    let own = Files::new().edited("land.world", "endless.tmx", "land.world");
    own.assert_refused("land.world", "a Tiled world, and not a Tiled map");
}

#[test]
fn a_world_has_a_limited_number_of_maps() {
    let maps = vec![r#"{"fileName": "meadow.tmx"}"#; 4097].join(",");
    let files = Files::new().with("big.world", format!(r#"{{"maps": [{maps}]}}"#));
    assert_refused_within(&files, "big.world", "4097 maps", 1);
}

#[test]
fn ten_times_the_tiles_take_about_ten_times_the_memory() {
    let [small, large] = [128, 1280].map(|rows| {
        let layer =
            format!(r#"<layer><data encoding="csv">{}</data></layer>"#, "12,".repeat(128 * rows));
        let (files, mut map) = (tmx(&format!(r#"width="128" height="{rows}""#), &layer), None);
        allocation_counter::measure(|| map = Some(files.map("test.tmx")))
    });
    for ratio in
        [large.bytes_max / small.bytes_max, (large.bytes_current / small.bytes_current) as u64]
    {
        assert!((8..=10).contains(&ratio), "{ratio}");
    }
    assert!(large.bytes_current < 128 * 1280 * 41 / 10, "a cell takes four bytes");
}

#[test]
fn so_do_those_in_compressed_layers_in_json_and_in_ldtk() {
    let packed = |rows: usize| {
        let data = zlib(&[12, 0, 0, 0].repeat(128 * rows));
        let layer = format!(r#"<data encoding="base64" compression="zlib">{data}</data>"#);
        format!(
            r#"<map width="128" height="{rows}" tilewidth="8" tileheight="8"><layer>{layer}</layer></map>"#
        )
    };
    let json = |rows: usize| {
        let data = vec!["12"; 128 * rows].join(",");
        format!(
            r#"{{"width": 128, "height": {rows}, "tilewidth": 8, "tileheight": 8,
            "layers": [{{"type": "tilelayer", "data": [{data}]}}]}}"#
        )
    };
    let ldtk = |rows: usize| {
        let stamp = |at| format!(r#"{{"px": [{}, {}], "src": [0, 0]}}"#, at % 4 * 8, at / 4 * 8);
        let stamps = Vec::from_iter((0..4 * rows).map(stamp)).join(",");
        format!(
            r#"{{"jsonVersion": "1.5.3", "defs": {{}}, "levels": [{{"identifier": "A", "pxWid": 8,
            "pxHei": 8, "layerInstances": [{{"__identifier": "a", "__type": "Tiles", "__cWid": 4,
            "__cHei": {rows}, "__gridSize": 8, "gridTiles": [{stamps}]}}]}}]}}"#
        )
    };
    for (name, text) in [("zlib", &packed as &dyn Fn(_) -> _), ("json", &json), ("ldtk", &ldtk)] {
        let [small, large] = [640, 6400].map(|rows| {
            let files = Files::new().with(name, text(rows));
            allocation_counter::measure(|| drop(files.map(name))).bytes_max as f64
        });
        assert!((7.5..12.0).contains(&(large / small)), "{name}: {small} and {large} bytes");
    }
}
