use glam::{IVec2, ivec2, uvec2};

use crate::*;

fn dark() -> Game {
    let mut game = Game::new(LightModule::default());
    *game.resource() =
        Lighting::default().with_darkness(1.0).with_color(Color::BLACK).with_resolution(160);
    game
}

fn white(radius: f32) -> Light {
    Light::new(radius).with_color(Color::WHITE)
}

/// What the last frame multiplied a point of the world by, and what it added there.
fn sample(game: &mut Game, x: f32, y: f32) -> [[u8; 4]; 2] {
    let area = game.drawn()[0].bounds();
    let image = game.service::<Assets>().get(&Handle::<Image>::new("warpweft: light 0")).unwrap();
    let [width, height] = image.size();
    let texel =
        ((vec2(x, y) - area.min) / area.size() * uvec2(width, height / 2).as_vec2()).as_uvec2();
    [0, height / 2].map(|top| image.pixels()[((top + texel.y) * width + texel.x) as usize])
}

fn shade(game: &mut Game, x: f32, y: f32) -> u8 {
    sample(game, x, y)[0][0]
}

#[test]
fn with_no_darkness_nothing_is_drawn_and_with_some_any_number_of_lights_take_two_draws() {
    let mut game = Game::new(LightModule::default());
    (0..20_u8).for_each(|it| _ = game.put(f32::from(it) * 90.0, 50.0, white(9.0)));
    assert_eq!(game.frame(FRAME), []);
    game.resource::<Lighting>().darkness = 0.5;
    game.frame(FRAME);
    assert!(game.batches().iter().map(|it| it.blend).eq([Blend::Multiply, Blend::Add]));
    assert_eq!(sample(&mut game, 40.0, 140.0), [[136, 138, 150, 255], [0, 0, 0, 255]]);
}

#[test]
fn a_hole_falls_softly_to_its_radius_and_adds_its_colour() {
    let mut game = dark();
    game.put(101.0, 91.0, Light::new(40.0).with_color(Color::rgb(255, 0, 255)));
    game.frame(FRAME);
    assert_eq!(
        [0.0, 10.0, 20.0, 30.0, 40.0].map(|out| shade(&mut game, 101.0 + out, 91.0)),
        [255, 224, 143, 49, 0]
    );
    assert_eq!(sample(&mut game, 101.0, 91.0), [[255, 0, 255, 255], [77, 0, 77, 255]]);
}

#[test]
fn intensity_scales_it_and_squash_flattens_it() {
    let mut game = dark();
    game.put(101.0, 91.0, white(40.0).with_intensity(0.5).with_squash(2.0));
    game.frame(FRAME);
    let points = [(101.0, 91.0), (121.0, 91.0), (101.0, 101.0), (101.0, 111.0)];
    assert_eq!(points.map(|(x, y)| shade(&mut game, x, y)), [128, 72, 72, 0]);
}

fn torch() -> Game {
    let mut game = dark();
    game.resource::<Lighting>().resolution = 40;
    game.put(100.0, 92.0, white(40.0).with_flicker(0.5));
    game
}

#[test]
fn a_flicker_stays_within_its_share_and_is_off_under_reduced_effects() {
    for reduced in [false, true] {
        let mut game = torch();
        game.service::<Settings>().reduced_effects = reduced;
        let mut levels = [(); 30].map(|()| {
            game.frame(0.07);
            shade(&mut game, 100.0, 92.0)
        });
        levels.sort_unstable();
        assert!(if reduced {
            levels[0] == 255
        } else {
            (127..170).contains(&levels[0]) && levels[29] > 220
        });
    }
}

#[test]
fn a_flicker_is_alike_at_30_and_144_frames_a_second() {
    let [slow, fast] = [30_u16, 144].map(|rate| {
        let mut game = torch();
        game.play((rate / 2).into(), 1.0 / f32::from(rate));
        shade(&mut game, 100.0, 92.0)
    });
    assert!(slow == fast && slow < 255);
}

