use warpweft_runtime::{Clock, Settings};

use crate::*;

fn on(mut camera: Camera, size: [u32; 2]) -> Camera {
    camera.set_surface(size, 1.0);
    camera
}

fn following(follow: Follow) -> Camera {
    let mut camera = on(Camera::default().with_follow(follow), SIZE);
    camera.advance(Some(Vec2::ZERO), 0.0, 0.0);
    camera
}

#[test]
fn a_fitted_world_sits_between_bars_in_any_window_and_points_map_both_ways() {
    for (size, viewport) in [
        ([1280, 720], Rect::new(0.0, 0.0, 1280.0, 720.0)),
        ([640, 1000], Rect::new(0.0, 320.0, 640.0, 360.0)),
        ([3000, 1440], Rect::new(220.0, 0.0, 2560.0, 1440.0)),
    ] {
        let camera = on(Camera::fit(1280.0, 720.0), size);
        assert_eq!(camera.view().viewport, viewport);
        assert_near(camera.screen_to_world(viewport.min), 0.0, 0.0);
        assert_near(camera.screen_to_world(viewport.max), 1280.0, 720.0);
        assert_near(camera.screen_to_world(camera.world_to_screen(vec2(31.0, 77.0))), 31.0, 77.0);
    }
}

#[test]
fn each_scaling_and_the_zoom_show_what_they_say() {
    let size = vec2(320.0, 180.0);
    let shown = |scaling, zoom| {
        on(Camera::default().with_scaling(scaling).with_zoom(zoom), [1000, 900]).view()
    };
    assert_near(shown(Scaling::Window, 2.0).visible().size(), 500.0, 450.0);
    assert_near(shown(Scaling::Expand(size), 1.0).visible().size(), 320.0, 288.0);
    assert_near(shown(Scaling::Crop(size), 1.0).visible().size(), 200.0, 180.0);
    let whole = shown(Scaling::Integer(size), 1.0);
    assert_eq!((whole.scale, whole.viewport), (3.0, Rect::new(20.0, 180.0, 960.0, 540.0)));
    assert_eq!(on(Camera::pixel_art(320.0, 180.0), [160, 160]).view().scale, 0.5);
}

#[test]
fn the_screen_layer_is_in_logical_pixels_unless_it_shares_the_scaling() {
    let mut camera = Camera::fit(100.0, 50.0).with_zoom(3.0);
    camera.set_surface([800, 400], 2.0);
    assert_eq!(camera.screen_view().visible(), Rect::new(0.0, 0.0, 400.0, 200.0));
    camera.scales_screen = true;
    assert_eq!(camera.screen_view().visible(), Rect::new(0.0, 0.0, 100.0, 50.0));
}

#[test]
fn snap_keeps_the_view_on_whole_pixels() {
    let camera = on(Camera::pixel_art(321.0, 180.0).with_position(vec2(10.3, -7.6)), [1284, 720]);
    assert_eq!(camera.view().corner, vec2(-150.0, -98.0));
}

#[test]
fn bounds_hold_the_view_and_center_a_small_map() {
    let bounds = Rect::new(0.0, 0.0, 1000.0, 60.0);
    let mut camera =
        on(Camera::default().with_bounds(bounds).with_position(vec2(-500.0, 900.0)), SIZE);
    assert_eq!(camera.view().visible(), Rect::new(0.0, -20.0, 200.0, 100.0));
    (camera.position, camera.zoom) = (vec2(5000.0, 900.0), 2.0);
    assert_eq!(camera.view().visible(), Rect::new(900.0, 10.0, 100.0, 50.0));
}

#[test]
fn following_has_the_same_pace_at_any_frame_rate() {
    for dead_zone in [Vec2::ZERO, vec2(40.0, 40.0)] {
        let after_half_a_second = |rate: u16| {
            let mut camera = following(Follow::new(Entity::DEAD).with_dead_zone(dead_zone));
            for frame in 1..=rate / 2 {
                let target = vec2(300.0 * f32::from(frame) / f32::from(rate), 0.0);
                camera.advance(Some(target), 1.0 / f32::from(rate), 0.0);
            }
            camera.position.x
        };
        let [slow, usual, fast] = [30, 60, 144].map(after_half_a_second);
        assert!((slow - fast).abs() < 0.05 && (usual - fast).abs() < 0.05, "{slow} {usual} {fast}");
        assert!((80.0..110.0).contains(&usual));
    }
}

