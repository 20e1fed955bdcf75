//! One map in one frame, layer by layer.

use std::collections::BTreeMap;

use glam::{Affine2, IVec2, Vec2};
use warpweft_assets::Revision;
use warpweft_ecs::Entity;
use warpweft_runtime::math::Rect;
use warpweft_stage::{Blend, Canvas, Color, Layer, Region};

use super::chunk::{Chunk, Order, Turn};
use super::gallery::Gallery;
use super::objects::{Index, Objects};
use super::painter::Painter;
use super::shelf::{Shelf, within};
use super::tiles::{Grid, chunks_near};
use super::{MapStats, MapView, ShownObjects, backdrop};
use crate::paint::{LayerKey, Plane};
use crate::spawn::Spawners;
use crate::{BlendMode, LayerKind, Map, MapLayer, Tile, Tilemap};

/// What is kept for one map, while that stays as it is.
pub(super) struct Cache {
    pub(super) revision: Revision,
    pub(super) gallery: Gallery,
    pub(super) shelf: Shelf,
    /// The objects that the chunks were built with, once any has been.
    pub(super) shown: Option<ShownObjects>,
    /// By layer.
    objects: BTreeMap<usize, Index>,
    /// Finding it can visit every cell.
    area: Option<Rect>,
}

/// Memory to work in.
#[derive(Default)]
pub(super) struct Room {
    cells: Vec<(Order, IVec2, Tile, i32)>,
    /// The runs in view, each with its chunk and its index there.
    runs: Vec<(Order, usize, usize)>,
    trial: Chunk,
    /// The entities that show objects' tiles, in the order of their maps, layers and objects.
    pub(super) figures: Vec<((Entity, usize, usize), Affine2, f32)>,
}

/// What an entity has from itself and its ancestors.
pub(super) struct Inherited {
    pub(super) layer: Layer,
    pub(super) depth: f32,
    pub(super) opacity: f32,
}

impl Cache {
    pub(super) fn new(revision: Revision, gallery: Gallery) -> Self {
        let (shelf, shown, objects, area) = Default::default();
        Self { revision, gallery, shelf, shown, objects, area }
    }

    pub(super) fn start_over(&mut self, map: &Map, shown: ShownObjects) {
        self.gallery.measure(map);
        self.shelf.spoil();
        self.objects.clear();
        self.shown = Some(shown);
    }
}

/// Where a map is, and how it is looked at.
pub(super) struct Sight {
    /// From the map to the world.
    pub(super) place: Affine2,
    /// What the camera sees of the world.
    pub(super) camera: Rect,
    pub(super) inherited: Inherited,
}

/// One map in one frame.
pub(super) struct Frame<'a> {
    pub(super) entity: Entity,
    pub(super) tilemap: &'a Tilemap,
    pub(super) map: &'a Map,
    pub(super) view: &'a MapView,
    pub(super) spawners: &'a Spawners,
    pub(super) sight: Sight,
    pub(super) milliseconds: u64,
}

