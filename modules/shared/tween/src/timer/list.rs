use serde::{Deserialize, Serialize};
use warpweft_ecs::{Checksum, EntityMapper, Inspect, IntoOutcome};

use super::Timer;
use crate::TweenError;
use crate::call::Attempts;

/// Names a timer of one list. It is never used again, short of a rollback.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Inspect, Serialize, Deserialize,
)]
pub struct TimerId(u64);

/// Timers that each carry a value, such as a spell that will land or a crop that will ripen. It
/// rolls back, hashes and saves if the values do.
#[derive(Debug, Serialize, Deserialize)]
pub struct TimerList<T> {
    /// By id.
    entries: Vec<Entry<T>>,
    next_id: u64,
    /// The firings of the present pass, last first.
    #[serde(skip)]
    due: Vec<Firing>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Entry<T> {
    id: TimerId,
    timer: Timer,
    value: T,
    /// It stays in its place until the next pass, which compacts the list.
    is_gone: bool,
}

#[derive(Debug)]
struct Firing {
    /// The share of the tick after which it was due.
    moment: f64,
    id: TimerId,
    /// How often its timer has fired in this tick before.
    earlier: u32,
}

impl<T> TimerList<T> {
    /// Starts a timer. One that is added during a pass waits for the next. One that has
    /// finished is dropped.
    pub fn add(&mut self, timer: Timer, value: T) -> TimerId {
        let id = TimerId(self.next_id);
        self.next_id = self.next_id.wrapping_add(1);
        self.entries.push(Entry { id, timer, value, is_gone: timer.is_finished() });
        id
    }

    /// Drops a timer, even one that is due in the present pass, and returns whether it was there.
    pub fn cancel(&mut self, id: TimerId) -> bool {
        self.entry(id).map(|entry| entry.is_gone = true).is_some()
    }

    /// A timer that has neither finished nor been cancelled.
    pub fn get(&self, id: TimerId) -> Option<&Timer> {
        self.find(id).map(|index| &self.entries[index].timer)
    }

    /// The same, to pause or restart.
    pub fn get_mut(&mut self, id: TimerId) -> Option<&mut Timer> {
        self.entry(id).map(|entry| &mut entry.timer)
    }

    /// Each timer with its value, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (TimerId, &Timer, &T)> {
        self.live().map(|entry| (entry.id, &entry.timer, &entry.value))
    }

    fn live(&self) -> impl Iterator<Item = &Entry<T>> {
        self.entries.iter().filter(|entry| !entry.is_gone)
    }

    fn find(&self, id: TimerId) -> Option<usize> {
        let index = self.entries.binary_search_by_key(&id, |entry| entry.id).ok();
        index.filter(|&index| !self.entries[index].is_gone)
    }

    fn entry(&mut self, id: TimerId) -> Option<&mut Entry<T>> {
        self.find(id).map(|index| &mut self.entries[index])
    }
}

impl<T: Clone> TimerList<T> {
    /// Makes a pass: lets time go by, and calls `fire` for each firing, in the order in which they
    /// were due and then oldest timer first. `fire` may change the list.
    ///
    /// # Errors
    /// [`TweenError::CallsFailed`] if `fire` fails or panics. That timer is dropped, and the rest fire.
    pub fn tick<R: IntoOutcome>(
        &mut self,
        seconds: f32,
        real_seconds: f32,
        mut fire: impl FnMut(T, &mut Self) -> R,
    ) -> Result<(), TweenError> {
        Self::pass(
            self,
            |list| Some(list),
            [seconds, real_seconds],
            |value, list| fire(value, list),
        )
    }

    /// The same, for a list that lives inside what `fire` is given.
    pub(super) fn pass<C, R: IntoOutcome>(
        context: &mut C,
        list: fn(&mut C) -> Option<&mut Self>,
        seconds: [f32; 2],
        mut fire: impl FnMut(T, &mut C) -> R,
    ) -> Result<(), TweenError> {
        let mut attempts = Attempts::default();
        list(context).into_iter().for_each(|list| list.advance(seconds));
        while let Some((id, value)) = list(context).and_then(Self::next_firing) {
            if !attempts.make(|| fire(value, context)) {
                list(context).map(|list| list.cancel(id));
            }
        }
        attempts.outcome()
    }

    fn advance(&mut self, [game, real]: [f32; 2]) {
        self.entries.retain(|entry| !entry.is_gone);
        for Entry { id, timer, .. } in &mut self.entries {
            let seconds = if timer.in_real_time { real } else { game };
            let (first, period) = (timer.length - timer.elapsed, timer.length);
            let tick = crate::length(seconds).max(f64::MIN_POSITIVE);
            self.due.extend((0..timer.tick(seconds)).map(|earlier| Firing {
                moment: (first + period * f64::from(earlier)) / tick,
                id: *id,
                earlier,
            }));
        }
        self.due.sort_unstable_by(|a, b| {
            b.moment.total_cmp(&a.moment).then((b.id, b.earlier).cmp(&(a.id, a.earlier)))
        });
    }

    fn next_firing(&mut self) -> Option<(TimerId, T)> {
        loop {
            let Firing { id, earlier, .. } = self.due.pop()?;
            // One that is paused during the pass has finished, so it fires, and does not catch up.
            // One that is restarted has not.
            let is_due = |timer: Timer| timer.has_fired && (earlier == 0 || !timer.is_paused);
            if let Some(entry) = self.entry(id).filter(|entry| is_due(entry.timer)) {
                entry.is_gone = entry.timer.is_finished();
                return Some((id, entry.value.clone()));
            }
        }
    }
}

impl<T> Default for TimerList<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), next_id: 0, due: Vec::new() }
    }
}

impl<T: Clone> Clone for TimerList<T> {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone(), next_id: self.next_id, due: Vec::new() }
    }

    /// The derived one would allocate at every checkpoint.
    fn clone_from(&mut self, source: &Self) {
        self.entries.clone_from(&source.entries);
        self.next_id = source.next_id;
    }
}

impl<T: Inspect> Inspect for TimerList<T> {
    fn checksum(&self, sum: &mut Checksum) {
        self.next_id.checksum(sum);
        for Entry { id, timer, value, .. } in self.live() {
            (*id, *timer).checksum(sum);
            value.checksum(sum);
        }
    }

    fn map_entities(&mut self, map: &mut EntityMapper<'_>) {
        self.entries.iter_mut().for_each(|entry| entry.value.map_entities(map));
    }
}
