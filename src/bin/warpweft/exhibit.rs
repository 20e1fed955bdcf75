//! Laying a document out in a world, for a window or for a picture.

use std::cell::Cell;
use std::sync::Arc;

use warpweft::anim::{Animator, AtlasFrame, Clip, ClipsModule, Flipbook, SpriteAtlas};
use warpweft::assets::{Status, read_from_folder};
use warpweft::backend::FolderStorage;
use warpweft::math::{UVec2, uvec2};
use warpweft::prelude::*;
use warpweft::stage::Filter;
use warpweft::tilemap::{
    Editor, Layout, Level, Map, MapLayer, MapView, Project, ShownObjects, TileLayer, Tilemap,
    TilemapModule, Tileset,
};

use crate::document::{Contents, Document};
use crate::{Outcome, Part};

/// The pixels between an atlas's frames.
const GAP: f32 = 4.0;
/// The most tiles of a tileset that are shown along a side.
const MOST_TILES: u32 = 1024;

/// What a document is shown in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Medium {
    /// Things move, and a project shows a whole world.
    Window,
    /// It is as the editor would export it.
    Picture,
}

/// A frame or a clip that is on show.
#[derive(Component, Clone)]
pub(crate) struct Card {
    pub(crate) name: String,
    pub(crate) area: Rect,
    image: Handle<Image>,
}

/// An engine whose world will hold the document.
pub(crate) fn engine(
    document: Document,
    part: &Part,
    medium: Medium,
    stage: StageModule,
) -> EngineBuilder {
    let storage = Arc::new(FolderStorage::new(&document.root, std::env::temp_dir()));
    let (document, part) = (Cell::new(Some(document)), part.clone());
    Engine::builder("warpweft")
        .with(AssetsModule::default().with_storage(storage).with_loads_at_once(64))
        .with(stage.with_failures_shown(false))
        .with(ClipsModule::default())
        .with(TilemapModule::default())
        .with(move |setup: &mut Setup| {
            let mut exhibit = Exhibit { setup, part: &part, medium };
            document.take().map_or(Ok(()), |document| exhibit.add(document))
        })
}

/// What everything covers, once each image has loaded or failed.
pub(crate) fn area(world: &World, assets: &Assets) -> Option<Rect> {
    let (maps, cards) = (world.query::<(&Tilemap, &Transform2d)>(), world.query::<&Card>());
    let maps = maps.iter().map(|(tilemap, place)| {
        let map = assets.get(tilemap.map()).filter(|map| map.is_ready(assets))?;
        let area = map.export_area(assets);
        Some(Rect { min: area.min + place.position, max: area.max + place.position })
    });
    let is_ready = |card: &Card| assets.status(&card.image) != Status::Loading;
    let cards = cards.iter().map(|card| is_ready(card).then_some(card.area));
    // Each is asked before any `None` ends the search, since asking starts its loads.
    let each: Vec<_> = maps.chain(cards).collect();
    each.into_iter().reduce(|all, one| Some(all?.union(&one?))).unwrap_or(Some(Rect::default()))
}

/// Refuses a choice that the document does not have, before anything is opened for it.
pub(crate) fn check(document: &Document, part: &Part) -> Outcome {
    let (count, unit) = match &document.contents {
        Contents::Levels(project) => (project.levels.len(), "level"),
        Contents::Sprite(sprite) => (sprite.frames().len(), "frame"),
        Contents::Atlas(atlas) => (atlas.frames().len(), "frame"),
        Contents::Map(_) | Contents::Tileset(_) => (1, "frame"),
    };
    match (&document.contents, &part.level, part.frame.unwrap_or(0)) {
        (Contents::Levels(project), Some(name), _) if project.level(name).is_some() => Ok(()),
        (_, Some(name), _) => Err(format!("it has no level `{name}`; `inspect` lists any").into()),
        (_, None, index) if index < count => Ok(()),
        (_, None, index) => Err(format!("it has no {unit} {index}; it has {count}, from 0").into()),
    }
}

struct Exhibit<'a, 'b> {
    setup: &'a mut Setup<'b>,
    part: &'a Part,
    medium: Medium,
}

impl Exhibit<'_, '_> {
    fn add(&mut self, Document { root, path, contents }: Document) -> SystemResult {
        match contents {
            Contents::Map(map) => self.add_map(&path, map, Vec2::ZERO),
            Contents::Tileset(tileset) => self.add_map(&path, sampler(tileset), Vec2::ZERO),
            Contents::Levels(project) => self.levels(project).into_iter().try_for_each(|level| {
                self.add_map(&level.path, level.map, level.position.as_vec2())
            }),
            Contents::Sprite(_) => {
                self.add_atlas(&path, read_from_folder(SpriteAtlas::read, root, &path)?)
            }
            Contents::Atlas(atlas) => self.add_atlas(&path, atlas),
        }
    }

    fn levels(&self, project: Project) -> Vec<Level> {
        let named = self.part.level.as_ref().and_then(|name| project.level(name));
        let is_single = self.medium == Medium::Picture && project.editor == Editor::Ldtk;
        let numbered = self.part.frame.or(is_single.then_some(0));
        if let Some(level) = named.or(numbered.and_then(|index| project.levels.get(index))) {
            return vec![level.clone()];
        }
        // Other worlds and other storeys would lie on top of it.
        let plane = project.levels.first().map(|level| (level.world, level.depth));
        project.levels.into_iter().filter(|it| Some((it.world, it.depth)) == plane).collect()
    }

