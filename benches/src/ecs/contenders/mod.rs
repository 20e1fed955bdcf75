//! A module a library, each in the fastest way that its ordinary, safe API offers.

#[cfg(feature = "peers")]
mod bevy;
#[cfg(feature = "peers")]
mod bones;
mod by_hand;
#[cfg(feature = "peers")]
mod flecs;
mod floor;
mod hecs;
#[cfg(feature = "peers")]
mod shipyard;
#[cfg(feature = "peers")]
mod sky;
#[cfg(feature = "peers")]
mod sparsey;
mod warpweft;

use super::Job;
use crate::harness::{Contender, OURS};

pub(crate) const HECS: &str = "hecs";
pub(crate) const SKY: &str = "sky_ecs";
pub(crate) const BEVY: &str = "bevy_ecs";
pub(crate) const SHIPYARD: &str = "shipyard";
pub(crate) const SPARSEY: &str = "sparsey";
pub(crate) const FLECS: &str = "flecs_ecs";
pub(crate) const BONES: &str = "bones_ecs";
pub(crate) const FLOOR: &str = "floor";

/// Each library in this build, and how to set it up for a job and a size.
pub(super) const LIBRARIES: &[(&str, fn(Job, usize) -> Option<Contender>)] = &[
    (OURS, warpweft::contender),
    (HECS, hecs::contender),
    #[cfg(feature = "peers")]
    (SKY, sky::contender),
    #[cfg(feature = "peers")]
    (BEVY, bevy::contender),
    #[cfg(feature = "peers")]
    (SHIPYARD, shipyard::contender),
    #[cfg(feature = "peers")]
    (SPARSEY, sparsey::contender),
    #[cfg(feature = "peers")]
    (FLECS, flecs::contender),
    #[cfg(feature = "peers")]
    (BONES, bones::contender),
    (FLOOR, floor::contender),
];
