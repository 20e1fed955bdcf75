//! The public API of `warpweft-climate`.

mod clock;
mod module;
mod weather;
mod wind;

use warpweft_climate::WeatherKind::*;
use warpweft_climate::*;

#[track_caller]
fn assert_close(found: f32, wanted: f32, within: f32) {
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}

fn forecast(seed: u64) -> Forecast {
    let lowland = [Chance::new(Clear, 5.0), Chance::new(Rain, 4.0), Chance::new(Fog, 1.0)];
    let peak = [Chance::new(Snow, 1.0).with_intensity(0.2, 0.4), Chance::new(Own(1), 0.0)];
    let forecast = Forecast::new(seed).with_group(["town", "wood"], &lowland).unwrap();
    forecast.with_group(["coast"], &lowland).unwrap().with_group(["peak"], &peak).unwrap()
}
