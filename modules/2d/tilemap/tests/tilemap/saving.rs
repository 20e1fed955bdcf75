//! The ways in which people and their tools save files.

use crate::*;

const ROOTS: [&str; 5] = ["meadow.tmx", "meadow.tmj", "land.world", "keep.ldtk", "tower.ldtk"];

#[track_caller]
fn assert_loads_alike(resave: impl Fn(&str) -> Vec<u8>) {
    let files =
        SAMPLES.iter().fold(Files::new(), |files, (name, text)| files.with(name, resave(text)));
    for name in ROOTS {
        assert_eq!(files.project(name), Files::new().project(name), "{name}");
    }
}

#[test]
fn a_byte_order_mark_makes_no_difference() {
    assert_loads_alike(|text| format!("\u{feff}{text}").into());
    let wide =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_loads_alike(wide);
}

#[test]
fn nor_do_line_endings() {
    assert_loads_alike(|text| text.replace('\n', "\r\n").into());
}

#[test]
fn nor_do_backslashes() {
    assert_loads_alike(|text| {
        let slash = if text.starts_with('{') { r"\\" } else { r"\" };
        text.replace("art/", &format!("art{slash}"))
            .replace("tower/", &format!("tower{slash}"))
            .into()
    });
}

#[test]
fn nor_do_fields_from_a_newer_editor() {
    assert_loads_alike(|text| {
        text.replace(r#""width":"#, r#""novel": [{"deep": null}], "width":"#)
            .replace(r#""pxWid":"#, r#""novel": {"a": 1}, "pxWid":"#)
            .replace(" width=", " novel='1' width=")
            .replace("<image ", "<novel><layer/></novel><image ")
            .into()
    });
}

#[test]
fn nor_do_numbers_in_quotes_or_with_points() {
    assert_loads_alike(|text| {
        text.replace(r#""tilewidth": 16"#, r#""tilewidth": "16""#)
            .replace(r#""pxHei": 16"#, r#""pxHei": 16.0"#)
            .replace("[1, 2, 0, 5,", r#"["1", 2.0, 0, 5,"#)
            .replace(r#""value": 9.5"#, r#""value": "9.5""#)
            .into()
    });
}

#[test]
fn an_absolute_image_path_stands_for_that_file_beside_its_document() {
    for absolute in [r"C:\Users\Ann\ground.png", "/home/ann/ground.png"] {
        let tileset =
            Files::new().edited("ground.tsx", "art/ground.png", absolute).0["maps/ground.tsx"]
                .clone();
        let files =
            tmx("", r#"<tileset source="sets/ground.tsx"/>"#).with("sets/ground.tsx", tileset);
        let map = files.map("test.tmx");
        assert_eq!(map.pictures().next().unwrap().image.path(), "maps/sets/ground.png");
    }
}

#[test]
fn names_may_have_spaces_accents_and_any_letter_case() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("tilemap names");
    std::fs::create_dir_all(folder.join("Jeux d'\u{e9}t\u{e9}")).unwrap();
    std::fs::write(folder.join("Jeux d'\u{e9}t\u{e9}/SOL.TSX"), SAMPLES[3].1).unwrap();
    let files = tmx("", "<tileset source=\"jeux d'e\u{301}t&#233;/sol.tsx\"/>");
    std::fs::write(folder.join("MAP.TMX"), &files.0["maps/test.tmx"]).unwrap();
    let map = warpweft_assets::read_from_folder(Map::read, &folder, "MAP.TMX").unwrap();
    assert_eq!(map.tilesets().next().unwrap().1.name, "ground");
}
