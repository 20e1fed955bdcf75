//! A floor: one `memcpy` a component, with no ids or tables. A place keeps its row, in use or not.

use super::Rewind;
use crate::ecs::components::*;
use crate::rollback::population::{self, Population, Tags};

#[derive(Default)]
pub(super) struct Rows {
    columns: Columns,
    in_use: usize,
}

impl Rewind for Rows {
    type Saved = Self;

    fn blank() -> Self {
        Self::default()
    }

    fn save_to(&mut self, saved: &mut Self) {
        saved.restore_from(self);
    }

    fn restore_from(&mut self, saved: &Self) {
        // A tuple's own `clone_from` would allocate.
        self.columns.0.clone_from(&saved.columns.0);
        self.columns.1.clone_from(&saved.columns.1);
        self.columns.2.clone_from(&saved.columns.2);
        self.columns.3.clone_from(&saved.columns.3);
        self.in_use = saved.in_use;
    }
}

impl Population for Rows {
    type Handle = (u32, Tags);

    fn unpopulated() -> Self {
        Self::default()
    }

    fn add(&mut self, row: usize, body: Body, tags: Tags) -> Self::Handle {
        let (a, b, c, d) = &mut self.columns;
        if row < a.len() {
            (a[row], b[row], c[row], d[row]) = body;
        } else {
            self.columns.extend([body]);
        }
        self.in_use += 1;
        (row as u32, tags)
    }

    fn discard(&mut self, _: Self::Handle) {
        self.in_use -= 1;
    }

    fn rewrite_all(&mut self) {
        let (a, b, c, d) = &mut self.columns;
        for (((a, b), c), d) in a.iter_mut().zip(b).zip(c).zip(d) {
            population::rewrite((a, b, c, d));
        }
    }

    fn read(&self, (row, tags): Self::Handle) -> Option<(Body, Tags)> {
        let ((a, b, c, d), row) = (&self.columns, row as usize);
        Some(((a[row], b[row], c[row], d[row]), tags))
    }

    fn headcount(&self) -> usize {
        self.in_use
    }
}
