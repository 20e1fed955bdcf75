//! A place in a clip.

use serde::{Deserialize, Serialize};
use warpweft_ecs::{Component, Entity, Inspect};

use super::machine::Cue;
use super::{Clips, Events, SLACK, amount};
use crate::{Clip, ClipFinished, MarkerReached, Name, StateMachine};

/// Which clip an entity plays, and how far it has come. The clip is found in the entity's
/// [`Flipbook`](crate::Flipbook), or its [`PosePlayer`](crate::PosePlayer).
///
/// A clip begins in the next update, and shows its first frame for the whole of that frame's time.
#[derive(Component, Clone, Debug, PartialEq, Inspect, Serialize, Deserialize)]
pub struct Animator {
    clip: Option<Name>,
    status: Status,
    time: f64,
    /// The earliest beat whose markers are still to come.
    next_beat: u64,
    progress: f32,
    speed: f32,
    is_paused: bool,
    fade: Option<f32>,
    #[inspect(skip)]
    #[serde(skip)]
    last_found: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Inspect, Serialize, Deserialize)]
enum Status {
    /// It begins in the next update.
    Cued,
    /// It had begun, and goes on from another time in the next update.
    Moved,
    Playing,
    Finished,
}

/// What an update left playing.
pub(crate) struct Showing<'c, F> {
    pub(crate) clip: &'c Clip<F>,
    pub(crate) time: f64,
    pub(crate) beat: Option<u64>,
    /// Whether it began in this update.
    pub(crate) is_new: bool,
    /// The fade that was asked for with it.
    pub(crate) fade: Option<f32>,
}

/// One that plays nothing.
impl Default for Animator {
    fn default() -> Self {
        Self {
            clip: None,
            status: Status::Cued,
            time: 0.0,
            next_beat: 0,
            progress: 0.0,
            speed: 1.0,
            is_paused: false,
            fade: None,
            last_found: None,
        }
    }
}

impl Animator {
    /// One that starts with a clip.
    pub fn playing(clip: impl Into<Name>) -> Self {
        Self { clip: Some(clip.into()), ..Self::default() }
    }

    /// [Sets the speed](Self::set_speed).
    #[must_use]
    pub fn with_speed(mut self, speed: f32) -> Self {
        self.set_speed(speed);
        self
    }

    /// Changes to a clip. The current one goes on as it is, even if it has finished, so this can be
    /// called in every step.
    pub fn play(&mut self, clip: impl Into<Name>) {
        self.change(clip.into(), None);
    }

    /// As [`play`](Self::play), with the seconds that a rig takes to fade into it. A sprite cuts.
    pub fn crossfade(&mut self, clip: impl Into<Name>, seconds: f32) {
        self.change(clip.into(), Some(amount(seconds)));
    }

    fn change(&mut self, clip: Name, fade: Option<f32>) {
        if self.clip.as_ref() != Some(&clip) {
            self.cue(clip, fade);
        }
    }

    fn cue(&mut self, clip: Name, fade: Option<f32>) {
        self.restart();
        (self.clip, self.fade) = (Some(clip), fade);
    }

    /// Begins the clip again. A rig fades into it.
    pub fn restart(&mut self) {
        (self.status, self.time, self.progress) = (Status::Cued, 0.0, 0.0);
    }

    /// Goes to a time in the clip, with no fade. The markers of the frames in between do not fire.
    pub fn seek(&mut self, seconds: f32) {
        let status = if self.status == Status::Cued { Status::Cued } else { Status::Moved };
        (self.status, self.time, self.progress) = (status, amount(seconds).into(), 0.0);
    }

    /// Leaves the clip. What is shown stays as it is.
    pub fn stop(&mut self) {
        self.restart();
        self.clip = None;
    }

    /// Holds time still, or lets it go on. Changing the clip leaves this as it is.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Sets a factor on every clip's speed. It cannot be negative; reverse the clip instead.
    pub fn set_speed(&mut self, speed: f32) {
        self.speed = amount(speed);
    }

    /// The current clip's name.
    pub fn clip(&self) -> Option<&Name> {
        self.clip.as_ref()
    }

