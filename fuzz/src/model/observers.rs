//! Observers, and the readers of removals.

use std::collections::BTreeMap;

use warpweft_ecs::Entity;

use super::Model;
use super::hooks::Notice;
use crate::catalog::{Kinds, WatchedId};
use crate::language::{Observer, Passage, Topic, Usage};
use crate::trace::{Done, Failure, Outcome, Seen};

#[derive(Clone, Default)]
pub(super) struct Observers {
    /// By number. One that has gone leaves its place empty.
    all: Vec<Option<Observer>>,
    /// For each reader of removals, those that it has not read.
    pub(super) removals: BTreeMap<WatchedId, Vec<Entity>>,
    /// The kinds that have ever had such a reader.
    pub(super) recorded: Kinds,
}

impl Observers {
    pub(super) fn add(&mut self, observer: Observer) {
        self.all.push(Some(observer));
    }

    pub(super) fn off(&mut self, pick: u8) -> Done {
        let number = usize::from(pick) % self.all.len().max(1);
        Done::Found(self.all.get_mut(number).and_then(Option::take).is_some())
    }

    pub(super) fn observed(&self) -> Kinds {
        let kind = |observer: &Observer| match observer.topic {
            Topic::Component(_, watched) => Some(watched.kind()),
            Topic::Knock => None,
        };
        Kinds::of(&Vec::from_iter(self.all.iter().flatten().filter_map(kind)))
    }
}

impl Model {
    pub(super) fn use_removals(&mut self, watched: WatchedId, usage: Usage) {
        if let Usage::Drop = usage {
            return self.everywhen(|model| _ = model.observers.removals.remove(&watched));
        }
        let Observers { removals, recorded, .. } = &mut self.observers;
        *recorded = recorded.or(Kinds::of(&[watched.kind()]));
        let unread = removals.entry(watched).or_default();
        if let Usage::Read = usage {
            self.seen.extend(unread.drain(..).map(Seen::Lost));
        }
    }

    pub(super) fn tell(&mut self, notice: Notice) {
        let (passage, is_its) =
            (notice.passage(), |watched: WatchedId| watched.kind() == notice.kind);
        for (&watched, unread) in &mut self.observers.removals {
            if passage == Passage::Remove && is_its(watched) {
                unread.push(notice.entity);
            }
        }
        // A back link goes when it lists nothing.
        let old = match Kinds::BACK_LINKS.has(notice.kind) {
            true => notice.old.map(|_| crate::catalog::number_of_list(&[])),
            false => notice.old,
        };
        let hears = |topic| matches!(topic, Topic::Component(p, w) if p == passage && is_its(w));
        if let Err(failure) = self.emit(hears, Some(notice.entity), old) {
            self.guard.report_aside(failure);
        }
    }

    /// Calls the observers that are present now, whatever becomes of them meanwhile.
    pub(super) fn emit(
        &mut self,
        hears: impl Fn(Topic) -> bool,
        entity: Option<Entity>,
        value: Option<u32>,
    ) -> Outcome {
        let mut called = Vec::new();
        for (number, place) in self.observers.all.iter_mut().enumerate() {
            if let Some(observer) = place.filter(|observer| hears(observer.topic)) {
                called.push((number, observer));
                place.take_if(|observer| observer.once);
            }
        }
        let mut failures = Vec::new();
        for (number, observer) in called {
            self.heard.push(Seen::Heard(number, entity, value));
            if let Some(left) = self.responses.checked_sub(1) {
                self.responses = left;
                let row = entity.and_then(|entity| Some((entity, self.store.rows.get(&entity)?)));
                self.heard.extend(row.map(|(at, row)| Seen::Row((at, row.values(Kinds::ALL)))));
                for command in observer.commands(entity, &self.cast) {
                    let outcome = self.apply(command, None);
                    self.heard.push(Seen::Outcome(outcome));
                }
                failures.extend(observer.ending.failure());
            }
        }
        if failures.is_empty() { Ok(Done::Nothing) } else { Err(Failure::Listeners(failures)) }
    }
}
