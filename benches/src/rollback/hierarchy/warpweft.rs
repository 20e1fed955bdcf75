//! Ours, through its public API.

use warpweft_ecs::{ChildOf, Children, Entity, Query, World};

use super::{Tree, add_child, weight};
use crate::ecs::components::Health;

type Node = (&'static Health, Option<&'static Children>);

impl Tree for World {
    fn spawn_root(&mut self, health: Health) -> Entity {
        self.spawn((health,))
    }

    #[inline]
    fn spawn_child(&mut self, health: Health, parent: Entity) -> Entity {
        self.spawn((health, ChildOf(parent)))
    }

    fn total(&mut self, root: Entity) -> u64 {
        total(&self.query::<Node>(), root)
    }

    fn despawn_tree(&mut self, root: Entity) {
        self.despawn(root).unwrap();
    }

    fn nodes(&mut self) -> usize {
        self.len()
    }
}

fn total(nodes: &Query<Node>, id: Entity) -> u64 {
    let (health, children) = nodes.get(id).unwrap();
    let children: &[Entity] = children.map_or(&[], |children| children);
    children.iter().fold(weight(health), |sum, &child| add_child(sum, total(nodes, child)))
}