    /// Whether this is the current clip, and has not finished.
    pub fn is_playing(&self, clip: &str) -> bool {
        self.clip.as_deref() == Some(clip) && !self.is_finished()
    }

    /// Whether the clip has come to its end, and is holding its last frame.
    pub fn is_finished(&self) -> bool {
        self.status == Status::Finished
    }

    /// Whether time is held still.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// The factor on every clip's speed.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// The clip's own time since its start. It goes on rising through a loop.
    pub fn seconds(&self) -> f32 {
        self.time as f32
    }

    /// That time as a share of the [clip's](Clip::seconds), as of the last update. A loop passes 1.
    pub fn progress(&self) -> f32 {
        self.progress
    }

    /// Time passes, the machine takes a transition, and then a new clip begins. So what a step shows
    /// is what was decided in it. The error is the name of a clip that is missing.
    pub(crate) fn update<'c, F>(
        &mut self,
        (entity, machine): (Entity, Option<&mut StateMachine>),
        clips: &'c Clips<F>,
        seconds: f32,
        events: &mut Events<'_>,
    ) -> Result<Option<Showing<'c, F>>, Name> {
        let mut clip = self.find(clips);
        if let (Ok(Some(clip)), Status::Playing | Status::Finished) = (&clip, self.status) {
            self.pass(clip, seconds);
        }
        let cue = machine.and_then(|machine| machine.update(entity, self.progress));
        if let Some(Cue { clip: next, fade, change }) = cue {
            if let (Ok(Some(left)), Status::Playing) = (clip, self.status) {
                self.leave(entity, left, events);
            }
            events.changes.send_batch(change);
            self.cue(next, fade);
            clip = self.find(clips);
        }
        let Some(clip) = clip? else { return Ok(None) };

        let (beat, is_new) = (clip.beat_at(self.time), self.status == Status::Cued);
        if matches!(self.status, Status::Cued | Status::Moved) {
            self.status = Status::Playing;
            self.next_beat = beat.filter(|_| self.time > 0.0).unwrap_or(0);
            self.pass(clip, 0.0);
        }
        self.announce(entity, clip, beat.map_or(0, |beat| beat + 1), events);
        Ok(Some(Showing { clip, time: self.time, beat, is_new, fade: self.fade }))
    }

    fn find<'c, F>(&mut self, clips: &'c Clips<F>) -> Result<Option<&'c Clip<F>>, Name> {
        let find = |name| clips.get_near(name, &mut self.last_found).ok_or_else(|| name.clone());
        self.clip.as_ref().map(find).transpose()
    }

    fn pass<F>(&mut self, clip: &Clip<F>, seconds: f32) {
        if self.status == Status::Playing && !self.is_paused {
            self.time += f64::from(seconds) * f64::from(self.speed) * f64::from(clip.speed());
        }
        let is_over = self.is_finished() || clip.is_over_at(self.time) || clip.length() == 0.0;
        self.progress = if is_over { 1.0 } else { ((self.time + SLACK) / clip.length()) as f32 };
    }

    /// A loop that is left as it comes round does not begin the new lap, so one that is played through
    /// once fires its first marker once.
    fn leave<F>(&mut self, entity: Entity, clip: &Clip<F>, events: &mut Events<'_>) {
        let end = clip.beat_at(self.time).map_or(0, |beat| {
            let lap_start = beat - beat % clip.lap();
            if clip.is_looping() && lap_start >= self.next_beat { lap_start } else { beat + 1 }
        });
        self.announce(entity, clip, end, events);
    }

    /// Fires the markers that are still to come before the beat `end`, and then the finish.
    fn announce<F>(&mut self, entity: Entity, clip: &Clip<F>, end: u64, events: &mut Events<'_>) {
        if end > self.next_beat {
            let reach = |marker: &Name| MarkerReached {
                entity,
                clip: clip.name().clone(),
                marker: marker.clone(),
            };
            events.markers.send_batch(clip.markers_of(self.next_beat..end).map(reach));
            self.next_beat = end;
        }
        if self.status == Status::Playing && clip.is_over_at(self.time) {
            (self.status, self.time) = (Status::Finished, clip.length());
            events.finishes.send(ClipFinished { entity, clip: clip.name().clone() });
        }
    }
}
