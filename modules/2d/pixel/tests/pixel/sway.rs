use warpweft_climate::Wind;
use warpweft_stage::Region;

use crate::*;

/// A steady wind of the default prop's full speed, and a pole that is 1 by 16.
fn windy(way: f32) -> (Game, Sprite) {
    let mut game = Game::new(SwayModule::default());
    let wind = game.resource::<Wind>();
    wind.set_direction(vec2(way, 0.0))
        .and(wind.set_strength(5.0, 0.0))
        .and(wind.set_turbulence(0.0))
        .unwrap();
    let pole = game.add(Image::from_fn(1, 16, |_, y| [y as u8, 0, 0, 255]).unwrap());
    (game, Sprite::new(pole).with_pivot(vec2(0.0, 1.0)))
}

/// How far each row of a pole at (40, 16) is shifted, from the top.
fn shifts(game: &Game) -> [i32; 16] {
    let shown = game.shown();
    std::array::from_fn(|row| {
        let (&(x, y), _) = shown.iter().find(|(_, color)| usize::from(color.r) == row).unwrap();
        assert_eq!(y as usize, row);
        x - 40
    })
}

#[test]
fn strips_of_two_rows_shift_downwind_by_whole_pixels_and_the_foot_stays() {
    for way in [1, -1] {
        let (mut game, pole) = windy(way as f32);
        game.put(40.0, 16.0, SwayProp::new(pole));
        let seen = BTreeSet::from_iter(
            (0..54).map(|_| shifts(game.play(1, 30.0)).map(|shift| shift * way)),
        );
        assert_eq!(seen.first(), Some(&[0; 16]));
        assert_eq!(seen.last(), Some(&[2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0]));
    }
}

#[test]
fn its_reach_root_and_strip_are_options() {
    let (mut game, pole) = windy(1.0);
    game.put(40.0, 16.0, SwayProp::new(pole).with_reach(8.0).with_rooted(0.5).with_strip(4));
    let farthest = (0..54).map(|_| shifts(game.play(1, 30.0))).max().unwrap();
    assert_eq!(farthest[..], [[8; 4], [4; 4], [0; 4], [0; 4]].concat());
}

#[test]
fn in_still_air_it_is_the_very_sprite() {
    for turns in 0..8 {
        let (mut game, _) = windy(1.0);
        game.resource::<Wind>().set_strength(0.0, 0.0).unwrap();
        let sheet = game.add(Image::from_fn(16, 16, |x, y| [x as u8, y as u8, 0, 255]).unwrap());
        let sprite =
            Sprite::new(sheet).with_region(Region::new(5, 1, 4, 10)).with_turned(turns > 3);
        let sprite = sprite.with_flip_x(turns & 1 > 0).with_flip_y(turns & 2 > 0);
        let plain = game.put(30.0, 30.0, sprite.clone());
        let wanted = game.frame().shown();
        game.world().despawn(plain).unwrap();
        game.put(30.2, 29.7, SwayProp::new(sprite).with_reach(9.0).with_rooted(0.0));
        assert!(game.frame().shown() == wanted && game.drawn().len() == 1, "{turns}");

        // In a wind each row has the same pixels.
        game.resource::<Wind>().set_strength(9.0, 0.0).unwrap();
        let rows =
            |pixels: &Pixels| BTreeSet::from_iter(pixels.iter().map(|(at, it)| (at.1, it.r, it.g)));
        assert!(rows(&game.frame().shown()) == rows(&wanted) && game.drawn().len() > 1, "{turns}");
    }
}

#[test]
fn hundreds_sort_as_whole_things_among_sprites_in_one_draw() {
    let (mut game, pole) = windy(1.0);
    for index in 0..250_u8 {
        let (x, y) = (f32::from(index % 90), 60.0 - f32::from(index) / 5.0);
        let sprite = pole.clone().with_color(Color::rgb(index, 0, 0));
        match index % 3 {
            0 => game.put(x, y, sprite),
            _ => game.put(x, y, SwayProp::new(sprite)),
        };
    }
    game.put(5.0, 1.0, (SwayProp::new(pole.clone()), Depth(1.0)));
    game.put(500.0, 30.0, SwayProp::new(pole.with_color(BLUE)));
    let mut order = Vec::from_iter(game.frame().drawn().iter().map(|strip| strip.color().r));
    assert!(order.len() > 400 && game.probe.stats().draws == 1);
    order.dedup();
    assert_eq!(order, Vec::from_iter((0..250).rev().chain([255])));
}

fn gusty(seed: u64) -> Game {
    let (mut game, pole) = windy(1.0);
    *game.resource() = Wind::default();
    for x in 0..9 {
        game.put(
            10.0 * x as f32,
            40.0,
            SwayProp::new(pole.clone()).with_reach(7.0).with_seed(seed),
        );
    }
    game
}

#[test]
fn it_is_the_same_at_any_frame_rate_and_differs_by_seed() {
    assert_alike_at_30_and_144(9, || gusty(1));
    assert_ne!(gusty(1).frame().shown(), gusty(2).frame().shown());
}

#[test]
fn reduced_motion_or_effects_stand_it_upright() {
    for is_motion in [false, true] {
        let mut game = gusty(1);
        (game.settings().reduced_motion, game.settings().reduced_effects) = (is_motion, !is_motion);
        let shown = game.frame().shown();
        assert!(shown.len() == 9 * 16 && shown.keys().all(|at| at.0 % 10 == 0));
    }
}
