use crate::*;

fn backdrop(change: impl FnOnce(Parallax) -> Parallax) -> Game {
    let mut game = Game::new(ParallaxModule::default());
    let layer = change(Parallax::new(game.image("hills", 37, 23), 0.3));
    game.world().spawn(layer);
    game
}

#[test]
fn a_factor_of_0_is_fixed_to_the_screen_1_to_the_world_and_more_is_foreground() {
    for (factor, wanted) in [(0.0, 140.0), (0.5, 120.0), (1.0, 100.0), (1.5, 80.0)] {
        let mut game = backdrop(|it| {
            it.with_factor(vec2(factor, 0.0)).with_offset(vec2(100.0, 7.0)).with_repeat([false; 2])
        });
        game.resource::<Camera>().position += vec2(40.0, 10.0);
        assert!(game.frame(FRAME).iter().map(Instance::corner).eq([vec2(wanted, 17.0)]));
    }
}

#[test]
fn copies_fill_the_view_along_each_axis_that_repeats_with_no_seam() {
    for (snaps, repeat) in [(true, [true, false]), (false, [false, true]), (false, [true; 2])] {
        let mut game = backdrop(|it| {
            it.with_repeat(repeat)
                .with_factor(Vec2::select(repeat.into(), vec2(0.3, 0.7), Vec2::ZERO))
                .with_scale(1.13)
        });
        game.resource::<Camera>().snap = snaps;
        for scroll in [0.0, 13.37, -977.1, 20_011.6] {
            game.resource::<Camera>().position = Vec2::splat(scroll);
            let (drawn, view) = (game.frame(FRAME), game.resource::<Camera>().view());
            let on_screen = |it: &Instance| Rect {
                min: view.to_pixels(it.bounds().min),
                max: view.to_pixels(it.bounds().max),
            };
            let tiles = Vec::from_iter(drawn.iter().map(on_screen));
            assert!(tiles.iter().all(|it| it.min.abs_diff_eq(it.min.round(), 0.02)));
            let (whole, area) = (union(&tiles), |it: &Rect| it.size().round().element_product());
            assert_eq!(tiles.iter().map(area).sum::<f32>(), area(&whole));
            let fills =
                whole.min.cmple(Vec2::splat(0.02)) & whole.max.cmpge(view.viewport.max - 0.02);
            assert_eq!((<[bool; 2]>::from(fills), game.batches().len()), (repeat, 1));
            if snaps {
                assert_whole_pixels(&drawn);
            }
        }
    }
}

#[test]
fn it_drifts_unless_motion_or_effects_are_reduced() {
    for (reduced, wanted) in [
        ((false, false), vec2(20.0, 5.0)),
        ((true, false), Vec2::ZERO),
        ((false, true), Vec2::ZERO),
    ] {
        let mut game = backdrop(|it| it.with_drift(vec2(40.0, 10.0)).with_repeat([false; 2]));
        let settings = game.service::<Settings>();
        (settings.reduced_motion, settings.reduced_effects) = reduced;
        assert_eq!(game.play(5, 0.1)[0].corner(), wanted);
    }
}

#[test]
fn it_is_alike_at_30_and_144_frames_a_second() {
    assert_alike_at_30_and_144(4, || backdrop(|it| it.with_drift(vec2(-31.0, 9.0))).smooth());
}

#[test]
fn a_vector_that_is_not_finite_draws_nothing() {
    for bad in [Vec2::NAN, Vec2::INFINITY] {
        for change in [Parallax::with_factor, Parallax::with_offset, Parallax::with_drift] {
            assert_eq!(backdrop(|it| change(it, bad).with_repeat([true; 2])).frame(FRAME), []);
        }
    }
}

#[test]
fn a_warm_frame_allocates_nothing() {
    let mut game = backdrop(|it| it.with_repeat([true; 2]));
    game.assert_warm_frames_allocate_nothing(|game, _| game.resource::<Camera>().position += 7.3);
}
