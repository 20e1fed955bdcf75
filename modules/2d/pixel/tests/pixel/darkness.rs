use warpweft_climate::DayClock;

use crate::*;

fn cave() -> Game {
    let mut game = Game::new(DarknessModule::default());
    *game.resource() = Darkness::new(Color::BLACK);
    game
}

fn torch(seed: u64) -> Game {
    let mut game = cave();
    game.resource::<Darkness>().random = Random::new(seed);
    game.put(48.0, 32.0, Hole::new(30.0).with_flicker(0.3));
    game
}

fn opacities(pixels: &Pixels) -> Vec<u8> {
    Vec::from_iter(BTreeSet::from_iter(pixels.values().map(|color| color.a)))
}

fn opacity_at(game: &mut Game, x: i32, y: i32) -> u8 {
    game.frame().shown().get(&(x, y)).map_or(0, |color| color.a)
}

#[test]
fn it_has_a_texel_for_each_pixel_in_view_and_holes_of_four_dithered_levels() {
    let mut game = cave();
    assert_eq!(game.frame().shown().len(), 96 * 64);
    game.put(48.0, 32.0, Hole::new(30.0));
    let shown = game.frame().shown();
    assert_eq!(opacities(&shown), [64, 128, 191, 255]);
    assert!(!shown.contains_key(&(48, 32)) && shown[&(78, 32)].a == 255);

    let falls_outward = |shown: &Pixels| {
        (0..64).all(|y| (48..96).map(|x| shown.get(&(x, y)).map(|it| it.a)).is_sorted())
    };
    assert!(!falls_outward(&shown));
    *game.resource() = Darkness::new(Color::BLACK).with_levels(2).with_softness(0.0);
    let banded = game.frame().shown();
    assert!(falls_outward(&banded) && opacities(&banded) == [128, 255]);
}

#[test]
fn a_hole_has_a_colour_an_intensity_a_squash_and_an_offset() {
    let mut game = cave();
    let warm = Hole::new(20.0).with_color(Color::rgba(255, 0, 0, 60));
    game.put(20.0, 22.0, warm.with_squash(2.0).with_offset(vec2(0.0, 10.0)));
    game.put(70.0, 32.0, Hole::new(20.0).with_intensity(0.5));
    let mut shown = game.frame().shown();
    assert_eq!(
        [(20, 32), (70, 32)].map(|at| shown[&at]),
        [Color::rgba(60, 0, 0, 60), Color::rgba(0, 0, 0, 128)]
    );
    shown.retain(|_, color| color.r > 0);
    let [least, most] = extent(&shown);
    assert!((most - least - ivec2(36, 18)).abs().max_element() <= 1, "{least} {most}");
}

#[test]
fn where_holes_overlap_the_stronger_shows_in_any_order() {
    let [first, second] = [[40.0, 55.0], [55.0, 40.0]].map(|places| {
        let mut game = cave();
        places.into_iter().for_each(|x| _ = game.put(x, 32.0, Hole::new(25.0)));
        game.frame().shown()
    });
    assert!(first == second && !first.contains_key(&(40, 32)) && !first.contains_key(&(55, 32)));
}

#[test]
fn its_pattern_stays_on_the_world_as_the_camera_moves() {
    let mut game = cave();
    game.put(10.3, 5.0, Hole::new(40.0));
    let before = game.frame().shown();
    game.resource::<Camera>().position -= vec2(21.4, 13.0);
    let after = game.frame().shown();
    assert_eq!(extent(&after), [ivec2(-21, -13), ivec2(74, 50)]);
    assert!((0..70).all(|x| (0..50).all(|y| before.get(&(x, y)) == after.get(&(x, y)))));
}

#[test]
fn it_is_uploaded_only_when_what_is_in_view_changes() {
    let mut game = torch(1);
    assert_eq!((0..59).map(|_| game.frame().uploads).sum::<usize>(), 12);
    let mut game = cave();
    game.frame().put(500.0, 0.0, Hole::new(30.0).with_flicker(0.5));
    assert_eq!((game.frame().uploads, game.drawn().len()), (0, 1));
}

