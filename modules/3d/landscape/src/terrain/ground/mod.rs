//! Height and paint as pure functions of a place.

mod edit;
mod feature;
mod heightmap;
pub(crate) mod index;
mod noise;
mod paint;

use std::fmt;
use std::sync::{Arc, OnceLock};

use glam::{DVec2, Vec3};
use serde::{Deserialize, Serialize, Serializer};

pub use feature::Feature;
pub use heightmap::Heightmap;
pub use noise::{GroundNoise, Mask};
pub use paint::{Footpath, Paint};

use super::area::{Area, distance_to_segment, segments};
use crate::check::{FieldError, each};
use index::Index;
pub(super) use paint::Coat;
use paint::PATH_REACH;

/// How far to each side a normal looks: a cell of the finest tile, by default.
const NORMAL_STEP: f64 = 0.5;

/// The ground's height and paint everywhere. The default is level grass at a height of 0.
///
/// A place is a `DVec2` of x and z. A clone is cheap, and can go to a job or a checkpoint. It
/// serialises, unless it has [a function of the game's](Self::from_fn), which a checksum passes over too.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ground(Arc<Layers>);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Layers {
    #[serde(serialize_with = "refuse_function", deserialize_with = "no_function")]
    function: Option<Function>,
    features: Vec<Feature>,
    paths: Vec<Footpath>,
    paint: Paint,
    #[serde(skip)]
    lookup: OnceLock<Lookup>,
}

type Function = Arc<dyn Fn(DVec2) -> f32 + Send + Sync>;

#[derive(Clone)]
struct Lookup {
    features: Index<usize>,
    /// Each segment of each path, and half its width.
    paths: Index<([DVec2; 2], f32)>,
}

/// The ground at one place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sample {
    /// In metres.
    pub height: f32,
    /// With a length of 1.
    pub normal: Vec3,
    /// Its paint, in sRGB.
    pub color: [u8; 3],
    /// How much grass grows there, from 0 to 1.
    pub grass: f32,
}

impl Ground {
    /// Ground whose height is the game's own pure function, to which features are added.
    pub fn from_fn(height: impl Fn(DVec2) -> f32 + Send + Sync + 'static) -> Self {
        Self(Arc::new(Layers { function: Some(Arc::new(height)), ..Layers::default() }))
    }

    /// Adds a feature after those that it has.
    #[must_use]
    pub fn with_feature(self, feature: impl Into<Feature>) -> Self {
        self.with_features([feature.into()])
    }

    /// Adds features after those that it has.
    #[must_use]
    pub fn with_features(mut self, features: impl IntoIterator<Item = Feature>) -> Self {
        self.features_mut().extend(features);
        self
    }

    /// Adds paths.
    #[must_use]
    pub fn with_paths(mut self, paths: impl IntoIterator<Item = Footpath>) -> Self {
        self.paths_mut().extend(paths);
        self
    }

    /// Sets the paint.
    #[must_use]
    pub fn with_paint(mut self, paint: Paint) -> Self {
        *self.paint_mut() = paint;
        self
    }

    /// Looks for numbers that make no sense. Sampling does not panic on them.
    ///
    /// # Errors
    /// Names the first.
    pub fn check(&self) -> Result<(), FieldError> {
        each("features", &self.0.features, Feature::check)?;
        each("paths", &self.0.paths, Footpath::check)?;
        self.0.paint.check_ranges().map_err(|error| error.under("paint"))
    }

    /// The height at a place. One that would not be finite is 0.
    pub fn height(&self, at: DVec2) -> f32 {
        Some(self.raw_height(at)).filter(|height| height.is_finite()).unwrap_or(0.0)
    }

    pub(super) fn raw_height(&self, at: DVec2) -> f32 {
        let base = self.0.function.as_ref().map_or(0.0, |function| function(at));
        let features = self.lookup().features.at(at);
        features.fold(base, |below, &feature| self.0.features[feature].apply(at, below))
    }

    /// Which way the ground faces, from the heights half a metre to each side.
    pub fn normal(&self, at: DVec2) -> Vec3 {
        let sides = [DVec2::NEG_X, DVec2::X, DVec2::NEG_Y, DVec2::Y];
        normal_between(sides.map(|side| self.height(at + side * NORMAL_STEP)), NORMAL_STEP)
    }

