//! From the lit picture to the screen.

mod chain;
mod effects;
mod fog;
mod grade;
mod pass;
mod programs;
mod sight;
mod targets;
mod tuning;

use warpweft_ecs::Resource;
use warpweft_options::options;

pub(crate) use chain::{Chain, Input};
pub use effects::{Bloom, GodRays, Occlusion, ToneMap};
pub use fog::{Fog, Murk};
pub use grade::Grade;
pub use pass::{PostPass, PostStage};
pub use sight::Sight;
pub(crate) use sight::spread_sight;

/// What is done to the lit picture, in the order of the fields. By default all is on but the sight.
///
/// An effect keeps its numbers while it is off. A number that is out of range is clamped, and one that is
/// not a number counts as its least, or in a place as 0.
#[options]
#[derive(Resource, Clone, Debug, PartialEq)]
#[resource(cosmetic)]
pub struct Post {
    /// Whether materials' outlines are drawn.
    #[default(true)]
    pub outlines: bool,
    /// Shade in creases.
    pub occlusion: Occlusion,
    /// Sunlit air between shadows.
    pub god_rays: GodRays,
    /// The haze of distance.
    pub fog: Fog,
    /// The weather's fog, which adds to [`fog`](Self::fog): the share of light lost in a metre, at any
    /// height. An atmosphere writes it.
    pub mist: f32,
    /// What stands in for the fog while the eye is in a liquid. Water writes it.
    pub murk: Option<Murk>,
    /// The scan mode.
    pub sight: Sight,
    /// A glow around what is bright.
    pub bloom: Bloom,
    /// From light to what a screen can show.
    pub tone_map: ToneMap,
    /// The last word on colour.
    pub grade: Grade,
    /// Whether edges are smoothed, by FXAA.
    #[default(true)]
    pub anti_aliasing: bool,
    /// The game's own. Those of one stage run in this order.
    #[no_setter]
    pub passes: Vec<PostPass>,
}

impl Post {
    /// Outlines and no other effect: the screen shows the lit picture, by a gamma of 2.2.
    pub fn plain() -> Self {
        let mut post = Self { anti_aliasing: false, ..Self::default() };
        post.occlusion.enabled = false;
        post.god_rays.enabled = false;
        post.fog.enabled = false;
        post.bloom.enabled = false;
        post.tone_map.enabled = false;
        post.grade.enabled = false;
        post
    }

    /// Appends to [`passes`](Self::passes).
    #[must_use]
    pub fn with_pass(mut self, pass: PostPass) -> Self {
        self.passes.push(pass);
        self
    }
}
