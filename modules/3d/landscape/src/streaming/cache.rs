//! Deciding what to load and what to free.

use std::cmp::Reverse;
use std::hash::Hash;

use rustc_hash::{FxBuildHasher, FxHashMap};
use warpweft_options::options;

/// The name of something that is streamed.
pub trait CacheKey: Copy + Eq + Hash {
    /// Higher is coarser, and is asked for sooner.
    fn level(&self) -> u8;
}

/// How much a [`Cache`] takes on.
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CacheLimits {
    /// How many it holds, with those that are on their way.
    #[default(1024)]
    pub capacity: u16,
    /// How many are on their way at one time.
    #[default(8)]
    pub at_once: u16,
    /// The failure at which it gives up on a key.
    #[default(3)]
    pub attempts: u8,
}

/// What a frame has a use for. A key may be in several lists.
#[options]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CacheLists<K> {
    /// What should be shown.
    #[default(Vec::new())]
    #[into]
    pub wanted: Vec<K>,
    /// What is shown, which may be standing in for what is wanted.
    #[default(Vec::new())]
    #[into]
    pub drawn: Vec<K>,
    /// What may be wanted soon.
    #[default(Vec::new())]
    #[into]
    pub nearby: Vec<K>,
}

/// A value in a [`Cache`].
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Held<'a, K, V> {
    /// Its key.
    pub key: K,
    /// The value.
    pub value: &'a V,
    /// A number below the capacity that is its own until it is freed, such as a place in an atlas.
    pub slot: u16,
    /// Whether it was invalidated, and has not been replaced yet.
    pub stale: bool,
}

/// A bounded cache that says what to load, and leaves the loading to its caller or to a
/// [`Loader`](super::Loader). It allocates only when it is made.
#[derive(Debug)]
pub struct Cache<K, V> {
    limits: CacheLimits,
    entries: Vec<Entry<K, V>>,
    slots: FxHashMap<K, u16>,
    frame: u64,
    loading: usize,
    /// What is lacking, with its place in its list.
    lacking: Vec<(K, usize)>,
    requests: Vec<K>,
    evictions: Vec<(K, u16)>,
}

#[derive(Debug)]
struct Entry<K, V> {
    key: K,
    value: Option<V>,
    listed_in: u64,
    is_loading: bool,
    /// Neither the value nor what is on its way is up to date.
    needs_load: bool,
    stale: bool,
    failures: u8,
}

impl<K: CacheKey, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self::new(CacheLimits::default())
    }
}

impl<K: CacheKey, V> Cache<K, V> {
    /// An empty one.
    pub fn new(limits: CacheLimits) -> Self {
        let capacity = usize::from(limits.capacity);
        Self {
            limits,
            entries: Vec::with_capacity(capacity),
            // A table that is under half full clears out its removed keys without moving.
            slots: FxHashMap::with_capacity_and_hasher(2 * capacity + 2, FxBuildHasher),
            frame: 0,
            loading: 0,
            lacking: Vec::with_capacity(capacity),
            requests: Vec::with_capacity(capacity),
            evictions: Vec::with_capacity(capacity),
        }
    }

    /// Changes how many may be on their way at one time.
    pub(crate) fn set_at_once(&mut self, at_once: u16) {
        self.limits.at_once = at_once;
    }

    /// Takes a frame's lists, and works out its [requests](Self::requests) and
    /// [evictions](Self::evictions).
    pub fn update(&mut self, lists: &CacheLists<K>) {
        self.frame += 1;
        self.requests.clear();
        self.evictions.clear();
        for key in lists.wanted.iter().chain(&lists.drawn).chain(&lists.nearby) {
            if let Some(&slot) = self.slots.get(key) {
                self.entries[usize::from(slot)].listed_in = self.frame;
            }
        }
        self.request(&lists.wanted);
        self.request(&lists.nearby);
    }

