//! bevy_ecs: its `ChildOf` relationship, and one lookup a node.

use bevy_ecs::prelude::{ChildOf, Children, Entity, Query, World};

use super::{Tree, add_child, weight};
use crate::ecs::components::Health;

type Node = (&'static Health, Option<&'static Children>);

impl Tree for World {
    fn spawn_root(&mut self, health: Health) -> Entity {
        self.spawn(health).id()
    }

    #[inline]
    fn spawn_child(&mut self, health: Health, parent: Entity) -> Entity {
        self.spawn((health, ChildOf(parent))).id()
    }

    fn total(&mut self, root: Entity) -> u64 {
        total(&self.query::<Node>().query(self), root)
    }

    fn despawn_tree(&mut self, root: Entity) {
        self.despawn(root);
    }

    fn nodes(&mut self) -> usize {
        // Resources are entities too.
        self.query::<&Health>().iter(self).count()
    }
}

/// Recursion, because `iter_descendants_depth_first` would look each node up twice.
fn total(nodes: &Query<Node>, id: Entity) -> u64 {
    let (health, children) = nodes.get(id).unwrap();
    let children: &[Entity] = children.map_or(&[], |children| children);
    children.iter().fold(weight(health), |sum, &child| add_child(sum, total(nodes, child)))
}
