//! What has been made from each asset.

use warpweft_assets::{Asset, Assets, Handle, Revision};

/// By the index of an asset's revision. Stale ones must be [swept](Self::sweep) before a look-up, unless
/// they can just be dropped.
pub(super) struct Copies<T>(Vec<Option<(Revision, T)>>);

impl<T> Default for Copies<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Copies<T> {
    /// Gives `None` while the asset has not loaded.
    pub(super) fn get_or_make<A: Asset>(
        &mut self,
        handle: &Handle<A>,
        assets: &Assets,
        make: impl FnOnce(&A) -> T,
    ) -> Option<&T> {
        let (asset, revision) = assets.get(handle).zip(assets.revision(handle))?;
        self.0.resize_with(self.0.len().max(revision.index() + 1), || None);
        let slot = &mut self.0[revision.index()];
        if slot.as_ref().is_none_or(|(known, _)| *known != revision) {
            *slot = Some((revision, make(asset)));
        }
        slot.as_ref().map(|(_, copy)| copy)
    }

    pub(super) fn sweep(&mut self, assets: &Assets, free: impl FnMut(T)) {
        let stale = self
            .0
            .iter_mut()
            .filter_map(|slot| slot.take_if(|(known, _)| !assets.is_current(*known)));
        stale.map(|(_, copy)| copy).for_each(free);
    }
}
