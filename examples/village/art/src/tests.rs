use std::fs;
use std::path::Path;

use serde_json::Value;
use warpweft::stage::Color;

use super::*;

#[test]
fn the_games_assets_are_what_this_writes() {
    for (name, bytes) in files() {
        let stored = fs::read(Path::new(FOLDER).join(&name)).unwrap();
        assert!(stored == bytes, "{name} differs; `cargo run -p village-art` writes it again");
    }
}

#[test]
fn every_pixel_is_of_the_palette_or_a_shadow_in_one_of_its_colours() {
    for sheet in [ground::sheet(), props::Sheet::new().sketch] {
        for &[r, g, b, _] in sheet.bytes().as_chunks().0.iter().filter(|pixel| pixel[3] > 0) {
            assert!(
                palette::ALL.iter().any(|&(_, color)| color == Color::rgb(r, g, b)),
                "{r} {g} {b}"
            );
        }
    }
}

/// The editor runs the rules again when the ground is painted, so they must agree with the saved tiles.
#[test]
fn each_ldtk_tile_is_one_that_the_earliest_matching_rule_gives() {
    let text = ldtk::project(&maps::indoors::levels(), &ground::sheet(), &props::Sheet::new());
    let project: Value = serde_json::from_str(&text).unwrap();
    let (list, number) =
        (|it: &Value| it.as_array().unwrap().clone(), |it: &Value| it.as_i64().unwrap());
    let groups = list(&project["defs"]["layers"][1]["autoRuleGroups"]);
    let rules = Vec::from_iter(groups.iter().flat_map(|group| list(&group["rules"])));
    for level in list(&project["levels"]) {
        let layer = &level["layerInstances"][1];
        let [columns, rows] = ["__cWid", "__cHei"].map(|key| number(&layer[key]));
        let tiles = list(&layer["autoLayerTiles"]);
        assert_eq!(tiles.len() as i64, columns * rows);
        for tile in tiles {
            let cell = number(&tile["d"][1]);
            let matches = |rule: &&Value| {
                (0..9).all(|at| {
                    let (x, y) = (cell % columns + at % 3 - 1, cell / columns + at / 3 - 1);
                    let is_inside = (0..columns).contains(&x) && (0..rows).contains(&y);
                    let found = if is_inside {
                        &layer["intGridCsv"][(y * columns + x) as usize]
                    } else {
                        &rule["outOfBoundsValue"]
                    };
                    let wanted = number(&rule["pattern"][at as usize]);
                    wanted == 0 || (wanted > 0) == (number(found) == wanted.abs())
                })
            };
            let rule = rules.iter().find(matches).unwrap();
            assert_eq!(rule["uid"], tile["d"][0]);
            assert!(list(&rule["tileRectsIds"]).iter().any(|ids| ids[0] == tile["t"]));
        }
    }
}
