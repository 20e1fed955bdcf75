//! Packing rectangles into pages while a game runs.

use std::fmt;

use etagere::{AllocId, AtlasAllocator, size2};

use crate::{Region, StageError};

/// Finds room for rectangles on pages of one size, and takes it back. It holds no pixels.
///
/// ```
/// # use warpweft_stage::Atlas;
/// let mut atlas = Atlas::new(64, 64).with_padding(2);
/// let (first, second) = (atlas.insert(60, 40)?, atlas.insert(60, 40)?);
/// assert_eq!((first.page(), second.page()), (0, 1));
/// atlas.remove(first);
/// assert_eq!(atlas.insert(30, 30)?.page(), 0);
/// # Ok::<(), warpweft_stage::StageError>(())
/// ```
pub struct Atlas {
    size: [u32; 2],
    padding: u32,
    max_pages: usize,
    pages: Vec<AtlasAllocator>,
}

/// A rectangle's place in an [`Atlas`]. It cannot be cloned, so it is removed at most once.
#[derive(Debug, PartialEq, Eq)]
pub struct Packed {
    page: usize,
    region: Region,
    id: AllocId,
}

impl Packed {
    /// Which page it is on, from 0.
    pub fn page(&self) -> usize {
        self.page
    }

    /// Where it is on the page, without its padding.
    pub fn region(&self) -> Region {
        self.region
    }
}

impl Atlas {
    /// An atlas with no pages yet. A page's sides are kept from 1 to 16,384.
    pub fn new(width: u32, height: u32) -> Self {
        let size = [width, height].map(|side| side.clamp(1, 16_384));
        Self { size, padding: 1, max_pages: 64, pages: Vec::new() }
    }

    /// Sets how many free pixels surround each rectangle. The default is 1.
    #[must_use]
    pub fn with_padding(self, padding: u32) -> Self {
        Self { padding, ..self }
    }

    /// Sets how many pages there may be. The default is 64.
    #[must_use]
    pub fn with_max_pages(self, max_pages: usize) -> Self {
        Self { max_pages, ..self }
    }

    pub(crate) fn page_size(&self) -> [u32; 2] {
        self.size
    }

    /// How many pages have been opened.
    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// Places a rectangle on the earliest page that has room, or else on a new one.
    ///
    /// # Errors
    /// If it could fit no page, or they are all full.
    pub fn insert(&mut self, width: u32, height: u32) -> Result<Packed, StageError> {
        let misfit = StageError::DoesNotFit { size: [width, height], page: self.size };
        let padded =
            [width, height].map(|side| side.saturating_add(self.padding.saturating_mul(2)));
        if width == 0 || height == 0 || padded[0] > self.size[0] || padded[1] > self.size[1] {
            return Err(misfit);
        }
        let signed = |[width, height]: [u32; 2]| size2(width as i32, height as i32);
        let allocate = |(index, page): (usize, &mut AtlasAllocator)| {
            Some((index, page.allocate(signed(padded))?))
        };
        let (page, room) = match self.pages.iter_mut().enumerate().find_map(allocate) {
            Some(found) => found,
            None if self.pages.len() >= self.max_pages => {
                return Err(StageError::AtlasFull { limit: self.max_pages });
            }
            None => {
                let mut page = AtlasAllocator::new(signed(self.size));
                let found = allocate((self.pages.len(), &mut page)).ok_or(misfit)?;
                self.pages.push(page);
                found
            }
        };
        let [x, y] = room.rectangle.min.to_array().map(|edge| edge as u32 + self.padding);
        Ok(Packed { page, region: [x, y, width, height].into(), id: room.id })
    }

    /// Frees a rectangle's room.
    ///
    /// # Panics
    /// It may, if the rectangle is from another atlas.
    pub fn remove(&mut self, packed: Packed) {
        self.pages[packed.page].deallocate(packed.id);
    }
}

impl fmt::Debug for Atlas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, pages) = (&self.size, &self.pages.len());
        f.debug_struct("Atlas").field("size", size).field("pages", pages).finish_non_exhaustive()
    }
}
