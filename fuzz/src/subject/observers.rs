//! Making real observers from their descriptions.

use std::mem;
use std::sync::{Arc, Mutex, MutexGuard};

use warpweft_ecs::{Entity, Error, Event, ListenerId, Prefab, SystemResult, World};

use super::Kit;
use super::actions::direct;
use super::snapshots::File;
use crate::catalog::{Knock, look_up};
use crate::language::{Cast, Observer, RESPONSES, SHIFTS, Topic};
use crate::trace::Seen;

/// What the observers and commands of one world share with the program.
#[derive(Clone, Default)]
pub(crate) struct Stage(Arc<Mutex<Props>>);

#[derive(Default)]
pub(super) struct Props {
    cast: Arc<Cast>,
    responses: usize,
    heard: Vec<Seen>,
    shifts: usize,
    pub(super) kept: Kept,
}

/// What the program puts back itself when it restores.
#[derive(Clone, Default)]
pub(super) struct Kept {
    /// By number, whether or not they are still present.
    pub(super) observers: Vec<(ListenerId, Observer)>,
    pub(super) file: Option<Arc<File>>,
    pub(super) prefab: Option<Arc<Prefab>>,
}

impl Stage {
    pub(super) fn props(&self) -> MutexGuard<'_, Props> {
        self.0.lock().expect("nothing panics on an open stage")
    }

    pub(super) fn begin(&self, cast: &Arc<Cast>) {
        let mut props = self.props();
        (props.cast, props.responses, props.shifts) = (cast.clone(), RESPONSES, SHIFTS);
    }

    /// Counts a merge or a request for a change of state, and returns whether to make it.
    pub(super) fn allows_shift(&self) -> bool {
        let mut props = self.props();
        props.shifts.checked_sub(1).map(|left| props.shifts = left).is_some()
    }

    /// What observers have seen and done since the operation began.
    pub(super) fn end(&self) -> Vec<Seen> {
        mem::take(&mut self.props().heard)
    }

    pub(super) fn off(&self, world: &mut World, pick: u8) -> bool {
        let all = self.props().kept.observers.clone();
        all.get(usize::from(pick) % all.len().max(1)).is_some_and(|&(id, _)| world.off(id))
    }
}

pub(super) fn observe(world: &mut World, observer: Observer, kit: &Kit) {
    let listener =
        Listener { number: kit.stage.props().kept.observers.len(), observer, kit: kit.clone() };
    let id = match observer.topic {
        Topic::Component(passage, watched) => watched.observe(passage, listener, world),
        Topic::Knock => listener.add(world, |knock: &Knock| (None, Some(knock.0))),
    };
    kit.stage.props().kept.observers.push((id, observer));
}

/// The entity that an event is about, and the value that it carries.
type News = (Option<Entity>, Option<u32>);

pub(crate) struct Listener {
    number: usize,
    observer: Observer,
    kit: Kit,
}

impl Listener {
    pub(crate) fn add<E: Event>(self, world: &mut World, news: fn(&E) -> News) -> ListenerId {
        let once = self.observer.once;
        let call = move |event: &E, world: &mut World| {
            let outcome = self.hear(news(event), world);
            // Whatever it did, the old value is still on loan.
            news(event);
            outcome
        };
        if once { world.once(call) } else { world.on(call) }
    }

    fn hear(&self, (entity, value): News, world: &mut World) -> SystemResult {
        let note = |seen| self.kit.stage.props().heard.push(seen);
        note(Seen::Heard(self.number, entity, value));
        let cast = {
            let mut props = self.kit.stage.props();
            let Some(left) = props.responses.checked_sub(1) else { return Ok(()) };
            props.responses = left;
            props.cast.clone()
        };
        assert!(matches!(world.checkpoint(), Err(Error::NotAtRest)), "an observer saved the world");
        if let Some(entity) = entity.filter(|&entity| world.contains(entity)) {
            note(Seen::Row((entity, look_up(world, entity))));
        }
        for command in self.observer.commands(entity, &cast) {
            note(direct(world, command, &self.kit));
        }
        self.observer.ending.play()
    }
}
