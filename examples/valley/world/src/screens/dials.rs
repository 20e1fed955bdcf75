//! What the tuning panel can change.

use std::ops::RangeInclusive;

use warpweft::climate::{DayClock, Wind};
use warpweft::landscape::atmosphere::Atmosphere;
use warpweft::landscape::vegetation::Grass;
use warpweft::prelude::*;
use warpweft::render3d::Post;

#[derive(SystemParam)]
pub(super) struct Tunables<'w> {
    clock: ResMut<'w, DayClock>,
    wind: ResMut<'w, Wind>,
    air: ResMut<'w, Atmosphere>,
    grass: ResMut<'w, Grass>,
    pub(super) post: ResMut<'w, Post>,
}

pub(super) struct Dial {
    pub(super) name: &'static str,
    pub(super) range: RangeInclusive<f32>,
    pub(super) get: fn(&Tunables<'_>) -> f32,
    pub(super) set: fn(&mut Tunables<'_>, f32) -> SystemResult,
}

/// A dial for a plain field.
macro_rules! dial {
    ($name:literal, $range:expr, $($field:ident).+) => {
        Dial {
            name: $name,
            range: $range,
            get: |all| all.$($field).+,
            set: |all, value| {
                all.$($field).+ = value;
                Ok(())
            },
        }
    };
}

pub(super) const PAGES: [(&str, &[Dial]); 3] =
    [("Light", &LIGHT), ("Wind", &WIND), ("Post", &POST)];

const LIGHT: [Dial; 7] = [
    Dial {
        name: "Hour",
        range: 0.0..=23.99,
        get: |all| all.clock.minute() / 60.0,
        set: |Tunables { clock, .. }, hour| {
            let day = clock.day();
            Ok(clock.set(day, hour * 60.0)?)
        },
    },
    Dial {
        name: "Pace of day",
        range: 0.0..=60.0,
        get: |all| all.clock.rate(),
        set: |all, rate| Ok(all.clock.set_rate(rate)?),
    },
    dial!("Sun", 0.0..=2.0, air.direct_light),
    dial!("Sky", 0.0..=2.0, air.ambient_light),
    dial!("Clouds", 0.0..=1.0, air.cloud_cover),
    dial!("Haze", 0.0..=0.003, post.fog.density),
    dial!("Haze height", 50.0..=1500.0, post.fog.height),
];

const WIND: [Dial; 5] = [
    Dial {
        name: "Strength",
        range: 0.0..=12.0,
        get: |all| all.wind.strength(),
        set: |Tunables { wind, .. }, strength| {
            let gust = wind.gust();
            Ok(wind.set_strength(strength, gust)?)
        },
    },
    Dial {
        name: "Gusts",
        range: 0.0..=12.0,
        get: |all| all.wind.gust(),
        set: |Tunables { wind, .. }, gust| {
            let strength = wind.strength();
            Ok(wind.set_strength(strength, gust)?)
        },
    },
    Dial {
        name: "Bearing",
        range: -180.0..=180.0,
        get: |all| all.wind.direction().to_angle().to_degrees(),
        set: |all, degrees| {
            Ok(all
                .wind
                .set_direction(warpweft::math::sin_cos((90.0 - degrees).to_radians()).into())?)
        },
    },
    dial!("Grass bend", 0.0..=2.0, grass.bend),
    dial!("Grass height", 0.0..=1.2, grass.height),
];

const POST: [Dial; 6] = [
    dial!("Occlusion", 0.0..=3.0, post.occlusion.strength),
    dial!("God rays", 0.0..=0.6, post.god_rays.strength),
    dial!("Bloom", 0.0..=1.5, post.bloom.strength),
    dial!("Exposure", 0.4..=2.0, post.tone_map.exposure),
    dial!("Saturation", 0.0..=1.8, post.grade.saturation),
    dial!("Contrast", 0.6..=1.5, post.grade.contrast),
];

pub(super) const SWITCHES: [(&str, fn(&mut Post) -> &mut bool); 8] = [
    ("Outlines", |post| &mut post.outlines),
    ("Occlusion", |post| &mut post.occlusion.enabled),
    ("God rays", |post| &mut post.god_rays.enabled),
    ("Fog", |post| &mut post.fog.enabled),
    ("Bloom", |post| &mut post.bloom.enabled),
    ("Tone map", |post| &mut post.tone_map.enabled),
    ("Grade", |post| &mut post.grade.enabled),
    ("Anti-aliasing", |post| &mut post.anti_aliasing),
];
