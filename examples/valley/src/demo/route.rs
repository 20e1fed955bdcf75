//! What the demo's hero does, in order.

use warpweft::motion::Gait;
use warpweft::prelude::PadButton::{self, LeftBumper, South, West};

/// One thing to do. Places are an x and a z.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Walk([f64; 2]),
    Run([f64; 2]),
    /// It starts with a dash.
    Sprint([f64; 2]),
    /// Heads for a place until the body has this gait.
    Until(Gait, [f64; 2]),
    /// Heads for a place for so many frames.
    Head([f64; 2], u32),
    Tap(PadButton),
    Rest(u32),
    /// Goes to the Keeper, and hears her out.
    Talk,
    /// Picks up what lies at a place.
    Gather([f64; 2]),
    /// Defeats the slimes around a place.
    Fight([f64; 2]),
    /// Jumps to a landmark, through the map.
    JumpTo(u32),
}

use Step::*;

const TOWER: [f64; 2] = [44.0, -72.7];
const ISLET: [f64; 2] = [36.0, -194.5];

pub(super) const ROUTE: &[Step] = &[
    Walk([0.6, -4.2]),
    Talk,
    Gather([0.0, -20.0]),
    Gather([-5.0, -30.0]),
    Sprint([-11.5, -35.5]),
    Run([-3.0, -44.0]),
    Tap(South),
    Run([1.0, -52.0]),
    Fight([4.0, -62.0]),
    Tap(LeftBumper),
    Sprint([30.0, -71.0]),
    Tap(LeftBumper),
    Run([39.0, -72.7]),
    Until(Gait::Climb, TOWER),
    Head(TOWER, 110),
    Tap(South),
    Until(Gait::Mantle, TOWER),
    Run([42.9, -73.0]),
    // The glide and the swim need the breath.
    Rest(170),
    Until(Gait::Fall, [42.0, -90.0]),
    Head(ISLET, 12),
    Tap(South),
    Run([37.0, -172.0]),
    Tap(West),
    Until(Gait::Swim, ISLET),
    Sprint([36.2, -187.0]),
    Run(ISLET),
    Rest(60),
    JumpTo(0),
    Run([-6.0, -31.0]),
    Sprint([2.0, -19.0]),
    Talk,
    Rest(60),
    JumpTo(3),
    Rest(60),
    Walk([49_984.0, 2.5]),
];
