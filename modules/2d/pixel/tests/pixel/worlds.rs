//! The parts together, and each in a bare world.

use warpweft_backend_api::DrawList;
use warpweft_ecs::{Codecs, SyncTest};
use warpweft_runtime::{Clock, Scene, Scenes, Services};

use crate::*;

fn everything(setup: &mut Setup<'_>) -> SystemResult {
    setup
        .add(PixelLayerModule::default())?
        .add(PaintLayerModule::default())?
        .add(EvaporationModule::default())?;
    setup
        .add(DarknessModule::default())?
        .add(SwayModule::default())?
        .add(VignetteModule::default())?;
    setup.world().insert_resource(Darkness::new(Color::BLACK));
    Ok(())
}

fn art(assets: &mut Assets) -> Sprite {
    Sprite::new(assets.add("art", Image::from_fn(6, 12, |_, _| RED.into()).unwrap()))
}

fn dust(at: Vec2) -> PaintLayer {
    PaintLayer::new(at, 0.25, |brush, now| {
        brush.dust(Vec2::ZERO, 9.0, now.progress, &now.ramp, &mut now.random)
    })
}

/// Installs one part alone, and plays it under the sync test while the simulation moves what it `furnish`es.
#[track_caller]
fn assert_works_bare(module: impl Module, furnish: impl Fn(&mut World, &Assets, &Sprite)) {
    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    world.set_strict(true);
    schedule.add_phase("step").add_phase(Phase::new("show").presentation());
    let mut setup = Setup::new(&mut world, &mut schedule, &mut services, |when: When| {
        if when.is_fixed() { "step" } else { "show" }
    });
    let walk = |mut all: Query<&mut Transform2d>| all.for_each(|it| it.position.x += 1.0);
    setup.add(StageModule::default().with_camera(Camera::pixel_art(32.0, 32.0))).unwrap();
    setup.add(module).unwrap().add_system(When::Fixed, walk);
    drop(setup);
    world.insert_resource(DeltaTime::new(0.02).unwrap());
    let (sprite, mut test) = (art(services.get_mut().unwrap()), SyncTest::new(3));

    for _ in 0..8 {
        test.advance(&mut world, |world| {
            world.spawn((Hole::new(9.0), SwayProp::new(sprite.clone())));
            schedule.run_kind(PhaseKind::Simulation, world)
        })
        .unwrap();
        furnish(&mut world, services.get().unwrap(), &sprite);
        services.begin_frame(0.02, &[]);
        services.with_context(|lent| schedule.run_phase_with("show", &mut world, lent)).unwrap();
        assert!(services.get::<Stage>().unwrap().batches().any(|batch| batch.sheet.is_some()));
        services.get_mut::<DrawList>().unwrap().discard();
        services.end_frame();
    }
    assert!(world.unhashed().is_empty());
}

#[test]
fn each_part_draws_alone_in_a_bare_world_and_passes_the_sync_test() {
    assert_works_bare(DarknessModule::default(), |_, _, _| {});
    assert_works_bare(SwayModule::default(), |_, _, _| {});
    assert_works_bare(VignetteModule::default(), |world, _, _| {
        world.resource_mut::<Vignette>().unwrap().strength = 1.0
    });
    assert_works_bare(PixelLayerModule::default(), |world, _, _| {
        world.resource_mut::<PixelLayer>().unwrap().pixel(Vec2::ONE, RED)
    });
    assert_works_bare(PaintLayerModule::default(), |world, _, _| {
        world.resource_mut::<PaintLayers>().unwrap().start(dust(Vec2::ONE))
    });
    assert_works_bare(EvaporationModule::default(), |world, assets, sprite| {
        let all = world.resource_mut::<Evaporations>().unwrap();
        all.start(sprite, Affine2::IDENTITY, Evaporation::default(), assets).unwrap();
    });
}

