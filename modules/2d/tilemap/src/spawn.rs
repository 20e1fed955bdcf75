//! Turning a map's objects into entities.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warpweft_assets::Assets;
use warpweft_ecs::prelude::*;
use warpweft_transform::Transform2d;

use crate::{Map, MapLayer, MapObject, Tilemap};

/// Marks an entity that was spawned for one of a map's objects. It is despawned when that
/// [`Tilemap`] goes or is replaced, unless this is removed first.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FromMap {
    tilemap: Entity,
    pub(crate) layer: usize,
    pub(crate) index: usize,
}

impl FromMap {
    /// The entity that has the [`Tilemap`].
    pub fn tilemap(&self) -> Entity {
        self.tilemap
    }

    /// The object, in that one's map.
    pub fn object<'a>(&self, map: &'a Map) -> Option<&'a MapObject> {
        map.layers.get(self.layer)?.objects().get(self.index)
    }
}

/// What a [spawner](crate::TilemapModule::with_spawner) is told.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Spawn<'a> {
    /// The new entity. It has a [`FromMap`], and a transform at the object's pivot in the world.
    pub entity: Entity,
    /// The object that it stands for.
    pub object: &'a MapObject,
    /// The object's layer.
    pub layer: &'a MapLayer,
    /// The whole map.
    pub map: &'a Map,
    /// The entity that has the [`Tilemap`].
    pub tilemap: Entity,
    siblings: &'a BTreeMap<&'a str, Entity>,
}

impl Spawn<'_> {
    /// The entity for another object of this map, by its id, if a spawner takes that one. It may be
    /// earlier or later in the map.
    pub fn entity_of(&self, id: &str) -> Option<Entity> {
        self.siblings.get(id).copied()
    }
}

pub(crate) type Spawner = Arc<dyn Fn(&Spawn<'_>, &mut Commands<'_>) -> SystemResult + Send + Sync>;

#[derive(Resource, Clone, Default)]
#[resource(left_out)]
pub(crate) struct Spawners {
    pub(crate) by_class: BTreeMap<String, Spawner>,
    pub(crate) fallback: Option<Spawner>,
}

impl Spawners {
    pub(crate) fn of(&self, object: &MapObject) -> Option<&Spawner> {
        self.by_class.get(&object.class).or(self.fallback.as_ref())
    }
}

impl fmt::Debug for Spawners {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.by_class.keys()).finish()
    }
}

#[derive(SystemParam)]
pub(crate) struct Maps<'w> {
    tilemaps: Query<'w, (Entity, Mut<'static, Tilemap>)>,
    removed: EventReader<'w, Removed<Tilemap>>,
    spawned: Query<'w, (Entity, &'static FromMap), EvenDisabled>,
    places: Query<'w, (Option<&'static Transform2d>, Option<&'static ChildOf>), EvenDisabled>,
}

pub(crate) fn spawn_objects(
    Maps { mut tilemaps, mut removed, spawned, places }: Maps,
    (spawners, assets): (Res<Spawners>, Outside<Assets>),
    mut commands: Commands,
    mut ended: Scratch<Vec<Entity>>,
) -> SystemResult {
    ended.clear();
    ended.extend(removed.read().map(|removed| removed.entity));
    let mut outcome = Ok(());
    for (entity, mut tilemap) in tilemaps.iter_mut() {
        if tilemap.has_spawned {
            continue;
        }
        // Any objects that it has are those of a map that it has replaced.
        ended.push(entity);
        let Some(map) = assets.get(tilemap.map()) else { continue };
        tilemap.has_spawned = true;
        // A world transform is as old as the last frame, and is no part of the simulation.
        let line = std::iter::successors(places.get(entity).ok(), |(_, parent)| {
            places.get(parent.as_ref()?.0).ok()
        });
        let place = line.filter_map(|(own, _)| own).fold(Transform2d::default(), within);
        outcome = outcome.and(spawn_all((entity, &place), map, &spawners, &mut commands));
    }
    if !ended.is_empty() {
        for (entity, _) in spawned.iter().filter(|(_, from)| ended.contains(&from.tilemap)) {
            // It may have gone with another of them, as its child.
            commands.run(move |world: &mut World| _ = world.despawn(entity));
        }
    }
    outcome
}

/// A spawner that fails spares the others.
fn spawn_all(
    (tilemap, place): (Entity, &Transform2d),
    map: &Map,
    spawners: &Spawners,
    commands: &mut Commands,
) -> SystemResult {
    let mut taken = Vec::new();
    for (at, layer) in map.layers.iter().enumerate() {
        for (index, object) in layer.objects().iter().enumerate() {
            let Some(spawner) = spawners.of(object) else { continue };
            let position = layer.offset + object.position;
            let own = Transform2d::at(position.x, position.y).with_rotation(object.rotation);
            let entity =
                commands.spawn((within(own, place), FromMap { tilemap, layer: at, index }));
            taken.push((entity, object, layer, spawner));
        }
    }
    let siblings = &BTreeMap::from_iter(taken.iter().map(|it| (it.1.id.as_str(), it.0)));
    let each = taken.iter().map(|&(entity, object, layer, spawner)| {
        spawner(&Spawn { entity, object, layer, map, tilemap, siblings }, commands).map_err(
            |cause| {
                format!("cannot spawn object {} of class `{}`: {cause}", object.id, object.class)
                    .into()
            },
        )
    });
    each.fold(Ok(()), Result::and)
}

fn within(own: Transform2d, outer: &Transform2d) -> Transform2d {
    let position = outer.to_affine().transform_point2(own.position);
    let moved = Transform2d::at(position.x, position.y);
    moved.with_rotation(outer.rotation + own.rotation).with_scale(outer.scale * own.scale)
}
