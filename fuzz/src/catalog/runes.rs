//! The components that are defined at run time. A world meets each when a program first uses it.

use std::alloc::Layout;

use warpweft_ecs::{ComponentKey, Entity, Error, RuntimeComponent, World};

use super::kinds::Kinds;
use super::links::{entity_of, number_of};
use crate::trace::Values;

/// Kept in tables, and over-aligned.
pub(crate) const RUNE: usize = 21;
/// Sparse.
pub(crate) const GLYPH: usize = 22;
/// Holds a handle, at an odd offset.
pub(crate) const SIGIL: usize = 23;

pub(super) const NAMES: [&str; 3] = ["rune", "glyph", "sigil"];

const HANDLE_AT: usize = 3;

fn layout(kind: usize) -> Layout {
    let (size, align) = [(64, 64), (12, 4), (HANDLE_AT + 8, 1)][kind - RUNE];
    Layout::from_size_align(size, align).expect("the alignment is a power of two")
}

pub(crate) fn definition(kind: usize) -> RuntimeComponent {
    let definition = RuntimeComponent::new(NAMES[kind - RUNE], layout(kind));
    match kind {
        SIGIL => definition.with_entity_at(HANDLE_AT),
        _ => definition.with_sparse(kind == GLYPH),
    }
}

pub(super) fn define(world: &mut World, kind: usize) -> ComponentKey {
    world.define_component(&definition(kind)).expect("it is always defined in the same way")
}

pub(crate) fn encode(kind: usize, value: u32) -> Vec<u8> {
    match kind {
        SIGIL => [&[0; HANDLE_AT][..], &entity_of(value).to_bits().to_le_bytes()].concat(),
        _ => value.to_le_bytes().repeat(layout(kind).size() / 4),
    }
}

pub(super) fn decode(kind: usize, bytes: &[u8]) -> u32 {
    assert!(bytes.as_ptr().addr().is_multiple_of(layout(kind).align()), "bytes are misaligned");
    let value = match kind {
        SIGIL => {
            let bits = u64::from_le_bytes(*bytes.last_chunk().expect("a handle is there"));
            number_of(Entity::from_bits(bits).expect("it is a handle"))
        }
        _ => u32::from_le_bytes(*bytes.first_chunk().expect("a number is there")),
    };
    assert_eq!(bytes, encode(kind, value), "bytes were moved only in part");
    value
}

/// Adds to `values` those of an entity's runtime components that are among `keys`.
pub(crate) fn read(world: &World, entity: Entity, keys: &[ComponentKey], values: &mut Values) {
    for key in keys.iter().filter(|key| key.is_runtime()) {
        let kind = RUNE + NAMES.iter().position(|&name| name == key.name()).expect("it is ours");
        values[kind] = world.get_bytes(entity, key).ok().map(|bytes| decode(kind, bytes));
    }
}

/// Calls `give` with a key and a value for each of `kinds`.
pub(crate) fn pack<T>(
    world: &mut World,
    kinds: Kinds,
    value: u32,
    give: impl FnOnce(&mut World, &[(&ComponentKey, &[u8])]) -> T,
) -> T {
    let parts = Vec::from_iter(kinds.iter().map(|kind| (define(world, kind), encode(kind, value))));
    give(world, &Vec::from_iter(parts.iter().map(|(key, bytes)| (key, &bytes[..]))))
}

pub(crate) fn write(
    world: &mut World,
    entity: Entity,
    kind: usize,
    value: u32,
) -> Result<(), Error> {
    let key = define(world, kind);
    world.get_bytes_mut(entity, &key).map(|bytes| bytes.copy_from_slice(&encode(kind, value)))
}
