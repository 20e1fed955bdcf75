//! Turning the loss of a parent, or of interpolation, into a change of pose.
//!
//! A reader of `Removed` would not do. In the presentation it hears no event twice, so after a rewind
//! it would miss a removal that is made again. A change rolls back with its row.

use warpweft_ecs::prelude::*;

use crate::pose::Pose;

/// The descendants that are still to be looked at. It is empty between removals, and kept for its
/// memory.
#[derive(Resource, Default)]
#[resource(left_out)]
struct Pending(Vec<Entity>);

pub(crate) fn watch<P: Pose>(world: &mut World) {
    world.on(|lost: &OnRemove<ChildOf>, world| touch::<P>(lost.entity, world));
    world.on(|lost: &OnRemove<P::History>, world| _ = world.get_mut::<P>(lost.entity));
}

/// Marks an entity's pose as changed, or with none those that are nearest below it.
fn touch<P: Pose>(entity: Entity, world: &mut World) {
    if world.get_mut::<P>(entity).is_ok() || !world.has::<Children>(entity) {
        return;
    }
    let mut pending = std::mem::take(&mut world.init_resource::<Pending>().0);
    pending.push(entity);
    while let Some(entity) = pending.pop() {
        if world.get_mut::<P>(entity).is_err() {
            pending.extend_from_slice(world.get::<Children>(entity).map_or(&[][..], |all| all));
        }
    }
    world.init_resource::<Pending>().0 = pending;
}