#[test]
fn a_warm_frame_allocates_nothing_and_is_one_draw_while_everything_changes() {
    let mut game = Game::unwatched(everything);
    let sprite = art(game.service());
    game.put(40.0, 30.0, (Hole::new(20.0).with_flicker(0.2), SwayProp::new(sprite.clone())));
    *game.resource() = Vignette::default().with_strength(1.0).with_pulse(0.5);
    let how = Evaporation::default().with_sweep(0.2).with_life(0.2);
    let mut frame = |number: u32| {
        let at = vec2(30.0 + (number % 20) as f32, 30.0);
        game.resource::<Camera>().position = at;
        game.resource::<PixelLayer>().pixel(at, RED);
        if number.is_multiple_of(5) {
            game.resource::<PaintLayers>().start(dust(at));
            game.resource::<PassingLights>().start(at, 0.3, Hole::new(9.0));
            evaporate(&mut game, &sprite, at, how).unwrap();
        }
        game.engine.frame(1.0 / 30.0);
        assert!(game.probe.stats().draws == 1 && game.probe.stats().uploads >= 5);
    };
    (0..60).for_each(&mut frame);
    assert_eq!(allocation_counter::measure(|| (60..120).for_each(frame)).count_total, 0);
}

#[test]
fn the_pixel_layer_the_darkness_and_the_vignette_are_at_their_stated_depths() {
    let mut game = Game::new(everything);
    let sprite = art(game.service());
    for depth in [499.0, 501.0, 999.0, 1001.0, 2999.0, 3001.0] {
        game.put(9.0, 9.0, (sprite.clone(), Depth(depth)));
    }
    game.resource::<Vignette>().strength = 1.0;
    let sheets = |game: &mut Game| {
        game.resource::<PixelLayer>().pixel(Vec2::ONE, RED);
        let drawn = game.frame().drawn().into_iter().enumerate();
        Vec::from_iter(drawn.filter(|(_, it)| it.bounds().size().x == 96.0).map(|(turn, _)| turn))
    };
    assert_eq!(sheets(&mut game), [1, 4, 7]);
    game.resource::<PixelLayer>().depth = 0.0;
    game.resource::<Darkness>().depth = 1.0;
    game.resource::<Vignette>().depth = 2.0;
    assert_eq!(sheets(&mut game), [0, 1, 2]);
}

#[test]
fn no_odd_number_hangs_fails_or_reaches_the_gpu() {
    for (odd, place) in ODD.into_iter().flat_map(|odd| [(odd, 30.0), (5.0, odd)]) {
        let (mut game, at) = (Game::unwatched(everything), Vec2::splat(place));
        let sprite = art(game.service());
        game.resource::<Camera>().position = at;
        let darkness =
            Darkness::new(Color::BLACK).with_core(odd).with_softness(odd).with_levels(odd as u8);
        *game.resource() = darkness.with_flicker_rate(odd).with_depth(odd);
        *game.resource() =
            Vignette::default().with_strength(1.0).with_clear(odd).with_pulse(odd).with_period(odd);

        let hole = Hole::new(odd).with_squash(odd).with_flicker(odd).with_from_night(odd);
        let prop = SwayProp::new(sprite.clone()).with_reach(odd).with_rooted(odd).with_period(odd);
        game.put(place, place, (hole, prop.with_full_wind(odd).with_strip(odd as u16)));
        game.put(place, place, Hole::new(9.0).with_intensity(odd).with_offset(Vec2::splat(odd)));
        game.resource::<PassingLights>().start(at, odd, hole);
        game.resource::<PixelLayer>().rect(Rect::new(place, place, odd, odd), RED);
        let mut layer = dust(at).with_rate(odd).with_fade(odd).with_reach(odd);
        layer.seconds = odd;
        game.resource::<PaintLayers>().start(layer);
        let how =
            Evaporation::default().with_sweep(odd).with_life(odd).with_rise(odd).with_drift(odd);
        assert_eq!(evaporate(&mut game, &sprite, at, how).is_ok(), place.is_finite(), "{place}");

        let drawn = game.frame().drawn();
        assert!(drawn.iter().all(|it| it.bounds().min.is_finite() && it.bounds().max.is_finite()));
        assert!(!drawn.is_empty() || place != 30.0);
    }
}

#[test]
fn no_zoom_hangs_fails_or_reaches_the_gpu() {
    let mut game = Game::unwatched(everything);
    let sprite = art(game.service());
    game.put(48.0, 32.0, (Hole::new(20.0), SwayProp::new(sprite)));
    for zoom in [1e9, 1e-9] {
        game.resource::<Camera>().zoom = zoom;
        game.resource::<PaintLayers>().start(dust(vec2(48.0, 32.0)));
        assert!(game.frame().drawn().iter().all(|it| it.bounds().size().is_finite()));
    }
}

