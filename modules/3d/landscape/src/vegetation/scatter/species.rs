//! One kind of tree or rock, and where its instances stand.

use serde::{Deserialize, Serialize};
use warpweft_options::options;
use warpweft_runtime::PureJob;
use warpweft_runtime::math::{DVec2, DVec3, I64Vec2, Vec3Swizzles};

use super::sower::{Sower, squares};
use crate::FieldError;
use crate::kits::{Kit, Rock, Tree};
use crate::terrain::Area;
use crate::vegetation::Habitat;

/// The most squares along the side of one job's area.
pub(super) const MOST_SQUARES: i64 = 64;
/// The most room that an instance leaves around a clearing, in metres.
pub(super) const MOST_ROOM: f64 = 16.0;

/// A kit, and the rules that scatter it. Each square of a grid holds at most one instance.
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Species {
    /// What each instance is.
    #[default(Kit::Tree(Tree::default()))]
    pub kit: Kit,
    /// Picks the groves and the places. Give each species its own.
    #[default(0)]
    pub seed: u64,
    /// A square's side, in metres.
    #[default(11.0)]
    #[range(0.5..=1000.0)]
    pub spacing: f32,
    /// About what share of the land is in groves.
    #[default(0.2)]
    #[range(0.0..=1.0)]
    pub cover: f32,
    /// About how many metres a grove is across.
    #[default(130.0)]
    #[range(1.0..=100_000.0)]
    pub grove_size: f32,
    /// The chance of an instance in a square outside the groves.
    #[default(0.012)]
    #[range(0.0..=1.0)]
    pub strays: f32,
    /// The steepest ground that bears one, as rise over run. Gentle ground must also be grassy.
    #[default(0.65)]
    #[range(0.0..=1000.0)]
    pub max_slope: f32,
    /// The height below which there are none.
    #[default(-100_000.0)]
    #[range(-100_000.0..=100_000.0)]
    pub min_height: f32,
    /// The height above which there are none. They thin out over the 30 m before either.
    #[default(100_000.0)]
    #[range(-100_000.0..=100_000.0)]
    pub max_height: f32,
    /// How much smaller or larger than the kit an instance may be.
    #[default(0.3)]
    #[range(0.0..=0.9)]
    pub variety: f32,
    /// Up to this many metres from the eye an instance is a mesh, and beyond it an impostor.
    #[default(100.0)]
    #[range(0.0..=10_000.0)]
    pub detail: f32,
    /// How many metres away instances are kept and seen. At most 500 spacings are used.
    #[default(1500.0)]
    #[range(1.0..=10_000.0)]
    pub reach: f32,
}

/// One scattered tree or rock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scattered {
    /// Where its kit's origin is.
    pub position: DVec3,
    /// Its turn about y, in radians.
    pub yaw: f32,
    /// What its kit's size is multiplied by.
    pub scale: f32,
    /// From 0 to 1, and alike in neighbours: it varies the colour.
    pub tone: f32,
}

impl Species {
    /// Woods of conifers, which climb steeper ground than the default's broadleaves.
    pub fn conifers() -> Self {
        let kit = Kit::Tree(Tree::conifer());
        Self { kit, seed: 1, spacing: 8.5, grove_size: 220.0, max_slope: 0.9, ..Self::default() }
    }

    /// Small thickets.
    pub fn bushes() -> Self {
        let near = Self { detail: 70.0, reach: 260.0, spacing: 4.0, ..Self::default() };
        Self { kit: Kit::Tree(Tree::bush()), seed: 2, cover: 0.07, grove_size: 22.0, ..near }
    }

    /// Boulders, alone and in outcrops.
    pub fn rocks() -> Self {
        let sparse = Self { cover: 0.04, grove_size: 35.0, strays: 0.025, ..Self::default() };
        let kit = Kit::Rock(Rock::default());
        Self { kit, seed: 3, max_slope: 1.1, variety: 0.7, detail: 200.0, reach: 500.0, ..sparse }
    }

