//! Tiled's custom properties and LDtk's fields.

use std::collections::BTreeMap;

use glam::IVec2;

use super::Tile;

/// The bytes of a tree's node, which has room for several entries however few it holds.
const NODE: usize = 11 * size_of::<(String, Value)>();

/// Typed values, by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(BTreeMap<String, Value>);

/// A property or a field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A field that is left empty, or a colour or a reference that is not set.
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number. It is finite.
    Float(f64),
    /// Text, just as it was typed.
    Text(String),
    /// Red, green, blue and opacity.
    Color([u8; 4]),
    /// A file, by its path from the assets folder.
    File(String),
    /// One of an enumeration's values.
    Enum {
        /// The enumeration's name.
        kind: String,
        /// The value's name.
        value: String,
    },
    /// Another object.
    Object(ObjectRef),
    /// A cell of the object's layer.
    Cell(IVec2),
    /// A part of a tileset.
    Tile {
        /// The tile at its top left.
        tile: Tile,
        /// Its left, top, width and height in the tileset's image.
        region: [u32; 4],
    },
    /// An instance of a class, with those of its members that the file states.
    Class {
        /// The class's name, where the file has it.
        class: String,
        /// Its members.
        members: Properties,
    },
    /// Values in order.
    List(Vec<Value>),
}

/// Names an object, for [`Map::object`](super::Map::object) and
/// [`Project::object`](super::Project::object).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObjectRef {
    /// The object's id.
    pub object: String,
    /// The id of its level. Tiled has none, since its references stay within a map.
    pub level: Option<String>,
}

impl Properties {
    /// The value of this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// The value, if it is true or false.
    pub fn bool(&self, name: &str) -> Option<bool> {
        if let Value::Bool(value) = *self.get(name)? { Some(value) } else { None }
    }

    /// The value, if it is a whole number.
    pub fn int(&self, name: &str) -> Option<i64> {
        if let Value::Int(value) = *self.get(name)? { Some(value) } else { None }
    }

    /// The value, if it is a number of either kind.
    pub fn float(&self, name: &str) -> Option<f64> {
        match *self.get(name)? {
            Value::Float(value) => Some(value),
            Value::Int(value) => Some(value as f64),
            _ => None,
        }
    }

    /// The value, if it is text, a file's path or an enumeration's value.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Value::Text(value) | Value::File(value) | Value::Enum { value, .. } => Some(value),
            _ => None,
        }
    }

    /// The value, if it names an object.
    pub fn object(&self, name: &str) -> Option<&ObjectRef> {
        if let Value::Object(value) = self.get(name)? { Some(value) } else { None }
    }

    /// Sets a value.
    pub fn set(&mut self, name: impl Into<String>, value: impl Into<Value>) {
        self.0.insert(name.into(), value.into());
    }

    /// Each name and value, in the order of the names.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Takes on those of `base`'s values that it lacks. Classes inherit member by member.
    pub(crate) fn inherit(&mut self, base: &Self) {
        for (name, inherited) in &base.0 {
            match (self.0.get_mut(name), inherited) {
                (None, _) => self.set(name, inherited.clone()),
                (Some(Value::Class { members, .. }), Value::Class { members: base, .. }) => {
                    members.inherit(base);
                }
                _ => {}
            }
        }
    }

    /// About how many bytes a copy takes.
    pub(crate) fn weight(&self) -> usize {
        let entries = self.iter().map(|(name, value)| name.len() + value.weight());
        entries.sum::<usize>() + self.0.len().div_ceil(6) * NODE
    }

    /// About how many more bytes it takes with one more name.
    pub(crate) fn weight_of_next(&self, name: &str) -> usize {
        name.len() + if self.0.len().is_multiple_of(6) { NODE } else { 0 }
    }
}

impl Value {
    fn weight(&self) -> usize {
        match self {
            Self::Text(text) | Self::File(text) => text.len(),
            Self::Enum { kind, value } => kind.len() + value.len(),
            Self::Object(ObjectRef { object, .. }) => object.len(),
            Self::Class { class, members } => class.len() + members.weight(),
            Self::List(items) => items.iter().map(|item| size_of::<Self>() + item.weight()).sum(),
            _ => 0,
        }
    }
}

macro_rules! conversions {
    ($($From:ty => $Variant:ident),*) => {$(
        impl From<$From> for Value {
            fn from(value: $From) -> Self {
                Self::$Variant(value.into())
            }
        }
    )*};
}
conversions!(bool => Bool, i32 => Int, i64 => Int, f64 => Float, &str => Text, String => Text);
