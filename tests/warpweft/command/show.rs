//! `inspect` and `render`.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

use super::{Folder, assert_refused, text};

const MAPS: &str = "modules/2d/tilemap/tests/files";
const MODELS: &str = "modules/3d/character/tests/files";
const SOUNDS: &str = "modules/shared/audio/tests/files";
const SPRITES: &str = "modules/2d/anim/tests/files";

const CLEAR: [u8; 4] = [0; 4];
const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const MIST: [u8; 4] = [0, 255, 0, 128];

fn warpweft(command: &str, file: &Path, flags: &[&str]) -> Output {
    let mut process = Command::new(env!("CARGO_BIN_EXE_warpweft"));
    process.arg(command).arg(file).args(flags).output().unwrap()
}

#[track_caller]
fn assert_facts(file: impl AsRef<Path>, wanted: Value) {
    let facts = text(warpweft("inspect", file.as_ref(), &["--json"]));
    let facts: Value = serde_json::from_str(&facts).unwrap();
    for (key, value) in wanted.as_object().unwrap() {
        assert_eq!(&facts[key], value, "`{key}` of {facts}");
    }
}

impl Folder {
    fn picture(&self, name: &str, width: u32, pixels: &[[u8; 4]]) {
        let file = fs::File::create(self.0.join(name)).unwrap();
        let mut encoder = png::Encoder::new(file, width, pixels.len() as u32 / width);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    }

    /// The picture's width and pixels.
    #[track_caller]
    fn render(&self, file: &Path, flags: &[&str]) -> (u32, Vec<[u8; 4]>) {
        let out = self.0.join("out.png");
        text(warpweft("render", file, &[&["--out", out.to_str().unwrap()], flags].concat()));
        let bytes = std::io::Cursor::new(fs::read(out).unwrap());
        let mut reader = png::Decoder::new(bytes).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut pixels).unwrap().width;
        (width, pixels.as_chunks().0.to_vec())
    }
}

/// A row of one-pixel tiles from `tiles.png`, with a tile object over the last cell.
fn strip(gids: &[u32]) -> String {
    let (width, csv) = (gids.len(), Vec::from_iter(gids.iter().map(u32::to_string)).join(","));
    format!(
        r##"<map width="{width}" height="1" tilewidth="1" tileheight="1" backgroundcolor="#ffffff">
        <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="tiles.png" width="3" height="1"/></tileset>
        <layer name="row" width="{width}" height="1"><data encoding="csv">{csv}</data></layer>
        <objectgroup><object id="1" gid="2" x="{}" y="1" width="1" height="1"/></objectgroup></map>"##,
        width - 1
    )
}

#[test]
fn inspect_counts_a_tiled_map_alike_in_xml_and_json() {
    for name in ["meadow.tmx", "meadow.tmj"] {
        let layers = json!([
            {"name": "Ground", "tiles": 8, "flagged": 4, "gid_sum": 18, "bounds": [0, 0, 3, 2]},
            {"name": "Trees", "tiles": 2, "flagged": 0, "gid_sum": 209, "bounds": [1, 1, 3, 2]},
        ]);
        let wanted = json!({
            "orientation": "orthogonal", "size": [4, 3, 16, 16], "infinite": false, "objects": 9,
            "tile_layers": layers,
        });
        assert_facts(format!("{MAPS}/{name}"), wanted);
    }
}

#[test]
fn inspect_counts_the_other_formats() {
    let levels = json!({
        "levels": 2, "auto_tiles": 4, "grid_tiles": 1, "entities": 2, "intgrid_nonzero": 6,
    });
    assert_facts(format!("{MAPS}/keep.ldtk"), levels);
    assert_facts(format!("{MAPS}/land.world"), json!({"format": "tiled_world", "levels": 3}));
    assert_facts(format!("{MAPS}/ground.tsx"), json!({"tile_size": [16, 16]}));

    let tags = json!([
        ["flap", 0, 3, "pingpong", 0],
        ["twitch", 0, 2, "pingpong", 2],
        ["settle", 1, 3, "reverse", 1]
    ]);
    let sprite = json!({"size": [6, 4], "frames": 4, "total_ms": 450, "layers": 4, "tags": tags});
    assert_facts(format!("{SPRITES}/moth.aseprite"), sprite);
    assert_facts(format!("{SPRITES}/export.json"), json!({"frames": 4, "total_ms": 450}));
    let packs = json!({
        "frames": 4, "rotated": 1, "trimmed": 1, "first": "run-10.png", "last": "far.png",
        "total_ms": null,
    });
    assert_facts(format!("{SPRITES}/hash.json"), packs);
}

