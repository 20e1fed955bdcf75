//! Checks of a [`Gpu`]. Each draws a tiny picture, and compares it with one in letters.

mod geometry;
mod lifetimes;
mod passes;
mod rig;
mod state;
mod textures;

use rig::Rig;

use super::{Outcome, Report};
use crate::{DrawList, Gpu};

type Checks = &'static [(&'static str, fn(&mut Rig<'_>) -> Outcome)];

/// Checks a GPU. This deletes everything that it holds, and resizes its screen.
pub fn check_gpu(gpu: &mut dyn Gpu) -> Report {
    let mut rig = Rig { list: DrawList::new(gpu.capabilities()), gpu, pictures: 0 };
    let mut report = Report::default();
    for (name, check) in
        [passes::CHECKS, geometry::CHECKS, state::CHECKS, textures::CHECKS, lifetimes::CHECKS]
            .concat()
    {
        rig.list.lose_context();
        report.record(name, check(&mut rig));
    }
    rig.list.lose_context();
    report.record("everything_can_be_deleted", rig.submit());
    Report { pictures: rig.pictures, ..report }
}
