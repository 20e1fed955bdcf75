//! What happens to the services at each end of a frame.

use warpweft_backend_api::{Devices, DrawList, PlatformEvent, SoundList};
use warpweft_ecs::SystemResult;

use super::{Clock, Services, Window};
use crate::guard::guarded;
use crate::{Error, Jobs, span};

/// On the bus: the [`Window`] has this frame's events, and nothing has read them. A tool that lies
/// over the game [takes](Window::take_events) its own here.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EventsArrived;

/// On the bus: time has advanced, and the platform's events and finished jobs are in. No phase has
/// run yet.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FrameStarted;

/// On the bus: every scene has drawn, and the draw list is about to be submitted. It is not emitted
/// while the window is [invisible](Window::is_visible).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DrawEnded;

/// On the bus: every phase has run, and the lists are about to be submitted. It is emitted in every
/// frame, after any [`DrawEnded`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FrameEnding;

/// On the bus: the frame is over.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FrameEnded;

/// On the bus: the player has asked to close the window. See [`Window::intercept_closing`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CloseRequested;

/// # A frame
/// An engine calls these. A host with none calls them before and after it runs its schedule.
impl Services {
    /// Starts a frame that comes `seconds` after the last. A delta that is zero, negative or not
    /// finite adds no time, and neither does the frame that resumes a hidden game.
    pub fn begin_frame(&mut self, seconds: f32, events: &[PlatformEvent]) {
        self.attempt("frame", |services| Ok(services.take_in(seconds, events)?));
        self.emit(&EventsArrived);
        self.emit(&FrameStarted);
        if events.contains(&PlatformEvent::CloseRequested) {
            self.emit(&CloseRequested);
        }
    }

    fn take_in(&mut self, seconds: f32, events: &[PlatformEvent]) -> Result<(), Error> {
        let resumes = events.iter().any(|event| matches!(event, PlatformEvent::Resumed { .. }));
        let clock = self.get_mut::<Clock>()?;
        if resumes {
            clock.forgive();
        }
        clock.advance(if resumes { 0.0 } else { seconds });

        let window = self.get_mut::<Window>()?;
        window.take_in(events);
        let size = window.size();
        let list = self.get_mut::<DrawList>()?;
        if events.contains(&PlatformEvent::ContextLost) {
            list.lose_context();
        }
        list.begin_frame(size);

        self.get::<Jobs>()?.deliver(self.get().ok());
        Ok(())
    }

    /// Ends the frame, and hands the draw list and the sound list to the `Devices`. With none, the
    /// draw list is discarded after [`FrameEnded`], whose listeners can still read it.
    pub fn end_frame(&mut self) {
        self.end_frame_after(|_| {});
    }

    /// `last` has the last word before the lists are submitted.
    pub(crate) fn end_frame_after(&mut self, last: impl FnOnce(&mut Self)) {
        if self.get().is_ok_and(Window::is_visible) {
            self.emit(&DrawEnded);
        }
        self.emit(&FrameEnding);
        last(self);
        if self.has::<Devices>() {
            span!("submit");
            self.submit("gpu", |list: &mut DrawList, devices| Ok(list.submit(&mut *devices.gpu)?));
            self.submit("audio", |list: &mut SoundList, devices| match &mut devices.audio {
                Some(audio) => Ok(list.submit(&mut **audio)?),
                None => Ok(()),
            });
        }
        self.emit(&FrameEnded);
        if !self.has::<Devices>() {
            _ = self.get_mut().map(DrawList::discard);
        }
        _ = self.get_mut().map(Window::close_unless_intercepted);
    }

    fn submit<L: 'static>(
        &mut self,
        source: &str,
        submit: fn(&mut L, &mut Devices) -> SystemResult,
    ) {
        if self.has::<L>() {
            self.attempt(source, |all| all.lend(|list, rest| submit(list, rest.get_mut()?))?);
        }
    }

    /// Does some work whose failure is only reported.
    pub(crate) fn attempt(&mut self, source: &str, work: impl FnOnce(&mut Self) -> SystemResult) {
        if let Err(error) = guarded(|| work(self)) {
            self.report(source, error);
        }
    }
}