#[test]
fn the_format_is_told_by_content_under_any_name() {
    let folder = Folder::new("names");
    let sprite = fs::read(format!("{SPRITES}/moth.aseprite")).unwrap();
    assert_facts(folder.file("moth.tmx", sprite), json!({"format": "aseprite"}));
    let map = format!("\u{feff}{}", strip(&[1, 0]).replace('\n', "\r\n"));
    assert_facts(folder.file("Caf\u{e9} 100% #2.JSON", map), json!({"size": [2, 1, 1, 1]}));
}

#[test]
fn without_json_the_facts_are_lines() {
    let lines = text(warpweft("inspect", format!("{MAPS}/meadow.tmx").as_ref(), &[]));
    assert!(
        lines.contains("size: 4, 3, 16, 16\n") && lines.contains("\n  name \"Ground\", "),
        "{lines}"
    );
}

#[test]
fn a_sound_gives_its_facts_and_no_picture() {
    let (folder, bytes) = (Folder::new("sound"), fs::read(format!("{SOUNDS}/tone.flac")).unwrap());
    let file = folder.file("misnamed.wav", bytes);
    let facts = json!({ "format": "sound", "rate": 44_100, "channels": 2, "frames": 11_025 });
    assert_facts(&file, facts);
    assert!(text(warpweft("inspect", &file, &[])).contains("rms: 0.353"));
    let out = folder.0.join("picture.png");
    assert_refused(warpweft("render", &file, &["--out", out.to_str().unwrap()]), &["no picture"]);
}

#[test]
fn a_bad_file_exits_with_its_name_and_the_cause() {
    let folder = Folder::new("bad");
    let short = strip(&[1, 2]).replace("1,2", "1");
    let cases: [(&str, &[u8], &str); 6] = [
        ("empty.tmx", b"", "it is empty"),
        ("notes.txt", b"a list of things", "not a sound, a PMX or glTF model, or a file from"),
        ("other.json", b"{\"a\": 1}", "not a sound, a PMX or glTF model, or a file from"),
        ("cut.ogg", b"OggS\0\x02", "cut short"),
        ("cut.tmj", b"{\n\"layers\": [", "line 2"),
        ("short.tmx", short.as_bytes(), "line 3"),
    ];
    for (name, bytes, cause) in cases {
        assert_refused(warpweft("inspect", &folder.file(name, bytes), &["--json"]), &[name, cause]);
    }
    assert_refused(warpweft("inspect", &folder.0.join("gone.tmx"), &[]), &["gone.tmx"]);
}

#[test]
fn a_refused_render_leaves_the_old_picture_and_its_own_source() {
    let folder = Folder::new("refused");
    let bytes = fs::read(format!("{SPRITES}/moth.aseprite")).unwrap();
    let (sprite, old) = (folder.file("moth.aseprite", &bytes), folder.file("old.png", "old"));
    let render = |out: &Path, flags: &[&str]| {
        warpweft("render", &sprite, &[&["--out", out.to_str().unwrap()], flags].concat())
    };
    assert_refused(render(&old, &["--frame", "99"]), &["no frame 99"]);
    assert_refused(render(&old, &["--level", "Hall"]), &["no level `Hall`"]);
    assert_refused(render(&folder.0.join("no/such.png"), &[]), &["cannot write", "such.png"]);
    assert_refused(render(&folder.0.join("./moth.aseprite"), &[]), &["would replace"]);
    assert_eq!((fs::read(old).unwrap(), fs::read(sprite).unwrap()), (b"old".to_vec(), bytes));
}

