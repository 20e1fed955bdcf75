//! What is really drawn.

use village_art::palette::{ALL, GOLD};
use warpweft::climate::{DayClock, LocalWeather, Weather, WeatherKind};
use warpweft::prelude::*;

use crate::rig::{Rig, offscreen};

/// The 320 by 180 pixels of the world, once each is found to be a square of 4 by 4. Widgets have
/// pixels of their own, so the rows that they cross are left out.
fn picture(rig: &mut Rig) -> Vec<Color> {
    let shot = rig.engine.screenshot().unwrap();
    let rows = Vec::from_iter(shot.rgba.as_chunks::<4>().0.chunks(1280));
    let widgets = Vec::from_iter(rig.ui().widgets().filter_map(|it| rig.ui().rect(it)));
    let is_clear =
        |y: f32| widgets.iter().all(|it| y + 4.0 < it.min.y - 16.0 || y > it.max.y + 16.0);
    let clear = rows.chunks(4).zip(0_u16..).filter(|&(_, y)| is_clear(f32::from(y) * 4.0));
    let squares = clear.flat_map(|(rows, _)| {
        assert!(rows.iter().all(|row| row == &rows[0]));
        rows[0].chunks(4).map(|square| {
            assert_eq!(square, [square[0]; 4]);
            Color::from(square[0])
        })
    });
    squares.collect()
}

fn share(picture: &[Color], is_one: impl Fn(&Color) -> bool) -> f32 {
    picture.iter().filter(|color| is_one(color)).count() as f32 / picture.len() as f32
}

fn mean(picture: &[Color]) -> Vec3 {
    picture.iter().map(|it| vec3(it.r.into(), it.g.into(), it.b.into())).sum::<Vec3>()
        / picture.len() as f32
}

#[test]
#[ignore = "needs EGL"]
fn every_pixel_is_one_size_in_any_light_and_weather_and_in_the_fight() {
    let mut rig = Rig::at_the_title(offscreen([1280, 720])).begun();
    let mut at = |hour: f32, kind| {
        rig.world().resource_mut::<DayClock>().unwrap().set(0, hour * 60.0).unwrap();
        rig.world().resource_mut::<LocalWeather>().unwrap().forced = Some(Weather::new(kind, 1.0));
        rig.hold(Key::A, 2);
        picture(&mut rig)
    };
    let [noon, dusk, night] = [12.0, 18.7, 23.0].map(|hour| at(hour, WeatherKind::Clear));
    let [rain, ..] =
        [WeatherKind::Rain, WeatherKind::Fog, WeatherKind::Snow].map(|kind| at(12.0, kind));

    // All but the shadows.
    assert!(share(&noon, |color| ALL.iter().any(|entry| entry.1 == *color)) > 0.9);
    let [bright, dim, dark, wet] = [&noon, &dusk, &night, &rain].map(|it| mean(it));
    assert!(bright.y > 1.3 * dim.y && dim.y > 1.2 * dark.y && bright.y > 1.2 * wet.y);
    assert!(dim.x / dim.y > bright.x / bright.y && dark.z / dark.y > bright.z / bright.y);
    let is_lit = |it: &Color| it.r > 230 && it.b < GOLD.b;
    assert!(share(&night, is_lit) > 0.003, "the windows are lit");

    rig.enter_the_cave();
    *rig.feet() = vec2(208.0, 130.0);
    while rig.tally().slain == 0 && rig.tally().faints == 0 {
        rig.hold(Key::Space, 6);
        assert!(mean(&picture(&mut rig)).y < dim.y);
    }
    for _ in 0..4 {
        rig.frames(6, &[]);
        picture(&mut rig);
    }
    assert!(rig.tally().slain > 0);
}
