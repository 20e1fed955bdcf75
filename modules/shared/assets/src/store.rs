//! The slots that hold assets, and how a handle finds its own.

use std::any::{Any, TypeId, type_name};
use std::collections::HashMap;
use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::AssetError;
use crate::handle::{Lease, Name};

/// What can be an asset: any type that threads can share.
pub trait Asset: Any + Send + Sync {}

impl<T: Any + Send + Sync> Asset for T {}

pub(crate) type Value = Box<dyn Any + Send + Sync>;

/// The type of an asset.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub(crate) id: TypeId,
    pub(crate) name: &'static str,
}

impl Kind {
    #[inline]
    pub(crate) fn of<T: Asset>() -> Self {
        Self { id: TypeId::of::<T>(), name: type_name::<T>() }
    }
}

/// One state of one asset. Keep it beside a copy, such as a texture, and ask
/// [`Assets::is_current`](crate::Assets::is_current) whether that copy is stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision {
    index: usize,
    change: u64,
}

impl Revision {
    /// A small number that the asset keeps until it is freed, for indexing an array of copies.
    /// Another asset may have it after that.
    #[inline]
    pub fn index(self) -> usize {
        self.index
    }
}

pub(crate) struct Slot {
    pub(crate) name: Arc<Name>,
    pub(crate) kind: Kind,
    token: Arc<()>,
    value: Option<Value>,
    /// The store's count of changes when the value was last set.
    change: u64,
    /// The latest load's failure. After a broken edit there is a value too.
    pub(crate) error: Option<AssetError>,
    pub(crate) is_loading: bool,
    /// Code made it, so it could not be loaded again.
    pub(crate) is_kept: bool,
    /// A job paints it, so it has no file to try again.
    pub(crate) is_painted: bool,
    /// The assets that its loader named. They are its own to keep alive.
    pub(crate) dependencies: Vec<(Kind, Weak<Name>)>,
    /// The queue's count of cancelled loads when those were last asked for.
    pub(crate) cancels_seen: u64,
    /// It has been asked for since the last sweep, perhaps by a handle that lived for a moment, or
    /// whose lease is in another store.
    was_wanted: AtomicBool,
    unused_seconds: f32,
    /// The files that the latest load read, or could not.
    #[cfg(feature = "reload")]
    pub(crate) visits: Vec<crate::sources::Visit>,
}

impl Slot {
    #[inline]
    pub(crate) fn value(&self) -> Option<&(dyn Any + Send + Sync)> {
        self.value.as_deref()
    }

    /// Counts the seconds for which it has been unused, and returns whether they are enough.
    fn has_expired(&mut self, seconds: f32, linger: f32) -> bool {
        // The slot holds its name once, and the token twice: itself and through the name.
        let has_handles = Arc::strong_count(&self.name) > 1 || Arc::strong_count(&self.token) > 2;
        let was_wanted = std::mem::take(self.was_wanted.get_mut());
        if has_handles || self.is_kept || self.is_loading {
            self.unused_seconds = 0.0;
            return false;
        }
        self.unused_seconds = seconds + if was_wanted { 0.0 } else { self.unused_seconds };
        !was_wanted && self.unused_seconds >= linger
    }
}

#[derive(Default)]
pub(crate) struct Store {
    slots: Vec<Option<Slot>>,
    vacant: Vec<usize>,
    by_path: HashMap<TypeId, HashMap<Box<str>, usize>>,
    /// Handles that were looked up and have no slot.
    missed: Mutex<Vec<(Kind, Arc<Name>)>>,
    pub(crate) changes: u64,
}

impl Store {
    /// The slot of a handle. If it has none, it is noted for [`take_missed`](Self::take_missed).
    #[inline]
    pub(crate) fn find(&self, kind: Kind, name: &Arc<Name>) -> Option<(usize, &Slot)> {
        if let Some(lease) = name.lease.get()
            && let Some(slot) = self.get(lease.index)
            && Arc::ptr_eq(&slot.token, &lease.token)
        {
            return Some((lease.index, slot));
        }
        self.find_slowly(kind, name)
    }