#[test]
fn a_sprite_frame_is_rendered_with_no_gl() {
    let (folder, path) = (Folder::new("sprite"), format!("{SPRITES}/moth.aseprite"));
    let read = warpweft::assets::read_from_folder(warpweft::anim::Aseprite::read, ".", &path);
    let [first, second] = [0, 1].map(|frame| read.as_ref().unwrap().image(frame).unwrap());
    assert_ne!(first, second);
    assert_eq!(folder.render(path.as_ref(), &[]).1.as_flattened(), first.bytes());
    assert_eq!(folder.render(path.as_ref(), &["--frame", "1"]).1.as_flattened(), second.bytes());
}

#[test]
#[ignore = "needs EGL and Mesa"]
fn a_map_wider_than_a_window_is_rendered_whole_with_straight_alpha() {
    let folder = Folder::new("map");
    folder.picture("tiles.png", 3, &[RED, BLUE, MIST]);
    let gids = Vec::from_iter((0..2501).map(|x| x % 4));
    let map = folder.file("strip.tmx", strip(&gids));
    let mut pixels = Vec::from_iter(gids.iter().map(|&gid| [CLEAR, RED, BLUE, MIST][gid as usize]));
    assert_eq!(folder.render(&map, &["--no-objects"]), (2501, pixels.clone()));
    pixels[2500] = BLUE;
    assert_eq!(folder.render(&map, &[]), (2501, pixels));
}

#[test]
#[ignore = "needs EGL and Mesa"]
fn a_rotated_trimmed_frame_is_rendered_upright_in_its_place() {
    let folder = Folder::new("atlas");
    // A quarter turn clockwise puts the frame's left end at the top.
    folder.picture("sheet.png", 1, &[RED, BLUE]);
    let frame = json!({
        "frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "rotated": true, "trimmed": true,
        "spriteSourceSize": {"x": 1, "y": 1, "w": 2, "h": 1}, "sourceSize": {"w": 3, "h": 2},
    });
    let atlas = json!({"frames": {"bar": frame}, "meta": {"image": "sheet.png"}});
    let picture = folder.render(&folder.file("atlas.json", atlas.to_string()), &[]);
    assert_eq!(picture, (3, vec![CLEAR, CLEAR, CLEAR, CLEAR, RED, BLUE]));
}

#[test]
#[ignore = "needs EGL and Mesa"]
fn a_missing_image_is_named_and_the_map_is_still_rendered() {
    let folder = Folder::new("missing");
    let (map, out) = (folder.file("strip.tmx", strip(&[1, 0])), folder.0.join("out.png"));
    let output = warpweft("render", &map, &["--out", out.to_str().unwrap()]);
    let place = folder.0.canonicalize().unwrap();
    let wanted = format!("tiles.png`: there is no such file in `{}`", place.display());
    assert!(String::from_utf8_lossy(&output.stderr).contains(&wanted));
    assert!(output.status.success() && out.exists());
}

#[test]
#[ignore = "needs EGL and Mesa"]
fn a_map_past_the_largest_picture_is_refused() {
    let folder = Folder::new("huge");
    let map = r#"<map width="4000" height="1" tilewidth="16" tileheight="16"/>"#;
    let out = folder.0.join("out.png");
    let output =
        warpweft("render", &folder.file("huge.tmx", map), &["--out", out.to_str().unwrap()]);
    assert_refused(output, &["64000 by 16", "32768"]);
}

