use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use warpweft_runtime::Clock;

use crate::*;

const WAYS: [(Toward, Vec2); 4] = [
    (Toward::Left, Vec2::NEG_X),
    (Toward::Right, Vec2::X),
    (Toward::Up, Vec2::NEG_Y),
    (Toward::Down, Vec2::Y),
];

/// The names that it has been told, each with the coverage at the time.
#[derive(Resource, Clone, Default)]
struct Told(Vec<(String, f32)>);

fn listening(setup: &mut Setup<'_>) -> SystemResult {
    setup.add(TransitionsModule::default())?.world().insert_resource(Told::default());
    let listen =
        |mut covered: EventReader<Covered>, mut told: ResMut<Told>, all: Outside<Transitions>| {
            told.0.extend(covered.read().map(|it| (it.name.to_string(), all.coverage())));
        };
    setup.add_system(When::Update, listen);
    Ok(())
}

fn covering(transition: Transition) -> Game {
    let mut game = Game::new(TransitionsModule::default());
    game.service::<Transitions>().cover(transition, "door");
    game
}

fn coverage(game: &mut Game, frames: u32, seconds: f32) -> f32 {
    game.play(frames, seconds);
    (game.service::<Transitions>().coverage() * 100.0).round() / 100.0
}

/// It loads once it is let, or fails if it has no such flag.
struct Slow(Option<Arc<AtomicBool>>);

impl Scene for Slow {
    fn name(&self) -> &'static str {
        "slow"
    }

    fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        let is_ready = self.0.clone().ok_or("its map is missing")?;
        setup.wait_until(move |_| is_ready.load(Ordering::Relaxed));
        Ok(())
    }
}

#[test]
fn a_fade_covers_holds_and_reveals_in_real_time() {
    let mut game = covering(Transition::fade().with_color(RED));
    game.service::<Clock>().pause();
    assert_eq!(game.frame(0.175)[0].color(), RED.faded(0.5));
    assert_eq!(game.drawn()[0].bounds(), Rect::new(0.0, 0.0, 320.0, 180.0));
    let amounts = [0.18, 0.05, 0.04, 0.18, 0.18].map(|seconds| coverage(&mut game, 1, seconds));
    assert_eq!(amounts, [1.0, 1.0, 1.0, 0.5, 0.0]);
    assert!(game.drawn().is_empty() && !game.service::<Transitions>().is_busy());
}

#[test]
fn requests_take_turns_and_each_is_told_once_under_a_full_cover() {
    let mut game = Game::new(listening);
    let all = [
        ("one", Transition::fade()),
        ("two", Transition::crossfade()),
        ("three", Transition::wipe(Toward::Up)),
    ];
    all.into_iter()
        .for_each(|(name, transition)| game.service::<Transitions>().cover(transition, name));
    game.play(14, 0.05);
    assert_eq!(game.resource::<Told>().0.len(), 1);
    game.play(40, 0.05);
    assert_eq!(
        game.resource::<Told>().0,
        ["one", "two", "three"].map(|name| (name.to_string(), 1.0))
    );
    assert!(!game.service::<Transitions>().is_busy());
}

#[test]
fn a_game_can_keep_the_cover_or_cancel_everything() {
    let mut game = covering(Transition::fade());
    game.service::<Transitions>().cover(Transition::fade(), "next");
    for _ in 0..10 {
        game.service::<Transitions>().keep_covered();
        game.frame(0.2);
    }
    assert_eq!([0.2, 0.175].map(|seconds| coverage(&mut game, 1, seconds)), [1.0, 0.5]);
    game.service::<Transitions>().cancel();
    assert!(game.frame(0.1).is_empty() && !game.service::<Transitions>().is_busy());
}