    #[cold]
    fn find_slowly(&self, kind: Kind, name: &Arc<Name>) -> Option<(usize, &Slot)> {
        let Some(index) = self.index_of(kind, &name.path) else {
            let mut missed = self.missed.lock().unwrap_or_else(PoisonError::into_inner);
            if !missed.iter().any(|other| other.0.id == kind.id && other.1.path == name.path) {
                missed.push((kind, name.clone()));
            }
            return None;
        };
        self.lease(index, name);
        Some((index, &self[index]))
    }

    /// Has a handle keep a slot alive.
    pub(crate) fn lease(&self, index: usize, name: &Name) {
        let slot = &self[index];
        name.lease.get_or_init(|| Lease { index, token: slot.token.clone() });
        slot.was_wanted.store(true, Relaxed);
    }

    pub(crate) fn take_missed(&mut self) -> Vec<(Kind, Arc<Name>)> {
        let missed = self.missed.get_mut().unwrap_or_else(PoisonError::into_inner);
        // Threads may have noted them in any order.
        missed.sort_unstable_by(|a, b| (&a.1.path, a.0.name).cmp(&(&b.1.path, b.0.name)));
        std::mem::take(missed)
    }

    pub(crate) fn index_of(&self, kind: Kind, path: &str) -> Option<usize> {
        self.by_path.get(&kind.id)?.get(path).copied()
    }

    /// The slot for a tidy path, made empty if there is none.
    pub(crate) fn open(&mut self, kind: Kind, path: &str) -> usize {
        if let Some(index) = self.index_of(kind, path) {
            *self[index].was_wanted.get_mut() = true;
            return index;
        }
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() - 1
        });
        let name = Name::new(path);
        self.slots[index] = Some(Slot {
            name: name.clone(),
            kind,
            token: Arc::new(()),
            value: None,
            change: 0,
            error: None,
            is_loading: false,
            is_kept: false,
            is_painted: false,
            dependencies: Vec::new(),
            cancels_seen: 0,
            was_wanted: AtomicBool::new(false),
            unused_seconds: 0.0,
            #[cfg(feature = "reload")]
            visits: Vec::new(),
        });
        self.lease(index, &name);
        self.by_path.entry(kind.id).or_default().insert(path.into(), index);
        index
    }

    /// A slot's value, as a new revision.
    pub(crate) fn change(&mut self, index: usize) -> &mut Option<Value> {
        self.changes += 1;
        self[index].change = self.changes;
        &mut self[index].value
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Option<&Slot> {
        self.slots.get(index)?.as_ref()
    }

    #[inline]
    pub(crate) fn revision(&self, index: usize) -> Option<Revision> {
        let slot = self.get(index)?;
        slot.value.is_some().then_some(Revision { index, change: slot.change })
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &Slot)> {
        self.slots.iter().enumerate().filter_map(|(index, slot)| Some((index, slot.as_ref()?)))
    }

    /// Frees the slots that nothing has used for `linger` seconds.
    pub(crate) fn sweep(&mut self, seconds: f32, linger: f32) {
        for (index, place) in self.slots.iter_mut().enumerate() {
            if let Some(slot) = place.take_if(|slot| slot.has_expired(seconds, linger)) {
                self.by_path.entry(slot.kind.id).or_default().remove(&slot.name.path);
                self.vacant.push(index);
                self.changes += u64::from(slot.value.is_some());
            }
        }
    }
}

impl Index<usize> for Store {
    type Output = Slot;

    fn index(&self, index: usize) -> &Slot {
        self.slots[index].as_ref().expect("an index is kept only while its slot is in use")
    }
}

impl IndexMut<usize> for Store {
    fn index_mut(&mut self, index: usize) -> &mut Slot {
        self.slots[index].as_mut().expect("an index is kept only while its slot is in use")
    }
}
