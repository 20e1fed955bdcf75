use std::hash::{BuildHasher, RandomState};

use warpweft_ecs::{Codecs, SyncTest};
use warpweft_runtime::Services;

use super::*;

#[derive(Component, Clone, Serialize, Deserialize)]
struct Sign(Handle<String>);

fn codecs() -> Codecs {
    let mut codecs = Codecs::new();
    codecs.component::<Sign>("sign", 1).unwrap();
    codecs
}

fn checksum(handle: Handle<String>) -> u64 {
    let mut world = World::new();
    world.spawn(Sign(handle));
    world.checksum()
}

#[test]
fn a_handle_compares_hashes_and_saves_by_its_path_alone() {
    let mut game = Game::new();
    let [other, loaded] = ["other.txt", "a/b.txt"].map(|path| game.assets().load::<String>(path));
    let named = Handle::new("a\\b.txt");
    assert!(loaded == named && loaded != other && loaded < other);
    let hasher = RandomState::new();
    assert_eq!(hasher.hash_one(&loaded), hasher.hash_one(&named));
    assert_eq!(serde_json::to_string(&loaded).unwrap(), r#""a/b.txt""#);
    assert_eq!(checksum(loaded), checksum(named.clone()));
    assert_ne!(checksum(other), checksum(named));
}

#[test]
fn handles_from_a_snapshot_load_their_files_in_another_engine() {
    let mut world = World::new();
    let signs = [(); 3].map(|()| world.spawn(Sign(Game::new().assets().load("sign.txt"))));
    let bytes = codecs().save(&world).unwrap().to_bytes().unwrap();

    let (mut game, mut loaded) = (Game::new(), World::new());
    game.write("sign.txt", "Keep out");
    loaded.load(codecs().read(&bytes).unwrap()).unwrap();
    assert_eq!(loaded.checksum(), world.checksum());
    let handles = signs.map(|sign| loaded.get::<Sign>(sign).unwrap().0.clone());
    assert!(handles.iter().all(|handle| game.assets().status(handle) == AssetStatus::Loading));
    game.settle();
    assert_eq!(counts(game.assets().progress()), (1, 0, 1));
    game.run(20);
    assert!(handles.iter().all(|handle| game.text(handle) == Some("Keep out")));
}

#[test]
fn a_handle_from_a_snapshot_finds_what_code_added_and_keeps_a_loaded_file_alive() {
    let mut game = Game::new();
    game.write("file", "read");
    game.assets().add("made", String::from("made"));
    game.load::<String>("file").unwrap();
    let [made, file] = [r#""made""#, r#""file""#].map(|text| serde_json::from_str(text).unwrap());
    assert_eq!(game.text(&file), Some("read"));
    game.run(20);
    assert_eq!(game.text(&made), Some("made"));
    assert_eq!(game.text(&file), Some("read"));
}

#[test]
fn two_engines_give_one_handle_their_own_assets() {
    let [mut first, mut second] = [(); 2].map(|()| Game::new());
    second.assets().add("in the same slot", String::from("wrong"));
    second.write("name", "second");
    let handle = first.assets().add("name", String::from("first"));
    for _ in 0..20 {
        second.text(&handle);
        second.run(1);
    }
    assert_eq!([first.text(&handle), second.text(&handle)], [Some("first"), Some("second")]);
    assert_eq!(second.assets().changes(), 2);
}

#[test]
fn a_revision_goes_stale_when_its_asset_is_changed_replaced_or_removed() {
    let mut game = Game::new();
    let assets = game.assets();
    let [handle, other] = ["number", "other"].map(|name| assets.add(name, 1));
    let untouched = assets.revision(&other).unwrap();
    let edits: [fn(&mut Assets, &Handle<i32>); 3] = [
        |assets, handle| *assets.get_mut(handle).unwrap() += 1,
        |assets, handle| _ = assets.add(handle.path(), assets.get(handle).unwrap() + 1),
        |assets, handle| assert_eq!(assets.remove(handle), Some(3)),
    ];
    for edit in edits {
        let (revision, changes) = (assets.revision(&handle).unwrap(), assets.changes());
        assert!(assets.is_current(revision) && revision.index() != untouched.index());
        edit(assets, &handle);
        assert!(!assets.is_current(revision) && assets.changes() > changes);
    }
    assert_eq!((assets.revision(&handle), assets.status(&handle)), (None, AssetStatus::Unloaded));
    assert!(assets.is_current(untouched));
}

#[test]
fn adding_an_asset_drops_the_load_of_that_name() {
    let mut game = Game::new();
    game.write("name", "read");
    let handle = game.assets().load("name");
    game.run(1);
    game.assets().add("name", String::from("made"));
    game.run(3);
    assert_eq!(game.text(&handle), Some("made"));
    assert!(game.assets().progress().is_done());
}

#[test]
fn in_a_bare_world_it_passes_the_sync_test() {
    fn post(mut step: Local<u32>, mut assets: OutsideMut<Assets>, mut commands: Commands) {
        *step += 1;
        commands.spawn(Sign(assets.load(["a", "b"][*step as usize % 2])));
    }

    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    schedule.add_phase("all").add_system("all", post);
    let module = AssetsModule::default().with_embedded("a", b"A").with_embedded("b", b"B");
    Setup::new(&mut world, &mut schedule, &mut services, |_| "all").add(module).unwrap();
    world.set_strict(true);
    schedule.prepare(&mut world).unwrap();
    let mut test = SyncTest::new(4);
    for _ in 0..20 {
        services.begin_frame(0.1, &[]);
        let step = |world: &mut World| services.with_context(|it| schedule.run_with(world, it));
        test.advance(&mut world, step).unwrap();
    }
    assert_eq!((world.len(), world.unhashed()), (20, vec![]));
}

#[test]
fn a_warm_frame_that_asks_clones_and_looks_up_does_not_allocate() {
    let module = AssetsModule::default();
    #[cfg(feature = "reload")]
    let module = module.with_reload_interval(f32::INFINITY);
    let mut game = Game::with(module);
    game.write("a/sign.txt", "Keep out");
    let mut held = ["a/sign.txt", "missing.txt"].map(Handle::<String>::new);
    let mut frames = || {
        for _ in 0..20 {
            held = held.each_ref().map(|handle| game.assets().load(handle.path()).clone());
            game.run(1);
        }
        assert_eq!(game.text(&held[0]), Some("Keep out"));
    };
    frames();
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
}
