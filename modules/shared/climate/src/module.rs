//! Installing the resources, moving them, and saving them.

use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_ecs::{Codecs, SnapshotError};
use warpweft_options::options;
use warpweft_runtime::{Module, Name, Setup, When};

use crate::{DayClock, Forecast, NewDay, Weather, Wind};

/// Gives a world a [`DayClock`], a [`Forecast`], a [`Wind`] and its [`LocalWeather`], unless it has them,
/// and moves them in `When::FixedStart`. To choose one, insert it before or after.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ClimateModule;

/// The weather where a world is.
#[options]
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LocalWeather {
    /// The place in the [`Forecast`].
    #[into]
    pub place: Name,
    /// Weather that holds whatever the forecast says, as for a story's storm.
    pub forced: Option<Weather>,
    forecast: Weather,
}

impl LocalWeather {
    /// That of a place.
    pub fn new(place: impl Into<Name>) -> Self {
        Self { place: place.into(), ..Self::default() }
    }

    /// What is forced, or else the forecast as of the last step.
    pub fn now(&self) -> Weather {
        self.forced.unwrap_or(self.forecast)
    }
}

impl Module for ClimateModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        let world = setup.world();
        world.init_resource::<DayClock>();
        world.init_resource::<Forecast>();
        world.init_resource::<LocalWeather>();
        world.init_resource::<Wind>();
        setup.add_system(When::FixedStart, turn.named("climate"));
        Ok(())
    }
}

fn turn(
    time: Res<DeltaTime>,
    forecast: Res<Forecast>,
    mut clock: ResMut<DayClock>,
    mut wind: ResMut<Wind>,
    mut local: ResMut<LocalWeather>,
    mut new_days: EventWriter<NewDay>,
) {
    let midnights = clock.advance(time.seconds());
    new_days.send_batch((0..midnights).rev().map(|ago| NewDay { day: clock.day() - ago }));
    wind.advance(time.seconds());
    local.forecast = forecast.at(&local.place, clock.elapsed());
}

/// Lets snapshots hold the clock, the forecast, the wind and the local weather.
///
/// # Errors
/// If one of the types has a codec under another name.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    codecs.resource::<DayClock>("warpweft.day_clock", 1)?;
    codecs.resource::<Forecast>("warpweft.forecast", 1)?;
    codecs.resource::<LocalWeather>("warpweft.local_weather", 1)?;
    codecs.resource::<Wind>("warpweft.wind", 1)?;
    codecs.event::<NewDay>("warpweft.new_day", 1)?;
    Ok(())
}
