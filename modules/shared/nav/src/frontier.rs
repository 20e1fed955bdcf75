//! The tiles that a search has reached, and which to go on from next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;

use crate::grid::is_within_extent;
use crate::pages::Pages;
use crate::steps::{Heading, Headings};

/// The cheapest way to a tile so far.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub(crate) cost: u64,
    pub(crate) heading: Heading,
    /// How many steps it has come along that heading. A start has come none.
    pub(crate) steps: u8,
    /// Where to go on to.
    pub(crate) onward: Headings,
}

impl Arrival {
    pub(crate) fn start(onward: Headings) -> Self {
        Self { cost: 0, heading: Heading::default(), steps: 0, onward }
    }
}

/// An arrival's fields, packed with what has become of them.
#[derive(Clone, Copy, Default)]
struct Node {
    cost: u64,
    heading: Heading,
    steps: u8,
    /// The headings that arrivals at this cost have asked for. A tile that is not reached has none.
    asked: Headings,
    /// Those of them that are still to be followed.
    waiting: Headings,
}

impl Node {
    fn arrival(self) -> Arrival {
        Arrival { cost: self.cost, heading: self.heading, steps: self.steps, onward: self.waiting }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Frontier {
    nodes: Pages<Node>,
    /// By the whole estimate, then what remains of it, then the row and the column.
    queue: BinaryHeap<Reverse<(u128, i32, i32)>>,
}

impl Frontier {
    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
        self.queue.clear();
    }

    /// Takes a way to a tile, unless it knows a cheaper one. Of equal ways the earliest is kept, but
    /// each is followed onward, since each leaves out other headings.
    #[inline]
    pub(crate) fn offer(&mut self, tile: IVec2, way: Arrival, remaining: impl FnOnce() -> u64) {
        if !is_within_extent(tile) {
            return;
        }
        let Arrival { cost, heading, steps, onward } = way;
        let node = self.nodes.get_mut(tile);
        if node.asked == Headings::NONE || cost < node.cost {
            *node = Node { cost, heading, steps, asked: onward, waiting: onward };
        } else {
            let new = onward.without(node.asked);
            if cost > node.cost || new == Headings::NONE {
                return;
            }
            (node.asked, node.waiting) = (node.asked.union(new), node.waiting.union(new));
        }
        let remaining = remaining();
        let order = u128::from(cost.saturating_add(remaining)) << 64 | u128::from(remaining);
        self.queue.push(Reverse((order, tile.y, tile.x)));
    }

    /// The most promising tile that has not been followed onward. It then counts as followed.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<(IVec2, Arrival)> {
        let tile = self.peek()?;
        self.queue.pop();
        let node = self.nodes.get_mut(tile);
        let arrival = node.arrival();
        node.waiting = Headings::NONE;
        Some((tile, arrival))
    }

    /// The tile that `pop` would give.
    #[inline]
    pub(crate) fn peek(&mut self) -> Option<IVec2> {
        loop {
            let &Reverse((_, y, x)) = self.queue.peek()?;
            if self.nodes.get_mut(IVec2 { x, y }).waiting != Headings::NONE {
                return Some(IVec2 { x, y });
            }
            self.queue.pop();
        }
    }

    /// The way to a tile that has been popped.
    pub(crate) fn settled(&self, tile: IVec2) -> Option<Arrival> {
        let node = self.nodes.get(tile);
        (node.asked != Headings::NONE && node.waiting == Headings::NONE).then(|| node.arrival())
    }

    /// Every tile from a start to `end`, which has been reached.
    pub(crate) fn trace(&self, end: IVec2, path: &mut Vec<IVec2>) {
        path.clear();
        path.push(end);
        let mut tile = end;
        while let Node { heading, steps: steps @ 1.., .. } = self.nodes.get(tile) {
            for _ in 0..steps {
                tile -= heading.offset();
                path.push(tile);
            }
        }
        path.reverse();
    }
}
