//! Generational handles, and the table behind them.

/// A place in [`Slots`], and which of its tenants is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot {
    pub(crate) index: u32,
    generation: u32,
}

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) $crate::slots::Slot);

        impl $name {
            /// A small number that no other live handle of this kind has, for a backend's tables.
            pub fn index(self) -> usize {
                self.0.index as usize
            }
        }
    };
}
pub(crate) use handle;

#[derive(Debug)]
pub(crate) struct Slots<T> {
    entries: Vec<(u32, Option<T>)>,
    free: Vec<u32>,
    len: usize,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), free: Vec::new(), len: 0 }
    }
}

impl<T> Slots<T> {
    pub(crate) fn insert(&mut self, value: T) -> Slot {
        let index = self.free.pop().unwrap_or_else(|| {
            self.entries.push((0, None));
            // So that removing never allocates.
            self.free.reserve(self.entries.len());
            self.entries.len() as u32 - 1
        });
        let (generation, entry) = &mut self.entries[index as usize];
        *entry = Some(value);
        self.len += 1;
        Slot { index, generation: *generation }
    }

    pub(crate) fn get(&self, slot: Slot) -> Option<&T> {
        let (generation, entry) = self.entries.get(slot.index as usize)?;
        entry.as_ref().filter(|_| *generation == slot.generation)
    }

    pub(crate) fn get_mut(&mut self, slot: Slot) -> Option<&mut T> {
        let (generation, entry) = self.entries.get_mut(slot.index as usize)?;
        entry.as_mut().filter(|_| *generation == slot.generation)
    }

    pub(crate) fn remove(&mut self, slot: Slot) -> Option<T> {
        self.get(slot)?;
        let (generation, entry) = &mut self.entries[slot.index as usize];
        *generation += 1;
        // A place whose generations are spent is retired, so that no handle ever comes back to life.
        if *generation < u32::MAX {
            self.free.push(slot.index);
        }
        self.len -= 1;
        entry.take()
    }

    pub(crate) fn retain(&mut self, mut keep: impl FnMut(Slot, &T) -> bool) {
        for index in (0..self.entries.len()).rev() {
            let (generation, entry) = &self.entries[index];
            let slot = Slot { index: index as u32, generation: *generation };
            if entry.as_ref().is_some_and(|value| !keep(slot, value)) {
                self.remove(slot);
            }
        }
    }

    pub(crate) fn clear(&mut self) {
        self.retain(|_, _| false);
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }
}
