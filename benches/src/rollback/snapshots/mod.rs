//! Writing a world as postcard bytes, and loading them into a new world with the same ids.
//!
//! Before each run, untimed, every component is written and the last run's world is dropped. The
//! ids are in order, as hecs takes quadratic time to load them otherwise.

mod hecs;
mod warpweft;

use super::population::{Population, Roster};
use super::workload::{self, Entry};
use crate::ecs::contenders::HECS;
use crate::harness::{Contender, OURS, Workload};

pub(super) fn workload(name: &'static str) -> Workload {
    let entries: Vec<Entry> =
        vec![(OURS, contender::<warpweft_ecs::World>), (HECS, contender::<::hecs::World>)];
    workload::new(name, &[HECS], entries)
}

/// The timed part.
trait Stored: Population {
    /// What is set up once, or kept from run to run.
    type Tools: 'static;

    fn tools() -> Self::Tools;

    /// A new world, made from this one's bytes.
    fn through_bytes(&self, tools: &mut Self::Tools) -> Self;
}

fn contender<W: Stored>(size: usize) -> Contender {
    let (world, roster) = Roster::<W>::populate(size);
    let mut tools = W::tools();
    Contender::prepared(
        (world, None),
        |(world, loaded)| {
            *loaded = None;
            world.rewrite_all();
        },
        move |(world, loaded)| *loaded = Some(world.through_bytes(&mut tools)),
        move |(_, loaded)| loaded.as_ref().map_or(0, |loaded| roster.checksum(loaded)),
    )
}
