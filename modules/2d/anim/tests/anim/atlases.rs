use glam::{ivec2, uvec2};
use warpweft_assets::{Sheet, SheetGrid, read_from_folder};

use crate::*;

const BOX: &str = r#""frame": {"x": 0, "y": 0, "w": 1, "h": 1}"#;

fn parse(text: &str) -> Result<SpriteAtlas, AssetError> {
    read(SpriteAtlas::read, &[("art/a.json", text.as_bytes())])
}

fn pack(frame: &str, meta: &str) -> String {
    format!(r#"{{"frames": {{"{frame}": {{{BOX}}}}}, "meta": {{{meta}}}}}"#)
}

fn names(atlas: &SpriteAtlas) -> Vec<&str> {
    atlas.frames().iter().map(|frame| &*frame.name).collect()
}

fn sheets(atlas: &SpriteAtlas) -> Vec<&str> {
    atlas.frames().iter().map(|frame| frame.image.path()).collect()
}

#[test]
fn a_rotated_frames_size_is_upright_and_it_covers_that_turned() {
    let atlas = sample_atlas("hash.json");
    let [turned, plain, ..] = atlas.frames() else { panic!() };
    assert_eq!(
        (turned.area, turned.packed()),
        (PixelRect::new(1, 1, 4, 2), PixelRect::new(1, 1, 2, 4))
    );
    assert_eq!((turned.turned, plain.turned, plain.packed()), (true, false, plain.area));
}

#[test]
fn a_trimmed_frames_offset_mirrors_within_its_source_size() {
    let frame = sample_atlas("hash.json").frames()[0].clone();
    assert_eq!((frame.trimmed, frame.offset, frame.source_size), (true, ivec2(1, 3), uvec2(8, 6)));
    assert_eq!(frame.flipped_offset(true, false), ivec2(3, 3));
    assert_eq!(frame.flipped_offset(false, true), ivec2(1, 1));
}

#[test]
fn aseprites_inner_padding_is_no_part_of_a_frame() {
    let text = r#"{"frames": [
        {"frame": {"x": 0, "y": 0, "w": 12, "h": 10}, "trimmed": false,
            "spriteSourceSize": {"x": 0, "y": 0, "w": 8, "h": 6}, "sourceSize": {"w": 8, "h": 6}},
        {"frame": {"x": 12, "y": 0, "w": 7, "h": 6}, "trimmed": true,
            "spriteSourceSize": {"x": 1, "y": 4, "w": 3, "h": 2}, "sourceSize": {"w": 8, "h": 6}}
    ]}"#;
    let atlas = parse(text).unwrap();
    let found =
        Vec::from_iter(atlas.frames().iter().map(|it| (it.area, it.offset, it.source_size)));
    let [whole, trimmed] = [PixelRect::new(2, 2, 8, 6), PixelRect::new(14, 2, 3, 2)];
    assert_eq!(found, [(whole, ivec2(0, 0), uvec2(8, 6)), (trimmed, ivec2(1, 4), uvec2(8, 6))]);
}

