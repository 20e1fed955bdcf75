//! A [`DayClock`], a [`Forecast`] and a [`Wind`], for 2D and 3D games. None of it draws.
//!
//! [`ClimateModule`] moves them in each fixed step. Each also works as a plain value.

#![forbid(unsafe_code)]

mod clock;
mod daily;
mod error;
mod module;
mod weather;
mod wind;

pub use clock::{DayClock, NewDay};
pub use daily::Daily;
pub use error::ClimateError;
pub use glam;
pub use module::{ClimateModule, LocalWeather, add_codecs};
pub use weather::{Chance, Forecast, Weather, WeatherKind};
pub use wind::Wind;

/// The minutes in a day.
pub const DAY_MINUTES: f32 = 1440.0;
