use crate::*;

const FOOT: Vec2 = vec2(100.3, 80.4);

/// With digits of 3 by 5, and no shadow.
fn lettered(module: impl Module) -> Game {
    let mut game = Game::new(module);
    let font = BitmapFont::from_grid(game.image("digits", 30, 5), [3, 5], "0123456789");
    let font = game.service::<Assets>().add("digits", font);
    let style = FloatingStyle::default().with_font(Some(font)).with_size(5.0);
    game.resource::<FloatingTexts>().style = style.with_shadow(Color::TRANSPARENT);
    game
}

#[test]
fn it_pops_holds_rises_and_fades_by_whole_pixels() {
    let mut game = lettered(FxModule::default());
    game.world().send(FloatingText::number(FOOT, 123).with_color(RED));
    let poses = [0.0, 0.07, 0.07, 0.15, 0.15, 0.15, 0.16, 0.11].map(|seconds| {
        let drawn = game.frame(seconds);
        assert_whole_pixels(&drawn);
        let block = union(&colored(&drawn, RED));
        assert_eq!((block.min.x, block.size()), (96.0, vec2(9.0, 5.0)));
        (80 - block.max.y as u8, drawn[0].color().a)
    });
    assert_eq!(
        poses,
        [(0, 255), (4, 255), (0, 255), (0, 255), (0, 255), (4, 255), (8, 170), (11, 85)]
    );
    assert_eq!((game.frame(0.04), game.resource::<FloatingTexts>().iter().len()), (vec![], 0));
}

#[test]
fn it_swells_under_an_ordinary_camera_and_does_not_pop_under_either_setting() {
    for (effects, motion, height) in [(false, false, 7.0), (true, false, 5.0), (false, true, 5.0)] {
        let mut game = lettered(FxModule::default()).smooth();
        let settings = game.service::<Settings>();
        (settings.reduced_effects, settings.reduced_motion) = (effects, motion);
        game.world().send(FloatingText::new(vec2(100.0, 80.0), "7"));
        game.frame(0.0);
        let glyph = game.frame(0.07)[0].bounds();
        assert_close(glyph.size().y, height, 1e-3);
        assert_eq!(glyph.max.y < 79.0, height > 5.0);
    }
}

#[test]
fn the_oldest_gives_way_and_those_out_of_view_are_not_drawn() {
    let mut game = lettered(FxModule::default());
    game.resource::<FloatingTexts>().style.limit = 3;
    (1..=5_u8).for_each(|it| {
        game.world().send(FloatingText::number(vec2(f32::from(it) * 75.0, 50.0), it))
    });
    assert_eq!(game.frame(FRAME).len(), 2);
    assert!(game.resource::<FloatingTexts>().iter().map(ToString::to_string).eq(["3", "4", "5"]));
    game.resource::<FloatingTexts>().clear();
    assert_eq!(game.frame(FRAME), []);
}

#[test]
fn a_place_that_is_not_finite_is_reported_and_spares_the_rest() {
    let mut game = lettered(FxModule::default());
    [Vec2::NAN, FOOT].into_iter().for_each(|at| game.world().send(FloatingText::number(at, 1)));
    game.0.frame(FRAME);
    assert!(game.failures()[0].contains("the place of a floating text is NaN"));
    assert_eq!(game.drawn().len(), 1);
}

#[test]
fn bad_numbers_are_clamped_so_that_it_ends() {
    for bad in BAD_NUMBERS {
        let mut game = Game::new(FxModule::default());
        let style = FloatingStyle::default().with_size(bad);
        game.resource::<FloatingTexts>().style =
            style.with_rise(bad).with_rise_seconds(bad).with_depth(bad);
        game.world().send(FloatingText::number(FOOT, 1));
        game.play(2, 0.07);
        game.play(44, 0.25);
        assert_eq!(game.resource::<FloatingTexts>().iter().len(), 0);
    }
}

#[test]
fn it_is_alike_at_30_and_144_frames_a_second() {
    let text = FloatingText::number(FOOT, 42);
    assert_alike_at_30_and_144(5, || {
        lettered(sending(FxModule::default(), 4, text.clone())).smooth()
    });
}
