//! Reaching one field of one component, with its types erased.

use std::any::type_name;
use std::marker::PhantomData;
use std::sync::Arc;

use warpweft_ecs::{Component, Coverage, Entity, Inspect, Mutable, World};

use crate::call::Shared;
use crate::{Ease, TweenError, Tweenable};

type Numbers = [f64; 4];

#[derive(Clone, Inspect)]
pub(super) struct Field {
    pub(super) entity: Entity,
    pub(super) ease: Ease,
    lens: Shared<dyn AnyLens>,
    /// Read when it is first set.
    from: Option<Numbers>,
    to: Numbers,
}

impl Field {
    pub(super) fn new<C: Component<Mutability = Mutable>, V: Tweenable>(
        entity: Entity,
        field: impl Fn(&mut C) -> &mut V + Send + Sync + 'static,
        to: &V,
    ) -> Self {
        let lens = Lens(field, PhantomData);
        let lens: Shared<dyn AnyLens> = match size_of_val(&lens) {
            0 => Shared::Empty(Box::leak(Box::new(lens))),
            _ => Shared::Counted(Arc::new(lens)),
        };
        Self { entity, ease: Ease::Linear, lens, from: None, to: to.to_numbers() }
    }

    pub(super) fn is_there(&self, world: &World) -> bool {
        self.lens.is_there(world, self.entity)
    }

    /// Refuses a component that presentation may not write.
    pub(super) fn expect_cosmetic(&self) -> Result<(), TweenError> {
        self.lens.expect_cosmetic()
    }

    /// Sets it to its value after a share of the time, if it is there.
    pub(super) fn set(&mut self, world: &mut World, time: f32) {
        self.lens.set(world, self.entity, &mut self.from, self.to, self.ease.at(time));
    }
}

trait AnyLens: Send + Sync {
    fn is_there(&self, world: &World, entity: Entity) -> bool;
    fn expect_cosmetic(&self) -> Result<(), TweenError>;
    fn set(
        &self,
        world: &mut World,
        of: Entity,
        from: &mut Option<Numbers>,
        to: Numbers,
        share: f32,
    );
}

struct Lens<F, C, V>(F, PhantomData<fn(C) -> V>);

impl<F, C, V> AnyLens for Lens<F, C, V>
where
    F: Fn(&mut C) -> &mut V + Send + Sync,
    C: Component<Mutability = Mutable>,
    V: Tweenable,
{
    fn is_there(&self, world: &World, entity: Entity) -> bool {
        world.has::<C>(entity)
    }

    fn expect_cosmetic(&self) -> Result<(), TweenError> {
        match C::handling().coverage() {
            Coverage::Covered => Err(TweenError::WritesSimulation { component: type_name::<C>() }),
            _ => Ok(()),
        }
    }

    fn set(
        &self,
        world: &mut World,
        of: Entity,
        from: &mut Option<Numbers>,
        to: Numbers,
        share: f32,
    ) {
        let Ok(value) = world.get_mut(of).map(&self.0) else { return };
        let from = *from.get_or_insert_with(|| value.to_numbers());
        *value = V::from_numbers(from).mix(&V::from_numbers(to), share);
    }
}
