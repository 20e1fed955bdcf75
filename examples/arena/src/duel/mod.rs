//! A brawl for two, played by rollback.
//!
//! `ring`, `fighter`, `blows` and `bout` are the simulation, and know nothing of the network. `seat`
//! gives it a driver. `picture`, `hud` and `noise` are the presentation.

mod blows;
mod bot;
mod bout;
mod buttons;
mod fighter;
mod flags;
mod game;
mod hud;
mod live;
mod noise;
mod picture;
mod ring;
mod seat;

use std::io::{self, Write};
use std::process::ExitCode;

use example_harness::{CountingAllocator, Flags};

pub use flags::DuelFlags;
pub use game::Duel;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Plays a duel, with `delay_ms` added to the link in each direction.
pub fn run(
    duel: DuelFlags,
    delay_ms: Option<u32>,
    flags: Flags,
    allocator: &'static CountingAllocator,
) -> ExitCode {
    let is_scripted =
        flags.headless || flags.json || flags.frames.is_some() || flags.screenshot.is_some();
    let script = is_scripted.then(|| flags.frames.unwrap_or(600));
    let outcome = Duel::new(&duel, delay_ms.unwrap_or(0), flags.seed, script).and_then(|game| {
        if is_scripted && duel.peer.is_some() {
            live::play(&game, &flags).map(|()| ExitCode::SUCCESS)
        } else {
            Ok(example_harness::run(game, flags, allocator))
        }
    });
    outcome.unwrap_or_else(|error| {
        _ = writeln!(io::stderr(), "error: {error}");
        ExitCode::FAILURE
    })
}
