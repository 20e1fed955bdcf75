//! Trees and rocks, streamed in cells around the eye.

#[cfg(feature = "draw")]
mod draw;
#[cfg(feature = "draw")]
mod impostors;
mod sower;
mod species;
mod stand;

use std::fmt;

use warpweft_ecs::prelude::*;
use warpweft_runtime::math::{DVec2, I64Vec2, Vec3Swizzles};
use warpweft_runtime::{JobSlot, Jobs, Module, Setup, When};

pub use species::{Scattered, Species};

use super::habitat::{HabitatModule, Survey};
use crate::check::{WORLD, counted, each};
use crate::streaming::Focus;
use crate::terrain::Area;
use species::Sow;
use stand::Stand;

/// How many cells may be under way. Most take well under a millisecond.
const JOBS: usize = 64;
/// As many as the atlas of impostors has rows for.
const MOST_SPECIES: usize = 16;

/// Scatters [`Species`] over the [`Terrain`](crate::terrain::Terrain) around the [`Focus`]. The default has
/// none. With the `draw` feature it brings in the renderer, and draws them.
#[derive(Clone, Debug, Default)]
pub struct ScatterModule {
    species: Vec<Species>,
    is_undrawn: bool,
}

impl ScatterModule {
    /// Adds species. Each keeps clear of those before it. Installing fails if one is invalid, or if there
    /// are more than 16.
    #[must_use]
    pub fn with_species(mut self, species: impl IntoIterator<Item = Species>) -> Self {
        self.species.extend(species);
        self
    }

    /// Sets whether it is drawn. Turn that off for a game that sets the focus itself.
    #[must_use]
    pub fn with_drawing(self, drawing: bool) -> Self {
        Self { is_undrawn: !drawing, ..self }
    }
}

/// The instances around the eye.
///
/// When a cell arrives differs from run to run, so a simulation that rolls back calls [`Species::grow`].
#[derive(Resource)]
#[resource(left_out)]
pub struct Scatter {
    stands: Vec<Stand>,
    /// Each with the stand and the cell that it works for.
    jobs: Vec<(JobSlot<Sow>, usize, I64Vec2)>,
    wanted: Vec<(f64, usize, I64Vec2)>,
    is_complete: bool,
}

impl Scatter {
    /// The loaded instances whose origins are within `radius` metres of an x and z. It does not allocate.
    pub fn near(&self, at: DVec2, radius: f64) -> impl Iterator<Item = (&Species, &Scattered)> {
        self.stands.iter().flat_map(move |stand| {
            let cells = stand.cells.iter().filter(move |cell| {
                Area { min: cell.bounds[0].xz(), max: cell.bounds[1].xz() }.distance(at) <= radius
            });
            let all = cells.flat_map(|cell| &cell.instances);
            let close = all.filter(move |it| it.position.xz().distance(at) <= radius);
            close.map(|instance| (&stand.species, instance))
        })
    }

    /// Whether every cell in reach is loaded and up to date.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

impl Module for ScatterModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        counted("species", self.species.len(), 0..=MOST_SPECIES)?;
        each("species", &self.species, Species::check)?;
        Focus::install(setup, !self.is_undrawn)?;
        setup.require::<HabitatModule>()?;
        setup.world().resource_mut::<Survey>()?.habitat.species = self.species.as_slice().into();
        let stands: Vec<_> = self.species.iter().copied().map(Stand::new).collect();
        setup.world().insert_resource(Scatter {
            jobs: (0..JOBS).map(|_| Default::default()).collect(),
            wanted: Vec::with_capacity(stands.iter().map(|it| it.cells.len()).sum()),
            is_complete: false,
            stands,
        });
        setup.add_system(When::Camera, stream.named("scatter cells"));
        #[cfg(feature = "draw")]
        if !self.is_undrawn {
            draw::install(setup, &self.species)?;
        }
        Ok(())
    }
}

fn stream(
    focus: Res<Focus>,
    survey: Res<Survey>,
    pool: Outside<Jobs>,
    mut scatter: ResMut<Scatter>,
) -> SystemResult {
    let Scatter { stands, jobs, wanted, is_complete } = &mut *scatter;
    let mut outcome = Ok(());
    for (job, stand, key) in jobs.iter_mut() {
        if let Some(done) = job.take() {
            // A pure job would fail again, so its cell stays empty.
            let instances = done.map_err(|error| outcome = Err(error)).unwrap_or_default();
            stands[*stand].receive(*key, instances);
        }
    }
    let eye = focus.0.map(|eye| eye.xz()).filter(|eye| eye.abs().cmple(DVec2::splat(WORLD)).all());
    wanted.clear();
    for (index, stand) in stands.iter_mut().enumerate() {
        survey.changes.iter().for_each(|&area| stand.invalidate(area));
        let cells = eye.into_iter().flat_map(|eye| stand.wanted(eye));
        wanted.extend(cells.map(|(distance, key)| (distance, index, key)));
    }
    wanted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    *is_complete = eye.is_some() && wanted.is_empty() && jobs.iter().all(|it| it.0.is_free());
    for (&(_, stand, key), job) in wanted.iter().zip(jobs.iter_mut().filter(|it| it.0.is_free())) {
        pool.run_in(&mut job.0, stands[stand].ask(key, &survey.habitat));
        (job.1, job.2) = (stand, key);
    }
    Ok(outcome?)
}

impl fmt::Debug for Scatter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scatter").field("is_complete", &self.is_complete).finish_non_exhaustive()
    }
}
