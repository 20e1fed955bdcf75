//! Commands of any type, packed in one buffer. Neighbours of one type form a run, which is applied
//! by one typed loop.

use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::ptr;

use crate::storage::Requests;
use crate::support::unwind::{catch, exhaust, finally};
use crate::{Error, World};

pub(super) trait Command: Send + Sized + 'static {
    fn apply(self, world: &mut World) -> Result<(), Error>;

    /// Applies several commands from the front of `run` at once and skips them, or returns `false`.
    ///
    /// # Safety
    /// `run` must hold commands of this type.
    #[inline(always)]
    unsafe fn apply_batch(_world: &mut World, _run: &mut Run) -> bool {
        false
    }
}

/// Commands that have not been applied or dropped. They are not aligned, and are moved out before
/// use.
pub(super) struct Run {
    next: *const u8,
    end: *const u8,
}

/// A command of no size still takes a byte, so that a run's length counts its commands.
const fn stride<C>() -> usize {
    if size_of::<C>() == 0 { 1 } else { size_of::<C>() }
}

impl Run {
    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.next == self.end
    }

    /// # Safety
    /// There must be a `C` at the front.
    #[inline(always)]
    unsafe fn pop<C>(&mut self) -> C {
        // SAFETY: the caller's promise, and the command is skipped at once.
        unsafe {
            let command = self.next.cast::<C>().read_unaligned();
            self.skip::<C>(1);
            command
        }
    }

    /// # Safety
    /// There must be that many `C`s.
    #[inline(always)]
    pub(super) unsafe fn skip<C>(&mut self, count: usize) {
        // SAFETY: the caller's promise.
        self.next = unsafe { self.next.add(count * stride::<C>()) };
    }

    /// The run, for a `C` that begins with an entity.
    #[inline(always)]
    pub(super) fn requests<C>(&self) -> Requests {
        let len = (self.end.addr() - self.next.addr()) / stride::<C>();
        Requests { first: self.next, stride: stride::<C>(), len }
    }
}

/// What the buffer knows about a type of command.
struct Kind {
    stride: usize,
    /// Stops at the first failure, with the command that failed out of the run.
    apply: unsafe fn(&mut World, &mut Run) -> Result<(), Error>,
    drop_one: unsafe fn(&mut Run),
}

impl Kind {
    const fn of<C: Command>() -> Self {
        unsafe fn apply<C: Command>(world: &mut World, run: &mut Run) -> Result<(), Error> {
            let id = world.id;
            while !run.is_empty() && world.id == id {
                // SAFETY: a kind is used only on runs of its type.
                unsafe {
                    if !C::apply_batch(world, run) {
                        run.pop::<C>().apply(world)?;
                    }
                }
            }
            Ok(())
        }
        unsafe fn drop_one<C>(run: &mut Run) {
            // SAFETY: as above.
            drop(unsafe { run.pop::<C>() });
        }
        Self { stride: stride::<C>(), apply: apply::<C>, drop_one: drop_one::<C> }
    }
}

#[derive(Default)]
pub(super) struct Buffer {
    bytes: Vec<MaybeUninit<u8>>,
    /// Each run's kind, and where it starts.
    runs: Vec<(&'static Kind, usize)>,
    /// The last run's kind. One type may have several addresses, which only splits a run.
    open: Option<&'static Kind>,
}

impl Buffer {
    #[inline(always)]
    pub(super) fn push<C: Command>(&mut self, command: C) {
        let len = self.bytes.len();
        self.bytes.reserve(stride::<C>());
        self.open(const { &Kind::of::<C>() }, len);
        // SAFETY: there is room, and the open run is of this type.
        unsafe {
            self.bytes.as_mut_ptr().add(len).cast::<C>().write_unaligned(command);
            self.bytes.set_len(len + stride::<C>());
        }
    }

    #[inline(always)]
    fn open(&mut self, kind: &'static Kind, start: usize) {
        if !self.open.is_some_and(|open| ptr::eq(open, kind)) {
            self.runs.push((kind, start));
            self.open = Some(kind);
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// A spawn's id and world take 16 bytes of each 64.
    #[inline]
    pub(super) fn reserve(&mut self, commands: usize) {
        self.bytes.reserve(commands.saturating_mul(64));
        self.runs.reserve(commands);
    }

    pub(super) fn len(&self) -> usize {
        self.runs().map(|(kind, run)| (run.end.addr() - run.next.addr()) / kind.stride).sum()
    }

    pub(super) fn append(&mut self, other: &mut Buffer) {
        let len = self.bytes.len();
        self.bytes.append(&mut other.bytes);
        other.runs.drain(..).for_each(|(kind, start)| self.open(kind, len + start));
        other.open = None;
    }

    #[inline]
    fn runs(&self) -> impl Iterator<Item = (&'static Kind, Run)> {
        let bytes = self.bytes.as_ptr().cast::<u8>();
        self.runs.iter().enumerate().map(move |(index, &(kind, start))| {
            let end = self.runs.get(index + 1).map_or(self.bytes.len(), |next| next.1);
            (kind, Run { next: bytes.wrapping_add(start), end: bytes.wrapping_add(end) })
        })
    }

    /// Applies every command, and hands each failure to `failed`. If one puts another world in this
    /// one's place, the rest are dropped: their handles would name strangers there.
    pub(super) fn apply(&mut self, world: &mut World, failed: &mut dyn FnMut(&mut World, Error)) {
        let id = world.id;
        self.drain(|kind, run| {
            while !run.is_empty() && world.id == id {
                let front = run.next;
                // SAFETY: the run is of this kind.
                if let Err(error) = catch(|| unsafe { (kind.apply)(world, run) }) {
                    if run.next == front {
                        // SAFETY: as above. A batch failed before it began, and must not repeat.
                        unsafe { (kind.drop_one)(run) };
                    }
                    failed(world, error);
                }
            }
        });
    }

    /// Empties the buffer through `consume`. Whatever that leaves or unwinds past is dropped.
    #[inline]
    fn drain(&mut self, mut consume: impl FnMut(&Kind, &mut Run)) {
        let buffer = finally(self, |buffer| {
            buffer.bytes.clear();
            buffer.runs.clear();
            buffer.open = None;
        });
        let mut runs = finally(buffer.runs(), |rest| {
            exhaust(rest, |(kind, mut run)| drop_rest(kind, &mut run))
        });
        for (kind, run) in &mut *runs {
            consume(kind, &mut finally(run, |run| drop_rest(kind, run)));
        }
    }
}

#[inline]
fn drop_rest(kind: &Kind, run: &mut Run) {
    if !run.is_empty() {
        let count = (run.end.addr() - run.next.addr()) / kind.stride;
        // SAFETY: the run holds that many commands of this kind.
        exhaust(0..count, |_| unsafe { (kind.drop_one)(run) });
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.drain(|_, _| {});
    }
}
