use std::sync::{Arc, Mutex};

use warpweft_backend_api::{FolderStorage, PendingRead, ReadSender, StorageError};
use warpweft_runtime::Services;

use super::*;

/// A storage whose reads end when the test says, as on a slow network.
#[derive(Default)]
struct Slow(Mutex<Vec<(String, ReadSender)>>);

impl Slow {
    fn game(module: AssetsModule) -> (Game, Arc<Self>) {
        let slow = Arc::new(Self::default());
        (Game::with(module.with_storage(slow.clone())), slow)
    }

    fn reading(&self) -> Vec<String> {
        let reads = self.0.lock().unwrap();
        reads
            .iter()
            .filter(|(_, read)| !read.is_cancelled())
            .map(|(path, _)| path.clone())
            .collect()
    }

    fn answer(&self, path: &str, outcome: Result<Vec<u8>, StorageError>) {
        let mut reads = self.0.lock().unwrap();
        let (_, read) = reads.extract_if(.., |(other, _)| other == path).next().unwrap();
        read.finish(outcome);
    }
}

impl Storage for Slow {
    fn read_asset(&self, path: &str, _: u64) -> PendingRead {
        let (sender, read) = PendingRead::channel(path);
        self.0.lock().unwrap().push((path.into(), sender));
        read
    }

    fn save(&self, _: &str, _: &[u8]) -> Result<(), StorageError> {
        unreachable!("assets are only read")
    }

    fn load(&self, _: &str) -> Result<Option<Vec<u8>>, StorageError> {
        unreachable!("assets are only read")
    }

    fn remove(&self, _: &str) -> Result<(), StorageError> {
        unreachable!("assets are only read")
    }

    fn list(&self) -> Result<Vec<String>, StorageError> {
        unreachable!("assets are only read")
    }
}

fn load_numbered(game: &mut Game, count: u32) -> Vec<Handle<String>> {
    (0..count).map(|number| game.assets().load(&number.to_string())).collect()
}

#[test]
fn six_load_at_a_time_in_order_with_progress() {
    let (mut game, slow) = Slow::game(AssetsModule::default());
    let handles = load_numbered(&mut game, 8);
    assert_eq!(counts(game.assets().progress()), (0, 0, 8));
    game.run(3);
    assert_eq!(slow.reading(), ["0", "1", "2", "3", "4", "5"]);

    slow.answer("2", Ok(b"two".into()));
    game.run(1);
    assert_eq!(
        (slow.reading().len(), game.assets().status(&handles[2])),
        (5, AssetStatus::Loading)
    );
    game.run(1);
    assert_eq!(slow.reading(), ["0", "1", "3", "4", "5", "6"]);
    assert_eq!(game.text(&handles[2]), Some("two"));
    assert_eq!(game.assets().progress().fraction(), 0.125);
}

#[test]
fn the_number_at_a_time_can_be_set_and_is_at_least_one() {
    for (asked, reading) in [(2, 2), (0, 1)] {
        let (mut game, slow) = Slow::game(AssetsModule::default().with_max_loads(asked));
        let _handles = load_numbered(&mut game, 8);
        game.run(1);
        assert_eq!(slow.reading().len(), reading);
    }
}

#[test]
fn a_file_loads_once_however_it_is_asked_for_and_progress_starts_again_with_the_next_batch() {
    let mut game = Game::new();
    assert_eq!(game.assets().progress().fraction(), 1.0);
    game.write("a/b.txt", "b");
    let spellings = ["a/b.txt", "a\\b.txt", "./a//c/../b.txt"];
    let handles = spellings.map(|path| game.assets().load::<String>(path));
    assert_eq!(handles.each_ref().map(Handle::path), ["a/b.txt"; 3]);
    game.settle();
    let _again = game.assets().load::<String>("a/b.txt");
    assert_eq!(counts(game.assets().progress()), (1, 0, 1));
    let _next = load_numbered(&mut game, 2);
    assert_eq!(counts(game.assets().progress()), (0, 0, 2));
}

