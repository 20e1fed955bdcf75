//! What the ground is covered with.

use glam::{DVec2, Vec3};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Inspect;
use warpweft_options::options;
use warpweft_procgen::PositionHash;
use warpweft_runtime::math::smoothstep;

use super::Sample;
use super::noise::gradient_noise;
use crate::Tint;
use crate::check::{self, Checked, within};
use crate::terrain::area::Area;

/// How far to each side of a path's edge the distance to it is known.
pub(super) const PATH_REACH: f32 = 8.0;

/// The ground's colours, and where each goes. A slope is rise over run, so 1 is
/// 45 degrees.
#[options]
#[derive(Inspect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Paint {
    /// Most of the grass.
    #[default(Tint(0x74a948))]
    pub grass: Tint,
    /// Its sunny patches.
    #[default(Tint(0x9dbb54))]
    pub dry_grass: Tint,
    /// Its damp patches, and what grows high up.
    #[default(Tint(0x55964d))]
    pub lush_grass: Tint,
    /// Banks that are too steep for grass.
    #[default(Tint(0x7c7f4c))]
    pub earth: Tint,
    /// Shores, and what lies under water.
    #[default(Tint(0xe0d0a0))]
    pub sand: Tint,
    /// Paths.
    #[default(Tint(0xc6af86))]
    pub path: Tint,
    /// Cliffs and mountains.
    #[default(Tint(0x92959e))]
    pub rock: Tint,
    /// Peaks.
    #[default(Tint(0xdce6f6))]
    pub snow: Tint,
    /// The slope at which earth shows.
    #[default(0.85)]
    #[range(0.01..=1000.0)]
    pub earth_slope: f32,
    /// The slope at which rock shows.
    #[default(0.9)]
    #[range(0.01..=1000.0)]
    pub rock_slope: f32,
    /// The height below which there is sand. Put it a little above the water.
    #[default(-2.0)]
    #[range(-1e5..=1e5)]
    pub sand_below: f32,
    /// The height above which even level ground is rock. Rock takes ever gentler slopes on the way up.
    #[default(600.0)]
    #[range(-1e5..=1e5)]
    pub rock_above: f32,
    /// The height above which snow lies, on all but the steepest faces.
    #[default(650.0)]
    #[range(-1e5..=1e5)]
    pub snow_above: f32,
    /// About how many metres the grass's patches are across.
    #[default(70.0)]
    #[range(0.01..=1e6)]
    pub patch_size: f32,
}

/// A track that is painted along a line.
#[derive(Inspect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Footpath {
    /// The points that it runs through.
    pub line: Vec<DVec2>,
    /// In metres.
    pub width: f32,
}

impl Footpath {
    /// One through these points. A single point makes a round yard.
    pub fn new(line: impl IntoIterator<Item = DVec2>, width: f32) -> Self {
        Self { line: line.into_iter().collect(), width }
    }

    /// Outside this it changes nothing.
    pub fn area(&self) -> Area {
        Area::of(self.line.iter().copied()).grown(self.reach())
    }

    pub(super) fn reach(&self) -> f64 {
        f64::from(self.width / 2.0 + 2.0 * PATH_REACH)
    }

    pub(crate) fn check(&self) -> Checked {
        check::points("line", &self.line, 1).and(within("width", self.width, 0.01..=1000.0))
    }
}

/// The paint at a point, before its layers are blended.
#[derive(Clone, Copy)]
pub(crate) struct Coat {
    /// Grass and earth, in sRGB from 0 to 255.
    pub(crate) soil: Vec3,
    earth: f32,
    /// Sand, path, rock and snow. Each has its edge at a half and changes evenly across it, so that
    /// a shader can find a sharp edge between two samples.
    pub(crate) layers: [f32; 4],
}

impl Paint {
    /// `in_path` is how many metres the point is inside a path's edge.
    pub(super) fn coat(&self, at: DVec2, height: f32, normal: Vec3, in_path: f32) -> Coat {
        let hash = const { PositionHash::new(0x9A1D) };
        let at = DVec2::new(0.8 * at.x + 0.6 * at.y, 0.8 * at.y - 0.6 * at.x);
        let noise =
            |size: f32| gradient_noise(&hash, at / f64::from(self.patch_size * size) + 0.37);
        let (broad, middling, fine) = (noise(4.3), noise(1.0), noise(0.27));
        let slope = (1.0 - normal.y * normal.y).max(0.0).sqrt() / normal.y.max(0.01);
        let upland =
            ((height - self.sand_below) / (self.rock_above - self.sand_below).max(1.0)).max(0.0);

        let dryness = 0.75 * broad + 0.6 * middling + 0.15 * fine - upland.min(0.6);
        let earth = smoothstep(0.75, 1.25, slope / self.earth_slope + 0.15 * fine);
        let soil = self
            .grass
            .channels()
            .lerp(self.dry_grass.channels(), smoothstep(0.0, 0.7, dryness))
            .lerp(self.lush_grass.channels(), smoothstep(0.0, 0.8, -dryness))
            .lerp(self.earth.channels(), earth);

        let snow_band = (self.snow_above.abs() * 0.5).max(10.0);
        let snow = ((height - self.snow_above) / snow_band + 0.25 * broad).min(0.3);
        let margins = [
            (self.sand_below - height) / 8.0,
            in_path / (2.0 * PATH_REACH),
            (slope / self.rock_slope + upland * upland - 1.0 + 0.15 * middling) / 2.0,
            snow - 0.5 * (slope / self.rock_slope - 0.8).max(0.0),
        ];
        Coat { soil, earth, layers: margins.map(|margin| (0.5 + margin).clamp(0.0, 1.0)) }
    }

    pub(super) fn blend(&self, height: f32, normal: Vec3, coat: &Coat) -> Sample {
        let (mut color, mut grass) = (coat.soil, 1.0 - coat.earth);
        for (layer, amount) in self.layers().into_iter().zip(coat.layers) {
            color = color.lerp(layer.channels(), smoothstep(0.485, 0.515, amount));
            // Grass stops short of the edge, which the shader frays.
            grass *= 1.0 - smoothstep(0.46, 0.5, amount);
        }
        Sample { height, normal, color: (color + 0.5).to_array().map(|it| it as u8), grass }
    }

    /// The colours of a [`Coat`]'s layers.
    pub(crate) fn layers(&self) -> [Tint; 4] {
        [self.sand, self.path, self.rock, self.snow]
    }
}
