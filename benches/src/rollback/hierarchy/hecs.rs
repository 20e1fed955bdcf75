//! hecs has no hierarchy, so this keeps both links by hand. It is the baseline, and does not count.

use hecs::{Entity, View, World};

use super::{Tree, add_child, weight};
use crate::ecs::components::Health;

struct ChildOf(#[expect(dead_code, reason = "it is stored as the others store it")] Entity);

struct Children(Vec<Entity>);

type Node = (&'static Health, Option<&'static Children>);

impl Tree for World {
    fn spawn_root(&mut self, health: Health) -> Entity {
        self.spawn((health,))
    }

    #[inline]
    fn spawn_child(&mut self, health: Health, parent: Entity) -> Entity {
        let id = self.spawn((health, ChildOf(parent)));
        match self.query_one_mut::<&mut Children>(parent) {
            Ok(children) => children.0.push(id),
            Err(_) => self.insert_one(parent, Children(vec![id])).unwrap(),
        }
        id
    }

    fn total(&mut self, root: Entity) -> u64 {
        total(&self.view_mut::<Node>(), root)
    }

    fn despawn_tree(&mut self, root: Entity) {
        let mut doomed = vec![root];
        while let Some(id) = doomed.pop() {
            if let Ok(children) = self.query_one_mut::<&Children>(id) {
                doomed.extend_from_slice(&children.0);
            }
            self.despawn(id).unwrap();
        }
    }

    fn nodes(&mut self) -> usize {
        self.len() as usize
    }
}

fn total(nodes: &View<Node>, id: Entity) -> u64 {
    let (health, children) = nodes.get(id).unwrap();
    let children: &[Entity] = children.map_or(&[], |children| &children.0);
    children.iter().fold(weight(health), |sum, &child| add_child(sum, total(nodes, child)))
}