#[test]
fn a_failure_names_its_file_and_cause_once_and_spares_the_rest() {
    let mut game = Game::new();
    game.write("good.png", dot());
    game.write("broken.png", "RIFF....WEBP");
    let mut held = Vec::new();
    for _ in 0..10 {
        held.extend(
            ["missing.png", "broken.png", "good.png"].map(|it| game.assets().load::<Image>(it)),
        );
        game.run(1);
    }
    assert_eq!(game.assets().status(&held[2]), AssetStatus::Ready);
    assert_eq!(counts(game.assets().progress()), (3, 2, 3));
    assert_eq!(game.assets().failures().count(), 2);
    let missing =
        "cannot load `missing.png`: there is no such file in the storage in memory; check the path";
    let broken =
        "cannot load `broken.png`: it is not a PNG, JPEG, GIF or BMP image; export it as one";
    assert_eq!(game.reports(), [(missing.into(), 1), (broken.into(), 1)]);
}

#[test]
fn a_failed_load_can_be_retried() {
    let (mut game, slow) = Slow::game(AssetsModule::default());
    let handles = load_numbered(&mut game, 3);
    game.run(1);
    for path in slow.reading() {
        slow.answer(
            &path,
            Err(StorageError::Failed { name: path.clone(), cause: "timed out".into() }),
        );
    }
    game.run(2);
    assert!(game.reports()[0].0.ends_with("timed out") && slow.reading().is_empty());

    game.assets().retry(&handles[1]);
    game.run(1);
    slow.answer("1", Ok(b"one".into()));
    game.settle();
    assert_eq!(game.text(&handles[1]), Some("one"));
    game.assets().retry(&handles[1]);
    game.assets().retry_all();
    game.run(1);
    assert_eq!(
        (slow.reading(), game.assets().failures().count()),
        (vec!["0".into(), "2".into()], 0)
    );
}

#[test]
fn a_load_can_be_cancelled_at_any_stage_and_asked_for_again() {
    let (mut game, slow) = Slow::game(AssetsModule::default().with_max_loads(2));
    let handles = load_numbered(&mut game, 4);
    game.run(1);
    slow.answer("0", Ok(b"decoding".into()));
    game.run(1);
    handles[..3].iter().for_each(|handle| game.assets().cancel(handle));
    game.run(3);
    assert!(
        handles[..3].iter().all(|handle| game.assets().status(handle) == AssetStatus::Unloaded)
    );
    assert_eq!((slow.reading(), counts(game.assets().progress())), (vec!["3".into()], (0, 0, 1)));

    game.assets().cancel_all();
    assert!(game.assets().progress().is_done() && slow.reading().is_empty());
    let _again = game.assets().load::<String>("0");
    game.run(1);
    assert_eq!((slow.reading(), game.reports()), (vec!["0".into()], vec![]));
}

/// Asks for a map as it loads, and checks as it enters that the map's image is there.
#[derive(Default)]
struct Level(Option<Handle<Map>>);

impl Scene for Level {
    fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        let assets = setup.services().get_mut::<Assets>()?;
        assets.add_loader(&[], load_map);
        self.0 = Some(assets.load("level.map"));
        Ok(())
    }

    fn enter(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        let assets = setup.services().get::<Assets>()?;
        let map = self.0.as_ref().and_then(|map| assets.get(map));
        assert!(map.is_none_or(|map| assets.get(&map.images[0]).is_some()));
        Ok(())
    }
}

fn scenes(game: &mut Game) -> &mut Scenes {
    game.engine.services_mut().get_mut().unwrap()
}

#[test]
fn a_scene_waits_for_what_it_asked_for_and_what_that_names_and_for_nothing_later() {
    for image_was_asked_for_later in [false, true] {
        let (mut game, slow) = Slow::game(AssetsModule::default());
        scenes(&mut game).push(Level::default());
        game.run(2);
        let _later = game.assets().load::<String>("never answered");
        let _image = image_was_asked_for_later.then(|| game.assets().load::<Image>("tiles.png"));
        slow.answer("level.map", Ok(b"load tiles.png".into()));
        game.run(9);
        assert!(scenes(&mut game).loading().is_some());
        slow.answer("tiles.png", Ok(dot()));
        game.run(2);
        assert_eq!((scenes(&mut game).names().len(), game.reports()), (2, vec![]));
    }
}

