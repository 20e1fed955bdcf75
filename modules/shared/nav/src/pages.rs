//! A value for each tile of an endless grid, whose memory follows the tiles that are touched.

use glam::IVec2;
use rustc_hash::FxHashMap;

const SHIFT: i32 = 3;
const SIDE: i32 = 1 << SHIFT;

#[derive(Clone, Default)]
pub(crate) struct Pages<T> {
    /// It is never iterated, so its order shows nowhere.
    indices: FxHashMap<IVec2, u32>,
    pages: Vec<[T; (SIDE * SIDE) as usize]>,
    /// Neighbours are touched together, and mostly share a page.
    latest: Option<(IVec2, u32)>,
}

#[inline]
fn locate(tile: IVec2) -> (IVec2, usize) {
    let within = tile & (SIDE - 1);
    (tile >> SHIFT, (within.y * SIDE + within.x) as usize)
}

impl<T: Copy + Default> Pages<T> {
    /// Gives every tile the default value, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.indices.clear();
        self.pages.clear();
        self.latest = None;
    }

    pub(crate) fn get(&self, tile: IVec2) -> T {
        let (page, within) = locate(tile);
        self.indices.get(&page).map_or_else(T::default, |&at| self.pages[at as usize][within])
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, tile: IVec2) -> &mut T {
        let (page, within) = locate(tile);
        let at = match self.latest {
            Some((latest, at)) if latest == page => at,
            _ => self.turn_to(page),
        };
        &mut self.pages[at as usize][within]
    }

    fn turn_to(&mut self, page: IVec2) -> u32 {
        let at = *self.indices.entry(page).or_insert_with(|| {
            self.pages.push([T::default(); _]);
            self.pages.len() as u32 - 1
        });
        self.latest = Some((page, at));
        at
    }
}