    /// Everything about a place. It costs about six heights.
    pub fn sample(&self, at: DVec2) -> Sample {
        self.painted(at, self.height(at), self.normal(at))
    }

    /// Fills rows of `width` heights. The first is at `corner`, a row runs along x, and both columns and
    /// rows are `spacing` apart.
    pub fn fill_heights(&self, corner: DVec2, spacing: f64, width: usize, heights: &mut [f32]) {
        for (row, heights) in heights.chunks_mut(width.max(1)).enumerate() {
            for (column, height) in heights.iter_mut().enumerate() {
                *height = self.height(corner + DVec2::new(column as f64, row as f64) * spacing);
            }
        }
    }

    /// As [`fill_heights`](Self::fill_heights), for samples. Normals come from the neighbours in the
    /// grid, so each sample costs about two heights. It does not allocate.
    pub fn fill_samples(&self, corner: DVec2, spacing: f64, width: usize, samples: &mut [Sample]) {
        const STRIP: usize = 64;
        let (width, count) = (width.max(1), samples.len());
        let place = |column: usize, row: f64| corner + DVec2::new(column as f64, row) * spacing;
        for left in (0..width.min(count)).step_by(STRIP) {
            let columns = STRIP.min(width - left);
            let heights_of = |row: f64| {
                let mut heights = [0.0; STRIP + 2];
                let start = place(left, row) - DVec2::X * spacing;
                self.fill_heights(start, spacing, columns + 2, &mut heights[..columns + 2]);
                heights
            };
            let (mut before, mut here) = (heights_of(-1.0), heights_of(0.0));
            for (row, samples) in samples.chunks_mut(width).enumerate() {
                let after = heights_of(row as f64 + 1.0);
                for (at, sample) in samples.iter_mut().skip(left).take(columns).enumerate() {
                    let sides = [here[at], here[at + 2], before[at + 1], after[at + 1]];
                    let normal = normal_between(sides, spacing);
                    *sample = self.painted(place(left + at, row as f64), here[at + 1], normal);
                }
                (before, here) = (here, after);
            }
        }
    }

    fn painted(&self, at: DVec2, height: f32, normal: Vec3) -> Sample {
        self.0.paint.blend(height, normal, &self.coat(at, height, normal, 0.0))
    }

    /// The paint, for a grid of this `spacing`. A path that would fall between its samples, and so
    /// show as dashes, is widened or left out.
    pub(super) fn coat(&self, at: DVec2, height: f32, normal: Vec3, spacing: f32) -> Coat {
        let depths =
            self.lookup().paths.at(at).filter(|(_, radius)| spacing <= 4.0 * radius.max(0.25));
        let depths = depths.map(|&([from, to], radius)| {
            radius.max(0.6 * spacing) - distance_to_segment(at, from, to) as f32
        });
        self.0.paint.coat(at, height, normal, depths.fold(-PATH_REACH, f32::max))
    }

    fn lookup(&self) -> &Lookup {
        self.0.lookup.get_or_init(|| Lookup {
            features: Index::new(self.0.features.iter().map(Feature::area).zip(0..)),
            paths: Index::new(self.0.paths.iter().flat_map(|path| {
                let entry = |ends| (Area::of(ends).grown(path.reach()), (ends, path.width / 2.0));
                segments(&path.line).map(entry)
            })),
        })
    }
}

impl fmt::Debug for Ground {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ground = formatter.debug_struct("Ground");
        ground.field("features", &self.0.features.len()).field("paths", &self.0.paths.len());
        ground.finish_non_exhaustive()
    }
}

/// From the heights that lie a `step` towards -x, +x, -z and +z.
pub(super) fn normal_between([west, east, north, south]: [f32; 4], step: f64) -> Vec3 {
    Vec3::new(west - east, 2.0 * step as f32, north - south).normalize_or(Vec3::Y)
}

fn refuse_function<S: Serializer>(function: &Option<Function>, to: S) -> Result<S::Ok, S::Error> {
    match function {
        Some(_) => Err(serde::ser::Error::custom(
            "a ground with a function cannot be serialised; make it of features or a heightmap",
        )),
        None => to.serialize_unit(),
    }
}

fn no_function<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<Function>, D::Error> {
    <()>::deserialize(from).map(|()| None)
}
