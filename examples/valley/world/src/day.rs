//! The hour, the weather and the water.

use warpweft::climate::WeatherKind::{Clear, Fog, Rain};
use warpweft::climate::{
    Chance, ClimateModule, DayClock, Forecast, LocalWeather, Weather, WeatherKind,
};
use warpweft::landscape::atmosphere::{Atmosphere, AtmosphereModule, SkyPath};
use warpweft::landscape::water::{Water, WaterModule};
use warpweft::prelude::*;
use warpweft::render3d::Post;

use crate::WATER_LEVEL;

const FIRST_HOUR: f32 = 9.0;
/// The game opens in clear weather, which lasts until this hour.
const CLEAR_UNTIL: f64 = 15.0;

pub(crate) struct Day {
    pub(crate) seed: u64,
    pub(crate) hour: Option<f32>,
    pub(crate) weather: Option<WeatherKind>,
}

impl Module for Day {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        let mut clock = DayClock::default();
        clock.set(0, self.hour.unwrap_or(FIRST_HOUR) * 60.0)?;
        clock.set_rate(if self.hour.is_some() { 0.0 } else { 1.0 })?;
        let chances = [Chance::new(Clear, 8.0), Chance::new(Rain, 1.0), Chance::new(Fog, 0.5)];
        let mut weather = LocalWeather::new("valley");
        weather.forced = Some(Weather::new(self.weather.unwrap_or(Clear), 1.0));
        if self.weather.is_none() && self.hour.is_none() {
            setup.add_system(When::Fixed, free_weather);
        }

        let world = setup.world();
        world.insert_resource(clock);
        world.insert_resource(Forecast::new(self.seed).with_group(["valley"], &chances)?);
        world.insert_resource(weather);
        world.insert_resource(Water::default().with_level(WATER_LEVEL).with_visibility(90.0));
        world.insert_resource(atmosphere());
        // Haze that reaches high sets each range apart from the one behind it.
        let fog = &mut world.resource_mut::<Post>()?.fog;
        (fog.density, fog.height) = (0.000_42, 1500.0);
        setup
            .add(ClimateModule::default())?
            .add(AtmosphereModule::default())?
            .add(WaterModule::default())?;
        Ok(())
    }
}

/// The sun keeps to the side of the opening view, where it models what it lights.
fn atmosphere() -> Atmosphere {
    Atmosphere::default()
        .with_sun(SkyPath::new(0.0, 0.42, 0.12))
        .with_moon(SkyPath::new(0.35, -1.29, 0.0))
}

fn free_weather(clock: Res<DayClock>, mut weather: ResMut<LocalWeather>) {
    if clock.elapsed() > CLEAR_UNTIL * 60.0 {
        weather.forced = None;
    }
}
