//! Finding the few items that cover a point, at a cost that those elsewhere do not raise.

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::terrain::area::Area;

/// An item goes into the first grid in which it spans at most `SPAN` cells, which bounds the memory.
const CELL_SIZES: [f64; 2] = [256.0, 4096.0];
const SPAN: f64 = 12.0;

type Grid = FxHashMap<(i32, i32), Vec<usize>>;

#[derive(Clone)]
pub(crate) struct Index<T> {
    items: Vec<(Area, T)>,
    grids: [Grid; 2],
    vast: Vec<usize>,
}

impl<T> Index<T> {
    pub(crate) fn new(items: impl Iterator<Item = (Area, T)>) -> Self {
        let items: Vec<_> = items.filter(|(area, _)| area.touches(area)).collect();
        let (mut grids, mut vast) = <([Grid; 2], Vec<usize>)>::default();
        for (item, (area, _)) in items.iter().enumerate() {
            let fits = |&size: &f64| (area.max - area.min).cmple(DVec2::splat(size * SPAN)).all();
            let Some(grid) = CELL_SIZES.iter().position(fits) else {
                vast.push(item);
                continue;
            };
            let [(left, top), (right, bottom)] = [area.min, area.max].map(|at| cell(at, grid));
            for cell in (top..=bottom).flat_map(|row| (left..=right).map(move |at| (at, row))) {
                grids[grid].entry(cell).or_default().push(item);
            }
        }
        Self { items, grids, vast }
    }

    /// The items whose areas hold the point, in the order in which they were given.
    #[inline]
    pub(crate) fn at(&self, at: DVec2) -> impl Iterator<Item = &T> {
        let listed = |grid: usize| self.grids[grid].get(&cell(at, grid)).map_or(&[][..], |it| it);
        let mut lists = [listed(0), listed(1), &self.vast];
        let merged = std::iter::from_fn(move || {
            let earliest = lists.iter_mut().min_by_key(|list| *list.first().unwrap_or(&usize::MAX));
            earliest?.split_off_first()
        });
        merged.map(|&item| &self.items[item]).filter(move |it| it.0.contains(at)).map(|it| &it.1)
    }
}

#[inline]
fn cell(at: DVec2, grid: usize) -> (i32, i32) {
    // A cast rounds towards 0, which only makes the cells along the axes twice as wide.
    (at / CELL_SIZES[grid]).as_ivec2().into()
}
