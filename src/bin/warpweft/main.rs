//! The `warpweft` command, which shows the files that the engine reads.

#![forbid(unsafe_code)]

mod document;
mod exhibit;
mod facts;
mod render;
mod view;

use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::document::Document;

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// Opens sounds, and Tiled, LDtk, Aseprite and TexturePacker files, as a game would. The format is told by content.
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
}

fn main() -> ExitCode {
    let Flags { command } = Flags::parse();
    let (Command::View { file, .. } | Command::Render { file, .. } | Command::Inspect { file, .. }) =
        &command;
    let outcome = Document::open(file).and_then(|document| match &command {
        Command::View { part, .. } => view::view(document, part),
        Command::Render { out, part, .. } => render::render(document, part, out),
        Command::Inspect { json: true, .. } => print(&facts::of(&document).to_string()),
        Command::Inspect { .. } => print(&facts::readable(&facts::of(&document))),
    });
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // Unlike `eprintln!`, this does not panic when standard error is closed.
    _ = writeln!(io::stderr(), "{}: {error}", file.display());
    ExitCode::FAILURE
}

fn print(text: &str) -> Outcome {
    match writeln!(io::stdout(), "{text}") {
        // A reader that has closed the pipe wants no more.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => Ok(other?),
    }
}
