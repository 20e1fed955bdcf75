//! Which parts of a map collide, and how.

use crate::{Map, MapError, Tile, Value};

/// What a rule makes of a cell or an object.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fill {
    /// Nothing. It makes an exception to an earlier rule.
    Empty,
    /// It stops everything.
    Solid,
    /// It stops only what comes from above.
    OneWay,
    /// Solid up to a straight line. It is flipped with the tile whose property chose it.
    Slope {
        /// The line's height at the left, from 0 to 1.
        left: f32,
        /// Its height at the right.
        right: f32,
    },
}

/// Says what collides, for [`CollisionGrid::from_map`](crate::CollisionGrid::from_map).
///
/// Within a layer, the last rule that matches a cell decides it. Among layers, the one that stops most
/// does. A solid or one-way tile that has collision shapes is those shapes, and not its whole cell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CollisionRules(Vec<(Test, Fill)>);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Test {
    Layer(String),
    Value(String, i32),
    Property(String),
    HasShapes,
}

type Rules<'a> = Vec<(&'a Test, Fill)>;

impl CollisionRules {
    /// Matches all that is in the layers of this name, hidden or not: tiles, objects, or for an IntGrid
    /// its values. A group stands for its members.
    #[must_use]
    pub fn with_layer(self, name: impl Into<String>, fill: Fill) -> Self {
        self.with(Test::Layer(name.into()), fill)
    }

    /// Matches one value of an IntGrid layer.
    #[must_use]
    pub fn with_value(self, layer: impl Into<String>, value: i32, fill: Fill) -> Self {
        self.with(Test::Value(layer.into(), value), fill)
    }

    /// Matches the tiles and objects of any layer that have this property set to true, or that have
    /// it as their class. LDtk's enumeration tags are such properties.
    #[must_use]
    pub fn with_property(self, name: impl Into<String>, fill: Fill) -> Self {
        self.with(Test::Property(name.into()), fill)
    }

    /// Matches the tiles of any layer that have collision shapes.
    #[must_use]
    pub fn with_tile_shapes(self, fill: Fill) -> Self {
        self.with(Test::HasShapes, fill)
    }

    fn with(mut self, test: Test, fill: Fill) -> Self {
        self.0.push((test, fill));
        self
    }

    /// The index of each layer in which some can match, with those.
    pub(super) fn by_layer(&self, map: &Map) -> Result<Vec<(usize, Rules<'_>)>, MapError> {
        if let Some(name) = self.layer_names().find(|name| map.layer(name).is_none()) {
            let known = map.layers.iter().map(|layer| layer.name.clone()).collect();
            return Err(MapError::UnknownLayer { found: name.into(), known });
        }
        let layers = (0..map.layers.len()).map(|index| (index, self.for_layer(map, index)));
        Ok(layers.filter(|(_, rules)| !rules.is_empty()).collect())
    }

    fn layer_names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|(test, _)| match test {
            Test::Layer(name) | Test::Value(name, _) => Some(name.as_str()),
            Test::Property(_) | Test::HasShapes => None,
        })
    }

    /// Those that can match in one layer, the last rule before the others.
    fn for_layer(&self, map: &Map, index: usize) -> Rules<'_> {
        // A group comes before its members, so this ends even in a map that code has tangled.
        let parent = |&member: &usize| map.layers[member].parent.filter(|&group| group < member);
        let is_within = |name: &String| {
            std::iter::successors(Some(index), parent).any(|at| map.layers[at].name == *name)
        };
        let can_match = |(test, _): &&(Test, Fill)| match test {
            Test::Layer(name) | Test::Value(name, _) => is_within(name),
            Test::Property(_) | Test::HasShapes => true,
        };
        self.0.iter().rev().filter(can_match).map(|(test, fill)| (test, *fill)).collect()
    }
}

impl Test {
    /// Whether it is a test of tiles that this one passes.
    pub(super) fn picks(&self, map: &Map, tile: Tile) -> bool {
        let info = || map.tile(tile)?.info;
        match self {
            Self::Layer(_) | Self::Value(..) => false,
            Self::Property(name) => {
                info().is_some_and(|it| it.class == *name || is_true(it.properties.get(name)))
            }
            Self::HasShapes => info().is_some_and(|it| !it.shapes.is_empty()),
        }
    }
}

/// Older maps have no types for their properties, and hold the word or a 1.
pub(super) fn is_true(value: Option<&Value>) -> bool {
    match value {
        Some(Value::Bool(is_true)) => *is_true,
        Some(Value::Int(number)) => *number != 0,
        Some(Value::Text(text)) => text.eq_ignore_ascii_case("true") || text == "1",
        _ => false,
    }
}