impl Frame<'_> {
    pub(super) fn draw(
        &self,
        cache: &mut Cache,
        room: &mut Room,
        canvas: &mut Canvas,
        stats: &mut MapStats,
    ) {
        let Self { map, view, .. } = *self;
        let Inherited { layer: stage_layer, depth: base, opacity } = &self.sight.inherited;
        let mut depth = view.depth;
        if let Some(color) = map.background.filter(|_| view.background && *opacity > 0.0) {
            let place = self.sight.place * cache.area.get_or_insert_with(|| map.area()).to_affine();
            let mut pen = canvas.pen(*stage_layer).with_depth(base + depth).with_y(f32::MIN);
            pen.quads(None).push_mapped(place, Region::ALL, Color::from(color).faded(*opacity));
        }
        let Rect { min, max } = view.area.unwrap_or(self.sight.camera);
        for (index, layer) in map.layers.iter().enumerate() {
            depth = view.depth_from(&layer.name).unwrap_or(depth);
            let place = self.place_of(layer);
            // A pixel more, since snapping can move a tile into view.
            let seen = Rect { min: min - 1.0, max: max + 1.0 }.mapped(&place.inverse());
            let tint = Color::from(layer.tint).faded(layer.opacity * opacity);
            if tint.a == 0 || !seen.size().is_finite() || !view.shows(map, index) {
                continue;
            }
            let Cache { gallery, shelf, objects, .. } = cache;
            let painter = &mut Painter {
                canvas,
                map,
                gallery,
                objects: layer.objects(),
                place,
                seen,
                tint,
                stage_layer: *stage_layer,
                depth: base + depth,
                blend: blend(layer.blend),
                filter: view.filter,
                sorts_by_y: view.sorts_by_y(map, index),
                milliseconds: self.milliseconds,
            };
            self.draw_chunks(index, painter, (shelf, objects), room, stats);
            self.draw_figures(index, painter, room);
        }
    }

    /// The map from a layer to the world.
    fn place_of(&self, layer: &MapLayer) -> Affine2 {
        let (Sight { place, camera, .. }, origin) = (&self.sight, self.map.parallax_origin);
        if !self.view.parallax || (layer.parallax, layer.parallax_scale) == (Vec2::ONE, 1.0) {
            return *place * Affine2::from_translation(layer.offset);
        }
        let away = place.inverse().transform_point2(camera.center()) - origin;
        let shift = layer.offset * layer.parallax_scale
            + origin * (1.0 - layer.parallax_scale)
            + away * (1.0 - layer.parallax);
        // Sums with sixty-fourths are exact, so no crack opens between two tiles.
        let shift = Affine2::from_translation((shift * 64.0).round() / 64.0);
        *place * shift * Affine2::from_scale(Vec2::splat(layer.parallax_scale))
    }

    fn draw_chunks(
        &self,
        index: usize,
        painter: &mut Painter,
        (shelf, indices): (&mut Shelf, &mut BTreeMap<usize, Index>),
        Room { cells, runs, trial, .. }: &mut Room,
        stats: &mut MapStats,
    ) {
        let (map, gallery, patches) = (self.map, painter.gallery, &self.tilemap.patches);
        runs.clear();
        let mut visit = |key, sums, build: &mut dyn FnMut(&mut Chunk)| {
            let (at, stale) = shelf.visit((index, key), sums);
            (stats.chunks, stats.built) =
                (stats.chunks + 1, stats.built + usize::from(stale.is_some()));
            stale.map(build);
            let each = shelf.chunk(at).runs.iter().enumerate();
            let seen = each.filter(|(_, run)| painter.sees(&run.bounds));
            runs.extend(seen.map(|(number, run)| (run.order, at, number)));
        };
        match &map.layers[index].kind {
            LayerKind::Tiles(layer) => {
                let own = LayerKey::of(&map.layers[index]);
                let near = chunks_near(layer.layout(), painter.seen, gallery.reach);
                let seek = |from| layer.seek(from).into_iter().chain(patches.seek(own, from)).min();
                for key @ (y, x) in within(near, seek) {
                    let at = IVec2::new(x, y);
                    let paint = [Plane::Tiles, Plane::Values].map(|it| patches.find(own, it, at));
                    let sums = paint.map(|patch| patch.map_or(0, |patch| patch.sum));
                    let grid = Grid { map, gallery, layer, at, paint };
                    visit(key, sums, &mut |chunk| grid.build(chunk, cells));
                }
            }
            LayerKind::Objects(layer) if self.view.objects != ShownObjects::Hidden => {
                let objects = Objects { map, gallery, shown: self.view.objects };
                let found = indices.entry(index);
                let found = found.or_insert_with(|| objects.index(layer, self.spawners, trial));
                for key in found.keys_near(painter.seen) {
                    visit(key, [0; 2], &mut |chunk| objects.build(chunk, layer, found, key));
                }
            }
            LayerKind::Image(layer) => backdrop::draw(painter, index, layer),
            _ => {}
        }
        runs.sort_unstable();
        painter
            .draw(runs.iter().map(|&(_, at, run)| (shelf.chunk(at), &shelf.chunk(at).runs[run])));
    }

    /// Draws the entities that show the tiles of a layer's objects. They are placed in the world.
    fn draw_figures(
        &self,
        index: usize,
        painter: &mut Painter,
        Room { figures, trial, .. }: &mut Room,
    ) {
        let start = figures.partition_point(|&(key, ..)| key < (self.entity, index, 0));
        let own =
            figures[start..].iter().take_while(|(key, ..)| (key.0, key.1) == (self.entity, index));
        let objects = Objects { map: self.map, gallery: painter.gallery, shown: self.view.objects };
        let tint = painter.tint;
        painter.place = Affine2::IDENTITY;
        for &((.., number), place, opacity) in own.filter(|(.., opacity)| *opacity > 0.0) {
            let Some(object) = painter.objects.get(number) else { continue };
            trial.clear();
            let turn = Turn { order: (0, 0), follows: false, foot: place.translation.y };
            objects.add_picture(trial, turn, object, place);
            painter.tint = tint.faded(opacity);
            painter.draw(trial.runs.iter().map(|run| (&*trial, run)));
        }
    }
}

fn blend(mode: BlendMode) -> Blend {
    match mode {
        BlendMode::Normal => Blend::Alpha,
        BlendMode::Add => Blend::Add,
        BlendMode::Multiply => Blend::Multiply,
        BlendMode::Screen => Blend::Screen,
    }
}
