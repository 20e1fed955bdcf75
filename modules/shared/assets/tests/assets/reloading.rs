use super::*;

/// Long enough to notice a change and load it.
const SOON: u32 = 9;

#[test]
fn a_changed_file_is_loaded_again_as_a_new_revision_and_no_other_is() {
    let mut game = Game::new();
    ["note", "other"].iter().for_each(|path| game.write(path, "old"));
    let handles = ["NOTE", "other"].map(|path| game.assets().load(path));
    game.settle();
    let revisions = handles.each_ref().map(|handle| game.assets().revision(handle).unwrap());
    game.write("note", "new");
    for _ in 0..SOON {
        game.run(1);
        assert!(game.text(&handles[0]).is_some() && game.assets().progress().is_done());
    }
    assert_eq!(game.text(&handles[0]), Some("new"));
    assert_eq!(revisions.map(|revision| game.assets().is_current(revision)), [false, true]);
    let changes = game.assets().changes();
    game.run(SOON * 3);
    assert_eq!(game.assets().changes(), changes);
}

#[test]
fn a_broken_edit_is_reported_once_and_keeps_the_old_asset() {
    let mut game = Game::new();
    game.assets().add_loader(&[], AssetFile::json::<u32>);
    game.write("speed.json", "1");
    let speed = game.assets().load::<u32>("speed.json");
    game.settle();
    game.write("speed.json", "2,");
    game.run(SOON * 3);
    assert_eq!(game.assets().get(&speed), Some(&1));
    assert!(matches!(&game.reports()[..], [(message, 1)] if message.contains("line 1, column 2")));

    game.write("speed.json", "2");
    game.run(SOON);
    assert_eq!(game.assets().get(&speed), Some(&2));
    assert_eq!(game.assets().failures().count(), 0);
}

#[test]
fn a_file_that_was_missing_loads_when_it_appears_and_stays_when_it_goes() {
    let mut game = Game::new();
    let note = game.assets().load("note");
    game.settle();
    game.write("note", "here");
    game.run(SOON);
    assert_eq!(game.text(&note), Some("here"));
    game.storage.remove_asset("note");
    game.run(SOON);
    assert_eq!(game.assets().failures().count(), 0);
    assert_eq!(game.text(&note), Some("here"));
}

#[test]
fn a_map_is_loaded_again_when_a_file_that_it_read_changes() {
    let mut game = Game::new();
    game.assets().add_loader(&[], load_map);
    game.write("one.map", "read part");
    game.write("part", "old");
    let map = game.assets().load::<Map>("one.map");
    game.settle();
    game.write("part", "new");
    game.run(SOON);
    assert_eq!(game.assets().get(&map).unwrap().parts, ["new"]);
}

#[test]
fn an_edit_during_the_load_is_not_missed() {
    let mut game = Game::new();
    game.write("note", "old");
    let note = game.assets().load("note");
    game.run(1);
    game.write("note", "new");
    game.run(SOON);
    assert_eq!(game.text(&note), Some("new"));
}

#[test]
fn what_code_put_in_a_files_place_is_left_alone() {
    let mut game = Game::new();
    game.write("note", "old");
    game.load::<String>("note").unwrap();
    let note = game.assets().add("note", String::from("made"));
    game.write("note", "new");
    game.run(SOON);
    assert_eq!(game.text(&note), Some("made"));
}

#[test]
fn the_interval_can_be_set() {
    let mut game = Game::with(AssetsModule::default().with_reload_interval(5.0));
    game.write("note", "old");
    let note = game.assets().load("note");
    game.settle();
    game.write("note", "new");
    game.run(39);
    assert_eq!(game.text(&note), Some("old"));
    game.run(SOON);
    assert_eq!(game.text(&note), Some("new"));
}
