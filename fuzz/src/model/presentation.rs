//! Steps, and a presentation reader. It is owed the cues of the present timeline that it has not
//! had, and is told of those that it has had and the timeline lacks.

use crate::language::{Beat, Listening};
use crate::trace::Seen;

/// A step and a key.
type Cue = (u64, u32);

/// The part that rolls back.
#[derive(Clone, Default)]
pub(super) struct Timeline {
    pub(super) step: u64,
    /// Whether a phase has run in this step, which ends it as far as cancelling goes.
    pub(super) simulated: bool,
    cues: Vec<Cue>,
    /// Where the last publication starts.
    latest: usize,
}

impl Timeline {
    pub(super) fn publish(&mut self) {
        self.latest = self.cues.len();
    }

    /// Follows the beat's publication.
    pub(super) fn beat(&mut self, beat: Beat) {
        self.cues.extend(beat.keys().map(|key| (self.step, key)));
        if beat.advances {
            (self.step, self.simulated) = (self.step + 1, false);
        }
    }
}

/// The part that does not.
#[derive(Clone, Default)]
pub(super) struct Audience {
    /// The cues before this one were published before it came.
    first: usize,
    had: Vec<Cue>,
    pub(super) confirmed_below: u64,
}

impl Audience {
    /// Follows a restore. Unless it `stays`, a new reader takes its place.
    pub(super) fn go_to(&mut self, timeline: &Timeline, stays: bool) {
        match stays {
            true => self.first = self.first.min(timeline.cues.len()),
            false => (self.first, self.had) = (timeline.latest, Vec::new()),
        }
    }

    pub(super) fn listen(&mut self, timeline: &Timeline, listening: Listening) -> Vec<Seen> {
        let (mut unmade, mut owed) = (self.had.clone(), Vec::new());
        for &cue in &timeline.cues[self.first..] {
            if !take(&mut unmade, cue) {
                owed.push(cue);
            }
        }
        unmade.retain(|&(step, _)| step < timeline.step + u64::from(timeline.simulated));
        unmade.sort_unstable();
        unmade.iter().for_each(|&cue| _ = take(&mut self.had, cue));

        let mut seen = vec![Seen::Count(owed.len())];
        owed.truncate(match listening {
            Listening::UpTo(most) => most,
            Listening::Confirmed => owed.partition_point(|&(step, _)| step < self.confirmed_below),
        });
        self.had.extend(&owed);
        seen.extend(owed.into_iter().map(|(step, key)| match listening {
            Listening::UpTo(_) => Seen::Cue(step, key),
            Listening::Confirmed => Seen::Event(key),
        }));
        seen.extend(unmade.into_iter().map(|(step, key)| Seen::Cancelled(step, key)));
        seen
    }
}

fn take(cues: &mut Vec<Cue>, cue: Cue) -> bool {
    cues.iter().position(|&other| other == cue).map(|at| cues.swap_remove(at)).is_some()
}
