//! What a real GPU makes of it.

use warpweft_backend_api::Pixels;
use warpweft_climate::{LocalWeather, Weather, WeatherKind};
use warpweft_miniquad::Miniquad;

use crate::*;

fn offscreen(module: impl Module) -> Game {
    Game::on(Miniquad::offscreen(WINDOW).unwrap(), module)
}

fn picture(game: &mut Game, frames: u32, seconds: f32) -> Pixels {
    game.play(frames, seconds);
    game.0.screenshot().unwrap()
}

#[test]
#[ignore = "needs OpenGL"]
fn a_crossfade_mixes_the_frame_before_with_what_follows() {
    let mut game = offscreen(TransitionsModule::default());
    game.resource::<Camera>().background = Some(Color::BLACK);
    let old = game.put(20.0, 20.0, Sprite::colored(RED, 20.0, 20.0));
    game.service::<Transitions>().cover(Transition::crossfade(), "door");
    let before = picture(&mut game, 1, 0.025);
    game.world().despawn(old).unwrap();
    game.resource::<Camera>().background = Some(Color::rgb(0, 0, 255));
    assert!(picture(&mut game, 1, 0.025) == before);
    let [r, g, b, _] = picture(&mut game, 9, 0.025).get(40, 40).unwrap();
    assert!(r.abs_diff(128) <= 2 && g == 0 && b.abs_diff(128) <= 2);
}

#[test]
#[ignore = "needs OpenGL"]
fn every_pixel_of_the_world_is_the_same_size_on_the_screen() {
    for weather in [WeatherKind::Clear, WeatherKind::Rain, WeatherKind::Snow, WeatherKind::Fog] {
        let mut game = offscreen(|setup: &mut Setup<'_>| {
            Ok(setup
                .add(AmbientModule::default())?
                .add(ParticlesModule::default())?
                .add(TransitionsModule::default())
                .map(drop)?)
        });
        game.resource::<LocalWeather>().forced = Some(Weather::new(weather, 1.0));
        game.resource::<Particles>()
            .define("dust", ParticleStyle::default().with_spin(1.0..=2.0))
            .unwrap();
        game.resource::<Letterbox>().shown = true;
        game.resource::<Camera>().position += 0.37;
        game.put(99.5, 90.2, (Flower, Chimney::default(), ParticleEmitter::new("dust", 300.0)));
        game.service::<Transitions>().cover(Transition::wipe(Toward::Left), "door");
        let picture = picture(&mut game, 2, 0.07);
        let mut all = (0..WINDOW[1]).flat_map(|y| (0..WINDOW[0]).map(move |x| (x, y)));
        assert!(all.all(|(x, y)| picture.get(x, y) == picture.get(x & !1, y & !1)));
        assert!(game.drawn().len() > 200);
    }
}