#[test]
fn a_tenth_of_a_second_makes_up_half_the_lag() {
    let mut camera = following(Follow::new(Entity::DEAD)).with_position(vec2(80.0, 0.0));
    camera.advance(Some(Vec2::ZERO), 0.1, 0.1);
    assert_near(camera.position, 40.0, 0.0);
}

#[test]
fn a_target_moves_freely_in_the_dead_zone_and_pushes_its_edge() {
    let mut camera =
        following(Follow::new(Entity::DEAD).with_dead_zone(vec2(40.0, 20.0)).with_half_life(0.0));
    camera.advance(Some(vec2(19.0, -9.0)), 0.1, 0.1);
    assert_eq!(camera.position, Vec2::ZERO);
    camera.advance(Some(vec2(50.0, -9.0)), 0.1, 0.1);
    assert_eq!(camera.position, vec2(30.0, 0.0));
}

#[test]
fn it_starts_on_its_entity_glides_after_it_cuts_when_told_and_stays_when_it_dies() {
    let mut game = Game::new();
    let hero = game.put(500.0, 0.0, ());
    game.camera().follow = Some(Follow::new(hero).with_offset(vec2(0.0, -8.0)));
    game.draw();
    assert_eq!(game.camera().position, vec2(500.0, -8.0));
    game.world().insert(hero, Transform2d::at(900.0, 0.0)).unwrap();
    game.draw();
    assert!((501.0..600.0).contains(&game.camera().position.x));
    game.camera().cut();
    game.draw();
    game.world().despawn(hero).unwrap();
    game.draw();
    assert_eq!(game.camera().position, vec2(900.0, -8.0));
}

fn path(camera: &mut Camera, frames: usize) -> Vec<Vec2> {
    let mut step = || {
        camera.advance(None, 1.0 / 60.0, 1.0 / 60.0);
        camera.shake_offset()
    };
    (0..frames).map(|_| step()).collect()
}

fn shaken(shakes: &[Shake]) -> Vec<Vec2> {
    let mut camera = Camera::default();
    shakes.iter().for_each(|&shake| camera.shake(shake));
    path(&mut camera, 62)
}

#[test]
fn a_shake_wanders_within_its_fading_strength_by_its_seed_and_ends() {
    let offsets = shaken(&[Shake::new(10.0, 1.0)]);
    for (frame, offset) in offsets.iter().enumerate() {
        assert!(offset.length() <= (10.0 - frame as f32 / 6.0).max(0.0));
    }
    for axis in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        assert!(offsets.iter().any(|offset| offset.dot(axis) > 3.0));
    }
    assert_eq!(offsets, shaken(&[Shake::new(10.0, 1.0)]));
    assert_ne!(offsets, shaken(&[Shake::new(10.0, 1.0).with_seed(1)]));
}

#[test]
fn a_directional_shake_kicks_its_way_and_swings_along_that_line() {
    let offsets = shaken(&[Shake::new(10.0, 1.0).with_direction(vec2(0.0, 5.0))]);
    assert!(offsets[0].y > 9.0 && offsets.iter().any(|offset| offset.y < -8.0));
    assert!(offsets.iter().all(|offset| offset.x == 0.0));
}

#[test]
fn a_weaker_shake_never_replaces_a_stronger_until_that_has_faded_below_it() {
    let [strong, weak] = [Shake::new(10.0, 1.0), Shake::new(3.0, 9.0)];
    assert_eq!(shaken(&[strong, weak]), shaken(&[strong]));
    assert_eq!(shaken(&[weak, strong]), shaken(&[strong]));
    let mut camera = Camera::default();
    camera.shake(strong);
    path(&mut camera, 50);
    camera.shake(weak);
    assert_ne!(path(&mut camera, 60)[59], Vec2::ZERO);
}

#[test]
fn shakes_and_flashes_follow_game_time_unless_told_otherwise() {
    for real_time in [false, true] {
        let mut game = Game::new();
        game.service::<Clock>().pause();
        game.camera().shake(Shake::new(5.0, 0.1).with_real_time(real_time));
        game.camera().flash(Flash::new(RED, 0.1).with_real_time(real_time));
        (0..10).for_each(|_| _ = game.draw());
        assert_eq!(game.camera().shake_offset() == Vec2::ZERO, real_time);
        assert_eq!(game.camera().flash_color().is_none(), real_time);
    }
}

#[test]
fn a_flash_fades_over_the_world_and_under_the_screen_layer() {
    let mut game = Game::new();
    game.put(5.0, 5.0, (mark(2), Layer::Screen));
    game.put(5.0, 5.0, mark(1));
    game.camera().flash(Flash::new(RED, 2.0 / 60.0));
    let drawn = game.draw();
    assert_eq!(
        Vec::from_iter(drawn.iter().map(Instance::color)),
        [mark(1).color, RED.faded(0.5), mark(2).color]
    );
    assert_eq!(drawn[1].bounds(), Rect::new(0.0, 0.0, 200.0, 100.0));
}

