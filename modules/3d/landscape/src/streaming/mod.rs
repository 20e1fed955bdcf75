//! Holding only what is near: a cache for anything, and regions from files.
//!
//! A [`Cache`] is told each frame's [`CacheLists`], and says what to load and free. [`RegionsModule`] loads the
//! [`Region`]s of a [`Catalog`] around the [`Focus`].

mod cache;
#[cfg(feature = "draw")]
mod draw;
mod focus;
mod loader;
mod module;
mod regions;

pub use cache::{Cache, CacheKey, CacheLimits, CacheLists, Held};
pub use focus::Focus;
pub use loader::Loader;
pub use module::RegionsModule;
pub use regions::{
    Border, Catalog, LoadedRegion, PlacedKit, Placement, Region, RegionEvent, Regions,
};
