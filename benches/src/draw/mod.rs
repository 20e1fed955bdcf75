//! The `draw/` suite: the CPU's time to move sprites, and to build and submit their frame.
//!
//! Each library plays in a process of its own, in a window on a private Xvfb. Mesa's no-op driver
//! takes the GL calls, so that the software rasteriser's work is left out for both. A run is one frame,
//! from the order on a pipe to the answer after the buffers are swapped.
//!
//! That driver makes no picture. For the checksum, a second process plays as many frames on the real
//! rasteriser and hashes every pixel.

#[cfg(feature = "peers")]
mod macroquad;
mod process;
mod scene;
mod warpweft;

use std::process::ExitCode;

use crate::harness::{Contender, Metric, OURS, Workload, mix};
use process::{Driver, Player, Role};

const MACROQUAD: &str = "macroquad";

/// The workloads of this suite. A program that runs them must start with [`play_if_asked`].
pub fn workloads() -> Vec<Workload> {
    vec![Workload {
        name: "draw/sprites_100k",
        metric: Metric::Time,
        size: 100_000,
        other_size: 1_000,
        tiny_size: 50,
        unit: "sprite",
        units: |sprites| sprites,
        threads: 1,
        settling_runs: 3,
        baseline: MACROQUAD,
        against: &[MACROQUAD],
        libraries: if cfg!(feature = "peers") { vec![OURS, MACROQUAD] } else { vec![OURS] },
        contender: Box::new(|library, sprites| {
            let skipped = |cause| {
                eprintln!(
                    "warning: {library} skips draw/, which needs Xvfb and Mesa's GLX: {cause}"
                );
            };
            contender(library, sprites).map_err(skipped).ok()
        }),
    }]
}

/// If this process was started as one library's player, it plays, and says how to exit.
pub fn play_if_asked() -> Option<ExitCode> {
    let Role { library, sprites } = Role::of_this_process()?;
    let outcome = match library.as_str() {
        OURS => warpweft::play(sprites),
        #[cfg(feature = "peers")]
        MACROQUAD => macroquad::play(sprites),
        other => Err(format!("this build has no library `{other}`").into()),
    };
    Some(
        outcome
            .map_err(|error| eprintln!("error: {error}"))
            .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS),
    )
}

fn contender(library: &str, sprites: usize) -> std::io::Result<Contender> {
    let role = Role { library: library.into(), sprites };
    let timed = Player::start(&role, Driver::NoOp)?;
    Ok(Contender::new(
        (timed, 0),
        |(timed, frames)| {
            timed.frame().expect("the player should last");
            *frames += 1;
        },
        move |(timed, frames)| checksum(&role, timed, *frames).expect("the players should last"),
    ))
}

/// Sums up where the timed player's sprites are, and the picture of them.
fn checksum(role: &Role, timed: &mut Player, frames: u64) -> std::io::Result<u64> {
    let mut real = Player::start(role, Driver::Rasteriser)?;
    (0..frames).try_for_each(|_| real.frame())?;
    let (timed, real) = (timed.report()?, real.report()?);
    assert_eq!(timed.places, real.places, "{}: the two players' sprites differ", role.library);
    assert!(real.lit_pixels >= role.sprites as u64, "{}: the picture is blank", role.library);
    Ok(mix(timed.places) ^ real.picture)
}