#[test]
fn asking_for_a_map_again_takes_up_what_it_named_and_was_cancelled() {
    let (mut game, slow) = Slow::game(AssetsModule::default());
    game.assets().add_loader(&[], load_map);
    let _map = game.assets().load::<Map>("level.map");
    game.run(1);
    slow.answer("level.map", Ok(b"load tiles.png".into()));
    game.run(3);
    assert_eq!(slow.reading(), ["tiles.png"]);
    game.assets().cancel_all();

    scenes(&mut game).push(Level::default());
    game.run(3);
    assert_eq!(slow.reading(), ["tiles.png"]);
    assert!(scenes(&mut game).loading().is_some());
}

#[test]
fn a_missing_file_does_not_hold_its_scene_back() {
    let mut game = Game::new();
    scenes(&mut game).push(Level::default());
    game.run(3);
    assert_eq!((scenes(&mut game).names().len(), game.reports().len()), (2, 1));
}

#[test]
fn embedded_bytes_come_before_storage_in_any_letter_case() {
    let mut game = Game::with(AssetsModule::default().with_embedded("Text\\Été.txt", b"embedded"));
    game.write("Text/Été.txt", "stored");
    for path in ["Text/Été.txt", "text/e\u{301}TE\u{301}.TXT"] {
        assert_eq!(game.load::<String>(path).unwrap(), "embedded");
    }
}

#[test]
fn an_asset_past_the_size_limit_is_refused_alone_or_with_the_files_that_it_reads() {
    let mut game = Game::with(AssetsModule::default().with_max_bytes(20));
    game.assets().add_loader(&[], load_map);
    game.assets().embed("embedded", &[b'.'; 99]);
    [("a", 20), ("b", 21)].into_iter().for_each(|(path, size)| game.write(path, ".".repeat(size)));
    ["a", "embedded"].iter().for_each(|it| game.write(&format!("{it}.map"), format!("read {it}")));

    assert!(game.load::<String>("a").is_ok() && game.load::<Map>("embedded.map").is_ok());
    let errors = [game.load::<String>("b").unwrap_err(), game.load::<Map>("a.map").unwrap_err()];
    assert_eq!(
        errors.map(|error| error.to_string()),
        [
            "it has 21 bytes, and the limit is 20; make it smaller",
            "it has 26 bytes with the files that it reads, and the limit is 20; make it smaller"
        ]
    );
}

#[test]
fn the_size_limit_is_256_mib() {
    let mut game = Game::new();
    game.write("huge", vec![0; (256 << 20) + 1]);
    assert!(
        matches!(game.load::<String>("huge"), Err(LoadError::TooLarge { limit, .. }) if limit == 256 << 20)
    );
}

#[test]
fn a_path_cannot_leave_the_assets() {
    let mut game = Game::new();
    assert_eq!(game.load::<String>("a/../../notes.txt"), Err(LoadError::Outside));
    for path in ["", "C:\\notes.txt"] {
        assert!(matches!(game.load::<String>(path), Err(LoadError::Unreadable(_))), "{path}");
    }
}

#[test]
fn a_host_with_no_engine_loads_from_a_folder_on_threads() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/assets");
    let module = AssetsModule::default().with_storage(Arc::new(FolderStorage::new(folder, folder)));
    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    Setup::new(&mut world, &mut schedule, &mut services, |_| "all").add(module).unwrap();

    let image = services.get_mut::<Assets>().unwrap().load::<Image>("Files\\INTERLACED.PNG");
    while !services.get::<Assets>().unwrap().progress().is_done() {
        services.begin_frame(0.0, &[]);
        services.end_frame();
        std::thread::yield_now();
    }
    assert_eq!(services.get::<Assets>().unwrap().get(&image).map(Image::size), Some([9, 7]));
}

#[test]
fn a_path_that_names_the_assets_folder_is_told_to_drop_it() {
    let mut game = Game::new();
    game.write("hero.txt", "here");
    let _held = game.assets().load::<String>("assets/hero.txt");
    game.settle();
    let error = game.assets().failures().next().unwrap().to_string();
    assert!(error.ends_with("drop `assets/`"), "{error}");
}
