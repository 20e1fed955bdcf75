//! The day, the weather, and the light and small life of each place.

use village_art::palette::*;
use warpweft::climate::{
    Chance, Daily, DayClock, Forecast, LocalWeather, Weather, WeatherKind, Wind,
};
use warpweft::effects::{
    Ambient, Birds, Butterflies, Drift, DriftKind, Fireflies, Grade, Rain, Smoke,
};
use warpweft::pixel::Darkness;
use warpweft::prelude::*;
use warpweft::stage::Blend;

use crate::Place;
use crate::files::Outcome;
use crate::game::Play;

const DAY_SECONDS: f32 = 240.0;
pub(crate) const FIRST_MINUTE: f32 = 9.0 * 60.0;

pub(crate) fn prepare(world: &mut World, game: &Play) -> SystemResult {
    let mut clock = DayClock::default();
    clock.set(0, game.hour.map_or(FIRST_MINUTE, |hour| hour * 60.0))?;
    clock.set_rate(if game.hour.is_some() { 0.0 } else { 1440.0 / DAY_SECONDS })?;
    world.insert_resource(clock);

    let chances = [
        Chance::new(WeatherKind::Clear, 7.0),
        Chance::new(WeatherKind::Rain, 2.0).with_intensity(0.5, 1.0),
        Chance::new(WeatherKind::Fog, 0.5).with_intensity(0.3, 0.6),
    ];
    let outdoors = Place::Village.name();
    world.insert_resource(Forecast::new(game.seed).with_group([outdoors], &chances)?);
    let mut weather = LocalWeather::new(outdoors);
    weather.forced = game.weather.map(|kind| Weather::new(kind, 0.9));
    world.insert_resource(weather);

    let mut wind = Wind::default();
    wind.set_bands(160.0, 50.0)?;
    world.insert_resource(wind);
    Ok(())
}

pub(crate) fn suit_the_place(
    place: Res<Place>,
    (mut ambient, mut darkness): (ResMut<Ambient>, ResMut<Darkness>),
) -> SystemResult {
    if !place.is_changed() {
        return Ok(());
    }
    let motes = Drift::new(DriftKind::Motes).with_colors([ASH, SLATE]);
    let (air, shade) = match *place {
        Place::Village => (outdoors()?, Darkness::night_shade(Color::hex(0x505cb0))),
        Place::House => (Ambient::still(), Darkness::night_shade(Color::hex(0x8474ac))),
        Place::Cave => {
            (Ambient::still().with_drifts(vec![motes]), Darkness::new(Color::hex(0x403a74)))
        }
    };
    // Multiplying keeps the art's contrast, where a veil would flatten it.
    (*ambient, *darkness) = (air, shade.with_blend(Blend::Multiply));
    Ok(())
}

fn outdoors() -> Outcome<Ambient> {
    // Night is left to the darkness, so that lamps can undo it.
    let hours = [
        (4.5, 0xffffff),
        (6.0, 0xffcfc4),
        (8.0, 0xffffff),
        (16.5, 0xffffff),
        (17.8, 0xffe6bc),
        (18.8, 0xffd6d0),
        (20.0, 0xffffff),
    ];
    let colors = Daily::new(hours.map(|(hour, color)| (hour * 60.0, Color::hex(color))))?;
    let petals = Drift::new(DriftKind::Leaves).with_colors([PINK, ORCHID]).with_density(1.2);
    let wings = vec![[GOLD, AMBER], [CREAM, AQUA], [PINK, ORCHID]];
    Ok(Ambient::default()
        .with_grade(Some(Grade::default().with_colors(colors).with_overcast(Color::hex(0xa4b2d4))))
        .with_drifts(vec![petals])
        .with_rain(Some(Rain::default().with_color(FOAM).with_density(80.0).with_streak(8.0)))
        .with_birds(Some(Birds::default().with_colors([CREAM, ASH, DUSK, AMBER])))
        .with_butterflies(Some(
            Butterflies::default().with_wings(wings).with_body(INK).with_share(0.3),
        ))
        .with_fireflies(Some(Fireflies::default().with_colors([GOLD, LIME])))
        .with_smoke(Some(Smoke::default().with_colors([CREAM, ASH]))))
}
