//! postcard's output, at the end of a borrowed buffer.

use alloc::vec::Vec;

use postcard::ser_flavors::Flavor;
use serde::Serialize;

/// Appends postcard's bytes for each value.
#[inline(always)]
pub(super) fn append_each<'a, T: Serialize + ?Sized + 'a>(
    values: impl IntoIterator<Item = &'a T>,
    bytes: &mut Vec<u8>,
) -> postcard::Result<()> {
    let mut to = postcard::Serializer { output: Output::new(bytes) };
    values.into_iter().try_for_each(|value| value.serialize(&mut to))?;
    to.output.finalize()
}

pub(super) fn append(value: &impl Serialize, bytes: &mut Vec<u8>) -> postcard::Result<()> {
    append_each([value], bytes)
}

/// The buffer learns its length only at the end, so that a loop keeps its place in registers.
struct Output<'a> {
    bytes: &'a mut Vec<u8>,
    /// These two bound its spare room. All before `next` is written.
    next: *mut u8,
    end: *mut u8,
}

impl<'a> Output<'a> {
    #[inline(always)]
    fn new(bytes: &'a mut Vec<u8>) -> Self {
        let room = bytes.spare_capacity_mut().as_mut_ptr_range();
        Self { bytes, next: room.start.cast(), end: room.end.cast() }
    }
}

/// Sets the length to end at `next`, and returns room for at least `more`.
///
/// # Safety
/// `next` must be in the buffer, with all before it written.
#[cold]
#[inline(never)]
unsafe fn settle(bytes: &mut Vec<u8>, next: *mut u8, more: usize) -> (*mut u8, *mut u8) {
    // SAFETY: the caller's promise.
    unsafe { bytes.set_len(next.addr() - bytes.as_ptr().addr()) };
    bytes.reserve(more);
    let Output { next, end, .. } = Output::new(bytes);
    (next, end)
}

impl Flavor for Output<'_> {
    type Output = ();

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    #[inline(always)]
    fn try_extend(&mut self, more: &[u8]) -> postcard::Result<()> {
        // SAFETY: there is room, or it is made.
        unsafe {
            if self.end.addr() - self.next.addr() < more.len() {
                (self.next, self.end) = settle(self.bytes, self.next, more.len());
            }
            // A varint's length is no constant, and a call to `memcpy` would cost more than it does.
            match more.len() {
                len @ 1..4 => [0, len / 2, len - 1]
                    .into_iter()
                    .for_each(|at| self.next.add(at).write(more[at])),
                len => self.next.copy_from_nonoverlapping(more.as_ptr(), len),
            }
            self.next = self.next.add(more.len());
        }
        Ok(())
    }

    #[inline(always)]
    fn finalize(self) -> postcard::Result<()> {
        // SAFETY: `next` is kept so.
        unsafe { settle(self.bytes, self.next, 0) };
        Ok(())
    }
}
