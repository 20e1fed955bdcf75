//! Loading the regions near the focus, and letting the others go.

mod border;
mod file;
mod workshop;

use std::collections::BTreeMap;
use std::fmt;
use std::task::Poll;

use glam::DVec2;
use warpweft_assets::{AssetStatus, Assets, Handle, Revision};
use warpweft_ecs::prelude::*;
use warpweft_runtime::{Jobs, Name};

pub use border::Border;
pub use file::{Catalog, Placement, Region};
pub use workshop::PlacedKit;

use crate::check::{FieldError, within};
use crate::terrain::ground::index::Index;
use crate::terrain::{Area, Terrain, TerrainCursor};
use workshop::Workshop;

/// A region stays until it is this many times as far as it loads from, so that pacing along that line
/// does not load it over and over.
const SLACK: f64 = 1.1;
const ATTEMPTS: u8 = 3;

/// What has happened to the region with this file.
#[derive(Event, Clone, Debug, PartialEq, Eq)]
#[event(left_out)]
#[non_exhaustive]
pub enum RegionEvent {
    /// Its features are in the ground, and its kits stand.
    Came(Name),
    /// Its kits have moved with the ground, or its file was reloaded.
    Changed(Name),
    /// It has been unloaded.
    Went(Name),
}

/// A region that has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LoadedRegion<'a> {
    /// Its file, as the catalogue has it.
    pub file: &'a Name,
    /// What the file holds.
    pub region: &'a Region,
    /// Its kits, in the file's order.
    pub kits: &'a [PlacedKit],
    /// A number that no other region has, and that is new whenever its kits change.
    pub revision: u64,
}

/// The catalogue, and the regions of it that are loaded.
#[derive(Resource)]
#[resource(left_out)]
pub struct Regions {
    catalog: Catalog,
    reach: f64,
    index: Index<usize>,
    /// By their places in the catalogue, which is the order in which they join the ground.
    near: BTreeMap<usize, Near>,
    workshop: Workshop,
    seen: TerrainCursor,
    editions: u64,
}

struct Near {
    file: Name,
    handle: Handle<Region>,
    attempts: u8,
    revision: Option<Revision>,
    region: Region,
    kits: Vec<PlacedKit>,
    needs_kits: bool,
    /// None until it has come.
    edition: Option<u64>,
}

impl Regions {
    pub(super) fn new(catalog: Catalog, reach: f64) -> Result<Self, FieldError> {
        catalog.check().and(within("reach", reach, 0.0..=1e6))?;
        let areas = catalog.regions.iter().map(|it| Area::of(it.outline.0.iter().copied()));
        let index = Index::new(areas.map(|area| area.grown(reach)).zip(0..));
        let (near, workshop, seen) = Default::default();
        Ok(Self { catalog, reach, index, near, workshop, seen, editions: 0 })
    }

