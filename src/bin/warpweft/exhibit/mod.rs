//! Laying a document out in a world, for a window or for a picture.

mod cards;
mod sampler;

use std::cell::Cell;
use std::sync::Arc;

use warpweft::anim::{ClipsModule, SpriteAtlas};
use warpweft::assets::{AssetStatus, read_from_folder};
use warpweft::prelude::*;
use warpweft::stage::Filter;
use warpweft::tilemap::{
    Editor, Level, Map, MapView, Project, ShownObjects, Tilemap, TilemapModule,
};

use crate::disk::Disk;
use crate::document::{Contents, Document};
use crate::turntable::Posing;
use crate::{Outcome, Part};
pub(crate) use cards::Card;
use sampler::sampler;

/// What a document is shown in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Medium {
    /// Things move, and a project shows a whole world.
    Window,
    /// It is as the editor would export it.
    Picture,
}

/// An engine whose world will hold the document.
pub(crate) fn engine(
    document: Document,
    part: &Part,
    medium: Medium,
    stage: StageModule,
) -> EngineBuilder {
    let storage = Arc::new(Disk::new(&document.root));
    let (document, part) = (Cell::new(Some(document)), part.clone());
    Engine::builder("warpweft")
        .with(AssetsModule::default().with_storage(storage).with_max_loads(64))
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
        let area = map.export_area();
        Some(Rect { min: area.min + place.position, max: area.max + place.position })
    });
    let is_ready = |card: &Card| assets.status(&card.image) != AssetStatus::Loading;
    let cards = cards.iter().map(|card| is_ready(card).then_some(card.area));
    // Each is asked before any `None` ends the search, since asking starts its loads.
    let each: Vec<_> = maps.chain(cards).collect();
    each.into_iter().reduce(|all, one| Some(all?.union(one?))).unwrap_or(Some(Rect::default()))
}

/// Refuses a choice that the document does not have, before anything is opened for it.
pub(crate) fn check(document: &Document, part: &Part) -> Outcome {
    let (count, unit) = match &document.contents {
        Contents::Levels(project) => (project.levels.len(), "level"),
        Contents::Sprite(sprite) => (sprite.frames().len(), "frame"),
        Contents::Atlas(atlas) => (atlas.frames().len(), "frame"),
        Contents::Map(_) | Contents::Tileset(_) | Contents::Model(_) => (1, "frame"),
        Contents::Sound(_) => return Err("a sound has no picture; use `inspect`".into()),
    };
    if part.posing != Posing::default() && !matches!(document.contents, Contents::Model(_)) {
        return Err("it is not a model, so it cannot be posed or turned".into());
    }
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
            Contents::Sound(_) | Contents::Model(_) => Ok(()),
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
}
