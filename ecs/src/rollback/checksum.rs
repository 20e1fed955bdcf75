use crate::value::ValueType;
use crate::{Checksum, Coverage, Entity, World};

/// One thing that a checksum covers: an entity, one of its components, or a resource.
pub(super) struct Fact<'w> {
    pub(super) entity: Option<Entity>,
    pub(super) ty: Option<&'w ValueType>,
    pub(super) hash: u64,
}

/// # Checksums
impl World {
    /// A hash of which entities are alive, of their covered components, and of the covered
    /// resources. Equal state gives an equal value on every platform, whatever order it was built
    /// in. Values may change between releases.
    ///
    /// It leaves out ticks, events and the state of systems, and what
    /// [`unhashed`](Self::unhashed) lists. It visits every covered value, and allocates nothing.
    pub fn checksum(&self) -> u64 {
        let mut sum = 0u64;
        self.facts(|fact| sum = sum.wrapping_add(fact.hash));
        sum
    }

    #[inline]
    pub(super) fn facts<'w>(&'w self, mut visit: impl FnMut(Fact<'w>)) {
        let covered = |ty: &ValueType| ty.coverage == Coverage::Covered;
        for entity in self.storage.entities.records().entities() {
            let hash = Checksum::of(|sum| sum.write_u64(entity.to_bits()));
            visit(Fact { entity: Some(entity), ty: None, hash });
        }
        for table in self.storage.stores() {
            // SAFETY: a table's entities are alive.
            let entities = unsafe { self.storage.entities.slice(table.ids()) };
            for column in &table.columns {
                let ty = &self.storage.registry[column.component].ty;
                for (row, entity) in entities.iter().enumerate().take_while(|_| covered(ty)) {
                    // SAFETY: the row is in use, and of that type.
                    let hash = unsafe { ty.hash(entity.to_bits(), column.at(row)) };
                    visit(Fact { entity: Some(entity), ty: Some(ty), hash });
                }
            }
        }
        for (ty, value) in self.resources.present().filter(|(ty, _)| covered(ty)) {
            // SAFETY: the value is of that type.
            visit(Fact { entity: None, ty: Some(ty), hash: unsafe { ty.hash(0, value) } });
        }
    }
}