#[test]
fn two_frames_with_one_name_are_both_kept_and_the_earlier_is_found() {
    let hash = format!(r#"{{"frames": {{"b": {{{BOX}}}, "a": {{{BOX}}}, "b": {{{BOX}}}}}}}"#);
    let item = |name| format!(r#"{{"filename": "{name}", {BOX}}}"#);
    let array = format!(r#"{{"frames": [{}]}}"#, ["b", "a", "b"].map(item).join(","));
    for atlas in [hash, array].map(|text| parse(&text).unwrap()) {
        assert_eq!((names(&atlas), atlas.find("b")), (vec!["b", "a", "b"], Some(0)));
    }
}

#[test]
fn pivots_anchors_borders_and_scales_are_kept() {
    let (hash, textures) = (sample_atlas("hash.json"), sample_atlas("textures.json"));
    let pivots = Vec::from_iter(hash.frames().iter().map(|frame| frame.pivot.to_array()));
    assert_eq!(pivots, [[0.25, 1.0], [0.5; 2], [0.5; 2], [0.0; 2]]);
    let [button, panel] = [&hash.frames()[2], &textures.frames()[0]];
    assert_eq!((button.borders, button.scale), (Some([1, 2, 3, 4]), 0.5));
    assert_eq!((panel.borders, panel.scale), (Some([3, 2, 5, 4]), 2.0));
}

#[test]
fn an_anchor_outranks_a_pivot() {
    let points = r#""pivot": {"x": 0.5, "y": 0.5}, "anchor": {"x": 0, "y": 1}"#;
    let atlas = parse(&format!(r#"{{"frames": [{{{BOX}, {points}}}]}}"#)).unwrap();
    assert_eq!(atlas.frames()[0].pivot.to_array(), [0.0, 1.0]);
}

#[test]
fn each_of_several_textures_has_its_own_sheet() {
    let atlas = sample_atlas("textures.json");
    assert_eq!(
        (names(&atlas), sheets(&atlas)),
        (vec!["panel", "leaf"], vec!["one.png", "sheets/two.png"])
    );
    assert!(atlas.frames().iter().map(|frame| frame.trimmed).eq([false, true]));
    assert!(atlas.clips().is_empty());
}

#[test]
fn packs_that_link_to_each_other_are_read_once_and_share_their_animations() {
    let (hash, array) = (sample_atlas("hash.json"), sample_atlas("array.json"));
    assert_eq!(names(&hash), ["run-10.png", "run-2.png", "run-up-1.png", "far.png"]);
    assert_eq!(names(&array), ["far.png", "run-10.png", "run-2.png", "run-up-1.png"]);
    assert_eq!(sheets(&hash)[2..], ["hash.png", "array.png"]);
    assert_eq!((order(hash.clip("run")), hash.clips()[0].seconds()), (vec![1, 0, 3], 0.3));
}

#[test]
fn a_cycle_is_found_through_other_folders_letter_cases_and_queries() {
    let near = pack("near", r#""related_multi_packs": ["more\\b.json?v=3", "a.json"]"#);
    let far = pack("far", r#""image": "b.png", "related_multi_packs": ["../../art/A.JSON"]"#);
    let files = [("art/a.json", near.as_bytes()), ("art/more/b.json", far.as_bytes())];
    assert_eq!(sheets(&read(SpriteAtlas::read, &files).unwrap()), ["art/a.png", "art/more/b.png"]);
}

#[test]
fn an_animation_may_repeat_a_frame_and_goes_without_one_that_no_pack_has() {
    let text =
        format!(r#"{{"frames": {{"a": {{{BOX}}}}}, "animations": {{"x": ["a", "b", "a"]}}}}"#);
    assert_eq!(order(parse(&text).unwrap().clip("x")), [0, 0]);
}

#[test]
fn an_aseprite_export_gives_clips_markers_slices_and_pivots() {
    let atlas = sample_atlas("export.json");
    let orders =
        Vec::from_iter(atlas.clips().iter().map(|clip| (order(Some(clip)), clip.is_looping())));
    let [flap, twitch] = [(vec![0, 1, 2, 3, 2, 1], true), (vec![0, 1, 2, 1, 0], false)];
    assert_eq!(orders, [flap, twitch, (vec![3, 2, 1], false), (vec![2, 1, 0, 1], true)]);
    assert_eq!(atlas.clips()[0].seconds(), 0.7);
    assert!(
        atlas.clips()[2].markers().map(|(at, text)| (at, &**text)).eq([(0, "beat"), (2, "hush")])
    );

    assert_eq!(atlas.tags()[0].user_data.color, Some([0x10, 0x20, 0x30, 0xff]));
    assert_eq!(atlas.tags()[2].user_data.properties["gain"], Property::Number(0.5));
    let body = atlas.slice("body").unwrap();
    assert_eq!((body.at(2).unwrap().area, body.at(3)), (PixelRect::new(1, 2, 4, 6), None));
    assert_eq!([2, 3].map(|at| atlas.frames()[at].origin()), [vec2(2.0, 8.0), vec2(4.0, 4.0)]);
}

#[test]
fn a_file_loads_however_its_text_was_saved() {
    let text = String::from_utf8(sample("export.json")).unwrap().replace("moth 0", "ćma <0> & co");
    let wanted = parse(&text).unwrap();
    assert_eq!(wanted.frames()[0].name, "ćma <0> & co");
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let loose = text.replace(r#""x": 8,"#, r#""x": "8", "newer": [{}],"#).replace("50", "50.0");
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.clone().into_bytes(), loose.into_bytes(), utf16] {
        let atlas = read(SpriteAtlas::read, &[("art/a.json", &bytes)]).unwrap();
        assert_eq!((atlas.frames(), atlas.clips()), (wanted.frames(), wanted.clips()));
    }
    let shouted =
        read_from_folder(SpriteAtlas::read, env!("CARGO_MANIFEST_DIR"), r"tests\files\HASH.JSON");
    assert_eq!(shouted.unwrap().frames().len(), 4);
}

#[test]
fn flags_in_quotes_and_names_without_them_are_read() {
    let text = format!(
        r#"{{"frames": [{{"filename": 7, {BOX}, "rotated": "true", "trimmed": 0}},
            {{"filename": "007", {BOX}, "rotated": "False", "trimmed": 1}}],
            "animations": {{"x": ["007", 7]}}}}"#
    );
    let atlas = parse(&text).unwrap();
    let flags = atlas.frames().iter().map(|frame| (frame.turned, frame.trimmed));
    assert!(flags.eq([(true, false), (false, true)]));
    assert_eq!((names(&atlas), order(atlas.clip("x"))), (vec!["7", "007"], vec![1, 0]));
    let unclear = parse(&text.replace("False", "left")).unwrap_err();
    assert_says(unclear, &["line 2", "expected true or false"]);
}

#[test]
fn animations_in_an_engines_own_shape_are_passed_over() {
    let clips = |animations: &str| {
        let text = format!(r#"{{"frames": {{"a": {{{BOX}}}}}, "animations": {animations}}}"#);
        Vec::from_iter(parse(&text).unwrap().clips().iter().map(|clip| clip.name().to_string()))
    };
    assert_eq!(clips(r#"{"x": {"fps": 8}, "y": ["a"], "z": [{"frame": "a"}]}"#), ["y"]);
    assert_eq!(clips(r#"[{"key": "x", "frames": ["a"]}]"#), [""; 0]);
}

#[test]
fn user_data_keeps_the_line_breaks_and_tabs_that_aseprite_leaves_unescaped() {
    let data = "one \\\"1\\\"\r\n\ttwo\nthree\\\\";
    let tag =
        |to| format!(r#""frameTags": [{{"name": "t", "data": "{data}", "from": 0, "to": {to}}}]"#);
    let atlas = parse(&pack("a", &tag(0))).unwrap();
    assert_eq!(atlas.tags()[0].user_data.text, "one \"1\"\n\ttwo\nthree\\");
    assert_says(parse(&pack("a", &tag(-1))).unwrap_err(), &["line 3", "below 0"]);
}

#[test]
fn an_image_is_found_from_any_path_that_an_exporter_writes() {
    let cases = [
        (r#""image": "..\\żółte liście\\a b.PNG""#, "żółte liście/a b.PNG"),
        (r#""image": "C:\\Users\\artist\\b.png""#, "art/b.png"),
        (r#""image": "/home/artist/b.png""#, "art/b.png"),
        (r#""image": null"#, "art/a.png"),
        ("", "art/a.png"),
    ];
    for (meta, path) in cases {
        assert_eq!(sheets(&parse(&pack("a", meta)).unwrap()), [path]);
    }
}

#[test]
fn a_fault_is_told_with_its_file_its_line_and_its_cause() {
    let good = String::from_utf8(sample("export.json")).unwrap();
    let cases = [
        (r#""x": 16"#, r#""x": -16"#, ["line 5", "-16 is too far below 0"]),
        (r#""x": 16"#, r#""x": 1e9"#, ["line 5", "too large"]),
        (r#""x": 16"#, r#""x": "left""#, ["line 5", "expected a number"]),
        (r#""x": 16, "#, "", ["line 5", "missing field `x`"]),
        (r#""scale": "1","#, r#""scale": "NaN","#, ["line 10", "expected a number"]),
        (r#""frames""#, r#""layers""#, ["not an atlas", "`frames`"]),
    ];
    for (right, wrong, says) in cases {
        let error = parse(&good.replace(right, wrong)).unwrap_err();
        assert_says(error, &["`art/a.json`", says[0], says[1]]);
    }
    let linking = pack("a", r#""related_multi_packs": ["b.json"]"#);
    assert_says(
        parse(&linking).unwrap_err(),
        &["`art/a.json`", "needs `art/b.json`", "no such file"],
    );
    let files = [("art/a.json", linking.as_bytes()), ("art/b.json", b"{\n]")];
    assert_says(read(SpriteAtlas::read, &files).unwrap_err(), &["needs `art/b.json`: line 2"]);
}

#[test]
fn links_and_sizes_past_the_limits_are_refused() {
    let endless = |links: fn(&str) -> String| {
        let fetch = |path: &str| {
            Ok(pack("a", &format!(r#""related_multi_packs": [{}]"#, links(path))).into())
        };
        read_with(SpriteAtlas::read, "a", fetch).unwrap_err()
    };
    assert_says(endless(|path| format!(r#""{path}a""#)), &["chain of links", "32"]);
    assert_says(endless(|path| format!(r#""{path}a", "{path}b""#)), &["linked packs", "256"]);
    let sheets = format!(r#"{{"textures": [{}]}}"#, [r#"{"frames": []}"#; 257].join(","));
    assert_says(parse(&sheets).unwrap_err(), &["257 sheets"]);
    assert_says(parse(&" ".repeat((16 << 20) + 1)).unwrap_err(), &["bytes of JSON"]);
}

#[test]
fn numbered_frames_and_a_grids_cells_make_clips() {
    let mut atlas = sample_atlas("hash.json");
    atlas.add_clip(Clip::at_rate("run", atlas.numbered("run-"), 8.0)).unwrap();
    assert_eq!((order(atlas.clip("run")), atlas.clips().len()), (vec![1, 0], 1));
    assert_says(atlas.add_clip(Clip::at_rate("x", 0..9, 8.0)).unwrap_err(), &["`x`", "frame 4"]);

    let sheet =
        Sheet::new(Handle::new("a.png"), [9, 9], SheetGrid::new(4, 4).with_spacing(1)).unwrap();
    let cells = SpriteAtlas::from_sheet(&sheet);
    assert_eq!((cells.frames().len(), cells.frames()[3].area), (4, PixelRect::new(5, 5, 4, 4)));
}
