//! Which loads run when, and how far they have come.

use std::collections::VecDeque;
use std::sync::Arc;
use std::task::Poll;

use crate::load::Load;
use crate::loaders::{Loaders, Made, Run};
use crate::sources::Sources;
use crate::store::{Slot, Store};
use crate::{AssetError, LoadError, path};

/// How far a batch of loads has come. Reloads and prepainting are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The loads that have ended, well or not.
    pub done: usize,
    /// Those of them that failed.
    pub failed: usize,
    /// The loads asked for and not cancelled. It grows when a file names others.
    pub total: usize,
}

impl Progress {
    /// Whether every load has ended.
    pub fn is_done(&self) -> bool {
        self.done == self.total
    }

    /// The share that has ended, from 0 to 1. With nothing to load it is 1.
    pub fn fraction(&self) -> f32 {
        if self.is_done() { 1.0 } else { self.done as f32 / self.total as f32 }
    }
}

/// A place in the order of asking. What a file names inherits the file's, so that whoever waits for
/// a map waits for its images too.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ticket(u64);

#[derive(Clone, Copy)]
struct Request {
    slot: usize,
    /// `None` for work that nobody waits for.
    ticket: Option<Ticket>,
}

#[derive(Default)]
pub(crate) struct Queue {
    waiting: VecDeque<Request>,
    running: Vec<(Request, Load)>,
    latest: Ticket,
    cancels: u64,
    pub(crate) progress: Progress,
}

impl Queue {
    /// Asks for a slot's file, unless it has loaded, is loading or has failed.
    pub(crate) fn request(&mut self, store: &mut Store, slot: usize) {
        if store[slot].error.is_none() {
            self.retry(store, slot);
        }
    }

    /// Asks for a slot's file, unless it is loading. If it has loaded, asks for what it has named.
    pub(crate) fn retry(&mut self, store: &mut Store, slot: usize) {
        let Slot { error, is_loading, is_painted, cancels_seen, .. } = &store[slot];
        let is_sound = store[slot].value().is_some() && error.is_none();
        if *is_loading || *is_painted || (is_sound && *cancels_seen == self.cancels) {
            return;
        }
        let earlier = self.progress;
        if earlier.is_done() {
            self.progress = Progress::default();
        }
        self.latest.0 += 1;
        let request = Request { slot, ticket: Some(self.latest) };
        if is_sound {
            self.follow(store, request)
        } else {
            self.push(store, request)
        }
        // With nothing to load, no new batch has begun.
        if self.progress.total == 0 {
            self.progress = earlier;
        }
    }

    #[cfg(feature = "reload")]
    pub(crate) fn reload(&mut self, store: &mut Store, slot: usize) {
        if !store[slot].is_loading {
            self.push(store, Request { slot, ticket: None });
        }
    }

    fn push(&mut self, store: &mut Store, request: Request) {
        (store[request.slot].is_loading, store[request.slot].error) = (true, None);
        self.progress.total += usize::from(request.ticket.is_some());
        self.waiting.push_back(request);
    }

    /// Fills a slot with what a job makes.
    pub(crate) fn adopt(&mut self, store: &mut Store, slot: usize, run: Run) {
        (store[slot].is_loading, store[slot].is_painted) = (true, true);
        self.running.push((Request { slot, ticket: None }, Load::of_job(run)));
    }

    pub(crate) fn cancel(&mut self, store: &mut Store, is_chosen: impl Fn(usize) -> bool) {
        let mut stays = |&Request { slot, ticket }: &Request| {
            if is_chosen(slot) {
                store[slot].is_loading = false;
                self.cancels += 1;
                self.progress.total -= usize::from(ticket.is_some());
            }
            !is_chosen(slot)
        };
        self.waiting.retain(&mut stays);
        self.running.retain(|(request, _)| stays(request));
    }

    pub(crate) fn latest(&self) -> Ticket {
        self.latest
    }

