//! Building, walking and despawning a tree.
//!
//! Timed: spawning `size` nodes breadth first, a call each, with a `Health` and a link to the
//! parent; one depth-first walk through the lists of children that adds up the `Health`; and one
//! recursive despawn of the root. A parent has 1 to 7 children. The world is kept between runs.

#[cfg(feature = "peers")]
mod bevy;
mod hecs;
mod warpweft;

use std::iter;

use super::workload::{self, Entry};
use crate::ecs::components::Health;
use crate::ecs::contenders::{BEVY, HECS};
use crate::ecs::store::{Entities, combine};
use crate::harness::{Contender, OURS, Random, Workload};

pub(super) fn workload(name: &'static str) -> Workload {
    let entries: Vec<Entry> = vec![
        (OURS, contender::<warpweft_ecs::World>),
        (HECS, contender::<::hecs::World>),
        #[cfg(feature = "peers")]
        (BEVY, contender::<bevy_ecs::world::World>),
    ];
    workload::new(name, &[BEVY], entries)
}

/// A library's hierarchy.
trait Tree: Entities {
    /// Spawns a node that has no parent.
    fn spawn_root(&mut self, health: Health) -> Self::Id;

    /// Spawns a node as the last child of another.
    fn spawn_child(&mut self, health: Health, parent: Self::Id) -> Self::Id;

    /// Folds [`add_child`] over a node's children, from its own [`weight`].
    fn total(&mut self, root: Self::Id) -> u64;

    /// Despawns a node and all below it.
    fn despawn_tree(&mut self, root: Self::Id);

    /// The number of nodes alive. Never timed.
    fn nodes(&mut self) -> usize;
}

#[inline(always)]
fn weight(health: &Health) -> u64 {
    health.0.cast_unsigned().into()
}

/// Adds a child's total to a sum. The rotation makes the shape and order of the tree show.
#[inline(always)]
fn add_child(sum: u64, child: u64) -> u64 {
    sum.rotate_left(1).wrapping_add(child)
}

fn contender<W: Tree>(size: usize) -> Contender {
    let mut random = Random::new(4);
    let families = (0_u32..).flat_map(|parent| iter::repeat_n(parent, 1 + random.below(7)));
    let parents: Vec<_> = families.take(size - 1).collect();
    let mut ids = Vec::with_capacity(size);
    Contender::prepared(
        (W::empty(), 0_u64),
        |(world, _)| world.tidy(),
        move |(world, sum)| {
            ids.clear();
            ids.push(world.spawn_root(Health(0)));
            for &parent in &parents {
                ids.push(world.spawn_child(Health(ids.len() as i32), ids[parent as usize]));
            }
            *sum = sum.wrapping_add(world.total(ids[0]));
            world.despawn_tree(ids[0]);
        },
        |(world, sum)| combine([*sum, world.nodes() as u64]),
    )
}
