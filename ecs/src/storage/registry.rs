//! What storage knows about each component type. Below here, a column is an id and a layout.

use alloc::vec::Vec;
use core::any::{TypeId, type_name};
use core::ops::{Index, IndexMut};

use crate::Component;
use crate::component::is_sparse;
use crate::hooks::{Linkage, Requirement, Rules};
use crate::support::TypeMap;
use crate::value::ValueType;

/// Ids follow the order of first use. They order a table's columns, and so one row's
/// destructors, and nothing that a world shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ComponentId(pub(crate) u32);

/// A component type, erased, apart from any world.
#[derive(Clone, Copy)]
pub struct ComponentInfo {
    pub(crate) type_id: TypeId,
    pub(crate) name: &'static str,
    pub(crate) sparse: bool,
    add_to: fn(&mut Registry) -> ComponentId,
}

impl ComponentInfo {
    pub(crate) fn of<C: Component>() -> Self {
        fn add_to<C: Component>(registry: &mut Registry) -> ComponentId {
            let (info, ty) = (ComponentInfo::of::<C>(), ValueType::new(C::handling()));
            let id = registry.add(Some(info), ty, info.sparse);
            if C::RULED {
                Rules::<C>::apply(registry, id);
            }
            id
        }
        Self {
            type_id: TypeId::of::<C>(),
            name: type_name::<C>(),
            sparse: is_sparse::<C>(),
            add_to: add_to::<C>,
        }
    }
}

/// A component type in one world.
pub(crate) struct Registered {
    /// `None` for a component that is no Rust type.
    pub(crate) info: Option<ComponentInfo>,
    pub(crate) ty: ValueType,
    pub(crate) sparse: bool,
    /// The index of its sparse set, once that is made.
    pub(super) set: Option<usize>,
    /// Whether additions and changes are tracked, indexed by `TrackKind`.
    pub(super) tracked: [bool; 2],
    pub(crate) required: Vec<Requirement>,
    pub(crate) linkage: Linkage,
    /// Whether something must happen whenever one comes or goes.
    pub(crate) hooked: bool,
}

#[derive(Default)]
pub(crate) struct Registry {
    ids: TypeMap,
    all: Vec<Registered>,
    /// Off until an operation may need the hooks, so that one test skips them all.
    pub(crate) may_hook: bool,
}

impl Registry {
    #[inline(always)]
    pub(crate) fn id(&self, type_id: TypeId) -> Option<ComponentId> {
        self.ids.get(type_id).map(|id| ComponentId(id as u32))
    }

    pub(crate) fn register(&mut self, info: ComponentInfo) -> ComponentId {
        self.id(info.type_id).unwrap_or_else(|| (info.add_to)(self))
    }

    pub(crate) fn add(
        &mut self,
        info: Option<ComponentInfo>,
        ty: ValueType,
        sparse: bool,
    ) -> ComponentId {
        if let Some(info) = info {
            self.ids.insert(info.type_id, self.all.len());
        }
        self.all.push(Registered {
            info,
            ty,
            sparse,
            set: None,
            tracked: [false; 2],
            required: Vec::new(),
            linkage: Linkage::None,
            hooked: false,
        });
        ComponentId(self.all.len() as u32 - 1)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (ComponentId, &Registered)> {
        (0..).map(ComponentId).zip(&self.all)
    }
}

impl Index<ComponentId> for Registry {
    type Output = Registered;

    #[inline]
    fn index(&self, id: ComponentId) -> &Registered {
        &self.all[id.0 as usize]
    }
}

impl IndexMut<ComponentId> for Registry {
    fn index_mut(&mut self, id: ComponentId) -> &mut Registered {
        &mut self.all[id.0 as usize]
    }
}
