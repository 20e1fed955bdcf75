//! The synchronous event bus.

use alloc::{sync::Arc, vec::Vec};
use core::any::{Any, TypeId, type_name};
use core::fmt;
use core::marker::PhantomData;

use crate::support::TypeMap;
use crate::support::unwind::catch;
use crate::{Error, IntoOutcome};

/// Calls the listeners of an event's type at once, in the order in which they were added.
///
/// Each is given the event and a context of type `C`. A world's observers are such a bus, with the
/// world as the context. Listeners are `Fn`, so that their state is in the context, where a
/// checkpoint can reach it.
///
/// ```
/// use warpweft_ecs::Bus;
///
/// struct Resized(u32);
///
/// let mut bus = Bus::<Vec<u32>>::new();
/// bus.on(|Resized(width): &Resized, widths| widths.push(*width));
/// let mut widths = Vec::new();
/// bus.emit(&Resized(640), &mut widths)?;
/// assert_eq!(widths, [640]);
/// # Ok::<(), warpweft_ecs::Error>(())
/// ```
pub struct Bus<C = ()> {
    by_type: TypeMap,
    pub(crate) listeners: Listeners<C>,
}

/// Who is listening. A list is replaced and never changed, so an emit or a checkpoint keeps one by
/// sharing it.
pub(crate) struct Listeners<C> {
    /// By the index of the event's type. None is empty.
    pub(crate) topics: Vec<Option<Arc<[Listener<C>]>>>,
    pub(crate) next_id: u64,
}

pub(crate) struct Listener<C> {
    pub(crate) id: ListenerId,
    /// What another process of the same build knows it by.
    #[cfg(feature = "serde")]
    pub(crate) name: &'static str,
    once: bool,
    call: Arc<dyn Fn(&dyn Any, &mut C) -> Result<(), Error> + Send + Sync>,
}

/// Names a listener of one [`Bus`], or an observer of one world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ListenerId(pub(crate) u64);

impl<C> Bus<C> {
    /// A bus with no listeners.
    pub fn new() -> Self {
        Self { by_type: TypeMap::default(), listeners: Listeners::default() }
    }

    /// Adds a listener for every `E`. It may return a `Result`, as a system may.
    pub fn on<E: 'static, R: IntoOutcome>(
        &mut self,
        listener: impl Fn(&E, &mut C) -> R + Send + Sync + 'static,
    ) -> ListenerId {
        self.add(false, listener)
    }

    /// Adds a listener for the next `E`.
    pub fn once<E: 'static, R: IntoOutcome>(
        &mut self,
        listener: impl Fn(&E, &mut C) -> R + Send + Sync + 'static,
    ) -> ListenerId {
        self.add(true, listener)
    }

    fn add<E: 'static, R: IntoOutcome>(
        &mut self,
        once: bool,
        listener: impl Fn(&E, &mut C) -> R + Send + Sync + 'static,
    ) -> ListenerId {
        #[cfg(feature = "serde")]
        let name = core::any::type_name_of_val(&listener);
        let call = Arc::new(move |event: &dyn Any, context: &mut C| {
            listener(event.downcast_ref().expect("a topic has one type"), context).into_outcome()
        });
        let Listeners { topics, next_id } = &mut self.listeners;
        let topic = self.by_type.get(TypeId::of::<E>()).unwrap_or_else(|| {
            self.by_type.insert(TypeId::of::<E>(), topics.len());
            topics.push(None);
            topics.len() - 1
        });
        let id = ListenerId(*next_id);
        *next_id += 1;
        let earlier = topics[topic].iter().flat_map(|list| list.iter().cloned());
        let listener = Listener {
            id,
            #[cfg(feature = "serde")]
            name,
            once,
            call,
        };
        topics[topic] = Some(earlier.chain([listener]).collect());
        id
    }

    /// Removes a listener, and returns whether it was there.
    pub fn off(&mut self, id: ListenerId) -> bool {
        self.listeners.topics.iter_mut().any(|list| remove(list, |listener| listener.id == id))
    }

    /// Calls each listener of `E`. One that fails or panics spares the rest.
    ///
    /// # Errors
    /// [`Error::ListenersFailed`], with every failure.
    pub fn emit<E: 'static>(&mut self, event: &E, context: &mut C) -> Result<(), Error> {
        self.begin().deliver(event, context)
    }

    /// The first half of [`emit`](Self::emit), for a bus that lives inside its own context: it
    /// settles who is called, and leaves the bus free for them to change.
    pub fn begin<E: 'static>(&mut self) -> Emission<E, C> {
        let listeners = self.by_type.get(TypeId::of::<E>()).and_then(|topic| {
            let list = &mut self.listeners.topics[topic];
            let present = list.clone();
            remove(list, |listener| listener.once);
            present
        });
        Emission { listeners, event: PhantomData }
    }

    pub(crate) fn is_heard(&self, event: TypeId) -> bool {
        self.by_type.get(event).is_some_and(|topic| self.listeners.topics[topic].is_some())
    }
}

