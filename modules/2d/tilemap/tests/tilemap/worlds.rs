//! Reading Tiled's worlds.

use crate::*;

const ROOM: &str = r#"<map width="2" height="1" tilewidth="8" tileheight="8"/>"#;

fn patterned(regexp: &str, names: &[&str]) -> Files {
    let world = format!(
        r#"{{"patterns": [{{"regexp": {regexp:?}, "multiplierX": 16, "multiplierY": 8, "offsetX": 100}}]}}"#
    );
    names.iter().fold(Files::new().with("grid.world", world), |files, name| files.with(name, ROOM))
}

#[test]
fn a_worlds_maps_have_places_and_neighbors() {
    let world = Files::new().project("land.world");
    let first = &world.levels[0];
    assert_eq!((first.name.as_str(), first.path.as_str()), ("meadow", "maps/meadow.tmx"));
    assert_eq!((first.size, &first.map), (uvec2(64, 48), &Files::new().map("meadow.tmx")));
    assert_eq!(sides(&world, "meadow.tmx"), [(1, Side::East), (2, Side::NorthWest)]);
    assert_eq!(sides(&world, "endless"), [(0, Side::SouthEast)]);
    assert_eq!(world.level_at(0, vec2(64.0, 16.0)).unwrap().id, "meadow.tmj");
    assert!(Files::new().map("land.world?endless").infinite);
}

#[test]
fn a_map_in_another_folder_finds_its_own_tilesets() {
    let files = Files::new().with("all/big.world", r#"{"maps": [{"fileName": "../meadow.tmx"}]}"#);
    assert_eq!(files.project("all/big.world").levels[0].map, files.map("meadow.tmx"));
}

#[test]
fn a_pattern_finds_the_maps_that_adjoin_those_near_the_origin() {
    let names = ["r_1_0.tmx", "r_0_-1.tmx", "r_2_1.tmx", "r_3_1.tmx", "r_4_2.tmx", "r_9_9.tmx"];
    let world = patterned(r"^r_(-?\d+)_(-?\d+)\.tmx$", &names).project("grid.world");
    let places = Vec::from_iter(world.levels.iter().map(|level| level.position.to_array()));
    assert_eq!(places, [[100, -8], [116, 0], [132, 8], [148, 8], [164, 16]]);
    assert_eq!(sides(&world, "r_3_1"), [(2, Side::West), (4, Side::SouthEast)]);

    let padded = patterned(r"p0*(\d+)-n0*(\d+)\.tmx", &["p0001-n0002.tmx"]).project("grid.world");
    assert_eq!(padded.levels[0].position, ivec2(116, 16));
}

#[test]
fn a_pattern_that_cannot_be_followed_is_refused_with_the_remedy() {
    patterned(r".*_(\d+)_(\d+)\.tmx", &["r_0_0.tmx"]).assert_refused("grid.world", "under `maps`");
    patterned(r"r_(\d+)_(\d+)\.tmx", &["r_7_7.tmx"]).assert_refused("grid.world", "`r_0_0.tmx`");
}
