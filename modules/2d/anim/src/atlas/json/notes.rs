//! What Aseprite's exports add: tags, slices and the user data of cels.

use serde::Deserialize;

use super::loose::{Value, Whole};
use super::{Point, Rect};
use crate::{AtlasFrame, Direction, Name, Property, SliceKey, UserData};

#[derive(Deserialize)]
#[serde(expecting = "a tag")]
pub(in crate::atlas) struct Tag {
    name: Name,
    from: Whole<usize>,
    to: Whole<usize>,
    direction: Option<String>,
    repeat: Option<Whole<u32>>,
    data: Option<Name>,
    color: Option<String>,
    properties: Option<Value>,
}

#[derive(Deserialize)]
#[serde(expecting = "a layer")]
pub(in crate::atlas) struct Layer {
    cels: Option<Vec<Cel>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a cel")]
struct Cel {
    frame: Whole<usize>,
    data: Option<Name>,
}

#[derive(Deserialize)]
#[serde(expecting = "a slice")]
pub(in crate::atlas) struct Slice {
    name: Name,
    keys: Option<Vec<Key>>,
    data: Option<Name>,
    color: Option<String>,
    properties: Option<Value>,
}

#[derive(Deserialize)]
#[serde(expecting = "a slice's key")]
struct Key {
    frame: Whole<usize>,
    bounds: Rect<i32>,
    center: Option<Rect<i32>>,
    pivot: Option<Point<Whole<i32>>>,
}

impl From<Tag> for crate::Tag {
    fn from(tag: Tag) -> Self {
        let direction = match tag.direction.as_deref() {
            Some("reverse") => Direction::Reverse,
            Some("pingpong") => Direction::PingPong,
            Some("pingpong_reverse") => Direction::PingPongReverse,
            _ => Direction::Forward,
        };
        Self {
            name: tag.name,
            from: tag.from.0,
            to: tag.to.0,
            direction,
            repeat: tag.repeat.unwrap_or_default().0,
            user_data: user_data(tag.data, tag.color, tag.properties),
        }
    }
}

impl From<Slice> for crate::Slice {
    fn from(Slice { name, keys, data, color, properties }: Slice) -> Self {
        let keys = keys.into_iter().flatten().map(|key| SliceKey {
            frame: key.frame.0,
            area: key.bounds.into(),
            center: key.center.map(Into::into),
            pivot: key.pivot.map(Into::into),
        });
        Self::new(name, keys.collect(), user_data(data, color, properties))
    }
}

impl Layer {
    /// Makes a marker of each cel's text.
    pub(in crate::atlas) fn mark(self, frames: &mut [AtlasFrame]) {
        for Cel { frame, data } in self.cels.into_iter().flatten() {
            if let Some(frame) = frames.get_mut(frame.0) {
                frame.markers.extend(data.filter(|text| !text.is_empty()));
            }
        }
    }
}

/// The colour is written as `#rrggbbaa`.
fn user_data(text: Option<Name>, color: Option<String>, properties: Option<Value>) -> UserData {
    let digits = color.as_deref().and_then(|color| color.strip_prefix('#'));
    let rgba = digits.filter(|it| it.len() == 8).and_then(|it| u32::from_str_radix(it, 16).ok());
    let (text, color) = (text.unwrap_or_default(), rgba.map(u32::to_be_bytes));
    match properties {
        Some(Value(Property::Map(properties))) => {
            UserData { text, color, properties, ..UserData::default() }
        }
        _ => UserData { text, color, ..UserData::default() },
    }
}
