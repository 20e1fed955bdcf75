//! What touches what.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warpweft_ecs::{Entity, Event, Inspect, Resource};

/// Two colliders have begun to touch, or one has entered a sensor.
#[derive(Event, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ContactBegan {
    /// The colliders' entities, the lower one first.
    #[event(key)]
    pub entities: [Entity; 2],
    /// Whether either is a sensor.
    pub sensor: bool,
    /// Where they met.
    pub point: Vec2,
    /// The direction there from the first toward the second.
    pub normal: Vec2,
    /// How fast they were closing in that direction, in pixels a second.
    pub speed: f32,
}

/// Two colliders have parted, or one of them has been removed, disabled or despawned.
#[derive(Event, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ContactEnded {
    /// The colliders' entities, the lower one first. They may be dead.
    pub entities: [Entity; 2],
    /// Whether either was a sensor.
    pub sensor: bool,
}

impl ContactBegan {
    /// What `entity` met, if it is one of the two.
    pub fn other(&self, entity: Entity) -> Option<Entity> {
        other(self.entities, entity)
    }
}

impl ContactEnded {
    /// What `entity` parted from, if it is one of the two.
    pub fn other(&self, entity: Entity) -> Option<Entity> {
        other(self.entities, entity)
    }
}

fn other([first, second]: [Entity; 2], entity: Entity) -> Option<Entity> {
    if first == entity { Some(second) } else { (second == entity).then_some(first) }
}

/// The contacts that have begun and not ended, sensors' too.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Contacts {
    /// In order.
    pub(crate) pairs: Vec<Pair>,
    /// It is unset by a load, which is how the simulation learns of one.
    #[serde(skip)]
    #[inspect(skip)]
    pub(crate) is_current: bool,
}

impl Contacts {
    /// Every pair of entities, in order.
    pub fn iter(&self) -> impl Iterator<Item = [Entity; 2]> {
        self.pairs.iter().map(|pair| pair.entities)
    }

    /// Whether two entities' colliders touch.
    pub fn is_touching(&self, a: Entity, b: Entity) -> bool {
        self.pairs.binary_search_by_key(&[a.min(b), a.max(b)], |pair| pair.entities).is_ok()
    }

    /// What an entity's collider touches, in order. It looks at every contact.
    pub fn of(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.iter().filter_map(move |entities| other(entities, entity))
    }
}

#[derive(Inspect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Pair {
    pub(crate) entities: [Entity; 2],
    pub(crate) sensor: bool,
}
