use warpweft_ecs::prelude::*;

fn reparent(world: &mut World, child: Entity, parent: Entity) {
    world.get_mut::<ChildOf>(child).unwrap().0 = parent;
}

fn main() {}
