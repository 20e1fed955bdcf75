//! The flags of a game that has days and weather.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use warpweft::climate::WeatherKind;

/// A game flattens them into its own arguments.
#[derive(Args, Clone, Copy, Debug)]
pub struct Sky {
    /// Hold the clock at hour H (0 to 24, such as 18.5) [default: the days pass]
    #[arg(long, value_name = "H", value_parser = hour, allow_negative_numbers = true)]
    pub hour: Option<f32>,

    /// Hold the weather [default: it comes and goes]
    #[arg(long, value_name = "KIND", value_parser = weather())]
    pub weather: Option<WeatherKind>,
}

fn hour(text: &str) -> Result<f32, &'static str> {
    let hour = text.parse().ok().filter(|hour| (0.0..=24.0).contains(hour));
    hour.map(|hour: f32| hour % 24.0).ok_or("an hour is a number from 0 to 24")
}

fn weather() -> impl TypedValueParser<Value = WeatherKind> {
    PossibleValuesParser::new(["clear", "rain", "fog", "snow"]).map(|name| match &*name {
        "rain" => WeatherKind::Rain,
        "fog" => WeatherKind::Fog,
        "snow" => WeatherKind::Snow,
        _ => WeatherKind::Clear,
    })
}