    /// Checks each field, and the kit's.
    ///
    /// # Errors
    /// Names the first that is out of range.
    pub fn check(&self) -> Result<(), FieldError> {
        self.check_ranges().and(self.kit.check().map_err(|error| error.under("kit")))
    }

    pub(super) fn range(&self) -> f64 {
        f64::from(self.reach.min(self.spacing * 500.0))
    }

    /// Its instances in the squares that an area touches, found here and now. They depend on nothing
    /// but the site, so a simulation can use them. An invalid species has none, and at most 64 by 64
    /// squares are looked at.
    pub fn grow(&self, habitat: &Habitat, area: Area) -> Vec<Scattered> {
        let square = |at: DVec2| (at / f64::from(self.spacing)).floor().as_i64vec2();
        self.grow_squares(habitat, square(area.min), square(area.max))
    }

    fn grow_squares(&self, habitat: &Habitat, first: I64Vec2, last: I64Vec2) -> Vec<Scattered> {
        if self.check().is_err() {
            return Vec::new();
        }
        let last = last.min(first.saturating_add(I64Vec2::splat(MOST_SQUARES - 1)));
        let spacing = f64::from(self.spacing);
        let area = Area { min: first.as_dvec2() * spacing, max: (last.as_dvec2() + 1.0) * spacing };
        let clearings: Vec<_> = habitat.clearings_in(area.grown(MOST_ROOM)).collect();
        let is_clear = |it: &Scattered| {
            let room = (self.girth() * it.scale).min(MOST_ROOM as f32);
            clearings.iter().all(|clearing| clearing.distance(it.position.xz()) > room)
        };
        let earlier = habitat.species.iter().take_while(|&it| it != self);
        let rivals: Vec<_> = earlier.filter(|it| it.check().is_ok()).map(Sower::new).collect();
        let has_room = |it: &Scattered| {
            !rivals
                .iter()
                .any(|rival| rival.crowds(habitat, it.position.xz(), self.core() * it.scale))
        };
        let sower = Sower::new(self);
        let sown = squares(first, last).filter_map(|square| sower.sow(habitat, square, |_| true));
        sown.filter(is_clear).filter(has_room).collect()
    }

    /// The radius of all of the kit.
    fn girth(&self) -> f32 {
        match self.kit {
            Kit::Tree(tree) => tree.width / 2.0,
            other => other.footprint().length(),
        }
    }

    /// The radius that no other species may enter. The outer halves of crowns may mingle.
    pub(super) fn core(&self) -> f32 {
        self.kit.footprint().max_element().max(self.girth() / 2.0)
    }
}

/// The job that finds a species' instances in a block of its squares.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Sow {
    species: Species,
    habitat: Habitat,
    first: I64Vec2,
    side: u8,
}

impl Sow {
    /// For `side` by `side` squares, at most 64, from the `first`. Square (0, 0) starts at the origin.
    pub(super) fn new(species: Species, habitat: Habitat, first: I64Vec2, side: u8) -> Self {
        Self { species, habitat, first, side }
    }
}

impl PureJob for Sow {
    type Output = Vec<Scattered>;

    fn run(self) -> Vec<Scattered> {
        let last = self.first.saturating_add(I64Vec2::splat(i64::from(self.side) - 1));
        self.species.grow_squares(&self.habitat, self.first, last)
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::terrain::{Ground, GroundNoise, Paint};
    use crate::testing::same_everywhere;

    #[test]
    fn a_seed_sows_the_same_bytes_everywhere_and_another_seed_others() {
        let hills = Ground::default()
            .with_feature(GroundNoise::new(4, 260.0, 14.0).with_octaves(3))
            .with_paint(Paint::default().with_sand_below(-1000.0));
        let sow = |seed| {
            let species = Species::default().with_seed(seed);
            Sow::new(species, Habitat::new(hills.clone()), I64Vec2::splat(5000), 40)
        };
        assert!(same_everywhere(sow(1)) != same_everywhere(sow(2)));
    }
}
