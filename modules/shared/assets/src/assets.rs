//! The service that holds an engine's assets.

use std::fmt;
use std::sync::Arc;

use warpweft_runtime::PureJob;

use crate::formats::DecodeImage;
use crate::loaders::{self, Loaders};
use crate::module::Options;
use crate::queue::{Progress, Queue};
use crate::sources::Sources;
use crate::store::{Kind, Store, Value};
use crate::{Asset, AssetError, AssetFile, Handle, LoadError, Revision, Sheet, path};

/// How far an asset has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AssetStatus<'a> {
    /// It is waiting its turn, being read or being decoded.
    Loading,
    /// [`Assets::get`] gives it.
    Ready,
    /// It did not load, and will not until it is [retried](Assets::retry).
    Failed(&'a AssetError),
    /// Its load was cancelled, or it was removed.
    Unloaded,
}

/// An engine's assets, of every type. Systems take it as `Outside<Assets>`, or as
/// `OutsideMut<Assets>` to load and add.
///
/// When a load ends depends on the disk, so a simulation that must repeat exactly reads only what
/// its scene waited for.
pub struct Assets {
    pub(crate) store: Store,
    pub(crate) loaders: Loaders,
    pub(crate) sources: Sources,
    pub(crate) queue: Queue,
    pub(crate) options: Options,
    #[cfg(feature = "reload")]
    pub(crate) watcher: crate::reload::Watcher,
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assets").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

impl Assets {
    pub(crate) fn new(sources: Sources) -> Self {
        let mut assets = Self {
            store: Store::default(),
            loaders: Loaders::default(),
            sources,
            queue: Queue::default(),
            options: Options::default(),
            #[cfg(feature = "reload")]
            watcher: Default::default(),
        };
        assets.add_decoder::<DecodeImage, _>(&[]);
        assets.add_loader(&[], Sheet::load);
        assets.add_loader(&[], |file| file.text().map(String::from));
        assets
    }

    /// Says how to make a `T` from files with these extensions, in any letter case. With none, it
    /// takes every file that no other loader of `T` does. It replaces an earlier one for the same
    /// type and extension, and runs on a job.
    pub fn add_loader<T: Asset>(
        &mut self,
        extensions: &[&str],
        load: impl Fn(&AssetFile) -> Result<T, LoadError> + Send + Sync + 'static,
    ) {
        self.loaders.add(Kind::of::<T>(), extensions, loaders::from_function(load));
    }

    /// As [`add_loader`](Self::add_loader), for a pure job that is made from the file's bytes. It
    /// can name no other file, and in return needs no memory in common with the game.
    pub fn add_decoder<J, T: Asset>(&mut self, extensions: &[&str])
    where
        J: PureJob<Output = Result<T, LoadError>> + From<Vec<u8>>,
    {
        let loader = Arc::new(|file: AssetFile, jobs: &_| {
            loaders::run_pure(J::from(file.bytes.into_owned()), jobs)
        });
        self.loaders.add(Kind::of::<T>(), extensions, loader);
    }

    /// Makes bytes in the program a file, which comes before one at the same path in storage.
    pub fn embed(&mut self, path: &str, bytes: &'static [u8]) {
        self.sources.embed(path, bytes);
    }

    /// Starts to load a file, unless it has loaded, is loading or has failed. Asking again is
    /// cheap, and gives an equal handle.
    #[must_use = "an asset with no handle is freed"]
    pub fn load<T: Asset>(&mut self, path: &str) -> Handle<T> {
        let index = self.store.open(Kind::of::<T>(), &path::tidy(path));
        self.queue.request(&mut self.store, index);
        Handle::named(self.store[index].name.clone())
    }

    /// Adds an asset that code has made, in place of any other of its type and name. Nothing could
    /// load it again, so it stays until it is [released](Self::release) or
    /// [removed](Self::remove).
    pub fn add<T: Asset>(&mut self, name: &str, asset: T) -> Handle<T> {
        let index = self.store.open(Kind::of::<T>(), &path::tidy(name));
        self.replace(index, Some(Box::new(asset)));
        Handle::named(self.store[index].name.clone())
    }

    /// Lets an asset that was [added](Self::add) be freed when it has no handle left.
    pub fn release<T: Asset>(&mut self, handle: &Handle<T>) {
        if let Some(index) = self.index_of(handle) {
            self.store[index].is_kept = false;
        }
    }

    /// Takes an asset out now, whatever handles it has. They find it again if it is loaded or
    /// added again.
    pub fn remove<T: Asset>(&mut self, handle: &Handle<T>) -> Option<T> {
        let old = self.replace(self.index_of(handle)?, None)?;
        old.downcast().ok().map(|asset| *asset)
    }

