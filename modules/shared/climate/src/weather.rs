//! The weather as a function of a place and a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warpweft_ecs::{Inspect, Resource};
use warpweft_procgen::Random;
use warpweft_runtime::Name;

use crate::ClimateError;
use crate::error::{Checked, check};

/// What falls or hangs in the air.
#[derive(Inspect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum WeatherKind {
    /// Nothing.
    #[default]
    Clear,
    /// Rain.
    Rain,
    /// Snow.
    Snow,
    /// Fog.
    Fog,
    /// A kind of the game's own, by a number of its choice.
    Own(u8),
}

/// The weather at one place and time. The default is clear.
#[derive(Inspect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Weather {
    kind: WeatherKind,
    intensity: f32,
}

impl Weather {
    /// Weather of a kind, at an intensity.
    pub fn new(kind: WeatherKind, intensity: f32) -> Self {
        Self { kind, intensity: Self { kind, intensity }.intensity() }
    }

    /// Its kind.
    pub fn kind(&self) -> WeatherKind {
        self.kind
    }

    /// Its strength, clamped from 0 to 1. That of a clear sky is 0.
    pub fn intensity(&self) -> f32 {
        let has_any = self.kind != WeatherKind::Clear && self.intensity > 0.0;
        if has_any { self.intensity.min(1.0) } else { 0.0 }
    }
}

/// One outcome of a [`Forecast`]'s roll.
#[derive(Inspect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chance {
    kind: WeatherKind,
    weight: f32,
    intensities: [f32; 2],
}

impl Chance {
    /// A kind that comes as often as its share of the group's weights, at an intensity of 0.5 to 1.
    pub const fn new(kind: WeatherKind, weight: f32) -> Self {
        Self { kind, weight, intensities: [0.5, 1.0] }
    }

    /// Sets the least and the most of its intensity.
    #[must_use]
    pub const fn with_intensity(self, min: f32, max: f32) -> Self {
        Self { intensities: [min, max], ..self }
    }

    fn check(&self) -> Checked {
        check("weight", self.weight, 0.0..=1e9)?;
        check("least intensity", self.intensities[0], 0.0..=1.0)?;
        check("most intensity", self.intensities[1], self.intensities[0]..=1.0)
    }
}

#[derive(Inspect, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Place {
    /// The first of its group, whose name seeds the group's rolls.
    leader: Name,
    chances: Vec<Chance>,
}

/// The weather of every place, for all time. Time is cut into slots, and each has its own weighted
/// roll, so nothing depends on what was asked before. The default has no places.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Forecast {
    seed: u64,
    slot: f32,
    fade: f32,
    places: Arc<BTreeMap<Name, Place>>,
}

#[derive(Deserialize)]
struct Unchecked {
    seed: u64,
    slot: f32,
    fade: f32,
    places: Arc<BTreeMap<Name, Place>>,
}

impl TryFrom<Unchecked> for Forecast {
    type Error = ClimateError;

    fn try_from(Unchecked { seed, slot, fade, places }: Unchecked) -> Checked<Self> {
        places.values().flat_map(|place| &place.chances).try_for_each(Chance::check)?;
        Self { seed, slot, fade, places }.with_slots(slot, fade)
    }
}

impl Default for Forecast {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Forecast {
    /// One with no places, slots of 180 minutes and fades of 20.
    pub fn new(seed: u64) -> Self {
        Self { seed, slot: 180.0, fade: 20.0, places: Arc::default() }
    }

    /// Sets the minutes in a slot, and those at each of its ends over which it gives way to the next.
    ///
    /// # Errors
    /// If a slot is under a minute, or a fade is over half of it.
    pub fn with_slots(self, slot: f32, fade: f32) -> Checked<Self> {
        check("length of a slot", slot, 1.0..=1e9)?;
        check("length of a fade", fade, 0.0..=slot / 2.0)?;
        Ok(Self { slot, fade, ..self })
    }

    /// Adds places that always have the same kind of weather, each at an intensity of its own. The rolls
    /// depend on the seed and on the first name, and not on other groups.
    ///
    /// # Errors
    /// If either list is empty, a number is out of range, or a place is in a group already.
    pub fn with_group(
        mut self,
        places: impl IntoIterator<Item = impl Into<Name>>,
        chances: &[Chance],
    ) -> Checked<Self> {
        chances.iter().try_for_each(Chance::check)?;
        chances.iter().find(|it| it.weight > 0.0).ok_or(ClimateError::Empty("weights above 0"))?;
        let mut places = places.into_iter().map(Into::into).peekable();
        let leader = places.peek().ok_or(ClimateError::Empty("places"))?.clone();
        for name in places {
            let place = Place { leader: leader.clone(), chances: chances.into() };
            if Arc::make_mut(&mut self.places).insert(name.clone(), place).is_some() {
                return Err(ClimateError::PlaceRepeated(name));
            }
        }
        Ok(self)
    }

    /// The weather at a place, at a time in [elapsed minutes](crate::DayClock::elapsed). A place that is in
    /// no group is clear.
    ///
    /// Where two slots differ in kind, one fades out and the other in. Where they agree, the intensity
    /// goes straight from one to the other.
    pub fn at(&self, place: &str, minutes: f64) -> Weather {
        let Some(entry) = self.places.get(place).filter(|_| minutes.is_finite()) else {
            return Weather::default();
        };
        let slots = minutes / f64::from(self.slot);
        let (slot, within) = (slots.floor() as i64, (slots - slots.floor()) as f32);
        let own = self.roll(place, entry, slot);
        let (side, margin) = if within < 0.5 { (-1, within) } else { (1, 1.0 - within) };
        if margin * self.slot >= self.fade {
            return own;
        }
        let other = self.roll(place, entry, slot.wrapping_add(side));
        let edge =
            if other.kind == own.kind { own.intensity.midpoint(other.intensity) } else { 0.0 };
        Weather::new(own.kind, edge + (own.intensity - edge) * margin * self.slot / self.fade)
    }

    fn roll(&self, name: &str, place: &Place, slot: i64) -> Weather {
        let stream =
            |purpose, name| Random::new(self.seed).stream(purpose).named(name).stream(slot as u64);
        let chance = stream(0, &place.leader).pick_weighted(&place.chances, |chance| chance.weight);
        chance.map_or_else(
            Weather::default,
            |&Chance { kind, intensities: [least, most], .. }| {
                Weather::new(kind, least + (most - least) * stream(1, name).fraction())
            },
        )
    }
}
