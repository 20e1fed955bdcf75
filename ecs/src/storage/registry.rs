//! What storage knows about each component type. Below here, a column is an id and a layout.

use alloc::vec::Vec;
use core::alloc::Layout;
use core::any::{TypeId, type_name};
use core::ops::{Index, IndexMut};
use core::ptr;

use crate::Component;
use crate::component::is_sparse;
use crate::support::TypeMap;

/// Ids follow the order of first use. They order a table's columns, and so one row's
/// destructors, and nothing that a world shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ComponentId(pub(super) u32);

/// Drops a number of consecutive values.
pub(crate) type DropFn = unsafe fn(*mut u8, usize);

/// A component type, erased.
#[derive(Clone, Copy)]
pub struct ComponentInfo {
    pub(crate) type_id: TypeId,
    pub(crate) name: &'static str,
    pub(crate) sparse: bool,
    pub(super) layout: Layout,
    pub(super) drop: Option<DropFn>,
    /// Whether additions and changes are tracked, indexed by `TrackKind`.
    pub(super) tracked: [bool; 2],
}

impl ComponentInfo {
    pub(crate) fn of<C: Component>() -> Self {
        unsafe fn drop_values<C>(first: *mut u8, count: usize) {
            // SAFETY: the column that holds this function holds `C`s, and gives these up.
            unsafe { ptr::slice_from_raw_parts_mut(first.cast::<C>(), count).drop_in_place() }
        }
        Self {
            type_id: TypeId::of::<C>(),
            name: type_name::<C>(),
            sparse: is_sparse::<C>(),
            layout: Layout::new::<C>(),
            drop: core::mem::needs_drop::<C>().then_some(drop_values::<C> as DropFn),
            tracked: [false; 2],
        }
    }
}

#[derive(Default)]
pub(crate) struct Registry {
    ids: TypeMap,
    infos: Vec<ComponentInfo>,
}

impl Registry {
    #[inline(always)]
    pub(crate) fn id(&self, type_id: TypeId) -> Option<ComponentId> {
        self.ids.get(type_id).map(|id| ComponentId(id as u32))
    }

    pub(super) fn register(&mut self, info: ComponentInfo) -> ComponentId {
        self.id(info.type_id).unwrap_or_else(|| {
            let id = ComponentId(self.infos.len() as u32);
            self.ids.insert(info.type_id, self.infos.len());
            self.infos.push(info);
            id
        })
    }
}

impl Index<ComponentId> for Registry {
    type Output = ComponentInfo;

    fn index(&self, id: ComponentId) -> &ComponentInfo {
        &self.infos[id.0 as usize]
    }
}

impl IndexMut<ComponentId> for Registry {
    fn index_mut(&mut self, id: ComponentId) -> &mut ComponentInfo {
        &mut self.infos[id.0 as usize]
    }
}
