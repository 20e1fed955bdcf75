//! The `valley` command, which mounts `valley-world`.

#![forbid(unsafe_code)]

mod demo;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Parser, ValueEnum};
use example_harness::{CountingAllocator, Flags, Sky};
use valley_world::{AREAS, Area, Data, Figure, Saves, Valley};
use warpweft::runtime::Quality;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator::new();

/// A valley to explore. Move with WASD, jump and glide with Space, sprint with Shift, strike with a
/// click, and look with the right button held. F uses, M is the map and I the journal.
#[derive(Parser)]
#[command(name = "valley")]
struct Arguments {
    /// Draw at this quality, however slow it is [default: high, and lower while frames are slow; on
    /// a phone, low; for the demo script, medium]
    #[arg(long)]
    tier: Option<Tier>,

    /// Play as this PMX or glTF model
    #[arg(long, value_name = "FILE", value_parser = path())]
    model: Option<PathBuf>,

    /// Write the hero as a binary glTF file, and exit
    #[arg(long, value_name = "FILE.glb", value_parser = path())]
    write_hero: Option<PathBuf>,

    /// Keep progress in this folder, and continue from it [default: the user's data
    /// folder, or for the script none]
    #[arg(long, value_name = "FOLDER", value_parser = path())]
    saves: Option<PathBuf>,

    /// Be a flying camera, which starts at an area. E and Q rise and sink
    #[arg(conflicts_with_all = ["model", "saves"])]
    #[arg(long, value_name = "AREA", num_args = 0..=1, default_missing_value = AREAS[0].id, value_parser = area())]
    fly: Option<&'static Area>,

    /// Open the panel for tuning light, wind and post
    #[arg(long)]
    panel: bool,

    /// Read the catalogue and the regions from this folder [default: those built in]
    #[arg(long, value_name = "FOLDER", value_parser = path())]
    data: Option<PathBuf>,

    #[command(flatten)]
    sky: Sky,

    #[command(flatten)]
    flags: Flags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Tier {
    Low,
    Medium,
    High,
}

fn area() -> impl TypedValueParser<Value = &'static Area> {
    let find = |id: String| AREAS.iter().find(|area| area.id == id).ok_or("there is no such area");
    PossibleValuesParser::new(AREAS.iter().map(|area| area.id)).try_map(find)
}

fn path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match cfg!(target_arch = "wasm32") {
        true => Err("a browser has no files; start valley on a desktop for this"),
        false => Ok(path),
    })
}

fn main() -> ExitCode {
    let Arguments { tier, model, write_hero, saves, fly, panel, data, sky, flags } =
        example_harness::parse();
    if let Some(file) = write_hero {
        let failure = std::fs::write(&file, Figure::Wren.to_gltf()).err();
        failure
            .iter()
            .for_each(|error| eprintln!("error: could not write {}: {error}", file.display()));
        return ExitCode::from(u8::from(failure.is_some()));
    }
    let valley = Valley {
        seed: flags.seed,
        hour: sky.hour,
        weather: sky.weather,
        flies_from: fly,
        model,
        saves: saves.map_or(Saves::Nowhere, Saves::Folder),
        data: data.map_or(Data::Embedded, Data::Folder),
        adapts_tier: false,
        shows_panel: panel,
    };
    let quality = tier.map(|tier| match tier {
        Tier::Low => Quality::Low,
        Tier::Medium => Quality::Medium,
        Tier::High => Quality::High,
    });
    example_harness::run(demo::Mounted::new(valley, quality), flags, &ALLOCATOR)
}
