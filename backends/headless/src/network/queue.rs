//! Messages that wait to be read.

use std::collections::VecDeque;

/// The room that a queue, and the buffer that it is read into, start with.
pub(super) const USUAL_BYTES: usize = 2 << 10;
const USUAL_MESSAGES: usize = 16;

/// Messages end to end in one buffer, each with a label, so that a steady flow takes no new memory.
pub(super) struct Queue<T> {
    bytes: VecDeque<u8>,
    messages: VecDeque<(T, usize)>,
    weight: usize,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        let messages = VecDeque::with_capacity(USUAL_MESSAGES);
        Self { bytes: VecDeque::with_capacity(USUAL_BYTES), messages, weight: 0 }
    }
}

impl<T> Queue<T> {
    /// The bytes that wait. An empty message counts as one, or there could be no end of them.
    pub(super) fn weight(&self) -> usize {
        self.weight
    }

    pub(super) fn has_room(&self, message: &[u8], limit: usize) -> bool {
        self.weight + message.len().max(1) <= limit
    }

    pub(super) fn len(&self) -> usize {
        self.messages.len()
    }

    pub(super) fn next_length(&self) -> Option<usize> {
        self.messages.front().map(|&(_, length)| length)
    }

    pub(super) fn push(&mut self, label: T, message: &[u8]) {
        self.bytes.extend(message);
        self.messages.push_back((label, message.len()));
        self.weight += message.len().max(1);
    }

    pub(super) fn pop(&mut self, into: &mut Vec<u8>) -> Option<T> {
        let (label, length) = self.messages.pop_front()?;
        into.clear();
        into.extend(self.bytes.drain(..length));
        self.weight -= length.max(1);
        Some(label)
    }
}