#[test]
fn night_shade_follows_the_clock_and_lamps_come_on_at_dusk() {
    let mut game = Game::new(DarknessModule::default());
    *game.resource() = Darkness::night_shade(Color::rgba(0, 0, 80, 200));
    game.put(48.0, 32.0, Hole::lamp(20.0, Color::TRANSPARENT));
    assert_eq!(opacity_at(&mut game, 0, 0), 200, "with no clock it is night");

    game.world().insert_resource(DayClock::default());
    assert!(game.frame().drawn().is_empty());
    for (hour, dark, by_lamp) in [(18.4, 40, 40), (19.0, 100, 0), (23.0, 200, 0), (6.8, 20, 20)] {
        game.resource::<DayClock>().set(0, hour * 60.0).unwrap();
        assert_eq!([opacity_at(&mut game, 0, 0), opacity_at(&mut game, 48, 32)], [dark, by_lamp]);
    }
    *game.resource() = Darkness::new(Color::BLACK).with_amount(0.4);
    assert_eq!(opacity_at(&mut game, 0, 0), 102);
}

#[test]
fn a_passing_light_fades_and_is_gone() {
    let mut game = cave();
    game.resource::<PassingLights>().start(vec2(48.0, 32.0), 0.5, Hole::new(20.0));
    assert_eq!(opacity_at(&mut game, 48, 32), 0);
    assert_eq!(opacity_at(game.play(13, 60.0), 48, 32), 128);
    assert_eq!(opacities(&game.play(15, 60.0).shown()), [255]);
    assert_eq!(game.resource::<PassingLights>().len(), 0);
}

#[test]
fn it_is_the_same_at_any_frame_rate_and_differs_by_seed() {
    assert_alike_at_30_and_144(3, || {
        let mut game = torch(1);
        game.resource::<PassingLights>().start(vec2(10.0, 10.0), 0.7, Hole::new(20.0));
        game
    });
    assert_ne!(torch(1).frame().shown(), torch(2).frame().shown());
}

#[test]
fn reduced_effects_stop_flicker_and_passing_lights() {
    let mut game = torch(1);
    game.settings().reduced_effects = true;
    game.frame().resource::<PassingLights>().start(vec2(10.0, 10.0), 1.0, Hole::new(20.0));
    assert_eq!((0..20).map(|_| game.frame().uploads).sum::<usize>(), 0);
    assert_eq!(opacity_at(&mut game, 48, 32), 0);
}

#[test]
fn a_view_that_is_larger_than_any_surface_is_dark_to_its_edges() {
    let mut game = Game::unwatched(DarknessModule::default());
    let camera = game.resource::<Camera>();
    camera.scaling = warpweft_stage::Scaling::Fit(vec2(3072.0, 32.0));
    let stage = game.frame().service::<Stage>();
    let all = stage.batches().filter(|batch| batch.layer == warpweft_stage::Layer::World);
    let widths = all.flat_map(|batch| batch.instances).map(|it| it.bounds().size().x);
    assert_eq!(Vec::from_iter(widths), [2048.0, 512.0, 512.0]);
}

#[test]
fn its_core_pattern_and_flicker_rate_are_options() {
    let mut game = torch(1);
    *game.resource() = Darkness::new(Color::BLACK).with_flicker_rate(4.0);
    assert_eq!((0..59).map(|_| game.frame().uploads).sum::<usize>(), 4);

    let still = Darkness::new(Color::BLACK).with_flicker_rate(0.0);
    let all = [still.clone(), still.clone().with_core(0.9), still.with_pattern(Bayer::Two)];
    let [usual, hard, coarse] = all.map(|darkness| {
        *game.resource() = darkness;
        game.frame().shown()
    });
    assert!(hard.len() + 500 < usual.len() && coarse != usual);
}
