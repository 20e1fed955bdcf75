//! The system that draws every map.

use std::collections::BTreeMap;

use warpweft_assets::{Assets, Handle, Image};
use warpweft_ecs::prelude::*;
use warpweft_runtime::Clock;
use warpweft_stage::{Camera, Canvas, Depth, Group, Layer};
use warpweft_transform::WorldTransform2d;

use super::frame::{Cache, Frame, Inherited, Room, Sight};
use super::gallery::{Gallery, add_placeholder};
use super::{MapStats, MapView, ObjectView};
use crate::spawn::Spawners;
use crate::{FromMap, Tilemap};

/// What is kept from frame to frame.
#[derive(Default)]
pub(super) struct Kept {
    maps: BTreeMap<Entity, Cache>,
    placeholder: Option<Handle<Image>>,
    plain_view: MapView,
    room: Room,
}

type Settings = (Option<&'static Layer>, Option<&'static Depth>, Option<&'static Group>);

#[derive(SystemParam)]
pub(super) struct Entities<'w> {
    maps:
        Query<'w, (Entity, &'static Tilemap, &'static WorldTransform2d, Option<&'static MapView>)>,
    figures: Query<'w, (Entity, &'static FromMap, &'static WorldTransform2d), With<ObjectView>>,
    nodes: Query<'w, (Settings, Option<&'static ChildOf>), EvenDisabled>,
}

impl Entities<'_> {
    fn inherited(&self, entity: Entity) -> Inherited {
        let (mut layer, mut depth, mut opacity) = (None, 0.0, 1.0);
        let mut next = Some(entity);
        while let Some(((own_layer, own_depth, group), parent)) =
            next.and_then(|entity| self.nodes.get(entity).ok())
        {
            layer = layer.or(own_layer.copied());
            depth += own_depth.map_or(0.0, |depth| depth.0);
            opacity *= group.map_or(1.0, |it| it.opacity.clamp(0.0, 1.0) * f32::from(it.visible));
            next = parent.map(|parent| parent.0);
        }
        Inherited { layer: layer.unwrap_or_default(), depth, opacity }
    }
}

pub(super) fn draw_maps(
    entities: Entities,
    (camera, spawners, mut stats): (Res<Camera>, Res<Spawners>, ResMut<MapStats>),
    (mut canvas, mut assets, clock): (OutsideMut<Canvas>, OutsideMut<Assets>, Outside<Clock>),
    mut kept: Scratch<Kept>,
) {
    let Kept { maps, placeholder, plain_view, room } = &mut *kept;
    *stats = MapStats::default();
    maps.retain(|&entity, _| entities.maps.contains(entity));
    room.figures.clear();
    room.figures.extend(entities.figures.iter().map(|(entity, from, place)| {
        (
            (from.tilemap(), from.layer, from.index),
            place.affine(),
            entities.inherited(entity).opacity,
        )
    }));
    room.figures.sort_unstable_by_key(|&(key, ..)| key);

    for (entity, tilemap, place, view) in &entities.maps {
        let Some(revision) = assets.revision(tilemap.map()) else { continue };
        let (view, inherited) = (view.unwrap_or(plain_view), entities.inherited(entity));
        if maps.get(&entity).is_none_or(|cache| cache.revision != revision) {
            let placeholder = placeholder.get_or_insert_with(|| add_placeholder(&mut assets));
            let Some(map) = assets.get(tilemap.map()) else { continue };
            maps.insert(entity, Cache::new(revision, Gallery::new(map, placeholder.clone())));
        }
        let Some(cache) = maps.get_mut(&entity) else { continue };
        let has_changed = cache.gallery.refresh(&mut assets);
        let Some(map) = assets.get(tilemap.map()) else { continue };
        if has_changed || cache.shown != Some(view.objects) {
            cache.start_over(map, view.objects);
        }
        let on_screen = inherited.layer == Layer::Screen;
        let through = if on_screen { camera.screen_view() } else { camera.view() };
        let sight = Sight { place: place.affine(), camera: through.visible(), inherited };
        let milliseconds = if view.animates { (clock.elapsed() * 1000.0) as u64 } else { 0 };
        let frame = Frame { entity, tilemap, map, view, sight, milliseconds, spawners: &spawners };
        frame.draw(cache, room, &mut canvas, &mut stats);
        cache.shelf.end_frame();
    }
}
