//! Widgets that follow a value.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use warpweft_runtime::GameWorld;

use crate::*;

#[derive(Resource, Clone, PartialEq)]
struct Purse {
    coins: u32,
    keys: u32,
}

#[derive(Component, Clone, PartialEq)]
struct Health(u32);

fn coins() -> Source<u32> {
    resource::<Purse>().field(|purse| &purse.coins)
}

#[test]
fn a_binding_applies_once_for_each_change_and_an_equal_write_is_silent() {
    let (mut game, calls) = (Game::new(), Arc::new(AtomicU32::new(0)));
    let counter = calls.clone();
    game.show(label("none").bind(coins(), move |coins, label| {
        counter.fetch_add(1, Relaxed);
        label.words.set(coins);
    }));
    assert!(game.shows("none"));
    for (coins, keys, text, applied) in
        [(5, 0, "5", 1), (5, 0, "5", 1), (5, 9, "5", 1), (60, 9, "60", 2)]
    {
        game.world().insert_resource(Purse { coins, keys });
        assert!(game.frame().shows(text) && calls.load(Relaxed) == applied);
    }
}

#[test]
fn a_binding_hides_a_widget_and_shows_it_again() {
    let mut game =
        Game::showing(label("Rich").bind_style(coins(), |&it, style| style.hidden = it < 9));
    for coins in [1, 10, 2] {
        game.world().insert_resource(Purse { coins, keys: 0 });
        assert_eq!(game.frame().shows("Rich"), coins == 10);
    }
}

#[test]
fn an_overlay_binds_to_the_scenes_world_and_to_the_game_world() {
    let mut game = Game::on(Headless::new(), |setup: &mut Setup<'_>| {
        let hero = setup.world().spawn(Health(3));
        setup.services().get_mut::<GameWorld>()?.insert_resource(Purse { coins: 8, keys: 0 });
        setup.add_to_overlay(move |overlay: &mut Setup<'_>| {
            let health = label("")
                .bind(component::<Health>(hero).in_scene(), |it, label| label.words.set(it.0));
            let coins = label("").bind(coins().in_game(), |it, label| label.words.set(it));
            row((health, coins)).spawn(overlay.add(UiModule::default())?.world());
            Ok(())
        })?;
        Ok(())
    });
    assert_eq!(game.frame().texts(), ["3", "8"]);
    game.world().query_mut::<&mut Health>().unwrap().for_each(|health| health.0 = 2);
    game.service::<GameWorld>().resource_mut::<Purse>().unwrap().coins = 7;
    assert_eq!(game.frame().texts(), ["2", "7"]);
}

#[test]
fn a_bound_widget_follows_a_restore() {
    let mut game = Game::showing(label("").bind(coins(), |it, label| label.words.set(it)));
    game.world().insert_resource(Purse { coins: 1, keys: 0 });
    let before = game.frame().world().checkpoint().unwrap();
    game.resource::<Purse>().coins = 2;
    game.frame().world().restore(&before).unwrap();
    game.resource::<Purse>().coins = 2;
    assert!(game.frame().shows("2"));
    game.world().restore(&before).unwrap();
    assert!(game.frame().shows("1"));
}
