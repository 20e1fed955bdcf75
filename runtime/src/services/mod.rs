//! What every scene shares.

mod clock;
mod failures;
mod frame;
mod settings;
mod window;

use std::any::{Any, TypeId, type_name};
use std::fmt;
use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use warpweft_backend_api::DrawList;
use warpweft_ecs::{Bus, Context, IntoOutcome, ListenerId};

pub use clock::Clock;
pub use failures::{Failure, Failures};
pub use frame::{CloseRequested, DrawEnded, EventsArrived, FrameEnded, FrameEnding, FrameStarted};
pub use settings::{Quality, Settings, Volumes};
pub(crate) use window::USUAL_EVENTS;
pub use window::Window;

use crate::{Error, Jobs};

/// An engine's own values, one of each type, and its event bus. Systems take a value as `Outside` or
/// `OutsideMut`. Nothing here rolls back.
///
/// There is always a [`Clock`], a [`Window`], [`Settings`], [`Jobs`], [`Failures`] and a `DrawList`.
/// An engine adds [`Scenes`](crate::Scenes), the [`GameWorld`](crate::GameWorld) and its `Devices`, and a
/// `SoundList` if they have audio.
pub struct Services {
    entries: Vec<Entry>,
    bus: Bus<Self>,
    /// Kept for its memory.
    spare: Context<'static>,
}

impl fmt::Debug for Services {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Services").finish_non_exhaustive()
    }
}

struct Entry {
    id: TypeId,
    /// `None` while it is lent.
    value: Option<Box<dyn Any>>,
    offer: Offer,
}

/// Lends a value of the entry's type to a context.
type Offer = for<'a> fn(&'a mut dyn Any, &mut Context<'a>);

const OWN_TYPE: &str = "an entry holds its own type";

impl Services {
    /// The built-in services, for a host with no engine.
    pub fn new() -> Self {
        let mut services = Self { entries: Vec::new(), bus: Bus::new(), spare: Context::new() };
        services.insert(Clock::default());
        services.insert(Window::default());
        services.insert(Settings::default());
        services.insert(Jobs::default());
        services.insert(Failures::default());
        services.insert(DrawList::default());
        services
    }

    /// Adds a value, in place of any of its type.
    pub fn insert<T: Send + Sync + 'static>(&mut self, value: T) {
        self.put(TypeId::of::<T>(), Box::new(value), |value, context| {
            context.lend_mut::<T>(value.downcast_mut().expect(OWN_TYPE));
        });
    }

    /// Adds a value that must stay on this thread. Systems that take it run here too.
    pub fn insert_pinned<T: 'static>(&mut self, value: T) {
        self.put(TypeId::of::<T>(), Box::new(value), |value, context| {
            context.lend_pinned::<T>(value.downcast_mut().expect(OWN_TYPE));
        });
    }

    fn put(&mut self, id: TypeId, value: Box<dyn Any>, offer: Offer) {
        let entry = Entry { id, value: Some(value), offer };
        match self.entries.iter_mut().find(|entry| entry.id == id) {
            Some(place) => *place = entry,
            None => self.entries.push(entry),
        }
    }

    /// The value of a type, which `make` supplies if there is none. That happens once an engine,
    /// however many scenes a module is in, so `make` is the place to add its listeners.
    ///
    /// # Panics
    /// If the value is lent out.
    pub fn provide<T: Send + Sync + 'static>(
        &mut self,
        make: impl FnOnce(&mut Self) -> T,
    ) -> &mut T {
        if !self.has::<T>() {
            let value = make(self);
            self.insert(value);
        }
        self.get_mut().unwrap_or_else(|error| panic!("{error}"))
    }

    /// Whether a value of this type has been added.
    pub fn has<T: 'static>(&self) -> bool {
        self.find::<T>().is_ok()
    }

    /// The value of a type.
    ///
    /// # Errors
    /// [`Error::MissingService`] or [`Error::ServiceLent`].
    pub fn get<T: 'static>(&self) -> Result<&T, Error> {
        let value = self.entries[self.find::<T>()?].value.as_deref();
        value.and_then(<dyn Any>::downcast_ref).ok_or_else(lent::<T>)
    }

    /// The value of a type, to change.
    ///
    /// # Errors
    /// [`Error::MissingService`] or [`Error::ServiceLent`].
    pub fn get_mut<T: 'static>(&mut self) -> Result<&mut T, Error> {
        let index = self.find::<T>()?;
        let value = self.entries[index].value.as_deref_mut();
        value.and_then(<dyn Any>::downcast_mut).ok_or_else(lent::<T>)
    }

    /// Gives `work` one value beside the rest, and puts it back even if `work` panics.
    ///
    /// # Errors
    /// [`Error::MissingService`] or [`Error::ServiceLent`].
    pub fn lend<T: 'static, R>(
        &mut self,
        work: impl FnOnce(&mut T, &mut Self) -> R,
    ) -> Result<R, Error> {
        let index = self.find::<T>()?;
        let mut value = self.entries[index].value.take().ok_or_else(lent::<T>)?;
        let borrowed = value.downcast_mut().expect(OWN_TYPE);
        let outcome = catch_unwind(AssertUnwindSafe(|| work(borrowed, self)));
        self.entries[index].value.get_or_insert(value);
        Ok(outcome.unwrap_or_else(|panic| resume_unwind(panic)))
    }

    /// Gives `run` a context that lends every value, for `Schedule::run_with`.
    pub fn with_context<'a, R>(&'a mut self, run: impl FnOnce(&mut Context<'a>) -> R) -> R {
        let mut context = mem::take(&mut self.spare).recycle();
        for Entry { value, offer, .. } in &mut self.entries {
            if let Some(value) = value.as_deref_mut() {
                offer(value, &mut context);
            }
        }
        let outcome = run(&mut context);
        self.spare = context.recycle();
        outcome
    }

    /// Adds a listener for every `E` on the engine's bus. Listeners are called in the order in which
    /// they were added, and outlive scenes.
    pub fn on<E: 'static, R: IntoOutcome>(
        &mut self,
        listener: impl Fn(&E, &mut Self) -> R + Send + Sync + 'static,
    ) -> ListenerId {
        self.bus.on(listener)
    }

    /// Removes a listener, and returns whether it was there.
    pub fn off(&mut self, listener: ListenerId) -> bool {
        self.bus.off(listener)
    }

    /// Calls the listeners of `E`. One that fails is [reported](Self::report), and spares the rest.
    pub fn emit<E: 'static>(&mut self, event: &E) {
        if let Err(error) = self.bus.begin().deliver(event, self) {
            self.report("bus", error);
        }
    }

    fn find<T: 'static>(&self) -> Result<usize, Error> {
        self.entries.iter().position(|entry| entry.id == TypeId::of::<T>()).ok_or_else(missing::<T>)
    }
}

impl Default for Services {
    fn default() -> Self {
        Self::new()
    }
}

fn missing<T>() -> Error {
    Error::MissingService { service: type_name::<T>() }
}

fn lent<T>() -> Error {
    Error::ServiceLent { service: type_name::<T>() }
}
