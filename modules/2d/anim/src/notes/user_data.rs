//! Text, colours and typed properties.

use std::collections::BTreeMap;

use glam::IVec2;

use crate::{Name, PixelRect};

/// Typed values by name.
pub type Properties = BTreeMap<String, Property>;

/// What an artist or a script has attached to a sprite, layer, cel, tag, slice, tileset or tile.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct UserData {
    /// It is empty if there is none.
    pub text: Name,
    /// Red, green, blue and alpha.
    pub color: Option<[u8; 4]>,
    /// The user's own properties.
    pub properties: Properties,
    /// Those of the editor's extensions, by each one's id.
    pub extensions: BTreeMap<Name, Properties>,
}

/// A typed value in [`UserData`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// No value.
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number of any width that fits.
    Integer(i64),
    /// A whole number that is too large for [`Integer`](Self::Integer).
    Unsigned(u64),
    /// A fixed-point or floating-point number.
    Number(f64),
    /// Text.
    Text(String),
    /// An x and a y.
    Point(IVec2),
    /// A width and a height.
    Size(IVec2),
    /// A rectangle.
    Area(PixelRect),
    /// Values in order, of any types.
    List(Vec<Property>),
    /// Values by name.
    Map(Properties),
    /// A UUID's bytes.
    Uuid([u8; 16]),
}

impl From<u64> for Property {
    fn from(number: u64) -> Self {
        number.try_into().map_or(Self::Unsigned(number), Self::Integer)
    }
}
