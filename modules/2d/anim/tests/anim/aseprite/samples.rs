//! The Aseprite files in `tests/files`. With `WRITE_SAMPLES=1` the test here writes them again.

use super::writer::*;
use crate::*;

/// A map with a property of every type.
pub(crate) fn every_property() -> Vec<u8> {
    let entries = vec![
        bytes!["bool", 1_u16, 1_u8],
        bytes!["i8", 2_u16, -2_i8],
        bytes!["u8", 3_u16, 200_u8],
        bytes!["i16", 4_u16, -300_i16],
        bytes!["u16", 5_u16, 60_000_u16],
        bytes!["i32", 6_u16, -70_000_i32],
        bytes!["u32", 7_u16, u32::MAX],
        bytes!["i64", 8_u16, i64::MIN],
        bytes!["u64", 9_u16, u64::MAX],
        bytes!["fixed", 10_u16, -0x1_8000_i32],
        bytes!["f32", 11_u16, 0.25_f32],
        bytes!["f64", 12_u16, 0.1_f64],
        bytes!["text", 13_u16, "żuk"],
        bytes!["point", 14_u16, [-1, 2]],
        bytes!["size", 15_u16, [3, 4]],
        bytes!["area", 16_u16, [-1, 2, 3, 4]],
        bytes!["alike", 17_u16, 2_u32, 3_u16, [5_u8, 6]],
        bytes!["mixed", 17_u16, 2_u32, 0_u16, 1_u16, 0_u8, 13_u16, "b"],
        bytes!["map", 18_u16, 1_u32, "inner", 3_u16, 1_u8],
        bytes!["uuid", 19_u16, [3_u8; 16]],
    ];
    bytes![0_u32, entries.len() as u32, entries]
}

/// Four frames of 6 by 4, with groups, links, tags, slices and user data.
pub(crate) fn moth() -> File {
    File { flags: 7, ..File::new(6, 4) }
        .chunk(0x2008, bytes![1_u32, 0_u64, 5_u32, 2_u8, [0_u8; 7], "maker/tool"])
        .palette(2, 0, &[RED, GREEN])
        .properties(vec![every_property(), bytes![5_u32, 1_u32, "on", 1_u16, 1_u8]])
        .tags(&[("flap", [0, 3], 2, 0), ("twitch", [0, 2], 2, 2), ("settle", [1, 3], 1, 1)])
        .note("")
        .note("")
        .note("hush")
        .layer("body", LAYER)
        .layer("wings", Layer { mode: 2, opacity: 200, ..GROUP })
        .layer("left", Layer { mode: 12, ..MEMBER })
        .layer("events", Layer { flags: 0, ..LAYER })
        .slice(
            "hurt box",
            3,
            &[&[0, 1, 1, 4, 3, 1, 1, 2, 1, 2, 3], &[2, 0, 0, 2, 2, 0, 0, 1, 1, 0, 1]],
        )
        .note("soft")
        .cel(At { place: [1, 1], ..on(0) }, 2, &[RED, GREEN, BLUE, WHITE])
        .frame(50)
        .link(At { place: [1, 1], ..on(0) }, 0)
        .cel(At { place: [2, -1], z: -1, opacity: 128, ..on(2) }, 1, &[BLUE, GREEN, RED, WHITE])
        .cel(on(3), 1, &[RED])
        .note("beat")
        .frame(200)
        .frame(100)
        .any_cel(At { place: [5, 3], ..on(0) }, 0, bytes![2_u16, 1_u16, GREEN, RED])
}

fn tiles() -> File {
    File { transparent: 3, ..File::indexed(5, 4) }
        .chunk(0x0004, bytes![1_u16, 0_u8, 4_u8, [9_u8, 9, 9, 255, 0, 0, 0, 255, 0, 0, 0, 255]])
        .tileset([2, 2], &[3_u8, 3, 3, 3, 0, 1, 2, 3])
        .note("set")
        .note("")
        .note("grass")
        .layer("sky", BACKGROUND)
        .layer("ground", TILEMAP)
        .cel(on(0), 5, &[3_u8; 20])
        .tiles(At { place: [-1, 0], ..on(1) }, 3, &[1, 1 | ACROSS, 0, 1 | DOWN, 1 | DIAGONAL, 1])
        .frame(0)
        .palette(4, 1, &[WHITE])
        .link(on(1), 0)
}

fn grey() -> File {
    let modes = (0..19).zip([[200_u8, 255], [90, 128], [10, 30]].into_iter().cycle());
    let start =
        File { bits: 16, ..File::new(2, 1) }.chunk(0x0011, bytes![1_u16, 0_u8, 1_u8, [63_u8; 3]]);
    modes.fold(start, |file, (mode, pixel)| {
        file.layer("shade", Layer { mode, ..LAYER }).cel(on(mode), 2, &[pixel, [128, 200]])
    })
}

pub(crate) const NAMES: [&str; 3] = ["moth.aseprite", "tiles.ase", "grey.aseprite"];

#[test]
fn the_sample_files_hold_what_is_written_here() {
    for (name, file) in NAMES.into_iter().zip([moth(), tiles(), grey()]) {
        if std::env::var_os("WRITE_SAMPLES").is_some() {
            std::fs::write(format!("tests/files/{name}"), file.to_bytes()).unwrap();
        }
        let kept = read(Aseprite::read, &[(name, &sample(name))]).unwrap();
        assert_eq!(format!("{kept:?}"), format!("{:?}", file.read()));
    }
}
