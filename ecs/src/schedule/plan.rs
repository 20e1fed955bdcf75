//! A phase's serial order, and which of its systems may run together.

use alloc::{format, vec::Vec};
use core::ops::Range;
use core::sync::atomic::AtomicUsize;
use core::time::Duration;

use super::node::Node;
use super::sort::{Item, Sorted, sort};
use crate::Error;
use crate::system::{Code, Ordering};

pub(super) struct Step {
    pub(super) node: usize,
    /// The steps that open the sets that it is in.
    pub(super) gates: Vec<usize>,
    /// 1 if it got past its condition in this run. Read only for gates.
    pub(super) passed: AtomicUsize,
    /// Whether it must stay on the calling thread in this run.
    pub(super) pinned: bool,
    /// Its index among the sorted systems. A gate has that of its set's first member, if any.
    item: Option<usize>,
}

/// Steps that do not conflict, and that wait only for earlier waves.
///
/// Waves give up some overlap that a task graph would find. In return a cheap one runs inline with
/// no bookkeeping, and a step that is pinned to the calling thread needs no hand-over.
pub(super) struct Wave {
    pub(super) steps: Vec<usize>,
    /// The measured time of the steps that sharing would overlap with each other.
    pub(super) overlap: Duration,
}

/// An exclusive system, or all the systems between two of those.
pub(super) struct Segment {
    pub(super) steps: Range<usize>,
    pub(super) exclusive: bool,
    /// The code and node of each step, if none has a condition or a gate. Such a run needs no more.
    pub(super) plain: Option<Vec<(Code, usize)>>,
    /// How long it took when it was last timed. It starts high, so that the first run is measured.
    pub(super) cost: Duration,
    /// Empty if no two steps can run together.
    pub(super) waves: Vec<Wave>,
}

#[derive(Default)]
pub(super) struct Plan {
    /// In serial order.
    pub(super) steps: Vec<Step>,
    pub(super) segments: Vec<Segment>,
    /// The nodes that have command queues, in serial order.
    pub(super) queueing: Vec<usize>,
    sorted: Sorted,
}

impl Plan {
    pub(super) fn new(phase: &str, nodes: &[Node], sets: &[Ordering]) -> Result<Self, Error> {
        let is_system = |&node: &usize| nodes[node].gate_of.is_none();
        let (systems, gates): (Vec<_>, Vec<_>) = (0..nodes.len()).partition(is_system);
        let item =
            |&node: &usize| Item { name: &nodes[node].name, ordering: &nodes[node].ordering };
        let items: Vec<_> = systems.iter().map(item).collect();
        let sorted = sort(&items, sets, &format!(" in phase `{phase}`"))?;

        let mut plan = Self::default();
        for &item in &sorted.order {
            let labels = &nodes[systems[item]].ordering.labels;
            let opens = |&&gate: &&usize| {
                nodes[gate].gate_of.as_ref().is_some_and(|set| labels.contains(set))
            };
            let own_gates =
                gates.iter().filter(opens).map(|&gate| plan.step(gate, Some(item))).collect();
            let step = plan.step(systems[item], Some(item));
            plan.steps[step].gates = own_gates;
        }
        // The condition of an empty set still takes its turn, or its event readers would lag.
        gates.iter().for_each(|&gate| _ = plan.step(gate, None));
        plan.sorted = sorted;
        plan.queueing = plan
            .steps
            .iter()
            .map(|step| step.node)
            .filter(|&node| !nodes[node].queues.is_empty())
            .collect();
        plan.segments = plan.split(nodes);
        Ok(plan)
    }

    /// The step of `node`, which is added if it has none.
    fn step(&mut self, node: usize, item: Option<usize>) -> usize {
        self.steps.iter().position(|step| step.node == node).unwrap_or_else(|| {
            self.steps.push(Step {
                node,
                gates: Vec::new(),
                passed: AtomicUsize::new(0),
                pinned: false,
                item,
            });
            self.steps.len() - 1
        })
    }

    /// Whether something other than registration puts one step before another.
    pub(super) fn orders(&self, earlier: usize, later: usize) -> bool {
        let items = self.steps[earlier].item.zip(self.steps[later].item);
        self.steps[later].gates.contains(&earlier)
            || items.is_some_and(|(a, b)| self.sorted.orders(a, b))
    }

    fn split(&self, nodes: &[Node]) -> Vec<Segment> {
        let exclusive = |step: &Step| nodes[step.node].access.is_exclusive();
        let mut start = 0;
        let segment = |steps: &[Step]| {
            let range = start..start + steps.len();
            start = range.end;
            let plain = |step: &Step| {
                nodes[step.node].plain_code().zip(step.gates.is_empty().then_some(step.node))
            };
            Segment {
                cost: Duration::MAX,
                plain: steps.iter().map(plain).collect(),
                waves: self.waves(range.clone(), nodes),
                steps: range,
                exclusive: exclusive(&steps[0]),
            }
        };
        self.steps.chunk_by(|a, b| !exclusive(a) && !exclusive(b)).map(segment).collect()
    }

    /// Puts each step in the wave after the last that holds one that it must wait for.
    fn waves(&self, steps: Range<usize>, nodes: &[Node]) -> Vec<Wave> {
        let access = |step: usize| &nodes[self.steps[step].node].access;
        let mut waves: Vec<Wave> = Vec::new();
        for step in steps.clone() {
            let blocks = |&earlier: &usize| {
                self.orders(earlier, step) || access(earlier).conflict(access(step)).is_some()
            };
            let wave = waves
                .iter()
                .rposition(|wave| wave.steps.iter().any(blocks))
                .map_or(0, |last| last + 1);
            if wave == waves.len() {
                waves.push(Wave { steps: Vec::new(), overlap: Duration::ZERO });
            }
            waves[wave].steps.push(step);
        }
        if waves.len() < steps.len() { waves } else { Vec::new() }
    }
}
