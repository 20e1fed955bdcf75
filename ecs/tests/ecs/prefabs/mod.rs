//! Prefabs, and clones of an entity or a tree.

mod copies;
mod interruptions;

use super::stored::*;

components! {
    /// A handle that is no link.
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Aims(Entity);

    #[derive(Clone, Copy, Debug, PartialEq)]
    #[component(link)]
    struct Follows(Entity);
}

/// A way to copy a tree within its world.
#[derive(Clone, Copy, Debug)]
enum Copier {
    CloneTree,
    Prefab,
    Deferred,
}

impl Copier {
    fn all() -> impl Iterator<Item = Self> {
        announce([Self::CloneTree, Self::Prefab, Self::Deferred])
    }

    fn copy(self, world: &mut World, root: Entity) -> Entity {
        let prefab = world.prefab(root).unwrap();
        match self {
            Self::CloneTree => world.clone_tree(root).unwrap(),
            Self::Prefab => world.spawn_prefab(&prefab).unwrap(),
            Self::Deferred => {
                let log = Log::new();
                let roots = log.clone();
                world
                    .commands()
                    .run(move |world| world.spawn_prefab(&prefab).map(|e| roots.push(e)));
                world.flush().unwrap();
                log.take()[0]
            }
        }
    }
}

/// Entities with `A(0)` to `A(4)`: a root, whose children are 1 and 4, and 1's children 2 and 3.
fn spawn_tree(world: &mut World) -> [Entity; 5] {
    let all = [0, 1, 2, 3, 4].map(|n| world.spawn(A(n)));
    for (child, parent) in [(1, 0), (2, 1), (3, 1), (4, 0)] {
        world.insert(all[child], ChildOf(all[parent])).unwrap();
    }
    all
}

/// An entity and its descendants, each before its children.
fn members(world: &World, root: Entity) -> Vec<Entity> {
    let below = children(world, root).into_iter().flat_map(|child| members(world, child));
    [root].into_iter().chain(below).collect()
}

/// The `A` of each member, and how many children it has.
fn shape(world: &World, root: Entity) -> Vec<(u32, usize)> {
    let describe = |member| (world.get::<A>(member).unwrap().0, children(world, member).len());
    members(world, root).into_iter().map(describe).collect()
}

fn followers(world: &World, leader: Entity) -> Vec<Entity> {
    world.get::<Linked<Follows>>(leader).map_or(Vec::new(), |followers| followers.to_vec())
}
