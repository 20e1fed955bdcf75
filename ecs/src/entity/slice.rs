use alloc::vec::Vec;
use core::iter::FusedIterator;
use core::{fmt, slice};

use super::{Entity, Handles};

/// The entities of consecutive rows, from a batch spawn or a slice walk.
///
/// Tables store only indices, which saves four bytes a row, so each handle is put together when it
/// is asked for.
#[derive(Clone, Copy)]
pub struct EntitySlice<'w> {
    ids: &'w [u32],
    handles: Handles,
}

// SAFETY: it stands for shared references to plain numbers.
unsafe impl Send for EntitySlice<'_> {}
// SAFETY: as above.
unsafe impl Sync for EntitySlice<'_> {}

impl<'w> EntitySlice<'w> {
    /// # Safety
    /// For `'w`, `handles` must stay valid and the entities alive.
    #[inline(always)]
    pub(crate) unsafe fn new(ids: &'w [u32], handles: Handles) -> Self {
        Self { ids, handles }
    }

    /// How many there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// The entity at `index`, if that is within the length.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Entity> {
        self.handle(self.ids.get(index))
    }

    /// The entities, in row order.
    #[inline]
    pub fn iter(&self) -> EntityIter<'w> {
        EntityIter { ids: self.ids.iter(), of: *self }
    }

    /// Copies them, so that they can outlive the borrow of the world.
    pub fn to_vec(&self) -> Vec<Entity> {
        self.iter().collect()
    }

    /// `id` must be one of this slice's.
    #[inline(always)]
    fn handle(&self, id: Option<&u32>) -> Option<Entity> {
        // SAFETY: the promise made to `new`.
        id.map(|&id| unsafe { self.handles.get(id) })
    }
}

impl fmt::Debug for EntitySlice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(*self).finish()
    }
}

impl<'w> IntoIterator for EntitySlice<'w> {
    type Item = Entity;
    type IntoIter = EntityIter<'w>;

    #[inline]
    fn into_iter(self) -> EntityIter<'w> {
        self.iter()
    }
}

/// The iterator of an [`EntitySlice`].
#[derive(Clone)]
pub struct EntityIter<'w> {
    ids: slice::Iter<'w, u32>,
    of: EntitySlice<'w>,
}

impl Iterator for EntityIter<'_> {
    type Item = Entity;

    #[inline]
    fn next(&mut self) -> Option<Entity> {
        self.of.handle(self.ids.next())
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.ids.size_hint()
    }
}

impl DoubleEndedIterator for EntityIter<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Entity> {
        self.of.handle(self.ids.next_back())
    }
}

impl ExactSizeIterator for EntityIter<'_> {}
impl FusedIterator for EntityIter<'_> {}