    /// Whether every load up to this one has ended, with all that they named.
    pub(crate) fn has_passed(&self, last: Ticket) -> bool {
        let mut all = self.waiting.iter().chain(self.running.iter().map(|(request, _)| request));
        all.all(|request| request.ticket.is_none_or(|ticket| ticket > last))
    }

    /// Moves every load on, starts those whose turn has come, and returns the failures.
    pub(crate) fn advance(
        &mut self,
        store: &mut Store,
        loaders: &Loaders,
        sources: &Sources,
        at_once: usize,
    ) -> Vec<AssetError> {
        let mut failures = Vec::new();
        let mut next = 0;
        loop {
            if let Some((_, load)) = self.running.get_mut(next) {
                let Poll::Ready(result) = load.poll(sources) else {
                    next += 1;
                    continue;
                };
                let (request, _load) = self.running.remove(next);
                #[cfg(feature = "reload")]
                (store[request.slot].visits = _load.visits);
                failures.extend(self.end(store, request, result));
            } else if let Some(request) = self.next_in_turn(at_once) {
                let slot = &store[request.slot];
                match loaders.find(slot.kind, path::split(&slot.name.path).0) {
                    Ok(loader) => {
                        self.running
                            .push((request, Load::of_file(&slot.name.path, loader, sources)));
                    }
                    Err(error) => failures.extend(self.end(store, request, Err(error))),
                }
            } else {
                return failures;
            }
        }
    }

    fn next_in_turn(&mut self, at_once: usize) -> Option<Request> {
        let files = self.running.iter().filter(|(_, load)| load.reads_a_file()).count();
        self.waiting.pop_front_if(|_| files < at_once)
    }

    fn end(
        &mut self,
        store: &mut Store,
        Request { slot, ticket }: Request,
        result: Result<Made, LoadError>,
    ) -> Option<AssetError> {
        store[slot].is_loading = false;
        self.progress.done += usize::from(ticket.is_some());
        match result {
            Ok(Made { value, dependencies }) => {
                *store.change(slot) = Some(value);
                let named = dependencies.iter().map(|(kind, name)| (*kind, Arc::downgrade(name)));
                (store[slot].dependencies, store[slot].cancels_seen) =
                    (named.collect(), self.cancels);
                for (kind, name) in dependencies {
                    let slot = store.open(kind, &name.path);
                    store.lease(slot, &name);
                    self.follow(store, Request { slot, ticket });
                }
                None
            }
            Err(cause) => {
                self.progress.failed += usize::from(ticket.is_some());
                let error = AssetError { path: store[slot].name.path.to_string(), cause };
                Some(store[slot].error.insert(error).clone())
            }
        }
    }

    /// Asks for an asset that a file has named, as early in the order as that file was. One that has
    /// loaded may have had its own dependencies cancelled since, so those are asked for in turn.
    fn follow(&mut self, store: &mut Store, Request { slot, ticket }: Request) {
        let mut slots = vec![slot];
        while let Some(slot) = slots.pop() {
            if store[slot].is_loading {
                self.hasten(Request { slot, ticket });
            } else if store[slot].value().is_none() && store[slot].error.is_none() {
                self.push(store, Request { slot, ticket });
            } else if std::mem::replace(&mut store[slot].cancels_seen, self.cancels) != self.cancels
            {
                let named = store[slot].dependencies.iter().rev();
                slots.extend(
                    named.filter_map(|(kind, name)| store.index_of(*kind, &name.upgrade()?.path)),
                );
            }
        }
    }

    /// Gives a load that is under way this ticket, if it is earlier than its own.
    fn hasten(&mut self, Request { slot, ticket }: Request) {
        let mut all = self.waiting.iter_mut().chain(self.running.iter_mut().map(|it| &mut it.0));
        if let Some(Request { ticket: Some(known), .. }) = all.find(|it| it.slot == slot) {
            *known = ticket.map_or(*known, |ticket| ticket.min(*known));
        }
    }
}
