use crate::*;

/// A square of 8 by 8 whose red says the progress.
fn square(x: f32, seconds: f32) -> PaintLayer {
    PaintLayer::new(vec2(x, 32.0), seconds, |brush, now| {
        brush.rect(
            Rect::new(0.0, 0.0, 8.0, 8.0),
            Color::rgb((now.progress * 120.0).round() as u8, 0, 0),
        );
    })
}

fn sparks(seed: u64) -> Game {
    let mut game = Game::new(PaintLayerModule::default());
    *game.resource() = PaintLayers::default().with_random(Random::new(seed));
    game.resource::<PaintLayers>().start(PaintLayer::new(vec2(48.0, 32.0), 1.0, |brush, now| {
        brush.sparks(Vec2::ZERO, 28.0, now.progress, &now.ramp, &mut now.random);
    }));
    game
}

#[test]
fn it_is_painted_twelve_times_a_second_dithers_out_and_ends() {
    let mut game = Game::new(PaintLayerModule::default());
    game.resource::<PaintLayers>().start(square(40.0, 1.0));
    let mut frames = Vec::new();
    for _ in 0..59 {
        if game.frame().uploads > 0 {
            let shown = game.shown();
            frames.push((shown.values().next().unwrap().r / 10, shown.len()));
        }
    }
    let areas = [64, 64, 64, 64, 64, 64, 60, 48, 36, 28, 16, 4];
    assert_eq!(frames, Vec::from_iter((0..).zip(areas)));
    assert!(game.frame().drawn().is_empty() && game.resource::<PaintLayers>().is_empty());
}

#[test]
fn its_rate_fade_and_reach_are_options() {
    let mut game = Game::new(PaintLayerModule::default());
    game.resource::<PaintLayers>()
        .start(square(40.0, 1.0).with_rate(4.0).with_fade(0.0).with_reach(3.0));
    assert_eq!((0..59).map(|_| game.frame().uploads).sum::<usize>(), 4);
    assert_eq!((extent(&game.shown()), game.shown().len()), ([ivec2(40, 32), ivec2(42, 34)], 9));
}

#[test]
fn its_dither_lies_on_the_worlds_grid() {
    let mut game = Game::new(PaintLayerModule::default());
    game.resource::<PaintLayers>().start(square(41.0, 0.0).with_fade(1.0));
    let shown = game.frame().shown();
    assert!(shown.len() == 32 && shown.keys().all(|&at| Bayer::Four.covers(at.into(), 0.5)));
}

#[test]
fn it_is_the_same_at_any_frame_rate_and_differs_by_seed() {
    assert_alike_at_30_and_144(7, || sparks(1));
    assert_ne!(sparks(1).frame().shown(), sparks(2).frame().shown());
}

#[test]
fn reduced_effects_halve_the_specks() {
    let mut reduced = sparks(1);
    reduced.settings().reduced_effects = true;
    let share =
        reduced.play(20, 60.0).shown().len() as f32 / sparks(1).play(20, 60.0).shown().len() as f32;
    assert!((0.4..0.65).contains(&share), "{share}");
}

#[test]
fn one_too_many_ends_the_oldest_and_those_out_of_view_are_not_painted() {
    let mut game = Game::new(PaintLayerModule::default());
    *game.resource() = PaintLayers::default().with_limit(2);
    [10.0, 30.0, 500.0]
        .into_iter()
        .for_each(|x| game.resource::<PaintLayers>().start(square(x, 1.0)));
    assert_eq!((game.frame().uploads, extent(&game.shown())[0].x), (1, 30));
}
