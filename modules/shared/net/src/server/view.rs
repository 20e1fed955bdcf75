//! What one client has been shown, so that it can be told what has come and gone.

use crate::protocol::{MAX_BODIES, MAX_LABEL};
use crate::rules::distance;
use crate::wire::{write_counted, write_list};
use crate::{Replica, Wire};

#[derive(Default)]
pub(super) struct View {
    /// The ids in its last snapshot, rising.
    shown: Vec<i32>,
    /// Those in the one before. Kept for its memory.
    earlier: Vec<i32>,
}

impl View {
    pub(super) fn clear(&mut self) {
        self.shown.clear();
    }

    /// Writes a snapshot from its origin on. `bodies` are in order of id.
    pub(super) fn write<B: Replica>(
        &mut self,
        bodies: &[B],
        (eye, radius): ([f64; 2], f64),
        label: impl Fn(i32, &mut Vec<u8>),
        out: &mut Vec<u8>,
    ) {
        // From the back, so that a crowd of things cannot hide the players.
        let is_near = |body: &&B| distance(eye, body.position()) <= radius;
        let first = bodies.iter().rev().filter(is_near).nth(MAX_BODIES - 1).map(B::id);
        let near = bodies.iter().filter(is_near).filter(|body| Some(body.id()) >= first);
        let Self { shown, earlier } = self;
        std::mem::swap(shown, earlier);
        shown.clear();
        shown.extend(near.clone().map(B::id));

        let origin = eye.map(|place| place as i32);
        origin.write(out);
        write_list(out, missing(shown, earlier), |id, out| {
            id.write(out);
            write_counted(out, |out| {
                let start = out.len();
                label(id, out);
                out.truncate(start + MAX_LABEL);
                out.len() - start
            });
        });
        write_list(out, missing(earlier, shown), |id, out| id.write(out));
        write_list(out, near, |body, out| body.write(origin, out));
    }
}

fn missing(ids: &[i32], from: &[i32]) -> impl Iterator<Item = i32> {
    ids.iter().copied().filter(|id| from.binary_search(id).is_err())
}
