//! Playing a game's demo script.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use warpweft_ecs::{Error, World};

use crate::measure::{Costs, Sample};
use crate::report::Report;
use crate::{CountingAllocator, Flags};

/// The length of a frame.
pub const FRAME_SECONDS: f32 = 1.0 / 60.0;

/// A game that the harness can play.
pub trait Game {
    /// What messages call it.
    const NAME: &'static str;

    /// The world that it simulates.
    fn world(&self) -> &World;

    /// The same, for the harness to choose its threads and time its systems.
    fn world_mut(&mut self) -> &mut World;

    /// Gives the game the demo script's input for a frame, by the path that a player's takes.
    fn play_script(&mut self, frame: u32) -> Result<(), Error>;

    /// Simulates [`FRAME_SECONDS`].
    fn step(&mut self) -> Result<(), Error>;

    /// How many steps it has run again after a rollback.
    fn replayed_steps(&self) -> u64 {
        0
    }

    /// What has happened so far, as further keys for the report.
    fn counts(&self) -> Result<Vec<(&'static str, u64)>, Error>;
}

/// Builds a game, plays its demo script as `flags` say, and reports. `allocator` must be the global
/// one. The result is a failure if the game could not run, or if its world reported an error.
pub fn run<G: Game>(
    flags: &Flags,
    allocator: &CountingAllocator,
    build: impl FnOnce() -> Result<G, Error>,
) -> ExitCode {
    match play(flags, allocator, build) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            say(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}

fn play<G: Game>(
    flags: &Flags,
    allocator: &CountingAllocator,
    build: impl FnOnce() -> Result<G, Error>,
) -> Result<(), Box<dyn std::error::Error>> {
    if !flags.headless {
        say(format_args!("{}: there is no window yet, so this is a headless demo", G::NAME));
    }
    let threads = flags
        .start_threads()
        .map_err(|error| format!("could not start the threads ({error}); lower --threads"))?;
    let mut game = build()?;
    game.world_mut().set_threads(threads);
    game.world_mut().keep_times(true)?;

    let mut samples = Vec::with_capacity(flags.frames as usize);
    for frame in 0..flags.frames {
        samples.push(Sample::of(allocator, || {
            game.play_script(frame)?;
            game.step()
        })?);
    }

    let report = Report {
        name: G::NAME,
        flags,
        world: game.world(),
        replayed_steps: game.replayed_steps(),
        counts: game.counts()?,
        costs: Costs::of(&samples),
    };
    if flags.json {
        print(report.to_json()).map_err(|error| format!("could not write the report: {error}"))?;
    } else {
        say(&report);
    }
    match game.world().stats().failures {
        0 => Ok(()),
        count => Err(format!("failures in the world: {count}").into()),
    }
}

/// A reader that has closed the pipe wants no more, which is no error.
fn print(line: impl Display) -> io::Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
fn say(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}
