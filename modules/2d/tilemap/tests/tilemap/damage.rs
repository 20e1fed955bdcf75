//! Files that are wrong.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::*;

#[test]
fn an_error_names_the_file_the_place_and_the_cause() {
    for (name, from, to, message) in [
        ("meadow.tmx", "0,0,0,6", "0,0,x,6", "line 35, column 5: a cell must be a whole number"),
        ("meadow.tmx", "0,0,0,6", "0,0,0,4294967296", "line 35, column 7: a cell must be"),
        (
            "meadow.tmx",
            "0,0,0,6",
            "0,0",
            "line 32, column 3: there must be 4 by 3 cells here, and there are 10",
        ),
        ("meadow.tmx", "0,0,0,6", "0,0,0,6,1", "and there are more"),
        ("meadow.tmx", r#"x="1.5""#, r#"x="NaN""#, "line 47, column 21: `x` must be a number"),
        ("meadow.tmx", "orthogonal", "round", "`orientation` is `round`, and must be one of"),
        ("meadow.tmx", "zlib", "gzip", "line 40, column 4: these compressed cells are damaged"),
        ("meadow.tmx", "</group>", "</grove>", "line 44, column 2: "),
        ("meadow.tmx", "</map>", "", "the file is cut short"),
        ("meadow.tmx", r#"tilewidth="16""#, "", "line 2, column 1: `tilewidth` is missing"),
        ("meadow.tmx", "ground.tsx", "gone.tsx", "it needs `maps/gone.tsx`: there is no such file"),
        ("meadow.tmx", "chest.tx", "ground.tsx", "a Tiled tileset, and not a Tiled template"),
        ("meadow.tmj", r#""width": 4,"#, r#""width": -4,"#, "`width` must be a whole number"),
        (
            "meadow.tmj",
            r#""type": "map","#,
            "// mine",
            "line 2, column 2: key must be a string; JSON has no comments",
        ),
        ("keep.ldtk", "[12, 16]", "[12]", "this list must have 2 items"),
        ("keep.ldtk", r#""__tilesetDefUid": 1"#, r#""__tilesetDefUid": 9"#, "no such tileset"),
    ] {
        Files::new().edited(name, from, to).assert_refused(name, message);
    }
    let linked = Files::new().edited("ground.tsx", r#"tileid="3""#, r#"tileid="three""#);
    linked.assert_refused("meadow.tmx", "it needs `maps/ground.tsx`: line 14, column 19: `tileid`");
    Files::new().with("a.tmx", "").assert_refused("a.tmx", "the file is empty");
    Files::new().assert_refused("ground.tsx", "this is a Tiled tileset, and not a Tiled map");
}

const EXTREMES: [&str; 10] =
    ["0", "-1", "1", "2147483647", "-2147483648", "4294967295", "268435455", "1e9", "1e-30", ""];

/// One sample with a stretch cut out or repeated, or with some of its numbers made extreme.
pub(crate) fn damaged() -> impl Strategy<Value = Files> {
    let edits = prop::collection::vec((any::<Index>(), 0..8_usize, select(&EXTREMES[..])), 1..4);
    (select(&SAMPLES[..]), edits).prop_map(|((name, text), edits)| {
        let mut bytes = text.as_bytes().to_vec();
        for (place, how, extreme) in edits {
            let start = place.index(bytes.len());
            let end = bytes.len().min(start + 1 + extreme.len());
            let digit = start + bytes[start..].iter().position(u8::is_ascii_digit).unwrap_or(0);
            let digits = bytes[digit..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            match how {
                0 => drop(bytes.drain(start..end)),
                1 => drop(bytes.splice(start..start, bytes[start..end].to_vec())),
                _ => drop(bytes.splice(digit..digit + digits, extreme.bytes())),
            }
        }
        Files::new().with(name, bytes)
    })
}

pub(crate) const ROOTS: [&str; 4] = ["land.world", "keep.ldtk", "tower.ldtk", "old.ldtk"];

pub(crate) fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(5);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn a_damaged_file_loads_or_is_refused_by_name(files in damaged()) {
        for name in ROOTS {
            match files.read(Project::read, name) {
                Ok(project) => project.levels.iter().for_each(|level| _ = level.map.export_area()),
                Err(error) => prop_assert!(error.to_string().contains(name)),
            }
        }
    }
}
