//! Damaged files, and those past a limit.

use super::samples::moth;
use super::writer::*;
use crate::*;

#[test]
fn a_fault_is_told_with_its_file_its_place_and_its_cause() {
    let start = || File::new(2, 2).layer("a", LAYER).frame(0);
    let external = bytes![0_u32, 1_u32, 1_u32, [1_u16; 2], [0_u8; 16], "set", 0_u64];
    let cases = [
        (File { bits: 24, ..start() }, "byte 14: the header states 24 bits"),
        (File::new(0, 4), "states 1 frames of 0 by 4"),
        (start().cel(on(3), 1, &[RED]), "a cel of frame 1 is on layer 3, which is missing"),
        (start().link(on(0), 0), "is linked to frame 0"),
        (start().link(on(0), 1), "is linked to frame 1"),
        (start().tiles(on(0), 1, &[0]), "type 3, which layer 0 cannot hold"),
        (start().layer("b", MEMBER), "a layer of frame 1 is at depth 1"),
        (start().layer("b", TILEMAP), "uses tileset 0"),
        (start().chunk(0x2023, external), "keeps its tiles in another file"),
        (start().any_cel(on(0), 2, bytes![[2_u16; 2], zlib(&[0; 9])]), "has 9 of its 16 bytes"),
        (start().any_cel(on(0), 2, bytes![[2_u16; 2], "no zlib"]), "has damaged pixels"),
        (start().any_cel(on(0), 0, bytes![[2_u16; 2], RED]), "4 bytes are left of 16"),
        (start().properties(vec![bytes![0_u32, 1_u32, "a", 6_u16]]), "data of frame 1 is cut"),
    ];
    for (file, cause) in cases {
        assert_says(
            file.load(Aseprite::read).unwrap_err(),
            &["`art/moth.aseprite`", "byte ", cause],
        );
    }
    assert_says(
        read(Aseprite::read, &[("a.ase", b"8BSE")]).unwrap_err(),
        &["not an Aseprite file"],
    );
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let bytes = moth().to_bytes();
    for length in 6..bytes.len() {
        assert_says(read(Aseprite::read, &[("a", &bytes[..length])]).unwrap_err(), &["cut short"]);
    }
}

#[track_caller]
fn assert_refused_cheaply<T>(
    file: &File,
    loader: fn(&AssetFile) -> Result<T, LoadError>,
    why: &str,
) {
    let (bytes, mut outcome) = (file.to_bytes(), None);
    let used = allocation_counter::measure(|| outcome = read(loader, &[("a", &bytes)]).err());
    assert_says(outcome.expect("it should be refused"), &[why]);
    assert!(used.bytes_max < 2 << 20, "{} bytes were taken", used.bytes_max);
}

#[test]
fn a_file_past_a_limit_is_refused_before_memory_is_taken() {
    let start = || File::new(8_192, 8_192).layer("a", LAYER);
    let canvas = || bytes![[8_192_u16; 2], zlib(&[])];
    let three = (0..3).fold(start(), |file, _| file.frame(0).any_cel(on(0), 2, canvas()));
    let nest =
        (0..70).fold(File::new(1, 1), |file, depth| file.layer("", Layer { depth, ..GROUP }));
    let maps = bytes![0_u32, 1_u32, vec![bytes!["", 18_u16, 1_u32]; 70]];
    let tileset = bytes![0_u32, 2_u32, u32::MAX, [u16::MAX; 2], [0_u8; 16], "", 0_u32];
    let cases = [
        (File::new(20_000, 1), "pixels along a side"),
        (File::new(9_000, 9_000), "81000000 pixels"),
        (three, "bytes of pixels"),
        (start().any_cel(on(0), 2, canvas()), "has 0 of its"),
        (start().chunk(0x2023, tileset), "bytes of pixels"),
        (start().chunk(0x2019, bytes![u32::MAX, 0_u64, 0_u64]), "colours in a palette"),
        (start().chunk(0x2022, bytes![u32::MAX, 0_u64, ""]), "slice keys"),
        (start().properties(vec![bytes![0_u32, 1_u32, "", 17_u16, u32::MAX, 0_u16]]), "properties"),
        (start().properties(vec![maps]), "properties within each other"),
        (nest, "groups within each other"),
    ];
    cases.iter().for_each(|(file, why)| assert_refused_cheaply(file, Aseprite::read, why));
}

#[test]
fn links_tiles_and_tags_cannot_multiply_a_small_file_past_the_limits() {
    let linked = |file: File, layers: u16, frames| {
        let file = (0..layers).fold(file.tileset([128, 128], &[0_u8; 128 * 128]), |file, layer| {
            file.layer("map", TILEMAP).tiles(on(layer), 64, &[0; 64 * 64])
        });
        (1..frames)
            .fold(file, |file, _| (0..layers).fold(file.frame(0), |it, at| it.link(on(at), 0)))
    };
    let [huge, large] = [8_192, 1_024].map(|side| File::indexed(side, side));
    assert_refused_cheaply(&linked(huge.clone(), 3, 1), Aseprite::read_image, "in one frame");
    assert_refused_cheaply(&linked(huge, 1, 3), SpriteAtlas::read, "pixels in its atlas");
    assert_refused_cheaply(&linked(large, 10, 60), SpriteAtlas::read, "in all its frames");

    let cross = File::new(2_048, 2_048).layer("a", LAYER).cel(on(0), 1, &[RED; 2_048]);
    let cross = cross.frame(0).cel(on(0), 2_048, &[RED; 2_048]);
    let cross = (0..300).fold(cross, |file, frame| file.frame(0).link(on(0), frame % 2));
    assert_refused_cheaply(&cross, SpriteAtlas::read, "pages in its atlas");

    let long = (0..2_000).fold(File::new(1, 1), |file, _| file.frame(0));
    let tagged = long.tags(&[("a", [0, 2_000], 0, 0); 600]).load(SpriteAtlas::read);
    assert_says(tagged.unwrap_err(), &["frames and markers in its clips"]);
}
