use crate::event::Channels;
use crate::guard::Verdict;
use crate::support::unwind::catch;
use crate::{Error, Event, World};

/// # Events
///
/// To read them outside a system, keep an [`EventCursor`](crate::EventCursor).
impl World {
    /// Sends an event. Readers see it after the next phase ends, or after
    /// [`publish_events`](Self::publish_events).
    #[inline]
    pub fn send<E: Event>(&mut self, event: E) {
        let channel = self.channels.register::<E>();
        // SAFETY: the channel is `E`'s, and the world is borrowed exclusively.
        unsafe { self.channels.pending(channel) }.push(event);
    }

    /// Sends an event, and publishes it without waiting for the end of a phase.
    pub(crate) fn send_at_once<E: Event>(&mut self, event: E) {
        self.send(event);
        let channel = self.channels.register::<E>();
        if let Err(error) = self.channels.publish_now(channel) {
            self.report_aside(error);
        }
    }

    /// Publishes every pending event, as the end of a phase does.
    ///
    /// # Errors
    /// In strict mode, the earliest failure, such as a channel past its capacity.
    pub fn publish_events(&mut self) -> Result<(), Error> {
        let mut verdict = Verdict::new(None, self.guard.strict);
        self.publish(&mut verdict);
        self.guard.close(verdict)
    }

    #[inline]
    pub(crate) fn publish(&mut self, verdict: &mut Verdict<'_>) {
        let Channels { all, steps, journaling, .. } = &mut self.channels;
        for channel in all {
            if !channel.is_idle()
                && let Err(error) = catch(|| channel.publish(steps, *journaling))
            {
                self.guard.report(verdict, None, error);
            }
        }
    }

    /// Makes room for `events` of type `E` to be pending, and as many to be unread, so that a burst
    /// allocates nothing.
    pub fn reserve_events<E: Event>(&mut self, events: usize) {
        self.channels.reserve::<E>(events);
    }

    /// Drops every `E`, pending or published. Readers go on with the next one to be sent.
    pub fn clear_events<E: Event>(&mut self) {
        self.channels.clear::<E>();
    }

    /// Sets how many published `E`s can wait for readers before the oldest are dropped. The default
    /// is 2²⁰. Memory is taken only as events need it.
    pub fn set_event_capacity<E: Event>(&mut self, capacity: usize) {
        let channel = self.channels.register::<E>();
        self.channels.all[channel].capacity = capacity;
    }
}
