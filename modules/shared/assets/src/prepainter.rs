//! Painting ahead what the next map will need.

use std::fmt;

use warpweft_runtime::PureJob;

use crate::store::Kind;
use crate::{Asset, AssetError, Assets, Handle, Image, LoadError, loaders, path};

/// Paints big textures on jobs before they are needed, and lets the others go.
///
/// `J` is a pure job that paints one, and `T` is what it makes.
pub struct Prepainter<J, T = Image> {
    name_of: fn(&J) -> String,
    held: Vec<Handle<T>>,
}

impl<J, T> fmt::Debug for Prepainter<J, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prepainter").finish_non_exhaustive()
    }
}

impl<J: PureJob<Output = Result<T, LoadError>>, T: Asset> Prepainter<J, T> {
    /// `name_of` gives the name under which each painting is an asset, and must differ where the
    /// paintings do.
    pub fn new(name_of: fn(&J) -> String) -> Self {
        Self { name_of, held: Vec::new() }
    }

    /// Starts those of these paintings that are not done, failed or under way. The prepainter's others
    /// are cancelled, or freed once nothing else has a handle to them.
    pub fn prepare(&mut self, assets: &mut Assets, wanted: impl IntoIterator<Item = J>) {
        let mut earlier = std::mem::take(&mut self.held);
        for job in wanted {
            let index = self.hold(assets, &job);
            let slot = &assets.store[index];
            if slot.value().is_none() && slot.error.is_none() && !slot.is_loading {
                let run = loaders::run_pure(job, &assets.sources.jobs);
                assets.queue.adopt(&mut assets.store, index, run);
            }
        }
        earlier.retain(|handle| !self.held.contains(handle));
        earlier.iter().for_each(|handle| assets.cancel(handle));
    }

    /// A painting that is needed now. If it is not ready it is painted here, and a copy that
    /// arrives later is dropped. It is held until a [`prepare`](Self::prepare) leaves it out.
    ///
    /// # Errors
    /// The job's own.
    pub fn get(&mut self, assets: &mut Assets, job: J) -> Result<Handle<T>, AssetError> {
        let index = self.hold(assets, &job);
        let handle = Handle::named(assets.store[index].name.clone());
        if assets.get(&handle).is_none() {
            let failed = |cause| AssetError { path: handle.path().into(), cause };
            assets.cancel(&handle);
            assets.add(handle.path(), job.run().map_err(failed)?);
            assets.release(&handle);
        }
        Ok(handle)
    }

    fn hold(&mut self, assets: &mut Assets, job: &J) -> usize {
        let index = assets.store.open(Kind::of::<T>(), &path::tidy(&(self.name_of)(job)));
        let handle = Handle::named(assets.store[index].name.clone());
        if !self.held.contains(&handle) {
            self.held.push(handle);
        }
        index
    }
}
