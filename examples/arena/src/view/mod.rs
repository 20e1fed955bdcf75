//! What the player sees and hears. Nothing here is sent anywhere.

mod cover;
mod crowd;
mod fighters;
mod ground;
mod hud;
mod lettering;
mod marks;
mod scoreboard;
mod shots;
mod thumbs;

use warpweft::anim::{ClipFinished, MarkerReached, RigModule};
use warpweft::prelude::*;
use warpweft::stage::{Scaling, Sorting};

pub use self::fighters::Figure;
use crate::look::palette::INK;
use crate::look::{sounds, sparks};
use crate::map::{SIZE, TILE};

/// From a shot's place on the ground to where it is seen: the height of a blaster.
pub(crate) const LIFT: Vec2 = vec2(0.0, -15.0);
/// The size of a fighter, as a share of its rig's.
const SCALE: f32 = 0.35;
/// The least of the world that is in view. An upright phone has this width.
const VIEW: Vec2 = vec2(300.0, 720.0 / 3.0);

/// A narrower screen has no room beside the score for the latest knockouts and the leaders.
const ROOMY_WIDTH: f32 = 880.0;

const FLOOR: f32 = -3.0;
const FLOOR_LIGHT: Layer = Layer::additive("floor light");
const MARKS: f32 = -1.0;
const SHOTS: f32 = 1.0;
const GLOW: f32 = 2.0;
const TAGS: f32 = 3.0;

pub(crate) fn install(setup: &mut Setup) -> SystemResult {
    // There is room beyond the walls for the score and the panel, so that they hide nobody.
    let bounds = Rect { min: vec2(0.0, -2.4 * TILE), max: SIZE + vec2(0.0, 1.5 * TILE) };
    let camera = Camera::default().with_scaling(Scaling::Expand(VIEW)).with_bounds(bounds);
    let stage = StageModule::default()
        .with_camera(camera.with_position(SIZE / 2.0).with_background(INK))
        .with_sorting(Sorting::Y)
        .with_layer_depth(FLOOR_LIGHT, -2.0)
        .with_layer_depth(sparks::GLOW, GLOW);
    setup.add(stage)?.add_phases(When::Update, &["pose"])?;
    setup.add(RigModule::default().with_phase(When::Named("pose")))?.add(sounds::install)?;
    // A fight comes in bursts.
    setup.world().reserve_events::<Cue>(32);
    setup.world().reserve_events::<MarkerReached>(32);
    setup.world().reserve_events::<ClipFinished>(32);
    sparks::install(setup, SCALE)?;
    setup.add(lettering::install)?.add(fighters::install)?.add(shots::install)?;
    setup
        .add_system(When::Draw, ground::draw)
        .add_system(When::Draw, crowd::draw)
        .add_system(When::Draw, cover::draw)
        .add_system(When::Draw, marks::draw)
        .add_system(When::Draw, hud::draw)
        .add_system(When::Draw, thumbs::draw)
        .add_system(When::Draw, scoreboard::draw);
    Ok(())
}