    fn replace(&mut self, index: usize, value: Option<Value>) -> Option<Value> {
        if self.store[index].is_loading {
            self.queue.cancel(&mut self.store, |other| other == index);
        }
        let slot = &mut self.store[index];
        (slot.error, slot.is_kept, slot.is_painted) = (None, value.is_some(), false);
        #[cfg(feature = "reload")]
        slot.visits.clear();
        std::mem::replace(self.store.change(index), value)
    }

    fn index_of<T: Asset>(&self, handle: &Handle<T>) -> Option<usize> {
        self.store.index_of(Kind::of::<T>(), handle.path())
    }

    /// The asset, once it has loaded. If this engine has not met the handle's path, as after a
    /// snapshot is loaded, the load starts with the next frame.
    #[inline]
    pub fn get<T: Asset>(&self, handle: &Handle<T>) -> Option<&T> {
        self.store.find(Kind::of::<T>(), &handle.name)?.1.value()?.downcast_ref()
    }

    /// The asset, for changing. That makes a new [`Revision`].
    pub fn get_mut<T: Asset>(&mut self, handle: &Handle<T>) -> Option<&mut T> {
        let index = self.revision(handle)?.index();
        self.store.change(index).as_mut()?.downcast_mut()
    }

    /// The asset's present revision, once it has loaded. It is a look-up, as [`get`](Self::get) is.
    #[inline]
    pub fn revision<T: Asset>(&self, handle: &Handle<T>) -> Option<Revision> {
        self.store.revision(self.store.find(Kind::of::<T>(), &handle.name)?.0)
    }

    /// Whether the asset is still as it was: not reloaded, changed, removed or freed.
    #[inline]
    pub fn is_current(&self, revision: Revision) -> bool {
        self.store.revision(revision.index()) == Some(revision)
    }

    /// A count that rises when any asset arrives, changes or goes. While it stands still, every
    /// revision stays current.
    pub fn changes(&self) -> u64 {
        self.store.changes
    }

    /// How far the asset has come. It is a look-up, as [`get`](Self::get) is.
    pub fn status<T: Asset>(&self, handle: &Handle<T>) -> AssetStatus<'_> {
        match self.store.find(Kind::of::<T>(), &handle.name) {
            Some((_, slot)) if slot.value().is_some() => AssetStatus::Ready,
            Some((_, slot)) if !slot.is_loading => {
                slot.error.as_ref().map_or(AssetStatus::Unloaded, AssetStatus::Failed)
            }
            _ => AssetStatus::Loading,
        }
    }

    /// How many loads have ended, of those asked for since there were last none to do.
    pub fn progress(&self) -> Progress {
        self.queue.progress
    }

    /// Each asset whose latest load failed. One that has an older value still gives it.
    pub fn failures(&self) -> impl Iterator<Item = &AssetError> {
        self.store.iter().filter_map(|(_, slot)| slot.error.as_ref())
    }

    /// Tries again a load that failed or was cancelled.
    pub fn retry<T: Asset>(&mut self, handle: &Handle<T>) {
        if let Some(index) = self.index_of(handle) {
            self.queue.retry(&mut self.store, index);
        }
    }

    /// Tries again every load that failed.
    pub fn retry_all(&mut self) {
        let failed = self.store.iter().filter(|(_, slot)| slot.error.is_some());
        for index in failed.map(|(index, _)| index).collect::<Vec<_>>() {
            self.queue.retry(&mut self.store, index);
        }
    }

    /// Stops a load. Its result, if it is on its way, is dropped.
    pub fn cancel<T: Asset>(&mut self, handle: &Handle<T>) {
        let index = self.store.open(Kind::of::<T>(), handle.path());
        self.store.lease(index, &handle.name);
        self.queue.cancel(&mut self.store, |other| other == index);
    }

    /// Stops every load.
    pub fn cancel_all(&mut self) {
        self.queue.cancel(&mut self.store, |_| true);
    }

    /// Does a frame's work, and returns the loads that have failed in it.
    pub(crate) fn update(&mut self, seconds: f32) -> Vec<AssetError> {
        let Self { store, loaders, sources, queue, options, .. } = self;
        for (kind, name) in store.take_missed() {
            let index = store.open(kind, &name.path);
            store.lease(index, &name);
            queue.request(store, index);
        }
        #[cfg(feature = "reload")]
        for index in self.watcher.changed(store, sources, seconds, options.reload_interval) {
            queue.reload(store, index);
        }
        let failures = queue.advance(store, loaders, sources, options.at_once);
        store.sweep(seconds, options.linger);
        failures
    }
}
