//! What a game can say about how a map is drawn.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use warpweft_ecs::{Component, Resource};
use warpweft_options::options;
use warpweft_runtime::math::Rect;
use warpweft_stage::Filter;

use crate::Map;

/// How the entity's [`Tilemap`](crate::Tilemap) is drawn. Without one, it is drawn as by the default.
#[options]
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic)]
pub struct MapView {
    /// The depth of its layers, which is added to the entity's. The default is under sprites.
    #[default(-1.0)]
    pub depth: f32,
    /// Which objects are drawn.
    #[default(ShownObjects::Pictures)]
    pub objects: ShownObjects,
    /// Whether the map's background colour fills its area.
    #[default(true)]
    pub background: bool,
    /// Whether layers scroll at their own speeds.
    #[default(true)]
    pub parallax: bool,
    /// Whether animated tiles play, in game time. Otherwise each shows its first frame.
    #[default(true)]
    pub animates: bool,
    /// How images are read. Without one that is up to the camera, as for a sprite.
    pub filter: Option<Filter>,
    /// The part of the world that is drawn, in place of what the camera sees. A render target that
    /// looks elsewhere needs it.
    pub area: Option<Rect>,
    /// Shared, so that a checkpoint copies no names.
    #[serde(serialize_with = "save_rules", deserialize_with = "load_rules")]
    rules: Rules,
}

type Rules = Arc<Vec<(String, Rule)>>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Rule {
    Depth(f32),
    Visible(bool),
    SortedByY,
}

/// Which of a map's objects its view draws. Those that a spawner takes are never among them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ShownObjects {
    /// None.
    Hidden,
    /// Those that show a tile or a text.
    #[default]
    Pictures,
    /// Those, and the others as outlines in the editor's colours.
    All,
}

/// Draws the tile of the object that the entity was [spawned for](crate::FromMap), wherever the
/// entity goes, in that object's layer.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[component(cosmetic)]
pub struct ObjectView;

/// What drawing a world's maps took in the latest frame.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[resource(left_out)]
#[non_exhaustive]
pub struct MapStats {
    /// The chunks that were in view or near it.
    pub chunks: usize,
    /// Those of them that had to be built.
    pub built: usize,
}

impl MapView {
    /// As the editor exports an image: with no background colour, no parallax and no animation.
    pub fn still() -> Self {
        Self { background: false, parallax: false, animates: false, ..Self::default() }
    }

    /// Gives the layer or the group of this name another depth, and with it those over it, up to the
    /// next that is given one.
    #[must_use]
    pub fn with_depth_from(mut self, layer: &str, depth: f32) -> Self {
        self.set(layer, Rule::Depth(depth));
        self
    }

    /// Sorts a layer's rows or objects among the sprites of its depth, in a world that is sorted by y.
    #[must_use]
    pub fn with_sorted_by_y(mut self, layer: &str) -> Self {
        self.set(layer, Rule::SortedByY);
        self
    }

    /// As [`set_visible`](Self::set_visible).
    #[must_use]
    pub fn with_visible(mut self, layer: &str, visible: bool) -> Self {
        self.set_visible(layer, visible);
        self
    }

    /// Shows or hides a layer or a group, whatever the editor does.
    pub fn set_visible(&mut self, layer: &str, visible: bool) {
        self.set(layer, Rule::Visible(visible));
    }

    fn set(&mut self, layer: &str, rule: Rule) {
        let kind = std::mem::discriminant;
        let known = self.rules.iter().position(|it| it.0 == layer && kind(&it.1) == kind(&rule));
        match known {
            Some(at) if self.rules[at].1 == rule => {}
            Some(at) => Arc::make_mut(&mut self.rules)[at].1 = rule,
            None => Arc::make_mut(&mut self.rules).push((layer.into(), rule)),
        }
    }

    pub(super) fn depth_from(&self, layer: &str) -> Option<f32> {
        self.rules_of(layer)
            .find_map(|rule| if let Rule::Depth(it) = rule { Some(it) } else { None })
    }

    pub(super) fn shows(&self, map: &Map, layer: usize) -> bool {
        let mut rules = self.inherited(map, layer);
        let stated =
            rules.find_map(|rule| if let Rule::Visible(it) = rule { Some(it) } else { None });
        stated.unwrap_or(map.layers[layer].visible)
    }

    pub(super) fn sorts_by_y(&self, map: &Map, layer: usize) -> bool {
        self.inherited(map, layer).any(|rule| rule == Rule::SortedByY)
    }

    /// A layer's rules, and then its groups'.
    fn inherited(&self, map: &Map, layer: usize) -> impl Iterator<Item = Rule> {
        let outward = |&inner: &usize| map.layers[inner].parent.filter(|&outer| outer < inner);
        std::iter::successors(Some(layer), outward)
            .flat_map(|at| self.rules_of(&map.layers[at].name))
    }

    fn rules_of(&self, layer: &str) -> impl Iterator<Item = Rule> {
        self.rules.iter().filter(move |(name, _)| name == layer).map(|&(_, rule)| rule)
    }
}

fn save_rules<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    rules.as_slice().serialize(serializer)
}

fn load_rules<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
    Vec::deserialize(deserializer).map(Arc::new)
}