#[test]
fn each_part_holds_while_the_clock_is_paused_or_its_scene_is_covered() {
    struct Menu;
    impl Scene for Menu {}
    struct Field;
    impl Scene for Field {
        fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
            everything(setup)
        }
    }

    let stops: [fn(&mut Game); 2] =
        [|game| game.service::<Clock>().pause(), |game| game.service::<Scenes>().push(Menu)];
    for stop in stops {
        let mut game = Game::new(|_: &mut Setup<'_>| Ok(()));
        game.service::<Scenes>().replace(Field);
        let sprite = art(game.frame().service());
        let prop = SwayProp::new(sprite.clone()).with_reach(9.0);
        game.put(40.0, 30.0, (Hole::new(20.0).with_flicker(0.3), prop));
        *game.resource() = Vignette::default().with_strength(1.0).with_pulse(0.8);
        game.resource::<PaintLayers>().start(dust(vec2(30.0, 30.0)));
        evaporate(&mut game, &sprite, vec2(50.0, 30.0), Evaporation::default()).unwrap();
        stop(&mut game);
        let before = (game.play(2, 60.0).drawn(), game.shown());
        assert!(before.0.len() >= 5);
        assert!((0..20).all(|_| (game.play(1, 23.0).drawn(), game.shown()) == before));
    }
}

#[test]
fn a_loaded_world_draws_the_same() {
    let mut codecs = Codecs::new();
    add_codecs(&mut codecs).unwrap();
    warpweft_climate::add_codecs(&mut codecs).unwrap();
    let [mut saved, mut loaded] = [Game::new(everything), Game::new(everything)];
    let [sprite, _] = [art(saved.service()), art(loaded.service())];
    saved.put(40.0, 30.0, (Hole::new(20.0), SwayProp::new(sprite)));
    saved.resource::<Darkness>().color = BLUE;
    saved.resource::<Vignette>().strength = 0.7;
    let bytes = codecs.save(saved.world()).unwrap().to_bytes().unwrap();
    loaded.world().load(codecs.read(&bytes).unwrap()).unwrap();
    assert!(saved.frame().shown() == loaded.frame().shown());
    assert_eq!(loaded.shown()[&(40, 30)], RED);
}

#[test]
fn it_is_all_drawn_again_after_a_lost_context() {
    let mut game = Game::new(DarknessModule::default());
    game.put(40.0, 30.0, Hole::new(20.0));
    let before = game.frame().shown();
    game.probe.lose_context();
    game.page.clear();
    assert!(game.play(2, 60.0).shown() == before && !before.is_empty());
}

#[test]
fn paint_layers_and_evaporations_are_sorted_among_sprites_by_y() {
    let mut game = Game::new(|setup: &mut Setup<'_>| {
        setup.add(PaintLayerModule::default())?.add(EvaporationModule::default())?;
        Ok(())
    });
    let sprite = art(game.service());
    [10.0, 30.0, 50.0].into_iter().for_each(|y| _ = game.put(9.0, y, sprite.clone()));
    game.resource::<PaintLayers>().start(dust(vec2(9.0, 40.0)));
    evaporate(&mut game, &sprite, vec2(9.0, 20.0), Evaporation::default()).unwrap();
    let widths = game.frame().drawn().into_iter().map(|it| it.bounds().size().x);
    assert_eq!(Vec::from_iter(widths), [6.0, 16.0, 6.0, 64.0, 6.0]);
}

#[test]
fn a_scenes_images_are_freed_with_it() {
    struct Place(bool);
    impl Scene for Place {
        fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
            if self.0 {
                setup.add(DarknessModule::default())?
            } else {
                setup.add(StageModule::default())?
            };
            Ok(())
        }
    }

    // The view is too large for the atlas, so the darkness has a texture of its own.
    let backend = Headless::new().with_size([1100, 8]);
    let (probe, game) = (backend.probe(), Engine::builder("test").with_scene(Place(true)));
    let mut engine = game.start(backend.devices()).unwrap();
    (0..2).for_each(|_| engine.frame(0.25));
    let with_darkness = probe.stats().textures;
    engine.services_mut().get_mut::<Scenes>().unwrap().replace(Place(false));
    (0..10).for_each(|_| engine.frame(0.25));
    assert_eq!(probe.stats().textures, with_darkness - 1);
}
