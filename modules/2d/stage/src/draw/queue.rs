//! One layer's instances, from the order in which they are met to batches in the order of drawing.
//!
//! What is sorted is *runs*: stretches of instances that nothing can come between. Like sprites that
//! were spawned together share runs. Runs that are met in order are drawn from where
//! they were written.

use std::ops::Range;
use std::sync::Arc;

use warpweft_backend_api::ShaderId;

use super::instance::{Instance, Sight};
use crate::{Blend, Color, Layer, Rect, View};

/// The room that a queue starts with, so that a layer of passing effects does not grow by doubling.
const USUAL_INSTANCES: usize = 1024;
const USUAL_RUNS: usize = 256;

/// A place in a layer's order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    depth: u32,
    y: u32,
    /// The index of the entity, or of the root of its tree.
    pub(crate) root: u32,
    /// Its place in that tree.
    pub(crate) member: u32,
}

impl Key {
    #[inline]
    pub(crate) fn new(depth: f32, y: f32, root: u32) -> Self {
        Self { depth: ordered(depth), y: ordered(y), root, member: 0 }
    }

    /// The place over everything of a depth.
    pub(crate) fn last_at(depth: f32) -> Self {
        Self { depth: ordered(depth), y: u32::MAX, root: u32::MAX, member: u32::MAX }
    }

    pub(crate) fn without_y(self) -> Self {
        Self { y: ordered(0.0), ..self }
    }
}

/// Bits that sort as the number does. NaN and -0 count as 0.
#[inline]
fn ordered(number: f32) -> u32 {
    let bits = if number.is_nan() { 0 } else { (number + 0.0).to_bits() };
    if bits >> 31 == 1 { !bits } else { bits | 1 << 31 }
}

/// What instances must share to be drawn together, beside a sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Style {
    pub(crate) blend: Blend,
    /// A game's own shader, and its parameters.
    pub(crate) effect: Option<(ShaderId, [f32; 4])>,
    pub(crate) clip: Option<Rect>,
}

#[derive(Clone, Copy)]
struct Run {
    key: Key,
    /// It ends where the next one starts.
    start: u32,
    style: u32,
    sheet: Option<u16>,
}

/// One draw call.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub(crate) instances: Range<u32>,
    pub(crate) style: Style,
    /// With none, any will do.
    pub(crate) sheet: Option<u16>,
    /// How many of the cuts it is over.
    pub(crate) tier: usize,
}

/// Instances that the draw list can hold on to, so that they are not copied into it.
#[derive(Default)]
pub(crate) struct Finished(pub(crate) Vec<Instance>);

impl AsRef<[u8]> for Finished {
    fn as_ref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

pub(crate) struct Queue {
    pub(crate) layer: Layer,
    /// The view that text is made sharp for.
    pub(crate) view: View,
    pub(crate) sight: Sight,
    pub(crate) instances: Vec<Instance>,
    runs: Vec<Run>,
    styles: Vec<Style>,
    /// The last sorted order, which mostly still holds.
    order: Vec<(Key, u32)>,
    spare: Vec<Instance>,
    pub(crate) spans: Vec<Span>,
    pub(crate) finished: Arc<Finished>,
}

impl Queue {
    pub(crate) fn new(view: View) -> Self {
        Self {
            layer: Layer::default(),
            view,
            sight: Sight::default(),
            instances: Vec::new(),
            runs: Vec::with_capacity(USUAL_RUNS),
            styles: Vec::with_capacity(4),
            order: Vec::with_capacity(USUAL_RUNS),
            spare: Vec::with_capacity(USUAL_INSTANCES),
            spans: Vec::with_capacity(4),
            finished: Arc::new(Finished(Vec::with_capacity(USUAL_INSTANCES))),
        }
    }

    pub(crate) fn reset(&mut self, layer: Layer, view: View, seen: Rect) {
        (self.layer, self.view, self.sight) = (layer, view, Sight::new(seen));
        self.instances = std::mem::take(self.finished_mut());
        self.instances.clear();
        self.runs.clear();
        self.styles.clear();
        self.spans.clear();
    }

    fn finished_mut(&mut self) -> &mut Vec<Instance> {
        if Arc::get_mut(&mut self.finished).is_none() {
            // The host has not submitted the last frame's list.
            self.finished = Arc::default();
        }
        &mut Arc::get_mut(&mut self.finished).expect("it has no other owner by now").0
    }

    /// Starts a run, which needs no sheet so far.
    #[inline]
    pub(crate) fn begin(&mut self, key: Key, mut style: Style) {
        if matches!(self.layer, Layer::Additive(_)) {
            style.blend = Blend::Add;
        }
        if self.styles.last() != Some(&style) {
            self.styles.push(style);
        }
        self.open(key, self.styles.len() as u32 - 1, None);
    }