/// Removes the listeners that `goes` picks, and returns whether there was one.
pub(crate) fn remove<C>(
    list: &mut Option<Arc<[Listener<C>]>>,
    goes: impl Fn(&Listener<C>) -> bool,
) -> bool {
    let Some(listeners) = list.as_ref().filter(|list| list.iter().any(&goes)) else { return false };
    let kept: Arc<[_]> = listeners.iter().filter(|listener| !goes(listener)).cloned().collect();
    *list = Some(kept).filter(|kept| !kept.is_empty());
    true
}

/// The listeners that were present when an emit began. See [`Bus::begin`].
#[must_use = "nobody hears the event until it is delivered"]
pub struct Emission<E, C = ()> {
    listeners: Option<Arc<[Listener<C>]>>,
    event: PhantomData<fn(&E)>,
}

impl<E: 'static, C> Emission<E, C> {
    /// Calls them.
    ///
    /// # Errors
    /// As for [`Bus::emit`].
    pub fn deliver(self, event: &E, context: &mut C) -> Result<(), Error> {
        let listeners = self.listeners.as_deref().unwrap_or_default().iter();
        let failure = |listener: &Listener<C>| catch(|| (listener.call)(event, context)).err();
        let errors: Vec<Error> = listeners.filter_map(failure).collect();
        match errors.is_empty() {
            true => Ok(()),
            false => Err(Error::ListenersFailed { event: type_name::<E>(), errors }),
        }
    }
}

impl<C> Listeners<C> {
    /// Takes the listeners that another had for the same bus, reusing its own memory.
    pub(crate) fn assign(&mut self, other: &Self) {
        // The bus's map may know of more topics than `other` did.
        let topics = self.topics.len().max(other.topics.len());
        self.topics.resize(topics, None);
        self.next_id = other.next_id;
        for (topic, list) in self.topics.iter_mut().enumerate() {
            *list = other.topics.get(topic).cloned().flatten();
        }
    }
}

#[cfg(feature = "serde")]
impl<C> Listeners<C> {
    pub(crate) fn all(&self) -> impl Iterator<Item = &Listener<C>> {
        self.topics.iter().flatten().flat_map(|list| list.iter())
    }

    pub(crate) fn retain(&mut self, stays: impl Fn(ListenerId) -> bool) {
        self.topics.iter_mut().for_each(|list| _ = remove(list, |listener| !stays(listener.id)));
    }
}

impl<C> Default for Listeners<C> {
    fn default() -> Self {
        Self { topics: Vec::new(), next_id: 0 }
    }
}

impl<C> Clone for Listener<C> {
    fn clone(&self) -> Self {
        Self { call: self.call.clone(), ..*self }
    }
}

impl<C> Default for Bus<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C> fmt::Debug for Bus<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listeners: usize = self.listeners.topics.iter().flatten().map(|list| list.len()).sum();
        f.debug_struct("Bus").field("listeners", &listeners).finish()
    }
}
