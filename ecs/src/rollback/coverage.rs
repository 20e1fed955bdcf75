//! Which types a checkpoint can copy and a checksum can hash, and changing that.

use alloc::{sync::Arc, vec::Vec};
use core::fmt;

use crate::hooks::Linkage;
use crate::storage::ComponentInfo;
use crate::value::ValueType;
use crate::{Component, Coverage, Error, Event, Handling, Resource, World};

/// A covered type that checksums cannot see all of. See [`World::unhashed`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unhashed {
    /// The type's name.
    pub name: Arc<str>,
    /// The fields that are not hashed. It is empty if the type has no way to be hashed at all.
    pub fields: Vec<&'static str>,
}

impl fmt::Display for Unhashed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "checksums do not see `{}`", self.name)?;
        match self.fields.is_empty() {
            true => f.write_str("; implement `Inspect` for it, or give the world a `Handling`"),
            false => write!(
                f,
                " in `{}`; derive `Inspect` for that type, or mark the field `#[inspect(skip)]`",
                self.fields.join("`, `")
            ),
        }
    }
}

/// # Coverage
impl World {
    /// Sets how this world copies and hashes `C`, in place of what its derive worked out.
    pub fn handle_component<C: Component>(&mut self, handling: Handling<C>) {
        let id = self.storage.registry.register(ComponentInfo::of::<C>());
        self.storage.registry[id].ty = ValueType::new(handling);
    }

    /// As [`handle_component`](Self::handle_component), for a resource.
    pub fn handle_resource<R: Resource>(&mut self, handling: Handling<R>) {
        let index = self.resources.register::<R>();
        self.resources.types[index] = ValueType::new(handling);
    }

    /// As [`handle_component`](Self::handle_component), for an event.
    pub fn handle_event<E: Event>(&mut self, handling: Handling<E>) {
        self.channels.set_handling(handling);
    }

    /// The covered types that this world has met and cannot hash in full, by name. A difference
    /// there escapes the checksum. An event is listed as presentation cannot tell two such apart.
    pub fn unhashed(&self) -> Vec<Unhashed> {
        let components = self.storage.registry.iter().map(|(_, registered)| &registered.ty);
        let events = self.channels.all.iter().map(|channel| &channel.ty);
        let types = components.chain(&self.resources.types).chain(events);
        let covered = types.filter(|ty| ty.coverage == Coverage::Covered);
        let mut unhashed: Vec<_> = covered
            .filter_map(|ty| match ty.operations.unhashed() {
                Some(fields) if fields.is_empty() => None,
                fields => {
                    Some(Unhashed { name: ty.name.clone(), fields: fields.unwrap_or_default() })
                }
            })
            .collect();
        unhashed.sort_by(|a, b| a.name.cmp(&b.name));
        unhashed.dedup();
        unhashed
    }

    /// Refuses a world that a checkpoint cannot hold.
    pub(super) fn expect_copyable(&self) -> Result<(), Error> {
        for (id, registered) in self.storage.registry.iter() {
            let ty = &registered.ty;
            let holds_one =
                || self.storage.stores().any(|table| table.len() > 0 && table.column(id).is_some());
            if ty.is_left_out() {
                if !registered.sparse || !matches!(registered.linkage, Linkage::None) {
                    return Err(Error::CannotLeaveOut { component: ty.name.clone() });
                }
            } else if !ty.cloneable && holds_one() {
                return ty.expect_cloneable();
            }
        }
        // A channel is empty between steps as often as not, so its type is refused either way.
        let events = self.channels.all.iter().map(|channel| &channel.ty);
        let types = self.resources.present().map(|(ty, _)| ty).chain(events);
        types.filter(|ty| !ty.is_left_out()).try_for_each(ValueType::expect_cloneable)
    }
}
