use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::*;

fn game_with_maps() -> Game {
    let mut game = Game::new();
    game.assets().add_loader(&["map"], load_map);
    game
}

#[test]
fn the_longest_extension_chooses_the_loader_in_any_letter_case() {
    let mut game = Game::new();
    game.assets().add_loader(&["json"], |_| Ok(0));
    game.assets().add_loader(&[".Atlas.json", "pack"], |_| Ok(1));
    game.assets().add_loader(&["JSON"], |_| Ok(2));
    let paths = ["a.ATLAS.JSON", "b.pack", "atlas.json", "éjson", "c.txt"];
    paths.iter().for_each(|path| game.write(path, ""));
    let none = Err(LoadError::NoLoader("i32".into()));
    assert_eq!(paths.map(|path| game.load(path)), [Ok(1), Ok(1), Ok(2), none.clone(), none]);
}

#[test]
fn one_file_can_be_assets_of_several_types_and_options() {
    let mut game = Game::new();
    game.assets().add_loader(&["txt"], |file| Ok([file.path(), file.options()].map(String::from)));
    game.write("C#4.txt", "note");
    assert_eq!(game.load::<String>("C#4.txt").unwrap(), "note");
    assert_eq!(game.load::<[String; 2]>("C#4.txt?a/../b").unwrap(), ["C#4.txt", "a/../b"]);
}

#[test]
fn a_loader_reads_files_by_the_paths_that_editors_write() {
    let mut game = game_with_maps();
    let files = [
        ("maps/near by.txt", "./near by.txt"),
        ("sets/up.txt", "..\\sets\\up.txt"),
        ("sets/Case.txt", "../SETS/case.TXT"),
        ("maps/fore\u{302}t.txt", "Forêt.txt"),
        ("maps/windows.txt", "C:\\Users\\Zoë\\windows.txt"),
        ("maps/unix.txt", "/home/zoe/art/unix.txt"),
        ("maps/share.txt", "\\\\server\\art\\share.txt"),
    ];
    files.iter().for_each(|&(path, _)| game.write(path, path));
    game.write("maps/one.map", files.map(|(_, named)| format!("read {named}\r\n")).concat());
    assert_eq!(game.load::<Map>("maps/one.map").unwrap().parts, files.map(|(path, _)| path));
}

#[test]
fn the_exact_spelling_wins_over_a_close_one() {
    let mut game = Game::new();
    ["ART/a.txt", "art/A.txt", "art/a.txt"].iter().for_each(|&path| game.write(path, path));
    assert_eq!(game.load::<String>("art/a.txt").unwrap(), "art/a.txt");
    assert_eq!(game.load::<String>("art/a.TXT").unwrap(), "art/A.txt");
}

#[test]
fn files_that_are_asked_for_together_cost_one_more_run_of_the_loader() {
    let (mut game, runs) = (Game::new(), Arc::new(AtomicU32::new(0)));
    let counted = runs.clone();
    game.assets().add_loader(&[], move |file| {
        counted.fetch_add(1, Relaxed);
        load_map(file)
    });
    (0..100).for_each(|number| game.write(&number.to_string(), "part"));
    game.write("big.map", String::from_iter((0..100).map(|number| format!("read {number}\n"))));
    assert_eq!(game.load::<Map>("big.map").unwrap().parts.len(), 100);
    assert_eq!(runs.load(Relaxed), 2);
}

#[test]
fn a_loader_that_can_do_without_a_file_still_waits_to_learn_whether_it_is_there() {
    let mut game = Game::new();
    game.assets().add_loader(&[], |file| Ok(["here", "not here"].map(|it| file.read(it).is_ok())));
    game.write("here", "");
    assert_eq!(game.load("here"), Ok([true, false]));
}

#[test]
fn a_missing_part_is_named_with_the_file_that_needs_it() {
    let mut game = game_with_maps();
    game.write("maps/one.map", "read ../sets/lost.set");
    game.load::<Map>("maps/one.map").unwrap_err();
    let start = "cannot load `maps/one.map`: it needs `sets/lost.set`: there is no such file";
    assert!(game.reports()[0].0.starts_with(start), "{:?}", game.reports());
}

#[test]
fn an_image_that_a_map_names_counts_in_the_progress_and_may_fail_alone() {
    let mut game = game_with_maps();
    game.write("art/tiles.png", dot());
    game.write("maps/one.map", "load ..\\Art\\Tiles.PNG\nload lost.png\nload lost.png");
    let map = game.load::<Map>("maps/one.map").unwrap();
    assert_eq!(counts(game.assets().progress()), (3, 1, 3));
    assert!(game.assets().get(&map.images[0]).is_some());
    assert!(matches!(&game.reports()[..], [(message, 1)] if message.contains("`maps/lost.png`")));
}

#[test]
fn files_that_name_each_other_finish_loading() {
    #[derive(Clone)]
    struct Room(Handle<Room>);

    let mut game = Game::new();
    game.assets().add_loader(&[], |file| Ok(Room(file.load(&file.text()?))));
    game.write("hall", "cellar");
    game.write("cellar", "hall");
    let Room(cellar) = game.load("hall").unwrap();
    assert_eq!(game.assets().get(&cellar).unwrap().0.path(), "hall");
}

#[test]
fn a_loader_that_asks_for_too_many_files_is_stopped() {
    let mut game = game_with_maps();
    game.write("big.map", String::from_iter((0..4097).map(|number| format!("read {number}\n"))));
    let error = game.load::<Map>("big.map").unwrap_err();
    assert!(matches!(error, LoadError::TooLarge { found: 4097, limit: 4096, .. }));
}

#[test]
fn a_loader_that_panics_fails_its_own_file() {
    let mut game = Game::new();
    game.assets().add_loader(&[], |file| Ok(file.bytes()[0]));
    game.write("empty", "");
    game.write("full", "x");
    assert!(matches!(game.load::<u8>("empty"), Err(LoadError::Crashed(_))));
    assert_eq!(game.load("full"), Ok(b'x'));
}
