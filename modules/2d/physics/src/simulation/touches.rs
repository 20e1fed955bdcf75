//! From rapier's contacts between pieces to events about entities.

use std::sync::{Mutex, PoisonError};

use glam::Vec2;
use rapier2d::prelude::*;
use serde::{Deserialize, Serialize};
use warpweft_ecs::{EventWriter, SystemParam};

use super::{Piece, Solver};
use crate::contact::Pair;
use crate::shape::Gap;
use crate::{ContactBegan, ContactEnded, Contacts};

/// Two pieces that touch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Touch {
    pair: Pair,
    /// Their handles. There are none for a sensor that was crossed within a step.
    pieces: Option<[(u32, u32); 2]>,
}

/// A touch's beginning, with the event that it would be, or its end.
#[derive(Clone, Copy)]
pub(super) struct Change {
    touch: Touch,
    began: Option<ContactBegan>,
}

impl Change {
    /// `began` is how `a` stands to `b`, and how fast it is moving against it.
    fn new(a: &Piece<'_>, b: &Piece<'_>, began: Option<(Gap, Vec2)>) -> Self {
        let sensor = a.collider.is_sensor() || b.collider.is_sensor();
        let is_swapped = b.entity() < a.entity();
        let ordered = if is_swapped { [b, a] } else { [a, b] };
        let entities = ordered.map(Piece::entity);
        let pieces = Some(ordered.map(|piece| piece.handle.into_raw_parts()));
        let began = began.map(|(gap, velocity)| ContactBegan {
            entities,
            sensor,
            point: gap.point,
            normal: if is_swapped { gap.normal } else { Vec2::ZERO - gap.normal },
            speed: (-velocity.dot(gap.normal)).max(0.0),
        });
        Self { touch: Touch { pair: Pair { entities, sensor }, pieces }, began }
    }

    /// A touch that lasts for this step alone.
    pub(super) fn crossing(a: &Piece<'_>, b: &Piece<'_>, gap: Gap, velocity: Vec2) -> Self {
        let change = Self::new(a, b, Some((gap, velocity)));
        Self { touch: Touch { pieces: None, ..change.touch }, ..change }
    }
}

/// This step's changes. The lock is for rapier's signature, and is never waited on.
#[derive(Default)]
pub(super) struct Changes(Mutex<Vec<Change>>);

impl Changes {
    pub(super) fn list(&mut self) -> &mut Vec<Change> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl EventHandler for Changes {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let handles = [event.collider1(), event.collider2()];
        if !handles.iter().all(|&handle| colliders.contains(handle)) {
            return;
        }
        let [a, b] = handles.map(|handle| Piece::new(handle, colliders, bodies));
        let began = event.started().then(|| {
            let deepest = pair
                .filter(|pair| pair.collider1 == a.handle)
                .and_then(ContactPair::find_deepest_contact);
            let gap = deepest.map_or_else(
                || a.hull().gap(&b.hull()),
                |(manifold, contact)| Gap {
                    distance: contact.dist,
                    normal: Vec2::ZERO - manifold.data.normal,
                    point: b.collider.position() * contact.local_p2,
                },
            );
            (gap, a.velocity_at(gap.point) - b.velocity_at(gap.point))
        });
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(Change::new(&a, &b, began));
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

#[derive(SystemParam)]
pub(crate) struct Announcer<'w> {
    contacts: warpweft_ecs::ResMut<'w, Contacts>,
    began: EventWriter<'w, ContactBegan>,
    ended: EventWriter<'w, ContactEnded>,
}

/// Memory for [`Touches::update`].
#[derive(Default)]
pub(super) struct Spare {
    order: Vec<(Touch, u32)>,
    touches: Vec<Touch>,
    pairs: Vec<Pair>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Touches {
    /// In order.
    all: Vec<Touch>,
    is_in_doubt: bool,
}

impl Touches {
    /// Says that some may be of pieces that are gone.
    pub(super) fn doubt(&mut self) {
        self.is_in_doubt = true;
    }

    /// Takes in a step's changes, and announces the pairs of entities that they part or join. So a
    /// body that passes from one piece to the next, or whose pieces are replaced, stays in contact.
    pub(super) fn update(
        &mut self,
        changes: &[Change],
        solver: &Solver,
        spare: &mut Spare,
        announcer: &mut Announcer<'_>,
    ) {
        if changes.is_empty() && !self.is_in_doubt {
            return;
        }
        if self.is_in_doubt {
            let exists = |(index, generation)| {
                solver.colliders.contains(ColliderHandle::from_raw_parts(index, generation))
            };
            self.all
                .retain(|touch| touch.pieces.is_some_and(|pieces| pieces.into_iter().all(exists)));
        }
        self.is_in_doubt = changes.iter().any(|change| change.touch.pieces.is_none());

        let Spare { order, touches, pairs } = spare;
        order.clear();
        order.extend(changes.iter().map(|change| change.touch).zip(0..));
        order.sort_unstable();
        touches.clear();
        let mut old = self.all.iter().copied().peekable();
        for history in order.chunk_by(|a, b| a.0 == b.0) {
            let (touch, latest) = history[history.len() - 1];
            touches.extend(std::iter::from_fn(|| old.next_if(|old| *old < touch)));
            old.next_if_eq(&touch);
            touches.extend(changes[latest as usize].began.map(|_| touch));
        }
        touches.extend(old);
        std::mem::swap(&mut self.all, touches);

        pairs.clear();
        pairs.extend(self.all.iter().map(|touch| touch.pair));
        pairs.dedup();
        let before = &mut announcer.contacts.pairs;
        for Pair { entities, sensor } in missing_from(pairs, before) {
            announcer.ended.send(ContactEnded { entities, sensor });
        }
        for pair in missing_from(before, pairs) {
            let since = &order[order.partition_point(|(touch, _)| touch.pair < pair)..];
            let mut own = since.iter().take_while(|(touch, _)| touch.pair == pair);
            announcer.began.send_batch(own.find_map(|&(_, index)| changes[index as usize].began));
        }
        std::mem::swap(before, pairs);
    }
}

/// Those of `all` that `some` lacks. Both are in order.
fn missing_from(some: &[Pair], all: &[Pair]) -> impl Iterator<Item = Pair> {
    let mut some = some.iter().peekable();
    all.iter().copied().filter(move |pair| {
        while some.next_if(|other| *other < pair).is_some() {}
        some.next_if_eq(&pair).is_none()
    })
}
