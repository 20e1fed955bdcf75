//! Every module at once, under cameras that no game should have.

use glam::uvec2;
use warpweft_climate::{LocalWeather, Weather, WeatherKind};

use crate::*;

#[test]
fn no_zoom_or_place_hangs_fails_or_reaches_the_gpu() {
    let mut game = Game::new(|setup: &mut Setup<'_>| {
        setup
            .add(AmbientModule::default())?
            .add(LightModule::default())?
            .add(ParallaxModule::default())?
            .add(TransitionsModule::default())?;
        Ok(())
    });
    let walls = Walls::new(Vec2::ZERO, Vec2::splat(16.0), uvec2(9, 9), |it| it.x == 7).ok();
    *game.resource() = Lighting::default().with_darkness(1.0).with_resolution(32).with_walls(walls);
    let hills = Parallax::new(game.image("hills", 64, 64), 0.5);
    game.world().spawn(hills);
    game.service::<Transitions>().cover(Transition::wipe(Toward::Left), "door");

    for place in [0.0, -3e7, 1e12, -1e30, f32::MAX] {
        game.put(place, place, (Light::new(1e5), Flower, Chimney::default()));
        for (zoom, snap) in [(1e-9, true), (1e-9, false), (1.0, true), (1e9, true), (1e9, false)] {
            for kind in [WeatherKind::Clear, WeatherKind::Rain, WeatherKind::Fog] {
                game.resource::<LocalWeather>().forced = Some(Weather::new(kind, 1.0));
                let camera = game.resource::<Camera>();
                (camera.position, camera.zoom, camera.snap) = (Vec2::splat(place), zoom, snap);
                let is_finite = |it: &Instance| it.corner().is_finite() && it.axes()[0].is_finite();
                assert!(game.frame(FRAME).iter().all(is_finite));
            }
        }
    }
}
