//! Transitions that have been asked for, and how far the first has come.

use std::collections::VecDeque;
use std::fmt;

use warpweft_assets::{Handle, Image};
use warpweft_ecs::Event;
use warpweft_runtime::math::saturate;
use warpweft_runtime::{Name, Scenes};
use warpweft_stage::{Camera, View};

use super::Transition;

type SceneChange = Box<dyn FnOnce(&mut Scenes) + Send + Sync>;

/// The screen is hidden for a [`Transitions::cover`]. It is sent to the top scene in `When::Input`.
#[derive(Event, Clone, Debug, PartialEq, Eq)]
#[event(left_out)]
#[non_exhaustive]
pub struct Covered {
    /// The name that the request gave.
    pub name: Name,
}

/// The service that covers the screen, has something changed, and reveals it, over every scene and
/// overlay. Requests take turns, in real time.
pub struct Transitions {
    requests: VecDeque<Request>,
    /// How far the first has come.
    phase: Phase,
    seconds: f32,
    is_kept: bool,
    /// What the top scene is told in this frame.
    pub(super) news: Option<Covered>,
    pub(super) view: View,
    pub(super) pattern: Handle<Image>,
    /// The frame that a crossfade began with.
    pub(super) picture: Option<Handle<Image>>,
}

struct Request {
    transition: Transition,
    /// With none, it has been done.
    deed: Option<Deed>,
}

enum Deed {
    Tell(Name),
    Change(SceneChange),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Idle,
    Covering,
    Waiting,
    /// Holding, and then revealing.
    Ending,
}

impl Transitions {
    pub(super) fn new(pattern: Handle<Image>) -> Self {
        Self {
            requests: VecDeque::with_capacity(4),
            phase: Phase::Idle,
            seconds: 0.0,
            is_kept: false,
            news: None,
            view: Camera::default().screen_view(),
            pattern,
            picture: None,
        }
    }

    /// Covers the screen, calls `change`, and reveals once no scene is loading. If one fails, the cover
    /// is removed at once.
    pub fn change_scene(
        &mut self,
        transition: Transition,
        change: impl FnOnce(&mut Scenes) + Send + Sync + 'static,
    ) {
        self.requests.push_back(Request { transition, deed: Some(Deed::Change(Box::new(change))) });
    }

    /// Covers the screen, sends [`Covered`] with this name, and reveals. It is for a change within a scene.
    pub fn cover(&mut self, transition: Transition, name: impl Into<Name>) {
        self.requests.push_back(Request { transition, deed: Some(Deed::Tell(name.into())) });
    }

    /// Keeps a covered screen so for another frame. Call it in each frame until the change is ready.
    pub fn keep_covered(&mut self) {
        self.is_kept = true;
    }

    /// Removes the cover at once, and forgets every request.
    pub fn cancel(&mut self) {
        self.requests.clear();
        self.phase = Phase::Idle;
    }

    /// Whether one is playing or waiting for its turn.
    pub fn is_busy(&self) -> bool {
        !self.requests.is_empty()
    }

    /// How much of the screen is covered, from 0 to 1.
    pub fn coverage(&self) -> f32 {
        self.showing().map_or(0.0, |(_, amount, _)| amount)
    }

    /// The transition that is playing, how much it covers, and whether it is on its way out.
    pub(super) fn showing(&self) -> Option<(&Transition, f32, bool)> {
        let transition = &self.requests.front()?.transition;
        let [covered, held, ended] = transition.moments();
        let amount = match self.phase {
            Phase::Idle => return None,
            Phase::Covering => self.seconds / covered,
            Phase::Ending if self.seconds > held => (ended - self.seconds) / (ended - held),
            Phase::Waiting | Phase::Ending => 1.0,
        };
        Some((transition, saturate(amount), self.phase == Phase::Ending))
    }

    /// Moves on by a frame, and gives the change of scene if it is now due.
    pub(super) fn advance(&mut self, seconds: f32, is_loading: bool) -> Option<SceneChange> {
        let is_kept = std::mem::take(&mut self.is_kept);
        self.news = None;
        let request = self.requests.front_mut()?;
        let [covered, held, ended] = request.transition.moments();
        let is_new = self.phase == Phase::Idle;
        if is_new {
            (self.phase, self.seconds) = (Phase::Covering, 0.0);
        }
        self.seconds += seconds;
        match self.phase {
            // A crossfade's first frame is drawn as it was, to be captured.
            Phase::Covering
                if self.seconds >= covered && !(is_new && request.transition.captures()) =>
            {
                self.phase = Phase::Waiting;
                match request.deed.take()? {
                    Deed::Tell(name) => self.news = Some(Covered { name }),
                    Deed::Change(change) => return Some(change),
                }
            }
            Phase::Waiting => {
                // So that a long frame of loading does not eat the reveal.
                self.seconds = self.seconds.min(held);
                if !is_loading && !is_kept {
                    self.phase = Phase::Ending;
                }
            }
            Phase::Ending if self.seconds >= ended => self.abandon(),
            _ => {}
        }
        None
    }

    /// Ends the one that is playing.
    pub(super) fn abandon(&mut self) {
        self.requests.pop_front();
        self.phase = Phase::Idle;
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.phase == Phase::Waiting
    }

    pub(super) fn wants_picture(&self) -> bool {
        self.phase == Phase::Covering && self.showing().is_some_and(|(it, ..)| it.captures())
    }

    /// The captured frame, once its crossfade is over.
    pub(super) fn spent_picture(&mut self) -> Option<Handle<Image>> {
        let is_spent = self.phase == Phase::Idle || self.wants_picture();
        self.picture.take_if(|_| is_spent)
    }
}

impl fmt::Debug for Transitions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Transitions");
        fields
            .field("requests", &self.requests.len())
            .field("phase", &self.phase)
            .finish_non_exhaustive()
    }
}