    fn request(&mut self, keys: &[K]) {
        let mut lacking = std::mem::take(&mut self.lacking);
        let most = self.limits.capacity.into();
        lacking.extend(keys.iter().copied().filter(|key| self.lacks(key)).zip(0..most));
        lacking.sort_unstable_by_key(|&(key, place)| (Reverse(key.level()), place));
        for (key, _) in lacking.drain(..) {
            if self.loading >= self.limits.at_once.into() {
                break;
            }
            // It may have been listed twice.
            if self.lacks(&key)
                && let Some(slot) = self.slots.get(&key).copied().or_else(|| self.admit(key))
            {
                let entry = &mut self.entries[usize::from(slot)];
                (entry.is_loading, entry.needs_load) = (true, false);
                self.loading += 1;
                self.requests.push(key);
            }
        }
        self.lacking = lacking;
    }

    fn lacks(&self, key: &K) -> bool {
        self.slots.get(key).is_none_or(|&slot| {
            let entry = &self.entries[usize::from(slot)];
            entry.needs_load && !entry.is_loading && entry.failures < self.limits.attempts.max(1)
        })
    }

    /// Finds a new key a slot, unless every one is in use in this frame.
    fn admit(&mut self, key: K) -> Option<u16> {
        let entry = Entry {
            key,
            value: None,
            listed_in: self.frame,
            is_loading: false,
            needs_load: true,
            stale: false,
            failures: 0,
        };
        let slot = if self.entries.len() < self.limits.capacity.into() {
            self.entries.push(entry);
            self.entries.len() as u16 - 1
        } else {
            let entries = self.entries.iter_mut().zip(0..=u16::MAX);
            let idle = entries.filter(|(it, _)| it.listed_in < self.frame && !it.is_loading);
            let (oldest, slot) = idle.min_by_key(|(it, _)| it.listed_in)?;
            let freed = std::mem::replace(oldest, entry);
            self.slots.remove(&freed.key);
            self.evictions.extend(freed.value.map(|_| (freed.key, slot)));
            slot
        };
        self.slots.insert(key, slot);
        Some(slot)
    }

    /// What the last update asked for. Answer each, in any later frame, with
    /// [`succeed`](Self::succeed) or [`fail`](Self::fail).
    pub fn requests(&self) -> &[K] {
        &self.requests
    }

    /// What the last update freed, each with the slot that it had.
    pub fn evictions(&self) -> &[(K, u16)] {
        &self.evictions
    }

    /// Answers a request. A value that was not asked for is dropped.
    pub fn succeed(&mut self, key: K, value: V) {
        if let Some(entry) = self.answer(key) {
            (entry.value, entry.stale, entry.failures) = (Some(value), entry.needs_load, 0);
        }
    }

    /// Answers a request with a failure, and returns whether that was the last attempt. The key is then
    /// not asked for again until it is invalidated, or freed.
    pub fn fail(&mut self, key: K) -> bool {
        let attempts = self.limits.attempts;
        self.answer(key).is_some_and(|entry| {
            (entry.needs_load, entry.failures) = (true, entry.failures + 1);
            entry.failures >= attempts
        })
    }

    fn answer(&mut self, key: K) -> Option<&mut Entry<K, V>> {
        let entry = &mut self.entries[usize::from(*self.slots.get(&key)?)];
        std::mem::take(&mut entry.is_loading).then(|| {
            self.loading -= 1;
            entry
        })
    }

    /// Marks keys as stale, those on their way too. Their values stay until they are replaced.
    pub fn invalidate(&mut self, mut is_affected: impl FnMut(K) -> bool) {
        for entry in self.entries.iter_mut().filter(|entry| is_affected(entry.key)) {
            (entry.needs_load, entry.stale, entry.failures) = (true, true, 0);
        }
    }

    /// The value for a key.
    pub fn get(&self, key: K) -> Option<Held<'_, K, V>> {
        self.held(*self.slots.get(&key)?)
    }

    /// Every value, by slot.
    pub fn iter(&self) -> impl Iterator<Item = Held<'_, K, V>> {
        (0..self.entries.len() as u16).filter_map(|slot| self.held(slot))
    }

    fn held(&self, slot: u16) -> Option<Held<'_, K, V>> {
        let Entry { key, ref value, stale, .. } = self.entries[usize::from(slot)];
        Some(Held { key, value: value.as_ref()?, slot, stale })
    }

    /// How many requests have not been answered.
    pub fn pending(&self) -> usize {
        self.loading
    }
}
