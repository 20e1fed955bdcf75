//! What a component type declares about itself: the components that it requires, and its link.

use alloc::boxed::Box;
use core::any::TypeId;
use core::marker::PhantomData;

use crate::storage::{ComponentId, ComponentInfo, Parcel, Registry};
use crate::{ChildOf, Component, Entity, Link, Linked};

/// A component that comes with another.
pub(crate) struct Requirement {
    pub(crate) component: ComponentId,
    /// Adds one to a parcel of the world that this is registered in.
    pub(crate) supply: Box<dyn Fn(&mut Parcel) + Send + Sync>,
}

#[derive(Clone, Copy)]
pub(crate) enum Linkage {
    None,
    /// A [`Link`]. `target` reads a value of it, and `back` is its [`Linked`].
    Forward {
        target: unsafe fn(*const u8) -> Entity,
        back: ComponentId,
        owned: bool,
    },
    /// A [`Linked`]. If it `owns` its sources, they are despawned with it and cannot form a cycle.
    Back {
        forward: ComponentId,
        owns: bool,
    },
}

/// Takes down the rules of `C` as it is registered.
pub struct Rules<'a, C> {
    registry: &'a mut Registry,
    id: ComponentId,
    component: PhantomData<fn(C) -> C>,
}

impl<C: Component> Rules<'_, C> {
    /// `id` must be `C`'s, with no table made for it yet.
    pub(crate) fn apply(registry: &mut Registry, id: ComponentId) {
        C::rules(&mut Rules { registry, id, component: PhantomData });
    }

    /// Registers another type, whose rules bear on this one.
    pub(crate) fn introduce<T: Component>(&mut self) -> ComponentId {
        self.registry.register(ComponentInfo::of::<T>())
    }

    /// Has `make` supply a `T` for an entity that gains a `C` and lacks one.
    pub fn require<T: Component>(&mut self, make: fn() -> T) {
        let component = self.introduce::<T>();
        // SAFETY: the id is `T`'s in this world.
        let supply = Box::new(move |parcel: &mut Parcel| unsafe { parcel.push(component, make()) });
        self.registry[self.id].required.push(Requirement { component, supply });
    }

    /// Has the world keep a [`Linked`] on the target of each `C`.
    pub fn link(&mut self)
    where
        C: Link,
    {
        unsafe fn target<L: Link>(value: *const u8) -> Entity {
            // SAFETY: it is called only on values of the component that it is registered for.
            unsafe { &*value.cast::<L>() }.target()
        }
        let (forward, back) = (self.id, self.introduce::<Linked<C>>());
        let owned = TypeId::of::<C>() == TypeId::of::<ChildOf>();
        self.registry[forward].linkage = Linkage::Forward { target: target::<C>, back, owned };
        self.registry[back].linkage = Linkage::Back { forward, owns: owned };
        self.registry[forward].hooked = true;
        self.registry[back].hooked = true;
        self.registry.may_hook = true;
    }
}
