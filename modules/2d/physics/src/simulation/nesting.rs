//! Bodies that are under other bodies, as a ragdoll's limbs may be.
//!
//! A step writes each transform against the parent's as the step began. If the parent has moved too,
//! that would move the child twice.

use warpweft_ecs::prelude::*;
use warpweft_transform::Transform2d;

use super::Physics;
use super::frame::{Nodes, Tree};
use crate::Body;

/// Writes such transforms again, from the top of each tree down.
pub(crate) fn reframe(
    mut physics: ResMut<Physics>,
    children: Query<(Entity, &ChildOf), With<Body>>,
    mut transforms: QuerySet<(Nodes<'_>, Query<Mut<Transform2d>>)>,
    mut nested: Scratch<Vec<(usize, Entity, ChildOf)>>,
) {
    let tree = Tree { nodes: transforms.q0() };
    let depths = children.iter().map(|(child, parent)| (tree.bodies_from(parent), child, *parent));
    nested.clear();
    nested.extend(depths.filter(|&(depth, ..)| depth > 0));
    nested.sort_unstable_by_key(|&(depth, ..)| depth);
    for (_, child, parent) in nested.iter() {
        let frame = Tree { nodes: transforms.q0() }.frame(parent);
        if let Some(place) = physics.0.bodies.get_mut(*child).and_then(|body| body.reframe(frame))
            && let Ok(mut transform) = transforms.q1().get_mut(*child)
        {
            place.write_to(&mut transform);
        }
    }
}