#[test]
fn reduced_motion_stops_shakes_and_reduced_effects_stop_flashes_too() {
    for effects in [false, true] {
        let mut game = Game::new();
        let settings = game.service::<Settings>();
        (settings.reduced_motion, settings.reduced_effects) = (!effects, effects);
        game.camera().shake(Shake::new(5.0, 1.0));
        game.camera().flash(Flash::new(RED, 1.0));
        assert_eq!(game.draw().is_empty(), effects);
        assert_eq!(game.camera().shake_offset(), Vec2::ZERO);
    }
}

#[test]
fn no_number_gives_a_view_that_is_not_finite() {
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0, 1e-40, f32::MAX, 1.0, 300.0];
    let mut below = dice();
    for _ in 0..3000 {
        let mut one = || odd[below(9) as usize];
        let [a, b, c, d, e, f, g] = [(); 7].map(|()| vec2(one(), one()));
        let follow =
            Follow::new(Entity::DEAD).with_offset(a).with_dead_zone(b).with_half_life(one());
        let mut camera = Camera::default().with_position(c).with_zoom(one()).with_follow(follow);
        camera.set_surface(SIZE, one());
        camera.shake(Shake::new(one(), one()).with_direction(d).with_frequency(one()));
        camera.bounds = Some(Rect { min: e, max: f });
        (0..2).for_each(|_| camera.advance(Some(vec2(one(), one())), one(), one()));
        camera.scaling =
            [Scaling::Fit, Scaling::Integer, Scaling::Expand, Scaling::Crop][below(4) as usize](g);
        for view in [camera.view(), camera.with_scales_screen(true).screen_view()] {
            assert!(view.visible().size().is_finite() && view.scale.is_normal(), "{view:?}");
        }
    }
}

#[test]
fn a_directional_shake_shows_at_any_frame_rate() {
    for (rate, frequency) in [(30.0, 30.0), (60.0, 30.0), (60.0, 60.0), (144.0, 30.0)] {
        let mut camera = Camera::default();
        camera.shake(Shake::new(10.0, 2.0).with_direction(Vec2::Y).with_frequency(frequency));
        let offsets = [(); 12].map(|()| {
            camera.advance(None, 1.0 / rate, 0.0);
            camera.shake_offset().y
        });
        assert!(offsets[0] > 9.0 && offsets.iter().any(|&y| y < -8.0), "{rate}: {offsets:?}");
    }
}

#[test]
fn a_directional_shake_that_is_renewed_in_every_frame_swings_and_a_later_one_kicks_afresh() {
    let (mut camera, rumble) = (Camera::default(), Shake::new(10.0, 1.0).with_direction(Vec2::Y));
    let mut renew = || {
        camera.shake(rumble);
        path(&mut camera, 1)[0].y
    };
    assert!((0..6).map(|_| renew()).fold(0.0, f32::min) < -9.0);
    path(&mut camera, 4);
    camera.shake(rumble);
    assert!(path(&mut camera, 1)[0].y > 9.0);
}

#[test]
fn reduced_effects_hide_a_shake_and_a_flash_from_any_phase() {
    for when in [When::Camera, When::Draw] {
        let mut game = Game::with(module(), move |setup| {
            setup.add_system(when, |mut camera: ResMut<Camera>| {
                camera.shake(Shake::new(5.0, 1.0));
                camera.flash(Flash::new(RED, 1.0));
            });
        });
        game.service::<Settings>().reduced_effects = true;
        game.put(5.0, 5.0, mark(1));
        assert_eq!(game.order(), [1]);
        assert_eq!(game.batches()[0].view.corner, Vec2::ZERO);
    }
}

#[test]
fn a_camera_that_is_replaced_within_a_frame_keeps_to_its_bounds_in_the_real_window() {
    let mut game = Game::with(module(), |setup| {
        let hero = setup.world().spawn(Transform2d::at(500.0, 60.0));
        setup.add_system(When::Update, move |mut camera: ResMut<Camera>| {
            let bounds = Rect::new(0.0, 0.0, 1000.0, 1000.0);
            *camera = Camera::fit(200.0, 100.0).with_bounds(bounds).with_follow(Follow::new(hero));
        });
    });
    game.draw();
    assert_near(game.camera().position, 500.0, 60.0);
}
