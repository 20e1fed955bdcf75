//! The `village` command.

#![forbid(unsafe_code)]

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use example_harness::{CountingAllocator, Flags};
use village::Village;
use warpweft::climate::WeatherKind;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator::new();

/// A village by the sea. Walk with WASD or the arrows, strike with Space or a click, talk with E,
/// open the bag with I and the menu with Escape.
#[derive(Parser)]
#[command(name = "village")]
struct Arguments {
    /// Hold the clock at hour H (0 to 24, such as 18.5) [default: a day passes in four minutes]
    #[arg(long, value_name = "H", value_parser = hour, allow_negative_numbers = true)]
    hour: Option<f32>,

    /// Hold the weather [default: it comes and goes]
    #[arg(long, value_name = "KIND")]
    weather: Option<Sky>,

    /// Keep saves and settings in this folder. The demo script continues from there [default: the
    /// user's data folder, or for the script none]
    #[arg(long, value_name = "FOLDER")]
    saves: Option<PathBuf>,

    #[command(flatten)]
    flags: Flags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Sky {
    Clear,
    Rain,
    Fog,
    Snow,
}

fn hour(text: &str) -> Result<f32, &'static str> {
    let hour = text.parse().ok().filter(|hour| (0.0..=24.0).contains(hour));
    hour.map(|hour: f32| hour % 24.0).ok_or("an hour is a number from 0 to 24")
}

fn main() -> ExitCode {
    let Arguments { hour, weather, saves, flags } = Arguments::parse();
    let weather = weather.map(|sky| match sky {
        Sky::Clear => WeatherKind::Clear,
        Sky::Rain => WeatherKind::Rain,
        Sky::Fog => WeatherKind::Fog,
        Sky::Snow => WeatherKind::Snow,
    });
    example_harness::run(
        Village::new(flags.seed, hour, weather).with_saves(saves),
        flags,
        &ALLOCATOR,
    )
}
