//! What stands in one square of a species' grid.

use std::f32::consts::TAU;

use warpweft_procgen::{Noise, Random, Simplex};
use warpweft_runtime::math::{DVec2, I64Vec2, Vec3Swizzles, smoothstep};

use super::species::MOST_ROOM;
use super::{Scattered, Species};
use crate::vegetation::Habitat;

/// A species with its sources of chance.
pub(super) struct Sower<'a> {
    species: &'a Species,
    random: Random,
    groves: Simplex,
}

pub(super) fn squares(first: I64Vec2, last: I64Vec2) -> impl Iterator<Item = I64Vec2> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| I64Vec2::new(x, y)))
}

impl<'a> Sower<'a> {
    pub(super) fn new(species: &'a Species) -> Self {
        Self { species, random: Random::new(species.seed), groves: Simplex::new(species.seed) }
    }

    /// Whether the core of one of its instances enters a disc. One that a clearing or an earlier species
    /// removes counts too, which keeps the answer local.
    pub(super) fn crowds(&self, habitat: &Habitat, at: DVec2, radius: f32) -> bool {
        let (core, spacing) = (self.species.core(), f64::from(self.species.spacing));
        let widest = f64::from(radius + core * (1.0 + self.species.variety));
        // The bounds keep the search to 25 squares, and to ground whose change regrows this place.
        let reach = widest.min(2.0 * spacing).min(MOST_ROOM - 1.0);
        let square = |at: DVec2| (at / spacing).floor().as_i64vec2();
        squares(square(at - reach), square(at + reach))
            .filter_map(|square| self.sow(habitat, square, |spot| spot.distance(at) < reach))
            .any(|it| it.position.xz().distance(at) < f64::from(radius + core * it.scale))
    }

    /// The square's instance, if it has one at a spot that `matters`. The tests run from the cheapest to
    /// the dearest.
    pub(super) fn sow(
        &self,
        habitat: &Habitat,
        square: I64Vec2,
        matters: impl Fn(DVec2) -> bool,
    ) -> Option<Scattered> {
        let Species {
            kit,
            spacing,
            cover,
            grove_size,
            strays,
            max_slope,
            min_height,
            max_height,
            variety,
            ..
        } = *self.species;
        let mut random = self.random.stream(square.x as u64).stream(square.y as u64);
        let jitter = DVec2::new(random.within(0.08..0.92), random.within(0.08..0.92));
        let at = (square.as_dvec2() + jitter) * f64::from(spacing);
        if !matters(at) {
            return None;
        }
        let map = (at / f64::from(grove_size * 2.0)).as_vec2();
        let (broad, fine) = (self.groves.at(map), self.groves.at(map * 3.3 + 17.0));
        // Easing spreads the noise's bell about evenly over 0 to 1, so that `cover` is a share.
        let rank = smoothstep(-1.25, 1.25, broad + 0.35 * fine);
        let depth = smoothstep(0.6, 1.4, cover / rank.max(1e-3)).max(smoothstep(0.9, 1.0, cover));
        let (luck, chance) = (random.fraction(), (depth * 0.9).max(strays));
        if luck >= chance {
            return None;
        }
        let height = habitat.ground.height(at);
        let margin = (height - min_height).min(max_height - height);
        if height < habitat.water_level + 0.3 || luck >= chance * smoothstep(0.0, 30.0, margin) {
            return None;
        }
        let sample = habitat.ground.sample(at);
        let slope = sample.normal.xz().length() / sample.normal.y;
        let is_bank = slope > habitat.ground.paint().earth_slope * 0.75;
        (slope <= max_slope && (sample.grass > 0.8 || is_bank)).then(|| {
            let scale = 1.0 + variety * random.within::<f32>(-1.0..1.0);
            // Sunk until its downhill side meets the ground.
            let sunk = height - slope * kit.footprint().max_element() * scale * 0.7;
            let tone = (0.5 + 0.3 * fine + random.within::<f32>(-0.3..0.3)).clamp(0.0, 1.0);
            let yaw = random.fraction() * TAU;
            Scattered { position: at.extend(sunk.into()).xzy(), yaw, scale, tone }
        })
    }
}
