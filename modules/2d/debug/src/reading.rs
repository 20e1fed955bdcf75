//! The figures that are shown, renewed slowly enough to be read.

use std::time::Duration;

use warpweft_backend_api::{DrawList, DrawStats};
use warpweft_diagnostics::{Diagnostics, FrameSummary, slowest_phases, slowest_systems};
use warpweft_ecs::{Stats, World};
use warpweft_runtime::{Clock, Error, Services};

const SECONDS_A_READING: f64 = 0.25;
/// More bytes of a name than a row can show.
const NAME_ROOM: usize = 128;

#[derive(Default)]
pub(crate) struct Reading {
    pub(crate) frames: FrameSummary,
    /// The mean time of all the world's phases together.
    pub(crate) work: Duration,
    pub(crate) phases: [Cost; 4],
    pub(crate) systems: [Cost; 5],
    pub(crate) world: Stats,
    pub(crate) gpu: DrawStats,
    pub(crate) checksum: u64,
    /// The real time at which it is renewed.
    due: f64,
}

/// A phase or a system, and its mean time. With no name, there is none.
pub(crate) struct Cost {
    pub(crate) name: String,
    pub(crate) time: Duration,
}

impl Default for Cost {
    fn default() -> Self {
        Self { name: String::with_capacity(NAME_ROOM), time: Duration::ZERO }
    }
}

impl Reading {
    /// Has it renewed at the next chance.
    pub(crate) fn expire(&mut self) {
        self.due = 0.0;
    }

    /// Returns whether it was due.
    pub(crate) fn renew(&mut self, world: &World, services: &Services) -> Result<bool, Error> {
        let clock = services.get::<Clock>()?;
        if clock.real_elapsed() < self.due {
            return Ok(false);
        }
        self.due = clock.real_elapsed() + SECONDS_A_READING;
        self.frames = services.get::<Diagnostics>()?.frames.summary();
        self.gpu = services.get::<DrawList>()?.stats();
        (self.world, self.checksum) = (world.stats(), world.checksum());
        // A pause is for reading these, and they would fade to nothing in it.
        if !clock.is_frozen() {
            self.work = world.times().first().map(|frame| frame.mean()).unwrap_or_default();
            rank(&mut self.phases, slowest_phases(world));
            rank(&mut self.systems, slowest_systems(world));
        }
        Ok(true)
    }
}

fn rank<const N: usize>(costs: &mut [Cost; N], slowest: [Option<(&str, Duration)>; N]) {
    for (cost, (name, time)) in costs.iter_mut().zip(slowest.map(Option::unwrap_or_default)) {
        cost.name.replace_range(.., &name[..name.floor_char_boundary(NAME_ROOM)]);
        cost.time = time;
    }
}