    fn add_map(&mut self, name: &str, map: Map, Vec2 { x, y }: Vec2) -> SystemResult {
        let view = match self.medium {
            Medium::Window => MapView::default().with_filter(Filter::Nearest),
            Medium::Picture => MapView::still().with_background(map.editor == Some(Editor::Ldtk)),
        };
        let objects = if self.part.no_objects { ShownObjects::Hidden } else { ShownObjects::All };
        // A world may hold one file twice.
        let name = format!("{name} at {x}, {y}");
        let map = self.setup.services().get_mut::<Assets>()?.add(&name, map);
        let place = Transform2d::at(x, y);
        self.setup.world().spawn((Tilemap::new(map), view.with_objects(objects), place));
        Ok(())
    }

    /// In a window the clips play, above the frames.
    fn add_atlas(&mut self, name: &str, mut atlas: SpriteAtlas) -> SystemResult {
        let plays = self.medium == Medium::Window && self.part.frame.is_none();
        let clips = if plays { add_loops(&mut atlas)? } else { Vec::new() };
        let count = atlas.frames().len();
        let frames = self.part.frame.map_or(0..count, |index| index..index + 1);
        let area = |frame: &AtlasFrame| frame.source_size.as_vec2();
        let total: f32 = atlas.frames().iter().map(|it| (area(it) + GAP).element_product()).sum();
        let mut shelves = Shelves { width: (total * 1.5).sqrt(), ..Shelves::default() };

        let mut cards = Vec::new();
        for (name, clip) in clips {
            let shown = clip.frames().map(|&index| &atlas.frames()[index]);
            let card = shelves.place(name, shown);
            cards.extend(card.map(|card| (card, 0, Animator::playing(clip.name().clone()))));
        }
        shelves.start_row();
        for (index, frame) in atlas.frames().iter().enumerate().take(frames.end).skip(frames.start)
        {
            let card = shelves.place(frame.name.to_string(), [frame]);
            cards.extend(card.map(|card| (card, index, Animator::default())));
        }
        let atlas = self.setup.services().get_mut::<Assets>()?.add(name, atlas);
        for ((card, place), frame, animator) in cards {
            let sprite = Sprite::default().with_filter(Filter::Nearest);
            let flipbook = Flipbook::new(atlas.clone()).with_frame(frame);
            self.setup.world().spawn((card, place, flipbook, animator, sprite));
        }
        Ok(())
    }
}

/// Adds an endless copy of each clip, or else one of all the timed frames, and gives each with its label.
fn add_loops(atlas: &mut SpriteAtlas) -> Outcome<Vec<(String, Clip)>> {
    let times = atlas.frames().iter().enumerate();
    let times = times.filter_map(|(index, it)| Some((index, it.milliseconds? as f32 / 1000.0)));
    let whole = Some(Clip::timed("all frames", times)).filter(|clip| clip.frames().len() > 1);
    let clips = if atlas.clips().is_empty() { whole.as_slice() } else { atlas.clips() };
    let endless = |(index, clip): (usize, &Clip)| {
        (clip.name().to_string(), clip.clone().with_repeat(0).with_name(&*format!("loop {index}")))
    };
    let loops: Vec<_> = clips.iter().enumerate().map(endless).collect();
    loops.iter().try_for_each(|(_, clip)| atlas.add_clip(clip.clone()))?;
    Ok(loops)
}

/// Rows that fill from the left.
#[derive(Default)]
struct Shelves {
    width: f32,
    next: Vec2,
    bottom: f32,
}

impl Shelves {
    /// Makes room for some untrimmed frames that share a pivot, and gives that pivot's place.
    fn place<'a>(
        &mut self,
        name: String,
        frames: impl IntoIterator<Item = &'a AtlasFrame>,
    ) -> Option<(Card, Transform2d)> {
        let mut frames = frames.into_iter().peekable();
        let image = frames.peek()?.image.clone();
        let around = |it: &AtlasFrame| Rect {
            min: -it.origin(),
            max: it.source_size.as_vec2() - it.origin(),
        };
        let all = frames.map(around).reduce(|all, one| all.union(&one))?;
        if self.next.x > self.width {
            self.start_row();
        }
        let area = Rect { min: self.next, max: self.next + all.size().round() };
        (self.next.x, self.bottom) = (area.max.x + GAP, self.bottom.max(area.max.y + GAP));
        Some((Card { name, area, image }, Transform2d::from(area.min - all.min)))
    }

    fn start_row(&mut self) {
        self.next = vec2(0.0, self.bottom);
    }
}

/// A map that has each tile of a tileset once.
fn sampler(mut tileset: Tileset) -> Map {
    tileset.offset = Vec2::ZERO;
    let (ids, columns): (Vec<_>, _) = match tileset.grid().min(UVec2::splat(MOST_TILES)) {
        UVec2::ZERO => {
            (tileset.tiles.keys().copied().collect(), tileset.tiles.len().isqrt() as u32)
        }
        UVec2 { x, y } => {
            let row = |row: u32| (0..x).map(move |column| (row, column));
            let id = |(row, column): (u32, u32)| {
                row.saturating_mul(tileset.grid().x).saturating_add(column)
            };
            ((0..y).flat_map(row).map(id).collect(), x)
        }
    };
    let sizes = ids.iter().filter_map(|&id| tileset.art(id)).map(|(_, [.., x, y])| uvec2(x, y));
    let (cell, columns) = (sizes.fold(UVec2::ONE, UVec2::max), columns.max(1));
    let layout = Layout::new(uvec2(columns, (ids.len() as u32).div_ceil(columns)), cell);
    let (mut map, mut layer) = (Map::new(layout), TileLayer::new(layout));
    let first = map.add_tileset(tileset);
    for (index, id) in (0..).zip(ids) {
        layer.set_tile(uvec2(index % columns, index / columns).as_ivec2(), first.plus(id));
    }
    map.add_layer(MapLayer::new("tiles", layer));
    map
}
