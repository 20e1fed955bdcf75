//! One species' cells around the eye, in a grid that wraps, so that memory is fixed.

use warpweft_runtime::math::{DVec2, DVec3, I64Vec2};

use super::species::{MOST_ROOM, MOST_SQUARES, Sow};
use super::{Scattered, Species};
use crate::terrain::Area;
use crate::vegetation::Habitat;

/// About how many cells lie between the eye and the reach.
const RADIUS: f64 = 5.0;

#[derive(Default)]
pub(super) struct Cell {
    /// Which was last asked for here.
    key: Option<I64Vec2>,
    stale: bool,
    is_awaited: bool,
    pub instances: Vec<Scattered>,
    /// Around their origins.
    pub bounds: [DVec3; 2],
}

pub(super) struct Stand {
    pub species: Species,
    /// Squares along a cell's side.
    squares: u8,
    /// Cells along the grid's side.
    width: i64,
    pub cells: Vec<Cell>,
}

impl Stand {
    pub(super) fn new(species: Species) -> Self {
        let reach = species.range() / f64::from(species.spacing);
        let squares = (reach / RADIUS).ceil().clamp(1.0, MOST_SQUARES as f64);
        let width = 2 * (reach / squares).ceil() as i64 + 2;
        let cells = (0..width * width).map(|_| Cell::default()).collect();
        Self { species, squares: squares as u8, width, cells }
    }

    fn side(&self) -> f64 {
        f64::from(self.squares) * f64::from(self.species.spacing)
    }

    fn area(&self, key: I64Vec2) -> Area {
        Area { min: key.as_dvec2() * self.side(), max: (key + 1).as_dvec2() * self.side() }
    }

    fn place(&self, key: I64Vec2) -> usize {
        (key.y.rem_euclid(self.width) * self.width + key.x.rem_euclid(self.width)) as usize
    }

    pub(super) fn invalidate(&mut self, changed: Area) {
        let changed = changed.grown(MOST_ROOM);
        for at in 0..self.cells.len() {
            let is_touched = self.cells[at].key.is_some_and(|it| self.area(it).touches(&changed));
            self.cells[at].stale |= is_touched;
        }
    }

    /// The cells in reach that need a job, each with its distance.
    pub(super) fn wanted(&self, eye: DVec2) -> impl Iterator<Item = (f64, I64Vec2)> {
        let range = self.species.range();
        let low = ((eye - range) / self.side()).floor().as_i64vec2();
        let keys = (0..self.width).flat_map(move |y| (0..self.width).map(move |x| (x, y)));
        keys.filter_map(move |offset| {
            let key = low + I64Vec2::from(offset);
            let cell = &self.cells[self.place(key)];
            let is_due = !cell.is_awaited && (cell.stale || cell.key != Some(key));
            is_due.then(|| (self.area(key).distance(eye), key)).filter(|it| it.0 < range)
        })
    }

    /// What the cell holds stays until the job is done.
    pub(super) fn ask(&mut self, key: I64Vec2, habitat: &Habitat) -> Sow {
        let place = self.place(key);
        let cell = &mut self.cells[place];
        (cell.key, cell.stale, cell.is_awaited) = (Some(key), false, true);
        Sow::new(self.species, habitat.clone(), key * i64::from(self.squares), self.squares)
    }

    pub(super) fn receive(&mut self, key: I64Vec2, instances: Vec<Scattered>) {
        let place = self.place(key);
        let positions = || instances.iter().map(|it| it.position);
        let bounds =
            [DVec3::min, DVec3::max].map(|end| positions().reduce(end).unwrap_or_default());
        let cell = &mut self.cells[place];
        (cell.instances, cell.bounds, cell.is_awaited) = (instances, bounds, false);
    }
}
