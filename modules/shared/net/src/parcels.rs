//! Many short messages in one reused buffer.

/// Messages in order, each with a tag.
#[derive(Debug)]
pub(crate) struct Parcels<T> {
    bytes: Vec<u8>,
    ends: Vec<(T, usize)>,
}

impl<T> Parcels<T> {
    /// With room for a busy frame.
    pub(crate) fn new() -> Self {
        Self { bytes: Vec::with_capacity(1024), ends: Vec::with_capacity(32) }
    }

    pub(crate) fn push(&mut self, tag: T, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.bytes);
        self.ends.push((tag, self.bytes.len()));
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&T, &[u8])> {
        self.ends.iter().scan(0, |start, (tag, end)| {
            Some((tag, &self.bytes[std::mem::replace(start, *end)..*end]))
        })
    }

    pub(crate) fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
    }
}
