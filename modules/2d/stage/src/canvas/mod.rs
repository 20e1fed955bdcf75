//! Drawing for one frame, with no entities.

mod pen;
mod quad;

use std::ops::Range;

use glam::{Affine2, Vec2};
use warpweft_assets::{Handle, Image};
use warpweft_ecs::prelude::*;

pub use pen::Pen;
pub use quad::{Quad, Quads};

use crate::draw::Instance;
use crate::{BitmapTextStyle, Blend, Effect, Filter, Layer, NineSlice, Rect, Sprite, TextStyle};

/// The service on which any system draws for one frame, as `OutsideMut<Canvas>`.
///
/// What a system draws is shown with its own world, through that world's camera. It keeps its
/// memory from frame to frame.
#[derive(Debug, Default)]
pub struct Canvas(pub(crate) Recording);

impl Canvas {
    /// A pen for a layer, at depth 0. It draws over the entities of its depth, in the order of the
    /// calls.
    pub fn pen(&mut self, layer: Layer) -> Pen<'_> {
        let (blend, effect, clip, filter) = Default::default();
        let setting = Setting { layer, depth: 0.0, y: f32::INFINITY, blend, effect, clip, filter };
        Pen { recording: &mut self.0, setting }
    }

    /// A pen that draws over everything in the world, for looking at what is not seen.
    pub fn debug(&mut self) -> Pen<'_> {
        self.pen(Layer::World).with_depth(f32::INFINITY)
    }
}

/// How a pen draws.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setting {
    pub(crate) layer: Layer,
    pub(crate) depth: f32,
    pub(crate) y: f32,
    pub(crate) blend: Blend,
    pub(crate) effect: Option<Effect>,
    pub(crate) clip: Option<Rect>,
    pub(crate) filter: Option<Filter>,
}

#[derive(Debug)]
pub(crate) enum Content {
    Figures,
    Quads(Option<Handle<Image>>),
    Sprite(Sprite, Option<NineSlice>, Affine2),
    BitmapText(Vec2, BitmapTextStyle, Range<usize>),
    Text(Affine2, TextStyle, Range<usize>),
}

#[derive(Debug)]
pub(crate) struct Stroke {
    pub(crate) setting: Setting,
    pub(crate) content: Content,
    /// Its instances end where the next stroke's start.
    start: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Recording {
    strokes: Vec<Stroke>,
    instances: Vec<Instance>,
    pub(crate) words: String,
}

impl Recording {
    pub(crate) fn clear(&mut self) {
        self.strokes.clear();
        self.instances.clear();
        self.words.clear();
    }

    pub(crate) fn strokes(&self) -> impl Iterator<Item = (&Stroke, &[Instance])> {
        let ends = self.strokes.iter().skip(1).map(|next| next.start).chain([self.instances.len()]);
        self.strokes
            .iter()
            .zip(ends)
            .map(|(stroke, end)| (stroke, &self.instances[stroke.start..end]))
    }
}

/// What a world's systems drew before `When::Draw`. It cannot wait on the canvas, since the scenes
/// below draw first.
#[derive(Resource, Default)]
#[resource(left_out)]
pub(crate) struct DrawnEarly(pub(crate) Recording);

pub(crate) fn set_aside(mut canvas: OutsideMut<Canvas>, mut early: ResMut<DrawnEarly>) {
    early.0.clear();
    if !canvas.0.strokes.is_empty() {
        std::mem::swap(&mut canvas.0, &mut early.0);
    }
}
