use super::*;

fn loaded(game: &mut Game) -> (Handle<String>, Revision) {
    game.write("note", "text");
    let handle = game.assets().load("note");
    game.settle();
    let revision = game.assets().revision(&handle).unwrap();
    (handle, revision)
}

#[test]
fn an_asset_is_freed_a_second_after_its_last_handle() {
    let mut game = Game::new();
    let (handle, revision) = loaded(&mut game);
    game.run(20);
    drop(handle);
    game.run(7);
    let changes = game.assets().changes();
    assert!(game.assets().is_current(revision));
    game.run(1);
    assert!(!game.assets().is_current(revision) && game.assets().changes() > changes);

    let (_handle, next) = loaded(&mut game);
    assert!(next.index() == revision.index() && !game.assets().is_current(revision));
}

#[test]
fn one_that_is_asked_for_again_in_time_is_not_loaded_again() {
    let mut game = Game::new();
    let (_, revision) = loaded(&mut game);
    game.run(7);
    let handle = game.assets().load::<String>("note");
    game.run(20);
    assert_eq!(game.assets().revision(&handle), Some(revision));
}

#[test]
fn one_that_is_asked_for_in_every_frame_stays_though_no_handle_does() {
    let mut game = Game::with(AssetsModule::default().with_linger(0.0));
    let (_, revision) = loaded(&mut game);
    for frame in 0..20 {
        let handle = if frame < 10 { game.assets().load("note") } else { Handle::new("note") };
        assert_eq!(game.assets().revision::<String>(&handle), Some(revision));
        drop(handle);
        game.run(1);
    }
}

#[test]
fn the_time_can_be_set() {
    for (linger, is_freed) in [(0.0, true), (-1.0, true), (f32::NAN, true), (f32::INFINITY, false)]
    {
        let mut game = Game::with(AssetsModule::default().with_linger(linger));
        let (handle, revision) = loaded(&mut game);
        game.run(1);
        assert!(game.assets().is_current(revision));
        drop(handle);
        game.run(1);
        assert_eq!(game.assets().is_current(revision), !is_freed, "{linger}");
    }
}

#[test]
fn a_checkpoint_keeps_its_handles_assets_alive() {
    #[derive(Component, Clone)]
    struct Sign(Handle<String>);

    let (mut game, mut world) = (Game::new(), World::new());
    let (handle, revision) = loaded(&mut game);
    let sign = world.spawn(Sign(handle));
    let checkpoint = world.checkpoint().unwrap();
    world.despawn(sign).unwrap();
    game.run(20);
    world.restore(&checkpoint).unwrap();
    assert_eq!(game.assets().revision(&world.get::<Sign>(sign).unwrap().0), Some(revision));

    drop((world, checkpoint));
    game.run(8);
    assert!(!game.assets().is_current(revision));
}

#[test]
fn what_a_map_names_goes_after_the_map() {
    let mut game = Game::new();
    game.assets().add_loader(&[], load_map);
    game.write("tiles.png", dot());
    game.write("one.map", "load tiles.png");
    let map = game.assets().load::<Map>("one.map");
    game.run(30);
    let assets = game.assets();
    let image = assets.revision(&assets.get(&map).unwrap().images[0]).unwrap();
    drop(map);
    game.run(16);
    assert!(!game.assets().is_current(image));
}

#[test]
fn what_code_made_stays_until_it_is_released() {
    let mut game = Game::new();
    let handle = game.assets().add("made", 7);
    let revision = game.assets().revision(&handle).unwrap();
    drop(handle);
    game.run(20);
    assert!(game.assets().is_current(revision));
    game.assets().release(&Handle::<i32>::new("made"));
    game.run(8);
    assert!(!game.assets().is_current(revision));
}
