//! What the inspector can see of a world: its entities, where they are, and what is in them.

use std::sync::Arc;

use warpweft_diagnostics::short_name;
use warpweft_ecs::prelude::*;
use warpweft_ecs::{Codecs, ComponentKey, EvenDisabled, RuntimeQuery, SnapshotError};
use warpweft_runtime::math::Vec2;
use warpweft_stage::{Camera, Layer, Picking};
use warpweft_transform::WorldTransform2d;

use super::values::{Leaf, ValueError, leaves};
use crate::ui::Ui;

/// How far from the pointer an entity can be picked, in logical pixels.
const REACH: f32 = 48.0;

/// Gives an entity's position in its layer.
pub(crate) type Locator = Arc<dyn Fn(&World, Entity) -> Option<Vec2> + Send + Sync>;

pub(crate) struct Lens {
    /// The game's, and then the built-in ones.
    codecs: [Codecs; 2],
    locators: Vec<Locator>,
}

/// A row of what is in an entity.
pub(super) enum Detail {
    /// A component's name, and why its values are not shown.
    Component(String, Option<String>),
    Value(Leaf),
}

impl Lens {
    pub(crate) fn new(own: Codecs, mut locators: Vec<Locator>) -> Result<Self, SnapshotError> {
        let mut built_in = Codecs::new();

        warpweft_stage::add_codecs(&mut built_in)?;
        #[cfg(feature = "nav")]
        warpweft_nav::add_codecs(&mut built_in)?;
        #[cfg(feature = "physics")]
        warpweft_physics::add_codecs(&mut built_in)?;
        locators.push(Arc::new(|world, entity| {
            world.get::<WorldTransform2d>(entity).ok().map(|place| place.position())
        }));
        Ok(Self { codecs: [own, built_in], locators })
    }

    pub(super) fn details(&self, world: &World, entity: Entity) -> Vec<Detail> {
        let mut details = Vec::new();
        for key in components(world, entity) {
            let found = self.codecs.iter().find_map(|it| Some((it, it.name_of(world, &key)?)));
            let (values, remark) = match found.map(|(it, name)| leaves(it, world, entity, name)) {
                Some(Ok(values)) => (values, None),
                Some(Err(error)) => (Vec::new(), Some(error.to_string())),
                None => (Vec::new(), (key.layout().size() > 0).then(|| "no codec".into())),
            };
            details.push(Detail::Component(short_name(key.name()).into(), remark));
            details.extend(values.into_iter().map(Detail::Value));
        }
        details
    }

    pub(super) fn set(
        &self,
        world: &mut World,
        entity: Entity,
        leaf: &Leaf,
        text: &str,
    ) -> Result<(), ValueError> {
        let [own, built_in] = &self.codecs;
        let is_own = own.components().any(|name| name == leaf.codec);
        leaf.set(text, if is_own { own } else { built_in }, world, entity)
    }

    /// Where an entity is on the overlay.
    pub(super) fn place(&self, ui: &Ui<'_>, world: &World, entity: Entity) -> Option<Vec2> {
        let position = self.locators.iter().find_map(|locate| locate(world, entity))?;
        let parent = |&child: &Entity| world.get::<ChildOf>(child).ok().map(|parent| parent.0);
        let layer = std::iter::successors(Some(entity), parent).find_map(|it| world.get(it).ok());
        let camera = world.resource::<Camera>().ok()?;
        let view = match layer {
            Some(Layer::Offscreen(_)) => return None,
            Some(Layer::Screen) => camera.screen_view(),
            _ => camera.view(),
        };
        Some(ui.onto(view).to_pixels(position))
    }

    /// The `Pickable` entity at a point of the overlay, or else the nearest of any kind.
    pub(super) fn pick(&self, ui: &Ui<'_>, world: &World, point: Vec2) -> Option<Entity> {
        let hit = world.resource::<Picking>().ok().and_then(|it| it.at(ui.physical(point)));
        hit.or_else(|| {
            let all = world.query::<Entity>();
            let near = all.iter().filter_map(|entity| {
                let distance = self.place(ui, world, entity)?.distance(point);
                (distance <= REACH).then_some((distance, entity))
            });
            near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, entity)| entity)
        })
    }
}

/// The entities that have a component with `filter` in its name, in either case, in order. An empty
/// filter passes every entity.
pub(super) fn find(world: &mut World, filter: &str, found: &mut Vec<Entity>) {
    found.clear();
    let filter = filter.trim().to_lowercase();
    if filter.is_empty() {
        found.extend(&world.query_filtered::<Entity, EvenDisabled>());
    } else {
        let is_named = |key: &_| name_of(key).to_lowercase().contains(&filter);
        for key in world.components().into_iter().filter(is_named) {
            let mut query = RuntimeQuery::new().with(&key).even_disabled();
            // The key is this world's own.
            _ = query.for_each(world, |entity, _, _| found.push(entity));
        }
    }
    found.sort_unstable();
    found.dedup();
}

/// The names of an entity's components.
pub(super) fn caption(world: &World, entity: Entity) -> String {
    Vec::from_iter(components(world, entity).iter().map(name_of)).join(" ")
}

fn name_of(key: &ComponentKey) -> &str {
    short_name(key.name())
}

/// The game's own come first, since they say what an entity is.
fn components(world: &World, entity: Entity) -> Vec<ComponentKey> {
    let mut keys = world.components_of(entity).unwrap_or_default();
    keys.sort_by_cached_key(|key| (key.name().starts_with("warpweft_"), name_of(key).to_owned()));
    keys
}
