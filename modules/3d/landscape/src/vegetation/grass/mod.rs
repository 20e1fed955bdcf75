//! A meadow that stores no blades.

mod capture;
#[cfg(feature = "draw")]
mod draw;
#[cfg(feature = "draw")]
mod rings;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_runtime::math::{DVec2, Vec3, Vec3Swizzles, vec3};
use warpweft_runtime::{JobSlot, Jobs, Module, Setup, When};

pub use capture::GroundCapture;

use super::habitat::{HabitatModule, Survey};
use crate::streaming::Focus;
use capture::CaptureGround;

/// How far the eye goes before the ground is captured again, in metres.
const RENEWAL: f64 = 20.0;
/// How far from the eye the last blades are, in metres.
const REACH: f64 = 76.0;
/// From higher than this above the ground no blade can be seen, even on a slope.
const CEILING: f64 = REACH * 1.5;

/// Grows grass on the [`Terrain`](crate::terrain::Terrain) around the [`Focus`]. With the `draw` feature
/// it brings in the renderer, and draws it.
#[derive(Clone, Copy, Debug, Default)]
pub struct GrassModule {
    is_undrawn: bool,
}

impl GrassModule {
    /// Sets whether it is drawn. Turn that off for a game that sets the focus itself.
    #[must_use]
    pub fn with_drawing(self, drawing: bool) -> Self {
        Self { is_undrawn: !drawing }
    }
}

/// How grass looks. Colours are linear.
#[options]
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[resource(cosmetic)]
pub struct Grass {
    /// Of a typical blade, in metres. With 0 nothing is drawn.
    #[default(0.55)]
    pub height: f32,
    /// Of a near blade at the root, in metres.
    #[default(0.07)]
    pub width: f32,
    /// What is added to the ground's colour at a tip.
    #[default(vec3(0.17, 0.19, 0.02))]
    pub tips: Vec3,
    /// What is added to a tip's colour as a gust lays it over.
    #[default(vec3(0.24, 0.24, 0.1))]
    pub sheen: Vec3,
    /// How far the wind bends a blade.
    #[default(1.0)]
    pub bend: f32,
    /// The share of tufts that flower, where flowers grow.
    #[default(0.05)]
    pub flowers: f32,
    /// The colours of their two kinds.
    #[default([vec3(0.95, 0.95, 0.88), vec3(1.0, 0.68, 0.08)])]
    pub petals: [Vec3; 2],
}

/// Bends grass away from an entity's `WorldTransform3d`. The four that are nearest the eye count.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic)]
#[non_exhaustive]
pub struct Trample {
    /// In metres.
    pub radius: f32,
}

impl Trample {
    /// One that reaches so many metres.
    pub fn new(radius: f32) -> Self {
        Self { radius }
    }
}

/// The ground capture that grass grows from.
#[derive(Resource, Default)]
#[resource(left_out)]
pub struct Meadow {
    capture: Option<Arc<GroundCapture>>,
    /// How many have been made.
    captures: u64,
    /// What the latest job was asked for.
    center: Option<DVec2>,
    stale: bool,
    job: JobSlot<CaptureGround>,
}

impl Meadow {
    /// The latest, once there is one.
    pub fn capture(&self) -> Option<&GroundCapture> {
        self.capture.as_deref()
    }

    /// A number that changes whenever the capture does.
    pub fn revision(&self) -> u64 {
        self.captures
    }
}

impl Module for GrassModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        Focus::install(setup, !self.is_undrawn)?;
        setup.require::<HabitatModule>()?;
        setup.world().init_resource::<Grass>();
        setup.world().insert_resource(Meadow::default());
        setup.add_system(When::Camera, renew.named("ground capture"));
        #[cfg(feature = "draw")]
        if !self.is_undrawn {
            draw::install(setup)?;
        }
        Ok(())
    }
}

fn renew(
    focus: Res<Focus>,
    survey: Res<Survey>,
    jobs: Outside<Jobs>,
    mut meadow: ResMut<Meadow>,
) -> SystemResult {
    let meadow = &mut *meadow;
    if let Some(area) = meadow.center.map(CaptureGround::area) {
        meadow.stale |= survey.changes.iter().any(|it| it.touches(&area));
    }
    if let Some(done) = meadow.job.take() {
        // After a failure the next job must not copy from a capture that may be out of date.
        meadow.capture = done.as_ref().ok().cloned();
        meadow.captures += 1;
        done?;
    }
    let Some(eye) = focus.0.filter(|eye| eye.is_finite()) else { return Ok(()) };
    let has_moved = meadow.center.is_none_or(|center| center.distance(eye.xz()) > RENEWAL);
    let is_low = || eye.y - f64::from(survey.habitat.ground.height(eye.xz())) < CEILING;
    if (has_moved || meadow.stale) && meadow.job.is_free() && is_low() {
        let earlier = meadow.capture.clone().filter(|_| !meadow.stale);
        let job = CaptureGround::new(survey.habitat.clone(), eye.xz()).with_earlier(earlier);
        jobs.run_in(&mut meadow.job, job);
        (meadow.center, meadow.stale) = (Some(eye.xz()), false);
    }
    Ok(())
}

impl fmt::Debug for Meadow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Meadow").field("revision", &self.captures).finish_non_exhaustive()
    }
}
