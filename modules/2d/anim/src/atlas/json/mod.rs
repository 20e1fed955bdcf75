//! The JSON that TexturePacker and its kin write. Aseprite's exports add to its `meta`.

mod escape;
mod loose;
mod notes;

use glam::{IVec2, UVec2, Vec2};
use serde::Deserialize;
use warpweft_assets::{Handle, Image, LoadError, decode_json, decode_text};

pub(super) use self::loose::{Entries, Number};
use self::loose::{Flag, Label, Value, Whole};
use crate::{AtlasFrame, Name, PixelRect, Property};

#[derive(Deserialize)]
#[serde(expecting = "an atlas")]
pub(super) struct Pack {
    pub(super) frames: Option<Entries<Frame>>,
    pub(super) textures: Option<Vec<Texture>>,
    pub(super) animations: Option<Entries<Animation>>,
    pub(super) meta: Option<Meta>,
}

impl Pack {
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, LoadError> {
        decode_json(escape::user_data(&decode_text(bytes)?).as_bytes())
    }
}

/// The names of its frames. Engines also keep shapes of their own under `animations`.
#[derive(Deserialize)]
#[serde(from = "Value")]
pub(super) struct Animation(pub(super) Option<Vec<Name>>);

impl From<Value> for Animation {
    fn from(Value(value): Value) -> Self {
        Self(match value {
            Property::List(frames) => frames.into_iter().map(Label::of).collect(),
            _ => None,
        })
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a texture")]
pub(super) struct Texture {
    pub(super) image: Option<String>,
    pub(super) scale: Option<Number>,
    pub(super) frames: Entries<Frame>,
}

#[derive(Default, Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct Meta {
    pub(super) image: Option<String>,
    pub(super) scale: Option<Number>,
    #[serde(alias = "relatedMultiPacks")]
    pub(super) related_multi_packs: Option<Vec<String>>,
    #[serde(rename = "frameTags")]
    pub(super) tags: Option<Vec<notes::Tag>>,
    pub(super) layers: Option<Vec<notes::Layer>>,
    pub(super) slices: Option<Vec<notes::Slice>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a frame", rename_all = "camelCase")]
pub(super) struct Frame {
    filename: Option<Label>,
    name: Option<Label>,
    frame: Rect<u16>,
    rotated: Option<Flag>,
    trimmed: Option<Flag>,
    sprite_source_size: Option<Kept>,
    source_size: Option<Size>,
    pivot: Option<Point<Number>>,
    anchor: Option<Point<Number>>,
    borders: Option<Borders>,
    /// The middle of a nine-slice, in the untrimmed picture.
    scale9_borders: Option<Rect<i32>>,
    duration: Option<Whole<u32>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a rectangle", bound = "T: TryFrom<i64>")]
struct Rect<T> {
    x: Whole<T>,
    y: Whole<T>,
    w: Whole<u16>,
    h: Whole<u16>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a point")]
struct Point<T> {
    x: T,
    y: T,
}

/// The part of the untrimmed picture that was packed.
#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a rectangle")]
struct Kept {
    x: Whole<i32>,
    y: Whole<i32>,
    w: Option<Whole<i32>>,
    h: Option<Whole<i32>>,
}

impl Kept {
    /// Aseprite counts its inner padding as part of the frame, and not of this.
    fn unpadded(self, frame: PixelRect) -> Option<PixelRect> {
        let size = IVec2::new(self.w?.0, self.h?.0);
        let (size, padding) = (UVec2::try_from(size).ok()?, frame.size().as_ivec2() - size);
        let IVec2 { x, y } = frame.corner() + padding / 2;
        (padding.x > 0 && padding.x == padding.y && padding.x % 2 == 0)
            .then(|| PixelRect::new(x, y, size.x, size.y))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a size")]
struct Size {
    w: Whole<u16>,
    h: Whole<u16>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(expecting = "four borders", default)]
struct Borders {
    left: Whole<u16>,
    top: Whole<u16>,
    right: Whole<u16>,
    bottom: Whole<u16>,
}

impl<T: Into<i32>> From<Rect<T>> for PixelRect {
    fn from(Rect { x, y, w, h }: Rect<T>) -> Self {
        Self::new(x.0.into(), y.0.into(), w.0.into(), h.0.into())
    }
}

impl From<Point<Whole<i32>>> for IVec2 {
    fn from(Point { x, y }: Point<Whole<i32>>) -> Self {
        Self::new(x.0, y.0)
    }
}

impl Frame {
    /// `key` is its name in the hash form.
    pub(super) fn on(self, image: &Handle<Image>, key: Option<Name>, scale: f32) -> AtlasFrame {
        let (area, kept) = (self.frame.into(), self.sprite_source_size);
        let area = kept.and_then(|kept| kept.unpadded(area)).unwrap_or(area);
        let mut frame = AtlasFrame::new(image.clone(), area);
        let trimmed = self.trimmed.map(|flag| flag.0);
        // A packer that crops says so by leaving `trimmed` false.
        if trimmed != Some(false) {
            let size = self.source_size.map(|Size { w, h }| UVec2::new(w.0.into(), h.0.into()));
            frame.source_size = size.unwrap_or(frame.source_size);
            frame.offset = kept.map_or(IVec2::ZERO, |kept| IVec2::new(kept.x.0, kept.y.0));
        }
        let around = |middle: PixelRect| {
            let near = middle.corner();
            let far = frame.source_size.as_ivec2().saturating_sub(near);
            let far = far.saturating_sub_unsigned(middle.size());
            [near.x, near.y, far.x, far.y].map(|border| border.clamp(0, u16::MAX.into()) as u16)
        };
        let borders = self.borders.map(|it| [it.left.0, it.top.0, it.right.0, it.bottom.0]);
        let pivot = self.anchor.or(self.pivot).map(|it| Vec2::new(it.x.0 as f32, it.y.0 as f32));
        AtlasFrame {
            name: key.or(self.filename.or(self.name).map(|label| label.0)).unwrap_or_default(),
            turned: self.rotated.is_some_and(|flag| flag.0),
            trimmed: trimmed.unwrap_or(frame.source_size != frame.area.size()),
            pivot: pivot.unwrap_or(frame.pivot),
            borders: borders.or(self.scale9_borders.map(|middle| around(middle.into()))),
            scale,
            milliseconds: self.duration.map(|duration| duration.0),
            ..frame
        }
    }
}