    /// Those that have come, in the catalogue's order.
    pub fn loaded(&self) -> impl Iterator<Item = LoadedRegion<'_>> {
        self.near.values().filter_map(Near::loaded)
    }

    /// The loaded region that a place is in. Where several overlap it is the last.
    pub fn at(&self, place: DVec2) -> Option<LoadedRegion<'_>> {
        self.near.iter().rev().find_map(|(&index, near)| {
            let (own, listed) = (&near.region.outline, &self.catalog.regions[index].outline);
            near.loaded().filter(|_| if own.0.is_empty() { listed } else { own }.contains(place))
        })
    }

    /// Gives up the regions that are far, and asks for those that are near. Returns where that changes
    /// the ground.
    fn follow(
        &mut self,
        at: DVec2,
        assets: &mut Assets,
        send: &mut impl FnMut(RegionEvent),
    ) -> Area {
        let listings = &self.catalog.regions;
        let is_far = |&index: &usize, _: &mut Near| {
            listings[index].outline.distance(at) > self.reach * SLACK
        };
        let (mut changed, before) = (Area::NOWHERE, self.near.len());
        for (_, gone) in self.near.extract_if(.., is_far) {
            changed = changed.union(gone.region.area());
            if gone.edition.is_some() {
                send(RegionEvent::Went(gone.file));
            }
        }
        if self.near.len() < before {
            self.drop_unused_kits();
        }
        for &index in self.index.at(at) {
            let listing = &self.catalog.regions[index];
            if !self.near.contains_key(&index) && listing.outline.distance(at) <= self.reach {
                self.near.insert(index, Near::load(&listing.file, assets));
            }
        }
        changed
    }

    fn drop_unused_kits(&mut self) {
        let in_use = self.near.values().filter(|near| near.needs_kits || !near.kits.is_empty());
        let placements = in_use.flat_map(|near| &near.region.kits);
        self.workshop.retain(|kit| placements.clone().any(|placement| placement.kit == *kit));
    }

    /// One frame's work. The errors are those that the assets do not report themselves.
    pub(super) fn update(
        &mut self,
        at: DVec2,
        terrain: &mut Terrain,
        assets: &mut Assets,
        jobs: &Jobs,
        mut send: impl FnMut(RegionEvent),
    ) -> Result<(), String> {
        let gone = self.follow(at, assets, &mut send);
        let arrived = self.near.values_mut().filter_map(|near| near.receive(assets));
        let changed = arrived.fold(gone, Area::union);
        if changed != Area::NOWHERE {
            let regions = self.near.values().map(|near| &near.region);
            let features = regions.clone().flat_map(|it| it.features.iter().cloned()).collect();
            terrain.set_added(features, regions.flat_map(|it| it.paths.clone()).collect(), changed);
        }

        self.workshop.receive();
        let has_shifted = terrain.changes_since(&mut self.seen).next().is_some();
        let (mut faults, mut has_built) = (Vec::new(), false);
        for near in self.near.values_mut() {
            let settled = near.kits.iter_mut().filter(|_| has_shifted);
            let mut is_new = settled.fold(false, |moved, kit| kit.settle(terrain.ground()) | moved);
            if near.needs_kits
                && let Poll::Ready(kits) =
                    self.workshop.place(&near.region.kits, terrain.ground(), jobs)
            {
                let report = |cause| faults.push(format!("cannot build `{}`: {cause}", near.file));
                near.kits = kits.map_err(report).unwrap_or_default();
                (near.needs_kits, is_new, has_built) = (false, true, true);
            }
            if is_new {
                self.editions += 1;
                send(match near.edition.replace(self.editions) {
                    None => RegionEvent::Came(near.file.clone()),
                    Some(_) => RegionEvent::Changed(near.file.clone()),
                });
            }
        }
        if has_built {
            self.drop_unused_kits();
        }
        if faults.is_empty() { Ok(()) } else { Err(faults.join("; ")) }
    }
}

impl Near {
    fn load(file: &str, assets: &mut Assets) -> Self {
        Self {
            file: file.to_owned().into(),
            handle: assets.load(file),
            attempts: 1,
            revision: None,
            region: Region::default(),
            kits: Vec::new(),
            needs_kits: false,
            edition: None,
        }
    }

    /// Takes in the file if it is new, and returns where that changes the ground.
    fn receive(&mut self, assets: &mut Assets) -> Option<Area> {
        if self.attempts < ATTEMPTS && matches!(assets.status(&self.handle), AssetStatus::Failed(_))
        {
            self.attempts += 1;
            assets.retry(&self.handle);
        }
        let revision = assets.revision(&self.handle).filter(|&it| Some(it) != self.revision)?;
        let old = std::mem::replace(&mut self.region, assets.get(&self.handle)?.clone());
        (self.revision, self.needs_kits) = (Some(revision), true);
        Some(old.area().union(self.region.area()))
    }

    fn loaded(&self) -> Option<LoadedRegion<'_>> {
        let Self { file, region, kits, .. } = self;
        Some(LoadedRegion { file, region, kits, revision: self.edition? })
    }
}

impl fmt::Debug for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Regions").field("loaded", &self.loaded().count()).finish_non_exhaustive()
    }
}
