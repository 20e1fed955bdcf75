use warpweft_runtime::Clock;

use crate::*;

fn duel(module: impl Module) -> (Game, Entity) {
    let mut game = Game::new(module);
    let sprite = Sprite::new(game.image("foe", 8, 8)).with_color(RED);
    let foe = game.put(100.0, 50.0, (sprite, Hittable::default()));
    (game, foe)
}

/// How far the foe is drawn to the right, and whether it flashes, after each of some frames.
fn reel<const N: usize>(game: &mut Game, hit: Hit, frames: [f32; N]) -> [(f32, bool); N] {
    game.world().send(hit);
    frames.map(|seconds| {
        let drawn = game.frame(seconds);
        assert_whole_pixels(&drawn);
        (drawn[0].bounds().center().x - 100.0, drawn.len() == 2 && drawn[1].color() == Color::WHITE)
    })
}

#[test]
fn a_stop_is_40_ms_and_400_by_the_share_up_to_140_and_40_more_if_critical() {
    let foe = World::new().spawn(Flower);
    let cases =
        [(0.0, 40.0), (0.1, 80.0), (0.25, 140.0), (9.0, 140.0), (-1.0, 40.0), (f32::NAN, 40.0)];
    for (share, wanted) in cases {
        let hit = Hit::new(foe, Vec2::X, share);
        assert_close(HitStyle::default().stop_seconds(&hit) * 1e3, wanted, 1e-3);
        assert_close(
            HitStyle::default().stop_seconds(&hit.with_critical(true)) * 1e3,
            wanted + 40.0,
            1e-3,
        );
    }
    let style = HitStyle::default().with_min_stop(0.1).with_stop_by_share(1.0).with_max_stop(2.0);
    assert_close(style.stop_seconds(&Hit::new(foe, Vec2::X, 0.5)), 0.6, 1e-6);
}

#[test]
fn the_longest_stop_comes_out_of_game_time_at_30_and_144_frames_a_second() {
    for rate in [30_u16, 144] {
        let (mut game, foe) = duel(FxModule::default());
        [0.25, 0.0].into_iter().for_each(|share| game.world().send(Hit::new(foe, Vec2::X, share)));
        game.play((rate / 2).into(), 1.0 / f32::from(rate));
        assert_close(game.service::<Clock>().elapsed() as f32, 0.5 - 0.14, 1e-4);
    }
}

#[test]
fn a_stop_in_steps_empties_them_and_leaves_the_clock() {
    let (mut game, foe) = duel(|setup: &mut Setup<'_>| {
        let walk = |mut all: Query<&mut Transform2d>, step: Res<DeltaTime>| {
            all.for_each(|place| place.position.y += 60.0 * step.seconds());
        };
        setup.add(FxModule::default().with_stops_in_steps(true))?.add_system(When::Fixed, walk);
        Ok(())
    });
    game.world().send(Hit::new(foe, Vec2::X, 0.15));
    game.play(30, FRAME);
    assert_close(game.world().get::<Transform2d>(foe).unwrap().position.y, 50.0 + 30.0 - 6.0, 1e-3);
    assert_close(game.service::<Clock>().elapsed() as f32, 0.5, 1e-4);
}

#[test]
fn a_stop_of_two_entities_spares_a_third_and_the_game() {
    let (mut game, foe) = duel(FxModule::default());
    let [hero, other] = [(); 2].map(|()| game.put(0.0, 0.0, Hittable::default()));
    game.world().send(Hit::new(foe, Vec2::X, 0.15).with_stop(StopScope::TargetAnd(hero)));
    game.world().send(Hit::new(other, Vec2::X, 1.0).with_stop(StopScope::Nothing));
    for (frames, scales) in [(6, [0.0, 0.0, 1.0]), (1, [1.0; 3])] {
        game.play(frames, FRAME);
        assert_eq!(
            [foe, hero, other].map(|it| game.world().get::<Hittable>(it).unwrap().time_scale()),
            scales
        );
    }
    assert_eq!(game.resource::<FixedTime>().steps(), 7);
}