#[test]
fn a_change_of_scene_waits_under_the_cover_for_its_load() {
    let (mut game, is_ready) =
        (Game::new(TransitionsModule::default()), Arc::new(AtomicBool::new(false)));
    let scene = Slow(Some(is_ready.clone()));
    game.service::<Transitions>().change_scene(Transition::fade(), |scenes| scenes.replace(scene));
    assert!(coverage(&mut game, 3, 0.1) < 1.0 && game.service::<Scenes>().loading().is_none());
    assert_eq!(
        (coverage(&mut game, 20, 0.1), game.service::<Scenes>().loading()),
        (1.0, Some("slow"))
    );
    is_ready.store(true, Ordering::Relaxed);
    assert_eq!(
        (coverage(&mut game, 2, 0.25), game.service::<Scenes>().names()),
        (1.0, &["slow"][..])
    );
    assert_eq!(coverage(&mut game, 1, 0.175), 0.5);
}

#[test]
fn one_that_is_asked_for_while_a_scene_loads_waits_for_both() {
    let mut game = Game::new(TransitionsModule::default());
    let flags = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
    let [first, second] = flags.clone().map(|flag| Slow(Some(flag)));
    game.service::<Scenes>().replace(first);
    game.frame(FRAME);
    game.service::<Transitions>().change_scene(Transition::fade(), |scenes| scenes.push(second));
    for flag in flags {
        assert_eq!(coverage(&mut game, 12, 0.1), 1.0);
        flag.store(true, Ordering::Relaxed);
    }
    assert_eq!(coverage(&mut game, 12, 0.1), 0.0);
    assert_eq!(game.service::<Scenes>().names(), ["slow"; 2]);
}

#[test]
fn a_scene_that_fails_removes_the_cover_and_the_next_request_goes_on() {
    let mut game = Game::new(TransitionsModule::default());
    game.service::<Transitions>()
        .change_scene(Transition::fade(), |scenes| scenes.replace(Slow(None)));
    game.service::<Transitions>().cover(Transition::fade(), "next");
    [0.2, 0.2].into_iter().for_each(|seconds| game.0.frame(seconds));
    assert!(game.failures()[0].contains("its map is missing"));
    assert_eq!(game.service::<Transitions>().coverage(), 0.0);
    game.0.frame(0.175);
    assert_close(game.service::<Transitions>().coverage(), 0.5, 1e-4);
}

#[test]
fn the_cover_is_over_an_overlay_and_the_bars_of_the_window() {
    let hud = |setup: &mut Setup<'_>| {
        let sprite = Sprite::colored(Color::WHITE, 9.0, 9.0);
        setup.add(StageModule::default())?.world().spawn((
            sprite,
            Layer::Screen,
            Depth(f32::INFINITY),
        ));
        Ok(())
    };
    let module = move |setup: &mut Setup<'_>| {
        Ok(setup.add(TransitionsModule::default())?.add_to_overlay(hud).map(drop)?)
    };
    let mut game = Game::on(Headless::new().with_size([700, 400]).devices(), module);
    game.service::<Transitions>().cover(Transition::fade().with_color(RED), "door");
    let drawn = game.play(2, 0.2);
    let [.., under, cover] = drawn[..] else { panic!("{drawn:?}") };
    assert_eq!((under.color(), cover.color()), (Color::WHITE, RED));
    assert_eq!(cover.bounds(), Rect::new(-15.0, -10.0, 350.0, 200.0));
}

#[test]
fn a_wipe_is_whole_pixels_and_crosses_the_same_way_to_cover_and_to_reveal() {
    for (toward, way) in WAYS {
        let mut game = covering(Transition::wipe(toward));
        let ahead = |drawn: Vec<Instance>| {
            assert_whole_pixels(&drawn);
            assert!(drawn.iter().any(|it| it.region().is_some()));
            (union(&colored(&drawn, Color::BLACK)).center() - vec2(160.0, 90.0)).dot(way)
        };
        assert!(ahead(game.frame(0.1)) < -20.0);
        let full = game.play(2, 0.15);
        let shown =
            |it: &Instance| it.bounds().intersection(Rect::new(0.0, 0.0, 320.0, 180.0)).size();
        assert_eq!(full.iter().map(|it| shown(it).element_product()).sum::<f32>(), 320.0 * 180.0);
        assert!(full.iter().all(|it| it.region().is_none()));
        assert!(ahead(game.play(3, 0.13)) > 20.0);
        assert_eq!(game.batches().len(), 1);
    }
}

