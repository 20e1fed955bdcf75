use std::time::Duration;

use warpweft_runtime::{Scene, Scenes};
use warpweft_stage::{Color, Sprite};

use super::*;

#[test]
fn it_opens_on_a_key_that_can_be_chosen_and_auto_repeat_does_not_close_it() {
    let mut game = Game::new(module().with_key(Key::Backquote), nothing).open();
    assert!(!game.service::<Debugger>().is_open());
    game.tap(Key::Backquote);
    game.send([PlatformEvent::Key { key: Key::Backquote, pressed: true, repeat: true }]);
    assert!(game.shows("COUNTS"));
    game.tap(Key::Backquote);
    assert!(game.words().is_empty());
}

#[test]
fn it_counts_entities_tables_draws_and_textures() {
    let mut game = Game::new(module(), nothing).open();
    game.service::<Clock>().pause();
    game.world().spawn_batch((0..1233).map(Seed)).unwrap();
    game.world().spawn(Sprite::colored(Color::WHITE, 8.0, 8.0));
    game.wait(A_READING);
    let (tables, textures) = (game.world().stats().tables, game.probe.stats().textures);
    let counts = ["entities", "tables", "draws", "textures"].map(|name| game.value(name));
    assert_eq!(counts, ["1,234", &tables.to_string(), "2", &textures.to_string()]);
    assert_eq!(game.value("checksum").to_owned(), format!("{:016x}", game.world().checksum()));
}

#[test]
fn the_graph_has_a_bar_for_each_frame_against_the_budgets_line() {
    let headless =
        Headless::new().with_size([1280, 720]).with_frame_time(Duration::from_millis(10));
    let mut game =
        Game::on(headless, module().with_budget(Duration::from_millis(20)), nothing).open();
    game.wait(40);
    for extra in [20, 200] {
        game.probe.advance(Duration::from_millis(extra));
        game.wait(1);
    }
    let (top, bottom) = (game.words()[0].1.max.y, game.place("budget").min.y);
    let mut drawn = game.drawn();
    drawn.retain(|(at, color)| at.min.y > top && at.max.y < bottom && color.a < 255);
    let line = drawn.iter().find(|(at, _)| at.size().x > 300.0).unwrap().0;
    let bars = Vec::from_iter(drawn.iter().filter(|(at, _)| at.size().x == 2.0));
    let budget = bars[0].0.max.y - line.max.y;
    let heights = Vec::from_iter(bars.iter().map(|(at, _)| at.size().y / budget));
    assert_eq!((heights.len(), &heights[..4]), (42, &[2.0, 1.5, 0.5, 0.5][..]));
    assert!(bars[0].1 != bars[1].1 && bars[1].1 != bars[2].1);

    game.wait(A_READING);
    let figures = ["budget", "p95", "worst", "hitches"].map(|name| game.value(name));
    assert_eq!(figures, ["20.0 ms", "10.0 ms", "210.0 ms", "1"]);
}

#[test]
fn the_slowest_phases_and_systems_are_named_and_stay_during_a_pause() {
    fn think(probe: Outside<Probe>) {
        probe.advance(Duration::from_millis(3));
    }
    fn walk(probe: Outside<Probe>) {
        probe.advance(Duration::from_millis(1));
    }
    let mut game = Game::new(module(), |setup| {
        setup.add_system(When::Fixed, walk).add_system(When::Update, think);
        Ok(())
    });
    let probe = game.probe.clone();
    game.engine.services_mut().insert(probe.clone());
    game.world().set_clock(move || probe.now());
    let mut game = game.open();
    game.wait(A_READING);
    game.tap(Key::F6);
    game.wait(3 * A_READING);
    let times = ["update", "fixed", "think", "walk", "phases"].map(|name| game.value(name));
    assert_eq!(times, ["3.00 ms", "1.00 ms", "3.00 ms", "1.00 ms", "4.0 ms"]);
    assert!(game.place("think").min.y < game.place("walk").min.y);
}

#[test]
fn errors_are_counted_and_shown_as_they_were_written() {
    let mut game = Game::new(module(), nothing).open();
    (0..12).for_each(|_| game.engine.services_mut().report("test", "no {0} <b>door</b>"));
    game.engine.services_mut().report("test", "zażółć\n".repeat(500));
    game.wait(1);
    assert_eq!([game.value("ERRORS"), game.value("x12")], ["13", "test: no {0} <b>door</b>"]);
    let long = Vec::from_iter(game.texts().into_iter().filter(|text| text.contains("zażółć")));
    assert!(long.len() == 3 && long[2].ends_with('…'), "{long:?}");
}

#[test]
fn a_games_lines_stay_in_the_corner_and_the_overlay_until_they_are_cleared() {
    let mut game = Game::new(module().with_corner(true), nothing);
    (1..=2).for_each(|wave| game.service::<Debugger>().set_line("wave", wave));
    game.wait(2);
    assert!(game.value("wave") == "2" && !game.shows("COUNTS"));
    let mut game = game.open();
    assert!(game.value("wave") == "2" && game.shows("COUNTS"));
    game.service::<Debugger>().clear_lines();
    game.wait(1);
    assert!(!game.shows("wave"));
}

#[test]
fn it_works_while_the_game_is_paused_and_follows_the_top_scene() {
    struct Menu;
    impl Scene for Menu {
        fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
            setup.world().spawn_batch((0..3).map(Seed))?;
            Ok(setup.services().get_mut().map(Clock::pause)?)
        }
    }
    let mut game = Game::new(module(), nothing).open();
    game.service::<Scenes>().push(Menu);
    game.wait(2);
    assert_eq!(game.value("entities"), "3");
    game.click("Entities");
    assert!(game.shows("2v1"));
}

#[test]
fn no_text_overlaps_or_leaves_the_window_at_any_size_and_pixel_ratio() {
    for (size, ratio) in [([1280, 720], 1.0), ([1170, 2532], 3.0), ([1200, 1050], 1.5)] {
        let headless = Headless::new().with_size(size).with_pixel_ratio(ratio);
        let mut game = Game::on(headless, module(), garden).open();
        game.world().spawn((hero(), Transform2d::default()));
        game.engine.services_mut().report("test", "a long story ".repeat(40));
        game.wait(A_READING);
        let window = Rect::new(0.0, 0.0, size[0] as f32 / ratio, size[1] as f32 / ratio);
        for next in ["Entities", "1v1", "Close"] {
            let words = game.words();
            for (index, (text, place)) in words.iter().enumerate() {
                assert_eq!(place.intersection(window), *place, "{text} at {size:?}");
                for (other, there) in &words[..index] {
                    let shared = place.intersection(*there).size();
                    assert!(shared.min_element() < 0.01, "{text} and {other} at {size:?}");
                }
            }
            game.click_at(game.place(next).center() * ratio);
        }
        assert!(game.shows("COUNTS") && !game.shows("Pick"));
    }
}

#[test]
fn a_window_with_no_room_for_it_does_no_harm() {
    let mut game = Game::new(module(), garden).open();
    game.click("Entities");
    game.click("0v1");
    for size in [[200, 90], [1, 1], [0, 0], [30, 4000], [1280, 720]] {
        game.probe.resize(size);
        game.click_at(vec2(15.0, 15.0));
    }
    assert!(game.shows("COUNTS"));
}
