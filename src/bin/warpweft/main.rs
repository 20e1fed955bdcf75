//! The `warpweft` command, which shows the files that the engine reads, gathers their text and packs games.

#![forbid(unsafe_code)]

mod disk;
mod document;
mod exhibit;
mod extract;
mod facts;
mod pack;
mod render;
mod turntable;
mod view;

use std::error::Error;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use log::{Level, LevelFilter};

use crate::document::Document;
use crate::extract::Extraction;
use crate::turntable::Posing;

type Failure = Box<dyn Error + Send + Sync>;
type Outcome<T = ()> = Result<T, Failure>;

/// Opens sounds, PMX and glTF models, and Tiled, LDtk, Aseprite and TexturePacker files, as a game would, and packs games. The format is told by content.
#[derive(Parser)]
#[command(name = "warpweft", version)]
struct Flags {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Opens a file in a window. Drag to move, and scroll to zoom
    View {
        file: PathBuf,
        #[command(flatten)]
        part: Part,
    },
    /// Draws a file into a PNG, with no window
    Render {
        file: PathBuf,
        /// The picture to write
        #[arg(long, value_name = "PICTURE.png")]
        out: PathBuf,
        #[command(flatten)]
        part: Part,
    },
    /// Prints what a file holds
    Inspect {
        file: PathBuf,
        /// Print it as one line of JSON
        #[arg(long)]
        json: bool,
    },
    /// Gathers the text of `tr!` calls and of maps' fields into a gettext template
    ExtractStrings(Extraction),
    /// Builds a game, and writes a zip that is ready to upload
    #[command(subcommand)]
    Pack(pack::Platform),
}

/// What of a file is shown.
#[derive(Args, Clone)]
struct Part {
    /// One frame of a sprite or an atlas, or one level of a project, counting from 0
    #[arg(long, value_name = "N")]
    frame: Option<usize>,
    /// One level of an LDtk project or a Tiled world, by its name
    #[arg(long, value_name = "NAME", conflicts_with = "frame")]
    level: Option<String>,
    /// Leave out a map's objects and entities
    #[arg(long)]
    no_objects: bool,
    #[command(flatten)]
    posing: Posing,
}

fn main() -> ExitCode {
    tell_warnings();
    let outcome = match &Flags::parse().command {
        Command::View { file, part } => open(file, |document| view::view(document, part)),
        Command::Render { file, out, part } => {
            open(file, |document| render::render(document, part, out))
        }
        Command::Inspect { file, json } => open(file, |document| {
            let facts = facts::of(&document);
            print(&if *json { facts.to_string() } else { facts::readable(&facts) })
        }),
        Command::ExtractStrings(extraction) => extraction.run(),
        Command::Pack(platform) => platform.run(),
    };
    outcome.map_err(tell).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// The readers log what they skip or mend.
fn tell_warnings() {
    env_logger::Builder::new()
        .filter_level(LevelFilter::Error)
        .filter_module("warpweft", LevelFilter::Warn)
        .format(|out, record| {
            let kind = if record.level() == Level::Warn { "warning" } else { "error" };
            writeln!(out, "{kind}: {}", record.args())
        })
        .init();
}

fn open(file: &Path, work: impl FnOnce(Document) -> Outcome) -> Outcome {
    Document::open(file).and_then(work).map_err(|error| about(file, error))
}

fn about(file: &Path, cause: impl Display) -> Failure {
    format!("{}: {cause}", file.display()).into()
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
fn tell(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}

fn print(text: &str) -> Outcome {
    match writeln!(io::stdout(), "{text}") {
        // A reader that has closed the pipe wants no more.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => Ok(other?),
    }
}
