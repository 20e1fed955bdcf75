//! Where things may grow: what grass and scatter both ask.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_runtime::math::{DVec2, Vec2, sin_cos, vec2};
use warpweft_runtime::{Module, Setup, When};

use super::Species;
use crate::kits::Kit;
use crate::streaming::Regions;
use crate::terrain::{Area, Ground, Terrain, TerrainCursor};
use crate::water::Water;

/// A place that is kept bare. Spawn one as a component; it needs no transform. Each kit of a loaded
/// region has one without being asked.
#[options]
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic)]
pub struct Clearing {
    /// Its x and z.
    pub center: DVec2,
    /// Half the sides of a rectangle, before it is turned.
    pub half_size: Vec2,
    /// The rectangle's turn about y, in radians.
    pub yaw: f32,
    /// How far beyond the rectangle it reaches, in metres.
    pub radius: f32,
    /// Whether grass still grows there, as in a glade.
    pub grassy: bool,
}

impl Clearing {
    /// A disc where nothing grows.
    pub fn round(center: DVec2, radius: f32) -> Self {
        Self { center, half_size: Vec2::ZERO, yaw: 0.0, radius, grassy: false }
    }

    /// A disc of grass with no trees or rocks.
    pub fn glade(center: DVec2, radius: f32) -> Self {
        Self { grassy: true, ..Self::round(center, radius) }
    }

    /// What a kit needs that is placed at `center`. Grass grows up to all but a floor or a plinth.
    pub fn under(kit: &Kit, center: DVec2, yaw: f32, scale: f32) -> Self {
        let (half_size, place) = (kit.footprint() * scale, Self::round(center, 0.0));
        match kit {
            Kit::Paving(_) => Self { half_size: (half_size - 0.5).max(Vec2::ZERO), yaw, ..place },
            Kit::Statue(_) => Self::round(center, half_size.x * 0.8),
            _ => Self { half_size, yaw, grassy: true, ..place },
        }
    }

    /// How many metres a place is outside it, which is negative inside.
    pub fn distance(&self, at: DVec2) -> f32 {
        let (sine, cosine) = sin_cos(self.yaw);
        let beyond = vec2(cosine, sine).rotate((at - self.center).as_vec2()).abs() - self.half_size;
        beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - self.radius
    }

    fn area(&self) -> Area {
        Area::of([self.center]).grown(f64::from(self.half_size.length() + self.radius))
    }

    fn is_finite(&self) -> bool {
        self.center.is_finite() && (self.half_size + self.yaw + self.radius).is_finite()
    }
}

/// All that decides what grows where, for asking outside the modules. A clone is cheap.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Habitat {
    pub(super) ground: Ground,
    pub(super) water_level: f32,
    clearings: Arc<[Clearing]>,
    pub(super) species: Arc<[Species]>,
}

impl Habitat {
    /// Dry ground with no clearings.
    pub fn new(ground: Ground) -> Self {
        Self { ground, water_level: f32::MIN, clearings: Arc::new([]), species: Arc::new([]) }
    }

    /// Sets the height under which nothing grows. The modules take that of the [`Water`].
    #[must_use]
    pub fn with_water_level(self, water_level: f32) -> Self {
        Self { water_level, ..self }
    }

    /// Sets the clearings.
    #[must_use]
    pub fn with_clearings(self, clearings: impl IntoIterator<Item = Clearing>) -> Self {
        Self { clearings: clearings.into_iter().collect(), ..self }
    }

    /// Sets the species that share it. Each keeps clear of those before it.
    #[must_use]
    pub fn with_species(self, species: impl IntoIterator<Item = Species>) -> Self {
        Self { species: species.into_iter().collect(), ..self }
    }

    pub(super) fn clearings_in(&self, area: Area) -> impl Iterator<Item = &Clearing> {
        self.clearings.iter().filter(move |it| it.area().touches(&area))
    }
}

/// The site as of this frame, and how it differs from the last.
#[derive(Resource)]
#[resource(left_out)]
pub(super) struct Survey {
    pub habitat: Habitat,
    pub changes: Vec<Area>,
    seen: TerrainCursor,
    found: Vec<Clearing>,
}

#[derive(Default)]
pub(super) struct HabitatModule;

impl Module for HabitatModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        let world = setup.world();
        world.init_resource::<Terrain>();
        world.insert_resource(Survey {
            habitat: Habitat::new(Ground::default()),
            changes: Vec::with_capacity(64),
            seen: TerrainCursor::default(),
            found: Vec::new(),
        });
        // In the phase of those that read it, so that each sees every change once.
        setup.add_system(When::Camera, survey.named("habitat"));
        Ok(())
    }
}

fn survey(
    terrain: Res<Terrain>,
    water: Option<Res<Water>>,
    (clearings, regions): (Query<&Clearing>, Option<Res<Regions>>),
    mut survey: ResMut<Survey>,
) {
    let Survey { habitat, changes, seen, found } = &mut *survey;
    changes.clear();
    changes.extend(terrain.changes_since(seen));
    habitat.ground = terrain.ground().clone();
    let water_level = water.and_then(|water| water.surface()).unwrap_or(f32::MIN);
    if habitat.water_level != water_level {
        habitat.water_level = water_level;
        changes.push(Area::EVERYWHERE);
    }
    found.clear();
    let kits = regions.iter().flat_map(|it| it.loaded()).flat_map(|region| region.kits);
    let under =
        kits.map(|it| it.placement).map(|it| Clearing::under(&it.kit, it.at, it.yaw, it.scale));
    found.extend(clearings.iter().copied().chain(under).filter(Clearing::is_finite));
    if **found != *habitat.clearings {
        changes.extend(differences(&habitat.clearings, found).map(Clearing::area));
        habitat.clearings = found.as_slice().into();
    }
}

/// Those that are in only one of the lists. The ends that they share are passed over, so that one clearing
/// can move among the thousands of a region's kits.
fn differences<'a>(
    mut old: &'a [Clearing],
    mut new: &'a [Clearing],
) -> impl Iterator<Item = &'a Clearing> {
    while !old.is_empty() && old.first() == new.first() {
        (old, new) = (&old[1..], &new[1..]);
    }
    while !old.is_empty() && old.last() == new.last() {
        (old, new) = (&old[..old.len() - 1], &new[..new.len() - 1]);
    }
    let gone = old.iter().filter(|it| !new.contains(it));
    gone.chain(new.iter().filter(|it| !old.contains(it)))
}