    /// Starts a run in the style of the last.
    #[inline]
    pub(crate) fn begin_like_last(&mut self, key: Key, sheet: Option<u16>) {
        self.open(key, self.styles.len() as u32 - 1, sheet);
    }

    #[inline]
    fn open(&mut self, key: Key, style: u32, sheet: Option<u16>) {
        let run = Run { key, start: self.instances.len() as u32, style, sheet };
        match self.runs.last_mut() {
            Some(empty) if empty.start == run.start => *empty = run,
            _ => self.runs.push(run),
        }
    }

    /// Says which sheet the instances that follow are on.
    #[inline]
    pub(crate) fn use_sheet(&mut self, sheet: u16) {
        if let Some(&Run { key, style, sheet: present, .. }) = self.runs.last()
            && present != Some(sheet)
        {
            self.open(key, style, Some(sheet));
        }
    }

    /// Adds an instance to the run, if it is in sight.
    #[inline(always)]
    pub(crate) fn push(&mut self, instance: Instance) {
        if self.sight.sees(&instance) {
            self.instances.push(instance);
        }
    }

    /// Adds those that are in sight.
    #[inline(always)]
    pub(crate) fn extend(&mut self, instances: impl Iterator<Item = Instance>) {
        // Locals stay in registers, where the queue's fields would be read again for each.
        let (sight, mut kept) = (self.sight, std::mem::take(&mut self.instances));
        instances.filter(|instance| sight.sees(instance)).for_each(|instance| kept.push(instance));
        self.instances = kept;
    }

    /// Adds the run's instances again, as silhouettes.
    pub(crate) fn paint_over(&mut self, color: Color) {
        let end = self.instances.len();
        self.instances.extend_from_within(self.runs.last().map_or(end, |run| run.start as usize)..);
        self.instances[end..].iter_mut().for_each(|copy| *copy = copy.silhouette(color));
    }

    /// Sorts, and joins runs into spans. None reaches across one of the ascending depths in `cuts`.
    /// What reads one of the `targets` is joined with nothing else, so that it can be left out.
    pub(crate) fn finish(&mut self, cuts: &[(f32, usize)], targets: &[u16]) {
        let total = self.instances.len() as u32;
        self.runs.pop_if(|run| run.start == total);
        if matches!(self.layer, Layer::Additive(_)) {
            let by_sheet =
                |run: &Run| Key { root: run.sheet.map_or(0, u32::from), ..Key::default() };
            self.runs.iter_mut().for_each(|run| run.key = by_sheet(run));
        }
        let in_place = self.runs.is_sorted_by_key(|run| run.key);
        if !in_place {
            self.sort();
            self.spare.clear();
            self.spare.reserve(self.instances.len());
        }

        let mut end = 0;
        for turn in 0..self.runs.len() {
            let at = if in_place { turn } else { self.order[turn].1 as usize };
            let run = self.runs[at];
            let stop = self.runs.get(at + 1).map_or(total, |next| next.start);
            if !in_place {
                self.spare.extend_from_slice(&self.instances[run.start as usize..stop as usize]);
            }
            let instances = end..end + (stop - run.start);
            end = instances.end;
            let tier = cuts.partition_point(|&(depth, _)| ordered(depth) < run.key.depth);
            let (style, sheet) = (&self.styles[run.style as usize], run.sheet);
            match self.spans.last_mut() {
                Some(last) if last.takes(style, sheet, tier, targets) => {
                    (last.instances.end, last.sheet) = (end, last.sheet.or(sheet));
                }
                _ => self.spans.push(Span { instances, style: *style, sheet, tier }),
            }
        }
        if !in_place {
            std::mem::swap(&mut self.instances, &mut self.spare);
        }
        *self.finished_mut() = std::mem::take(&mut self.instances);
    }

    /// It starts from the last order, and a sort takes one pass over what is sorted already.
    fn sort(&mut self) {
        let count = self.runs.len() as u32;
        self.order.retain(|&(_, at)| at < count);
        self.order.extend((self.order.len() as u32..count).map(|at| (Key::default(), at)));
        self.order.iter_mut().for_each(|(key, at)| *key = self.runs[*at as usize].key);
        self.order.sort_unstable();
    }
}

impl Span {
    #[inline]
    fn takes(&self, style: &Style, sheet: Option<u16>, tier: usize, targets: &[u16]) -> bool {
        let shares_sheet = match (self.sheet, sheet) {
            (Some(one), None) | (None, Some(one)) => !targets.contains(&one),
            (own, other) => own == other,
        };
        shares_sheet && self.tier == tier && self.style == *style
    }
}
