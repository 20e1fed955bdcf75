//! Region files and catalogues, and reading them so that a fault names its field.

use std::collections::BTreeSet;

use glam::DVec2;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize};
use warpweft_assets::{LoadError, decode_json};
use warpweft_options::options;

use super::Border;
use crate::check::{Checked, FieldError, counted, each, height, point, points, within};
use crate::kits::Kit;
use crate::terrain::{Area, Feature, Footpath};

const VERSION: u32 = 1;
/// Each point of a line is visited by every sample near it.
const MOST_POINTS: usize = 4096;

/// What one part of the world adds to it. Places are the world's own x and z.
#[options]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Region {
    version: Version,
    /// Its border, if that is finer than the one in the catalogue.
    pub outline: Border,
    /// Shapes in the ground.
    #[into]
    pub features: Vec<Feature>,
    /// Tracks on the ground.
    #[into]
    pub paths: Vec<Footpath>,
    /// What stands on the ground.
    #[into]
    pub kits: Vec<Placement>,
}

/// A kit, and where it stands.
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    /// What stands there.
    pub kit: Kit,
    /// Its x and z.
    pub at: DVec2,
    /// Radians about y. At 0 it faces -z.
    #[serde(default)]
    pub yaw: f32,
    /// Its size over the kit's own.
    #[serde(default = "one")]
    pub scale: f32,
    /// Metres above the ground.
    #[serde(default)]
    pub lift: f32,
}

fn one() -> f32 {
    1.0
}

impl Placement {
    /// On the ground, unturned and at its own size.
    pub fn new(kit: Kit, at: DVec2) -> Self {
        Self { kit, at, yaw: 0.0, scale: 1.0, lift: 0.0 }
    }

    fn check(&self) -> Checked {
        self.kit.check().map_err(|error| error.under("kit"))?;
        point("at", self.at)?;
        within("yaw", self.yaw, -7.0..=7.0).map_err(|error| {
            FieldError::new(error.what, format_args!("{}, in radians", error.cause))
        })?;
        within("scale", self.scale, 0.01..=100.0).and(height("lift", self.lift))
    }
}

impl Region {
    /// Reads a region file, and checks it.
    ///
    /// # Errors
    /// Names the field that is unknown, missing, of the wrong type or out of range.
    pub fn from_json(bytes: &[u8]) -> Result<Self, LoadError> {
        read(bytes, Self::check)
    }

    /// Where it changes the ground.
    pub(super) fn area(&self) -> Area {
        let areas =
            self.features.iter().map(Feature::area).chain(self.paths.iter().map(Footpath::area));
        areas.fold(Area::NOWHERE, Area::union)
    }

    pub(super) fn check(&self) -> Checked {
        points("outline", &self.outline.0, 0)?;
        counted("features", self.features.len(), 0..=1024)?;
        counted("kits", self.kits.len(), 0..=2048)?;
        each("features", &self.features, |feature| {
            feature.check()?;
            let fault = "needs a `fall`, since a region's noise must end somewhere";
            feature.area().max.is_finite().then_some(()).ok_or(FieldError::new("noise.mask", fault))
        })?;
        each("paths", &self.paths, Footpath::check)?;
        each("kits", &self.kits, Placement::check)?;

        let in_features: usize = self.features.iter().map(Feature::points).sum();
        let in_paths = self.paths.iter().map(|path| path.line.len()).sum();
        let mut counts = [("features", in_features), ("paths", in_paths)].into_iter();
        counts.find(|&(_, count)| count > MOST_POINTS).map_or(Ok(()), |(field, count)| {
            let fault = format_args!("have {count} points in all; keep to {MOST_POINTS}");
            Err(FieldError::new(field, fault))
        })
    }
}

/// Every region of a world, in the order in which their features are added to the ground.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Catalog {
    version: Version,
    pub(super) regions: Vec<Listing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Listing {
    pub(super) file: String,
    pub(super) outline: Border,
}

impl Catalog {
    /// Adds a region: the path of its file among the assets, and the outline near which it loads.
    #[must_use]
    pub fn with_region(mut self, file: &str, outline: impl IntoIterator<Item = DVec2>) -> Self {
        let outline = Border(outline.into_iter().collect());
        self.regions.push(Listing { file: file.into(), outline });
        self
    }

    /// Reads a catalogue file, and checks it.
    ///
    /// # Errors
    /// As [`Region::from_json`].
    pub fn from_json(bytes: &[u8]) -> Result<Self, LoadError> {
        read(bytes, Self::check)
    }

    pub(super) fn check(&self) -> Checked {
        counted("regions", self.regions.len(), 0..=65_536)?;
        each("regions", &self.regions, |listing| points("outline", &listing.outline.0, 0))?;
        let mut files = BTreeSet::new();
        self.regions.iter().position(|it| !files.insert(&it.file)).map_or(Ok(()), |index| {
            let fault = "is listed already; remove one of the two";
            Err(FieldError::new(format_args!("regions[{index}].file"), fault))
        })
    }
}

/// Writes the format's version, and reads no other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(into = "u32")]
struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        VERSION
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let fault = match u32::deserialize(from) {
            Ok(VERSION) => return Ok(Self),
            Ok(newer @ 2..) => {
                format!("is {newer}, and this game reads {VERSION}; update the game")
            }
            _ => format!("must be the number {VERSION}"),
        };
        Err(D::Error::custom(format_args!("`version` {fault}")))
    }
}

fn read<T: DeserializeOwned>(bytes: &[u8], check: fn(&T) -> Checked) -> Result<T, LoadError> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object with a `version`")]
    struct Versioned {
        version: Option<Version>,
    }

    // On its own, so that a newer file is refused for its version and not for a field that is new.
    let Versioned { version: Some(Version) } = decode_json(bytes)? else {
        return Err(LoadError::invalid(format_args!("`version` is missing; make it {VERSION}")));
    };
    let Traced(value) = decode_json(bytes)?;
    check(&value).map_err(LoadError::invalid)?;
    Ok(value)
}

/// A value whose errors start with the way to the field.
struct Traced<T>(T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Traced<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        serde_path_to_error::deserialize(from).map(Self).map_err(|error| {
            D::Error::custom(format_args!("`{}`: {}", error.path(), error.inner()))
        })
    }
}
