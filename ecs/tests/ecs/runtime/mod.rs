//! Components and queries that are defined at run time.

mod bytes;
mod copies;
mod queries;
mod registry;

use std::alloc::Layout;
use std::any::TypeId;

use warpweft_ecs::{ComponentKey, Coverage, InSparseSet, RuntimeComponent, RuntimeQuery};

use super::stored::*;

/// A definition with the storage of the module around this one.
fn definition(name: &str, layout: Layout) -> RuntimeComponent {
    let is_sparse = TypeId::of::<super::Kind>() == TypeId::of::<InSparseSet>();
    RuntimeComponent::new(name, layout).with_sparse(is_sparse)
}

/// Components of one byte.
fn define<const N: usize>(world: &mut World, names: [&str; N]) -> [ComponentKey; N] {
    names.map(|name| world.define_component(&definition(name, Layout::new::<u8>())).unwrap())
}

fn byte(world: &World, entity: Entity, key: &ComponentKey) -> Option<u8> {
    world.get_bytes(entity, key).ok().map(|bytes| bytes[0])
}

fn matches(query: &mut RuntimeQuery, world: &mut World) -> Vec<Entity> {
    let mut found = Vec::new();
    query.for_each(world, |entity, _, _| found.push(entity)).unwrap();
    found
}

/// Each holder of a one-byte component in walk order, with its value.
fn holders(world: &mut World, key: &ComponentKey) -> Vec<(Entity, u8)> {
    let (mut found, mut query) = (Vec::new(), RuntimeQuery::new().reading(key));
    query.for_each(world, |entity, read, _| found.push((entity, read[0][0]))).unwrap();
    found
}
