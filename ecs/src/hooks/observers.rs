use core::any::{TypeId, type_name};

use crate::{Error, Event, IntoOutcome, ListenerId, World};

/// How many emits can be under way, one inside another, before the stack is at risk.
pub(crate) const NESTING_LIMIT: usize = 64;

/// # Observers
///
/// An observer is called at once, with the event and the world: by [`emit`](Self::emit), and for
/// [`OnAdd`](crate::OnAdd), [`OnReplace`](crate::OnReplace) and [`OnRemove`](crate::OnRemove) by the
/// operation itself. They are a [`Bus`](crate::Bus), and a checkpoint covers which are present.
impl World {
    /// Adds an observer of every `E`. It may return a `Result`, as a system may.
    ///
    /// ```
    /// # use warpweft_ecs::prelude::*;
    /// # #[derive(Component)] struct Crate { coins: u32 }
    /// # #[derive(Component)] struct Coins(u32);
    /// # let mut world = World::new();
    /// world.on(|broken: &OnRemove<Crate>, world| {
    ///     world.spawn(Coins(broken.old.coins));
    /// });
    /// let found = world.spawn(Crate { coins: 3 });
    /// world.despawn(found)?;
    /// assert_eq!(world.query::<&Coins>().single()?.0, 3);
    /// # Ok::<(), warpweft_ecs::Error>(())
    /// ```
    pub fn on<E: Event, R: IntoOutcome>(
        &mut self,
        observer: impl Fn(&E, &mut World) -> R + Send + Sync + 'static,
    ) -> ListenerId {
        E::announce(self);
        let id = self.hooks.bus.on(observer);
        self.refresh_hooks();
        id
    }

    /// Adds an observer of the next `E`.
    pub fn once<E: Event, R: IntoOutcome>(
        &mut self,
        observer: impl Fn(&E, &mut World) -> R + Send + Sync + 'static,
    ) -> ListenerId {
        E::announce(self);
        let id = self.hooks.bus.once(observer);
        self.refresh_hooks();
        id
    }

    /// Removes an observer, and returns whether it was there.
    pub fn off(&mut self, id: ListenerId) -> bool {
        let found = self.hooks.bus.off(id);
        self.refresh_hooks();
        found
    }

    /// Calls the observers of `E` that are present now, in the order in which they were added. It
    /// sends nothing to [`EventReader`](crate::EventReader)s.
    ///
    /// # Errors
    /// [`Error::ListenersFailed`], once all have been called. [`Error::NestedTooDeep`] if 64 emits
    /// are under way already.
    pub fn emit<E: Event>(&mut self, event: &E) -> Result<(), Error> {
        if !self.hooks.bus.is_heard(TypeId::of::<E>()) {
            return Ok(());
        }
        if self.activity.emitting.loans() == NESTING_LIMIT {
            return Err(Error::NestedTooDeep { event: type_name::<E>() });
        }
        let (_emitting, emission) = (self.activity.emitting.clone(), self.hooks.bus.begin());
        if !self.hooks.bus.is_heard(TypeId::of::<E>()) {
            self.refresh_hooks();
        }
        emission.deliver(event, self)
    }

    /// Emits for an operation that has already succeeded, so a failure goes to the guard.
    pub(super) fn raise<E: Event>(&mut self, event: &E) {
        if let Err(error) = self.emit(event) {
            self.report_aside(error);
        }
    }
}
