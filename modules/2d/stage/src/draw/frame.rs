//! The queues and draw calls of all the worlds in one frame.

use std::ops::Range;

use warpweft_assets::{Handle, Image};

use super::queue::{Key, Queue, Span, Style};
use super::{Instance, Look};
use crate::{Color, Layer, Layers, Rect, View};

/// A span, as it is drawn through one view.
pub(crate) struct Call {
    pub(crate) target: Option<Handle<Image>>,
    pub(crate) view: View,
    pub(crate) queue: usize,
    pub(crate) span: Span,
}

#[derive(Default)]
pub(crate) struct Frame {
    /// They are handed out in the same order in each frame, so each keeps a size that suits it.
    pub(crate) queues: Vec<Queue>,
    /// The queues of the world that is being drawn.
    open: Range<usize>,
    /// That world's additive layers by depth, each with its queue.
    additive: Vec<(f32, usize)>,
    /// The sheets that it draws into.
    pub(super) targets: Vec<u16>,
    pub(crate) calls: Vec<Call>,
    /// What the lowest world cleared the screen to.
    pub(super) cleared: Option<Color>,
}

impl Frame {
    pub(crate) fn clear(&mut self) {
        self.open = 0..0;
        self.calls.clear();
        self.cleared = None;
    }

    pub(super) fn begin_world(&mut self) {
        self.open.start = self.open.end;
        self.targets.clear();
    }

    /// Opens a queue for what is `seen` of a layer.
    pub(super) fn open(&mut self, layer: Layer, view: View, seen: Rect) -> usize {
        let index = self.open.end;
        if index == self.queues.len() {
            self.queues.push(Queue::new(view));
        }
        self.queues[index].reset(layer, view, seen);
        self.open.end += 1;
        index
    }

    /// Has a layer's queue take what a view shows, as well as what it takes already.
    pub(super) fn watch(&mut self, layer: Layer, view: View) {
        match self.find(layer.space()) {
            Some(index) => self.queues[index].sight.widen(view.visible()),
            None => _ = self.open(layer.space(), view, view.visible()),
        }
    }

    /// Opens a queue that fills a viewport with one colour, or with none is empty.
    pub(super) fn wash(&mut self, viewport: Rect, color: Option<Color>) -> usize {
        let view = View { viewport, corner: viewport.min, scale: 1.0, snap: false };
        let index = self.open(Layer::Screen, view, viewport);
        if let Some(color) = color {
            let (queue, identity) = (&mut self.queues[index], &glam::Affine2::IDENTITY);
            queue.begin(Key::default(), Style::default());
            queue.push(Instance::within(
                identity,
                viewport.min,
                viewport.size(),
                Look::SOLID,
                color,
            ));
        }
        index
    }

    #[inline]
    fn find(&self, layer: Layer) -> Option<usize> {
        self.open.clone().find(|&index| self.queues[index].layer == layer)
    }

    /// A layer's queue, unless nothing shows that layer.
    #[inline]
    pub(super) fn queue(&mut self, layer: Layer) -> Option<&mut Queue> {
        let index = self.find(layer).or_else(|| {
            let space = &self.queues[self.find(layer.space())?];
            Some(self.open(layer, space.view, space.sight.rect()))
        })?;
        Some(&mut self.queues[index])
    }

    /// Sorts and batches the world's queues, and gives their indices.
    pub(super) fn finish_world(&mut self, layers: &Layers) -> Range<usize> {
        self.additive.clear();
        for index in self.open.clone() {
            if let layer @ Layer::Additive(_) = self.queues[index].layer {
                self.additive.push((layers.depth(layer), index));
            }
        }
        self.additive.sort_unstable_by_key(|&(depth, index)| (Key::new(depth, 0.0, 0), index));
        for queue in &mut self.queues[self.open.clone()] {
            let cuts = if queue.layer == Layer::World { &self.additive[..] } else { &[] };
            queue.finish(cuts, &self.targets);
        }
        self.open.clone()
    }

    /// Adds the calls that draw a layer through a view. The world's include its additive layers.
    pub(super) fn call_layer(
        &mut self,
        layer: Layer,
        view: View,
        target: Option<(&Handle<Image>, u16)>,
    ) {
        let Some(queue) = self.find(layer) else { return };
        let Self { queues, additive, calls, .. } = self;
        let mut call = |queue: usize, tier: usize| {
            // A texture cannot be read while it is drawn to.
            let reads_target =
                |span: &Span| target.is_some_and(|(_, sheet)| span.sheet == Some(sheet));
            let spans =
                queues[queue].spans.iter().filter(|span| span.tier == tier && !reads_target(span));
            let target = target.map(|(image, _)| image);
            calls.extend(spans.map(|span| Call {
                target: target.cloned(),
                view,
                queue,
                span: span.clone(),
            }));
        };
        call(queue, 0);
        for (tier, &(_, glows)) in (1..).zip(additive.iter().filter(|_| layer == Layer::World)) {
            call(glows, 0);
            call(queue, tier);
        }
    }

    /// Adds the calls of one queue, through its own view.
    pub(super) fn call_queue(&mut self, queue: usize) {
        let Queue { view, ref spans, .. } = self.queues[queue];
        self.calls.extend(spans.iter().map(|span| Call {
            target: None,
            view,
            queue,
            span: span.clone(),
        }));
    }
}