#[test]
fn a_games_own_is_given_the_amount_and_under_either_setting_it_and_a_wipe_are_fades() {
    let own =
        Transition::own(|pen, cover| pen.rect(Rect::new(0.0, 0.0, cover.amount * 100.0, 9.0), RED));
    assert_close(covering(own.clone()).frame(0.175)[0].bounds().size().x, 50.0, 1e-3);
    for (transition, effects) in [(own, true), (Transition::wipe(Toward::Up), false)] {
        let mut game = covering(transition);
        let settings = game.service::<Settings>();
        (settings.reduced_effects, settings.reduced_motion) = (effects, !effects);
        assert!(game.frame(0.175).iter().map(Instance::color).eq([Color::BLACK.faded(0.5)]));
    }
}

#[test]
fn a_crossfade_fades_a_picture_of_the_window_and_then_frees_it() {
    let mut game = covering(Transition::crossfade());
    let picture = Handle::<Image>::new("warpweft: crossfade");
    let drawn = game.play(11, 0.025);
    assert_eq!(drawn[0].region().unwrap().size(), vec2(640.0, 360.0));
    assert!(
        drawn[0].color().a.abs_diff(128) <= 1 && game.service::<Assets>().get(&picture).is_some()
    );
    assert!(game.play(8, 0.025).is_empty() && game.service::<Assets>().get(&picture).is_none());
}

#[test]
fn bad_numbers_are_clamped_so_that_it_ends() {
    for bad in BAD_NUMBERS {
        let wipe = Transition::wipe(Toward::Down).with_dot(bad);
        let mut game = covering(wipe.with_cover_seconds(bad));
        *game.resource() = Letterbox::default().with_shown(true).with_height(bad).with_seconds(bad);
        game.play(if bad > 0.0 { 245 } else { 5 }, 0.25);
        assert!(!game.service::<Transitions>().is_busy());
    }
}

#[test]
fn bars_slide_in_and_out_by_whole_pixels_or_at_once_under_reduced_motion_or_effects() {
    let mut game = Game::new(TransitionsModule::default());
    game.resource::<Letterbox>().shown = true;
    for height in [3.0, 11.0, 18.0, 22.0, 22.0] {
        let both = [0.0, 180.0 - height].map(|top| Rect::new(0.0, top, 320.0, height));
        assert_eq!(colored(&game.frame(0.1), Color::BLACK), both);
    }
    game.resource::<Letterbox>().shown = false;
    assert_eq!(game.frame(0.2)[0].bounds().size().y, 11.0);
    game.service::<Settings>().reduced_motion = true;
    assert_eq!(game.frame(0.001), []);
    let settings = game.service::<Settings>();
    (settings.reduced_motion, settings.reduced_effects) = (false, true);
    game.resource::<Letterbox>().shown = true;
    assert_eq!(game.frame(0.001)[0].bounds().size().y, 22.0);
}

#[test]
fn they_are_alike_at_30_and_144_frames_a_second() {
    for (transition, sixths) in
        [(Transition::fade(), 1), (Transition::fade(), 4), (Transition::wipe(Toward::Left), 4)]
    {
        assert_alike_at_30_and_144(sixths, || {
            let mut game = covering(transition.clone());
            game.resource::<Letterbox>().shown = true;
            game
        });
    }
}

#[test]
fn a_warm_wipe_allocates_nothing() {
    let mut game = Game::new(TransitionsModule::default());
    game.resource::<Letterbox>().shown = true;
    game.assert_warm_frames_allocate_nothing(|game, frame| {
        if frame % 20 == 0 {
            game.service::<Transitions>().cover(Transition::wipe(Toward::Left), "door");
        }
    });
}
