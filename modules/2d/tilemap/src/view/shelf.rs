//! The chunks that are kept, and finding those that are in view.

use glam::IVec2;

use super::chunk::Chunk;

/// A chunk's row and column.
pub(super) type Key = (i32, i32);

/// The frames for which a chunk is kept once it is out of view.
const LINGER: u64 = 8;
/// Beyond as many as are kept, so that a view that has been zoomed out gives its memory back.
const SPARE: usize = 32;

struct Entry {
    place: (usize, Key),
    /// Of what was painted in it.
    sums: Option<[u64; 2]>,
    seen: u64,
    chunk: Chunk,
}

/// One map's built chunks. Those that go out of view lend their memory to those that come in.
#[derive(Default)]
pub(super) struct Shelf {
    /// By layer and key.
    entries: Vec<Entry>,
    spare: Vec<Chunk>,
    frame: u64,
}

impl Shelf {
    /// Has every chunk built again when it is next seen.
    pub(super) fn spoil(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.sums = None);
    }

    /// Marks a chunk as seen, and gives its index. It is emptied and given too, if it has to be built.
    /// The index holds while only later chunks are visited.
    pub(super) fn visit(
        &mut self,
        place: (usize, Key),
        sums: [u64; 2],
    ) -> (usize, Option<&mut Chunk>) {
        let found = self.entries.binary_search_by_key(&place, |entry| entry.place);
        let index = found.unwrap_or_else(|index| {
            let chunk = self.spare.pop().unwrap_or_default();
            self.entries.insert(index, Entry { place, sums: None, seen: 0, chunk });
            index
        });
        let entry = &mut self.entries[index];
        entry.seen = self.frame;
        let is_stale = entry.sums.replace(sums) != Some(sums);
        if is_stale {
            entry.chunk.clear();
        }
        (index, is_stale.then_some(&mut entry.chunk))
    }

    pub(super) fn chunk(&self, index: usize) -> &Chunk {
        &self.entries[index].chunk
    }

    pub(super) fn end_frame(&mut self) {
        let old = self.entries.extract_if(.., |entry| self.frame - entry.seen > LINGER);
        self.spare.extend(old.map(|entry| entry.chunk));
        self.spare.truncate(self.entries.len() + SPARE);
        self.frame += 1;
    }
}

/// The keys from `min` to `max` that there are, in order. `seek` gives the first that is not before
/// another, so the time taken follows the number found, and neither the map's size nor the view's.
pub(super) fn within(
    [min, max]: [IVec2; 2],
    seek: impl Fn(Key) -> Option<Key>,
) -> impl Iterator<Item = Key> {
    let next_row = move |y: i32| Some((y.checked_add(1)?, min.x));
    let mut from = Some((min.y, min.x));
    std::iter::from_fn(move || {
        loop {
            let (y, x) = seek(from?).filter(|&(y, _)| y <= max.y)?;
            from = match x {
                _ if x < min.x => Some((y, min.x)),
                _ if x < max.x => Some((y, x + 1)),
                _ => next_row(y),
            };
            if (min.x..=max.x).contains(&x) {
                return Some((y, x));
            }
        }
    })
}
