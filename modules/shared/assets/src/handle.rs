//! A typed name for an asset.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};
use std::{cmp, fmt};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use warpweft_ecs::{Checksum, Inspect};

use crate::path;

/// Names an asset of type `T`, and keeps it from being freed.
///
/// A handle compares, hashes and saves as its path, whether or not the asset has loaded, so it
/// can be in any component. Cloning one counts a reference, and looking one up indexes an array.
pub struct Handle<T> {
    pub(crate) name: Arc<Name>,
    asset: PhantomData<fn() -> T>,
}

/// What the clones of a handle share.
pub(crate) struct Name {
    pub(crate) path: Box<str>,
    hash: u64,
    /// Set at the first look-up, since a handle that is read from a file has no store to ask.
    pub(crate) lease: OnceLock<Lease>,
}

/// A claim on a slot. The token's count tells that the slot is in use, and its address tells one
/// store's slot from another's.
#[derive(Clone)]
pub(crate) struct Lease {
    pub(crate) index: usize,
    pub(crate) token: Arc<()>,
}

impl Name {
    pub(crate) fn new(path: &str) -> Arc<Self> {
        let path: Box<str> = path::tidy(path).into();
        let mut sum = Checksum::default();
        path.checksum(&mut sum);
        Arc::new(Self { path, hash: sum.finish(), lease: OnceLock::new() })
    }
}

impl<T> Handle<T> {
    /// A handle that starts its asset's load when it is first looked up, as one from a snapshot
    /// does. [`Assets::load`](crate::Assets::load) starts it at once.
    pub fn new(path: &str) -> Self {
        Self::named(Name::new(path))
    }

    pub(crate) fn named(name: Arc<Name>) -> Self {
        Self { name, asset: PhantomData }
    }

    /// The path, with forward slashes, or the name under which the asset was added.
    pub fn path(&self) -> &str {
        &self.name.path
    }
}

impl<T> Clone for Handle<T> {
    #[inline]
    fn clone(&self) -> Self {
        Self::named(self.name.clone())
    }

    /// A checkpoint mostly copies a handle over itself, which need not touch the count.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.name, &source.name) {
            *self = source.clone();
        }
    }
}

impl<T> PartialEq for Handle<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.name, &other.name)
            || self.name.hash == other.name.hash && self.path() == other.path()
    }
}

impl<T> Eq for Handle<T> {}

impl<T> PartialOrd for Handle<T> {
    fn partial_cmp(&self, other: &Self) -> Option<cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Handle<T> {
    fn cmp(&self, other: &Self) -> cmp::Ordering {
        self.path().cmp(other.path())
    }
}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.name.hash);
    }
}

impl<T> Inspect for Handle<T> {
    #[inline]
    fn checksum(&self, sum: &mut Checksum) {
        sum.write_u64(self.name.hash);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Handle").field(&self.path()).finish()
    }
}

impl<T> Serialize for Handle<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.path())
    }
}

impl<'de, T> Deserialize<'de> for Handle<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|path| Self::new(&path))
    }
}