#[test]
fn a_solid_tile_shows_its_face_and_casts_a_shadow_until_it_is_opened() {
    let mut game = dark();
    let is_solid = |tile: IVec2| [ivec2(8, 5), ivec2(6, 5)].contains(&tile);
    game.resource::<Lighting>().walls =
        Walls::new(Vec2::ZERO, Vec2::splat(16.0), uvec2(20, 12), is_solid).ok();
    let light = game.put(104.0, 88.0, white(90.0));
    let lit = |game: &mut Game| {
        game.frame(FRAME);
        [(129.0, 88.0), (160.0, 88.0), (48.0, 88.0), (150.0, 50.0)]
            .map(|(x, y)| shade(game, x, y) > 30)
    };
    assert_eq!(lit(&mut game), [true, false, true, true]);
    game.world().insert(light, white(90.0).with_shadows(false)).unwrap();
    assert_eq!(lit(&mut game), [true; 4]);
    game.world().insert(light, white(90.0)).unwrap();
    game.resource::<Lighting>().walls.as_mut().unwrap().set(ivec2(8, 5), false);
    assert_eq!(lit(&mut game), [true; 4]);
}

#[test]
fn the_sheet_follows_a_shake_and_the_hole_stays_on_its_light() {
    let mut game = dark();
    game.put(101.0, 91.0, white(40.0));
    game.resource::<Camera>().shake(Shake::new(30.0, 1.0).with_direction(Vec2::ONE));
    let sheet = game.frame(FRAME)[0].bounds();
    let seen = game.resource::<Camera>().view().visible();
    assert!(seen.min.x > 15.0 && seen.intersection(sheet) == seen);
    assert_eq!([101.0, 121.0].map(|x| shade(&mut game, x, 91.0)), [255, 143]);
}

#[test]
fn bad_lights_are_clamped_and_bad_walls_are_refused() {
    let mut game = torch();
    game.resource::<Lighting>().walls =
        Walls::new(Vec2::ZERO, Vec2::splat(999.0), uvec2(2, 2), |_| true).ok();
    for bad in BAD_NUMBERS {
        let light = white(bad)
            .with_intensity(bad)
            .with_squash(bad)
            .with_flicker(bad)
            .with_flicker_rate(bad);
        game.put(bad, 90.0, white(9.0));
        game.put(100.0, 90.0, light);
        game.resource::<Lighting>().glow = bad;
        game.frame(FRAME);
        assert!(shade(&mut game, 100.0, 92.0) > 100);
    }
    let cases = [
        (Vec2::NAN, 8.0, 1, "corner"),
        (Vec2::ZERO, 0.0, 1, "side of a tile"),
        (Vec2::ZERO, 8.0, 9000, "count"),
    ];
    for (corner, tile, side, cause) in cases {
        let refusal = Walls::new(corner, Vec2::splat(tile), uvec2(side, 1), |_| true).unwrap_err();
        assert!(refusal.to_string().contains(cause));
    }
}

#[test]
fn a_warm_frame_allocates_nothing() {
    let mut game = torch();
    game.resource::<Lighting>().walls =
        Walls::new(Vec2::ZERO, Vec2::splat(16.0), uvec2(9, 9), |it| it.x == 7).ok();
    game.assert_warm_frames_allocate_nothing(|game, _| game.resource::<Camera>().position.x += 1.3);
}

#[test]
fn a_smooth_zoom_allocates_nothing() {
    let mut game = torch().smooth();
    game.resource::<Lighting>().resolution = 112;
    game.assert_warm_frames_allocate_nothing(|game, _| game.resource::<Camera>().zoom *= 0.993);
}

#[test]
fn a_scene_over_another_has_a_sheet_of_its_own_which_is_freed_with_it() {
    let mut game = torch();
    game.service::<Scenes>().push(Menu);
    game.frame(FRAME);
    *game.resource() = Lighting::default().with_darkness(0.5).with_resolution(8);
    game.assert_warm_frames_allocate_nothing(|_, _| {});
    assert!(shade(&mut game, 100.0, 92.0) > 100);

    let has_second = |game: &mut Game| {
        game.service::<Assets>().get(&Handle::<Image>::new("warpweft: light 1")).is_some()
    };
    assert!(has_second(&mut game));
    game.service::<Scenes>().pop();
    game.play(10, 0.25);
    assert!(!has_second(&mut game));
}