#[test]
fn recoil_is_2_or_3_whole_pixels_and_falls_as_a_square_over_120_ms() {
    let (mut game, foe) = duel(FxModule::default());
    let (hit, frames) =
        (Hit::new(foe, vec2(50.0, 0.0), 0.1), [0.0, 0.025, 0.025, 0.025, 0.025, 0.025]);
    let flashes = [true, true, true, true, false, false];
    for (hit, pixels) in [(hit, [2, 1, 1, 0, 0, 0]), (hit.with_critical(true), [3, 2, 1, 0, 0, 0])]
    {
        assert!(
            reel(&mut game, hit, frames)
                .into_iter()
                .eq(pixels.map(|it| it as f32).into_iter().zip(flashes))
        );
    }
    game.resource::<HitStyle>().recoil = 64.0;
    assert_eq!(
        reel(&mut game, hit, [0.0, 0.03, 0.03, 0.03, 0.03]).map(|it| it.0),
        [64.0, 36.0, 16.0, 4.0, 0.0]
    );
    assert_eq!(game.world().get::<Transform2d>(foe).unwrap().position, vec2(100.0, 50.0));
}

#[test]
fn a_flash_stays_in_its_batch_and_under_what_is_in_front() {
    let (mut game, foe) = duel(FxModule::default());
    game.put(100.0, 52.0, Sprite::colored(Color::BLACK, 4.0, 4.0));
    game.world().send(Hit::new(foe, Vec2::X, 0.1));
    assert!(game.frame(FRAME).iter().map(Instance::color).eq([RED, Color::WHITE, Color::BLACK]));
    assert_eq!(game.batches().len(), 1);
}

#[test]
fn reduced_effects_have_no_flash_and_reduced_motion_no_recoil() {
    for (effects, wanted) in [(true, (2.0, false)), (false, (0.0, true))] {
        let (mut game, foe) = duel(FxModule::default());
        let settings = game.service::<Settings>();
        (settings.reduced_effects, settings.reduced_motion) = (effects, !effects);
        assert_eq!(reel(&mut game, Hit::new(foe, Vec2::X, 0.1), [0.0]), [wanted]);
    }
}

#[test]
fn a_flash_and_a_recoil_end_in_a_scene_that_has_been_covered() {
    let (mut game, foe) = duel(FxModule::default());
    assert_eq!(reel(&mut game, Hit::new(foe, Vec2::X, 0.1), [0.0]), [(2.0, true)]);
    game.service::<Scenes>().push(Menu);
    assert_eq!(colored(&game.play(12, FRAME), RED), [Rect::new(96.0, 46.0, 8.0, 8.0)]);
    assert_eq!(game.drawn().len(), 1);
}

#[test]
fn a_reaction_is_alike_at_30_and_144_frames_a_second() {
    assert_alike_at_30_and_144(1, || {
        let foe = duel(FxModule::default()).1;
        let hit = Hit::new(foe, Vec2::X, 0.1).with_stop(StopScope::Target);
        let (mut game, _) = duel(sending(FxModule::default(), 6, hit));
        game.resource::<HitStyle>().recoil = 60.0;
        game
    });
}

#[test]
fn bad_numbers_and_a_target_that_is_gone_do_no_harm() {
    let (mut game, foe) = duel(FxModule::default());
    for bad in BAD_NUMBERS {
        let style =
            HitStyle::default().with_recoil(bad).with_recoil_seconds(bad).with_flash_seconds(bad);
        *game.resource() = style.with_min_stop(bad);
        let pushes = reel(&mut game, Hit::new(foe, vec2(bad, 1.0), bad), [0.0, 0.1]);
        assert_eq!(pushes.map(|it| it.0), [0.0; 2]);
    }
    game.world().send(Hit::new(foe, Vec2::X, 0.1).with_stop(StopScope::Target));
    game.world().despawn(foe).unwrap();
    assert_eq!(game.play(20, FRAME), []);
}

#[test]
fn a_warm_fight_allocates_nothing() {
    let (mut game, foe) = duel(FxModule::default());
    game.assert_warm_frames_allocate_nothing(|game, frame| {
        if frame % 4 == 0 {
            game.world().send(Hit::new(foe, Vec2::X, 0.0));
            game.world().send(FloatingText::number(vec2(100.0, 40.0), frame));
        }
    });
}

#[test]
fn a_cull_is_in_view_within_its_reach_and_follows_the_camera() {
    let mut game = Game::new(FxModule::default());
    let all = [(10.0, 0.0), (-10.0, 16.0), (-10.0, f32::NAN), (400.0, 16.0)];
    let all = all.map(|(x, reach)| game.put(x, 90.0, Cull::new(reach)));
    for (x, wanted) in [(160.0, [true, true, false, false]), (400.0, [false, false, false, true])] {
        game.resource::<Camera>().position.x = x;
        game.frame(FRAME);
        assert_eq!(all.map(|it| game.world().get::<Cull>(it).unwrap().is_in_view()), wanted);
    }
}