#[test]
fn what_a_reader_skips_or_mends_is_told_once_up_to_a_hundred() {
    let folder = Folder::new("warnings");
    folder.file("other.tsx", r#"<tileset name="other" tilewidth="1" tileheight="1"/>"#);
    let warnings = |count: usize| {
        let odd = |number| format!(r#"<property name="p{number}" type="int" value="many"/>"#);
        let odd = String::from_iter((0..count).map(odd));
        let map = format!(
            r#"<map width="1" height="1" tilewidth="1" tileheight="1"><properties>{odd}</properties>
            <tileset firstgid="1" source="other.tsx"/></map>"#
        );
        let output = warpweft("inspect", &folder.file("odd.tmx", map), &[]);
        assert!(output.status.success(), "{output:?}");
        Vec::from_iter(String::from_utf8(output.stderr).unwrap().lines().map(String::from))
    };
    let [warning] = &warnings(1)[..] else { panic!("there is not one warning") };
    assert!(warning.starts_with("warning: ") && warning.contains("odd.tmx`: `many`"), "{warning}");
    let many = warnings(500);
    assert!(many.len() == 101 && many[100].ends_with("are left out"), "{many:?}");
}

#[test]
fn a_model_is_told_by_content_and_counted() {
    let kite = Path::new(MODELS).join("kite-2.0.pmx");
    let counts = json!({ "name": "kite", "vertices": 5, "triangles": 3, "materials": 2, "bones": 3, "morphs": 5, "rigid_bodies": 1, "joints": 1 });
    assert_facts(&kite, counts);
    let warnings = warpweft("inspect", &kite, &[]).stderr;
    assert!(String::from_utf8(warnings).unwrap().contains("cloth.png"));

    let text = r#"{ "asset": { "version": "2.0" }, "textures": [], "nodes": [{}], "skins": [{ "joints": [0] }] }"#;
    let counts = json!({ "format": "gltf", "vertices": 0, "joints": [1], "animation_count": 0 });
    assert_facts(Folder::new("model").file("bare.json", text), counts);
}

#[test]
fn an_export_with_a_raw_line_break_opens_and_a_comment_is_named() {
    let folder = Folder::new("loose json");
    let export = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}],
        "meta": {"frameTags": [{"name": "idle", "from": 0, "to": 0, "data": "two
        lines"}]}}"#;
    assert_facts(folder.file("export.json", export), json!({"frames": 1, "clips": ["idle"]}));
    let noted = folder.file("noted.json", "// A note\n{\"frames\": []}");
    assert_refused(warpweft("inspect", &noted, &[]), &["line 1", "JSON has no comments"]);
}

#[test]
fn a_file_that_a_document_needs_is_named_with_its_folder() {
    let folder = Folder::new("needs");
    let model =
        r#"{"asset": {"version": "2.0"}, "buffers": [{"uri": "parts/gone.bin", "byteLength": 4}]}"#;
    let (model, place) = (folder.file("fox.gltf", model), folder.0.canonicalize().unwrap());
    let missing =
        format!("`gone.bin`: there is no such file in `{}`", place.join("parts").display());
    assert_refused(warpweft("inspect", &model, &[]), &[&missing]);

    let map = r#"<map width="1" height="1" tilewidth="1" tileheight="1"><tileset source="cut.tsx"/></map>"#;
    let damaged = format!("needs `{}`: line 1", place.join("cut.tsx").display());
    folder.file("cut.tsx", "<tileset>");
    assert_refused(warpweft("inspect", &folder.file("cave.tmx", map), &[]), &[&damaged]);
}

#[test]
fn a_broken_model_and_a_clip_that_it_lacks_are_refused() {
    let (folder, kite) = (Folder::new("broken model"), Path::new(MODELS).join("kite-2.0.pmx"));
    let short = folder.file("short.pmx", &fs::read(&kite).unwrap()[..100]);
    assert_refused(
        warpweft("inspect", &short, &[]),
        &["short.pmx", "byte", "vertex 0", "cut short"],
    );
    let out = folder.0.join("out.png");
    let flags = ["--out", out.to_str().unwrap(), "--clip", "fly"];
    assert_refused(warpweft("render", &kite, &flags), &["kite-2.0.pmx", "no clip `fly`"]);
}

#[test]
#[ignore = "needs GL"]
fn a_model_is_drawn_as_it_is_posed() {
    let (folder, kite) = (Folder::new("posed model"), Path::new(MODELS).join("kite-2.0.pmx"));
    let covered = |flags: &[&str]| {
        let (_, pixels) = folder.render(&kite, flags);
        pixels.iter().filter(|&&pixel| pixel != pixels[0]).count()
    };
    let (facing, edge_on) = (covered(&[]), covered(&["--bone", "root=0,85,0"]));
    assert!(edge_on > 0 && facing > 3 * edge_on, "{facing} and {edge_on}");
}
