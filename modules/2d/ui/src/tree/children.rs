//! Nodes of any kinds, side by side, and what they are spawned through.

use warpweft_ecs::Error;
use warpweft_ecs::prelude::*;

use super::Node;
use crate::Style;
use crate::binding::{Binding, Bindings};
use crate::event::{Reaction, Reactions};

pub(super) type Addition = Box<dyn FnOnce(&mut World, Entity) -> Result<(), Error> + Send>;

/// A node, whatever its widget.
#[derive(Default)]
#[allow(unreachable_pub, reason = "the sealed traits name it")]
pub struct Plan {
    pub(super) style: Style,
    pub(super) additions: Vec<Addition>,
    pub(super) bindings: Vec<Box<dyn Binding>>,
    pub(super) reactions: Vec<Reaction>,
    pub(super) children: Vec<Plan>,
}

impl Plan {
    pub(super) fn add(&mut self, bundle: impl Bundle) {
        self.additions.push(Box::new(|world, entity| world.insert(entity, bundle)));
    }

    fn build(self, world: &mut World, entity: Entity) -> Result<(), Error> {
        let Self { style, additions, bindings, reactions, children } = self;
        world.insert(entity, style)?;
        if !bindings.is_empty() {
            world.insert(entity, Bindings(bindings))?;
        }
        if !reactions.is_empty() {
            world.insert(entity, Reactions(reactions.into()))?;
        }
        for child in children {
            let child_entity = world.try_spawn(ChildOf(entity))?;
            child.build(world, child_entity)?;
        }
        // Last, so that an observer of a game's marker sees the whole widget.
        additions.into_iter().try_for_each(|add| add(world, entity))
    }
}

/// The children of a node: a [`Node`], or a tuple, an array, a `Vec` or an `Option` of children.
pub trait Nodes {
    #[doc(hidden)]
    fn append_to(self, plans: &mut Vec<Plan>);
}

impl<W: Bundle> Nodes for Node<W> {
    fn append_to(self, plans: &mut Vec<Plan>) {
        plans.push(self.into_plan());
    }
}

impl<N: Nodes> Nodes for Vec<N> {
    fn append_to(self, plans: &mut Vec<Plan>) {
        self.into_iter().for_each(|nodes| nodes.append_to(plans));
    }
}

impl<N: Nodes, const COUNT: usize> Nodes for [N; COUNT] {
    fn append_to(self, plans: &mut Vec<Plan>) {
        Vec::from(self).append_to(plans);
    }
}

impl<N: Nodes> Nodes for Option<N> {
    fn append_to(self, plans: &mut Vec<Plan>) {
        Vec::from_iter(self).append_to(plans);
    }
}

macro_rules! tuples {
    () => {
        impl Nodes for () {
            fn append_to(self, _: &mut Vec<Plan>) {}
        }
    };
    ($First:ident $($Rest:ident)*) => {
        impl<$First: Nodes, $($Rest: Nodes),*> Nodes for ($First, $($Rest,)*) {
            #[allow(non_snake_case)]
            fn append_to(self, plans: &mut Vec<Plan>) {
                let ($First, $($Rest,)*) = self;
                $First.append_to(plans);
                $($Rest.append_to(plans);)*
            }
        }
        tuples!($($Rest)*);
    };
}
tuples!(A B C D E F G H I J K L M N O P);

/// What a [`Node`] is spawned through: a `World` or `Commands`.
pub trait Spawner {
    #[doc(hidden)]
    fn spawn_plan(&mut self, plan: Plan) -> Entity;
}

impl Spawner for World {
    fn spawn_plan(&mut self, plan: Plan) -> Entity {
        let root = self.spawn(());
        plan.build(self, root).unwrap_or_else(|error| panic!("{error}"));
        root
    }
}

impl Spawner for Commands<'_> {
    fn spawn_plan(&mut self, plan: Plan) -> Entity {
        let root = self.spawn(());
        self.run(move |world: &mut World| {
            plan.build(world, root).inspect_err(|_| _ = world.despawn(root))
        });
        root
    }
}
