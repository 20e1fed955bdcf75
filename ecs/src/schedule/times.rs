//! Frame, phase and system times for the last 120 frames.

use alloc::collections::VecDeque;
use alloc::sync::{Arc, Weak};
use alloc::{string::String, vec, vec::Vec};
use core::time::Duration;

const FRAMES: usize = 120;

/// The recent times of the whole frame, of one phase, or of one system. See
/// [`World::times`](crate::World::times).
#[derive(Debug)]
pub struct Timing {
    phase: Option<String>,
    system: Option<String>,
    /// The name of what is timed, whose address tells two of one name apart.
    subject: Option<Weak<str>>,
    samples: VecDeque<Duration>,
    this_frame: Duration,
}

impl Timing {
    fn new(phase: Option<&Arc<str>>, system: Option<&Arc<str>>) -> Self {
        Self {
            phase: phase.map(|name| String::from(&**name)),
            system: system.map(|name| String::from(&**name)),
            subject: system.or(phase).map(Arc::downgrade),
            samples: VecDeque::with_capacity(FRAMES),
            this_frame: Duration::ZERO,
        }
    }

    fn is_of(&self, name: &Arc<str>) -> bool {
        self.subject
            .as_ref()
            .is_some_and(|subject| core::ptr::addr_eq(subject.as_ptr(), Arc::as_ptr(name)))
    }

    /// The phase, or `None` for the whole frame.
    pub fn phase(&self) -> Option<&str> {
        self.phase.as_deref()
    }

    /// The system, or `None` for a whole phase or frame.
    pub fn system(&self) -> Option<&str> {
        self.system.as_deref()
    }

    /// The time that it took in each frame, oldest first. Several runs in one frame add up.
    pub fn samples(&self) -> impl DoubleEndedIterator<Item = Duration> + ExactSizeIterator {
        self.samples.iter().copied()
    }

    /// The mean of the samples.
    pub fn mean(&self) -> Duration {
        self.samples().sum::<Duration>() / self.samples.len().max(1) as u32
    }
}

/// The frame's timing comes first.
pub(crate) struct Times(Vec<Timing>);

impl Default for Times {
    fn default() -> Self {
        Self(vec![Timing::new(None, None)])
    }
}

impl Times {
    pub(crate) fn all(&self) -> &[Timing] {
        &self.0
    }

    pub(super) fn frame_so_far(&self) -> Duration {
        self.0[0].this_frame
    }

    /// `frame_before` is from when the phase began, so that phases run inside it do not count
    /// twice.
    pub(super) fn add_phase<'a>(
        &mut self,
        phase: &Arc<str>,
        total: Duration,
        frame_before: Duration,
        systems: impl Iterator<Item = (&'a Arc<str>, Duration)>,
    ) {
        self.0[0].this_frame = frame_before + total;
        let mut at = self.add(0, phase, None, total);
        for (system, cost) in systems {
            at = self.add(at, phase, Some(system), cost);
        }
    }

    /// Timings lie in the order of their first run, so the search starts at the one before.
    fn add(
        &mut self,
        previous: usize,
        phase: &Arc<str>,
        system: Option<&Arc<str>>,
        time: Duration,
    ) -> usize {
        let mut search = (previous..self.0.len()).chain(0..previous);
        let at =
            search.find(|&at| self.0[at].is_of(system.unwrap_or(phase))).unwrap_or_else(|| {
                self.0.push(Timing::new(Some(phase), system));
                self.0.len() - 1
            });
        self.0[at].this_frame += time;
        at
    }

    pub(crate) fn end_frame(&mut self) {
        self.0.retain(|timing| {
            timing.subject.as_ref().is_none_or(|subject| subject.strong_count() > 0)
        });
        for timing in &mut self.0 {
            if timing.samples.len() == FRAMES {
                timing.samples.pop_front();
            }
            timing.samples.push_back(core::mem::take(&mut timing.this_frame));
        }
    }
}
