//! Which of a world's widgets are shown, and in what order.

use warpweft_ecs::Error;
use warpweft_ecs::prelude::*;

use crate::widget::Part;
use crate::{Conversation, Split, Style, Tabs};

/// Layout recurses, so what is deeper than this is not shown.
const DEEPEST: usize = 64;

/// A widget's place in the list.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Entry {
    pub(crate) entity: Entity,
    pub(crate) parent: Option<usize>,
    /// The index after its last descendant.
    pub(crate) end: usize,
}

/// Each widget comes before its descendants. A popup comes after everything else.
#[derive(Default)]
pub(crate) struct Outline {
    entries: Vec<Entry>,
    /// The roots and their layers as the world lists them, now and a frame ago.
    found: [Vec<(Entity, i32)>; 2],
    /// From the back to the front.
    roots: Vec<(Entity, i32)>,
    children: Vec<(Entity, Entity, i32)>,
}

struct Walk<'a> {
    world: &'a World,
    entries: &'a mut Vec<Entry>,
    is_narrow: bool,
}

impl Outline {
    pub(super) fn of(
        &mut self,
        world: &mut World,
        open: Option<Entity>,
        is_narrow: bool,
    ) -> Result<&[Entry], Error> {
        self.find_roots(world)?;
        self.entries.clear();
        let mut walk = Walk { world, entries: &mut self.entries, is_narrow };
        self.roots.iter().for_each(|&(root, _)| walk.visit(root, None, 0));
        if let Some(owner) = walk.entries.iter().position(|entry| Some(entry.entity) == open) {
            let is_popup =
                |&&child: &&Entity| world.get(child).is_ok_and(|it: &Part| it.is_popup());
            let popups = children(world, walk.entries[owner].entity).iter().filter(is_popup);
            popups.for_each(|&popup| walk.visit(popup, Some(owner), 0));
        }
        Ok(&self.entries)
    }

    fn find_roots(&mut self, world: &mut World) -> Result<(), Error> {
        self.found.swap(0, 1);
        let [found, before] = &mut self.found;
        found.clear();
        self.children.clear();
        for (entity, style, parent) in &world.query_mut::<(Entity, &Style, Option<&ChildOf>)>()? {
            match parent {
                _ if style.hidden => {}
                Some(parent) => self.children.push((entity, parent.0, style.layer)),
                None => found.push((entity, style.layer)),
            }
        }
        let strays = self.children.iter().filter(|(_, parent, _)| !world.has::<Style>(*parent));
        found.extend(strays.map(|&(entity, _, layer)| (entity, layer)));
        if found != before {
            let mut newcomers = Vec::from_iter(found.iter().filter(|root| !before.contains(root)));
            newcomers.sort_by_key(|(entity, _)| entity.index());
            self.roots.retain(|root| found.contains(root));
            self.roots.extend(newcomers);
            self.roots.sort_by_key(|&(_, layer)| layer);
        }
        Ok(())
    }
}

fn children(world: &World, entity: Entity) -> &[Entity] {
    world.get::<Children>(entity).map_or(&[], |children| children)
}

impl Walk<'_> {
    fn visit(&mut self, entity: Entity, parent: Option<usize>, depth: usize) {
        let index = self.entries.len();
        self.entries.push(Entry { entity, parent, end: index });
        for &child in children(self.world, entity) {
            if depth + 1 < DEEPEST && self.shows(entity, child) {
                self.visit(child, Some(index), depth + 1);
            }
        }
        self.entries[index].end = self.entries.len();
    }

    fn shows(&self, parent: Entity, child: Entity) -> bool {
        let world = self.world;
        let shows_second = || world.get(parent).is_ok_and(|split: &Split| split.shows_second);
        let is_wanted = match world.get(child) {
            Ok(&Part::Page(page)) => world.get(parent).is_ok_and(|it: &Tabs| it.selected == page),
            Ok(&Part::Speech(page)) => {
                world.get(parent).is_ok_and(|it: &Conversation| it.page == page)
            }
            Ok(Part::Choices) => world.get(parent).is_ok_and(Conversation::is_asking),
            Ok(Part::FirstPane) => !self.is_narrow || !shows_second(),
            Ok(Part::SecondPane) => !self.is_narrow || shows_second(),
            Ok(Part::Back) => self.is_narrow && shows_second(),
            Ok(part) => !part.is_popup(),
            Err(_) => true,
        };
        let is_there = world.get(child).is_ok_and(|style: &Style| !style.hidden);
        is_wanted && is_there && !world.has::<Disabled>(child)
    }
}
