//! Sorting systems or phases by `before` and `after`, and then by registration.

use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::string::{String, ToString};
use alloc::{format, vec, vec::Vec};
use core::cmp::Reverse;

use crate::Error;
use crate::system::{Label, Ordering};

pub(super) struct Item<'a> {
    pub(super) name: &'a str,
    pub(super) ordering: &'a Ordering,
}

#[derive(Default)]
pub(super) struct Sorted {
    /// Indices of the items.
    pub(super) order: Vec<usize>,
    /// For each item, whether each other one is ordered before it, directly or through others.
    follows: Vec<Vec<bool>>,
}

impl Sorted {
    pub(super) fn orders(&self, earlier: usize, later: usize) -> bool {
        self.follows[later][earlier]
    }
}

/// The items are the first nodes. Each label then has two: its members lie between them. So an
/// order passes through a set even while that has no members.
struct Graph<'a> {
    items: usize,
    names: Vec<&'a str>,
    predecessors: Vec<Vec<usize>>,
    /// Each label's opening node. Its closing node is the next.
    labels: BTreeMap<&'a Label, usize>,
}

/// `sets` order the items that have their labels. `scope` ends the message for an unknown label.
pub(super) fn sort(items: &[Item<'_>], sets: &[Ordering], scope: &str) -> Result<Sorted, Error> {
    let mut graph = Graph {
        items: items.len(),
        names: items.iter().map(|item| item.name).collect(),
        predecessors: vec![Vec::new(); items.len()],
        labels: BTreeMap::new(),
    };
    for (node, item) in items.iter().enumerate() {
        for label in &item.ordering.labels {
            let opening = graph.declare(label);
            graph.predecessors[node].push(opening);
            graph.predecessors[opening + 1].push(node);
        }
    }
    let set_nodes: Vec<_> = sets.iter().map(|set| graph.declare(&set.labels[0])).collect();
    for (node, item) in items.iter().enumerate() {
        graph.constrain(node, node, item.ordering, scope)?;
    }
    for (set, opening) in sets.iter().zip(set_nodes) {
        graph.constrain(opening, opening + 1, set, scope)?;
    }
    graph.sort()
}

impl<'a> Graph<'a> {
    fn declare(&mut self, label: &'a Label) -> usize {
        *self.labels.entry(label).or_insert_with(|| {
            let opening = self.names.len();
            self.names.extend([&*label.name; 2]);
            self.predecessors.extend([vec![], vec![opening]]);
            opening
        })
    }

    /// Orders something that starts at the node `first` and ends at the node `last`.
    fn constrain(
        &mut self,
        first: usize,
        last: usize,
        ordering: &Ordering,
        scope: &str,
    ) -> Result<(), Error> {
        let find = |label: &Label| {
            self.labels.get(label).copied().ok_or_else(|| Error::UnknownLabel {
                label: label.to_string(),
                wanted_by: format!("`{}`{scope}", self.names[first]),
            })
        };
        for label in &ordering.before {
            self.predecessors[find(label)?].push(last);
        }
        for label in &ordering.after {
            self.predecessors[first].push(find(label)? + 1);
        }
        Ok(())
    }

    fn sort(&self) -> Result<Sorted, Error> {
        let nodes = self.names.len();
        let mut successors = vec![Vec::new(); nodes];
        for (node, predecessors) in self.predecessors.iter().enumerate() {
            predecessors.iter().for_each(|&earlier| successors[earlier].push(node));
        }
        // Labels are passed as soon as they can be, so that they never delay an item.
        let priority = |node: usize| Reverse((node < self.items, node));
        let mut waiting: Vec<usize> = self.predecessors.iter().map(Vec::len).collect();
        let mut ready: BinaryHeap<_> =
            (0..nodes).filter(|&node| waiting[node] == 0).map(priority).collect();
        let mut sorted =
            Sorted { order: Vec::new(), follows: vec![vec![false; self.items]; nodes] };

        while let Some(Reverse((is_item, node))) = ready.pop() {
            let mut reached = sorted.follows[node].clone();
            if is_item {
                sorted.order.push(node);
                reached[node] = true;
            }
            for &next in &successors[node] {
                sorted.follows[next]
                    .iter_mut()
                    .zip(&reached)
                    .for_each(|(follows, reached)| *follows |= reached);
                waiting[next] -= 1;
                ready.extend((waiting[next] == 0).then(|| priority(next)));
            }
        }
        sorted.follows.truncate(self.items);
        match waiting.iter().position(|&count| count > 0) {
            Some(stuck) => Err(Error::Cycle { members: self.cycle_behind(stuck, &waiting) }),
            None => Ok(sorted),
        }
    }

    /// Every stuck node has a stuck predecessor, so walking back from one ends in a cycle.
    fn cycle_behind(&self, stuck: usize, waiting: &[usize]) -> Vec<String> {
        let mut path = vec![stuck];
        let start = loop {
            let mut predecessors = self.predecessors[path[path.len() - 1]].iter().copied();
            let earlier =
                predecessors.find(|&node| waiting[node] > 0).expect("it waits for something");
            match path.iter().position(|&node| node == earlier) {
                Some(start) => break start,
                None => path.push(earlier),
            }
        };
        let mut members: Vec<String> =
            path[start..].iter().rev().map(|&node| self.names[node].into()).collect();
        members.dedup();
        if members.len() > 1 && members.first() == members.last() {
            members.pop();
        }
        members
    }
}
