//! Structural changes, queued now and applied later.

mod buffer;
mod kinds;

use alloc::sync::Arc;
use core::fmt;
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};

use crate::entity::Entities;
use crate::guard::Verdict;
use crate::support::Token;
use crate::system::IntoOutcome;
use crate::world::WorldId;
use crate::{Bundle, Entity, Error, Output, PresenceFilter, Resource, World};
use buffer::Buffer;
use kinds::{Closure, Despawn, Insert, Remove, Spawn};

/// How many rounds of commands that were queued by commands one flush applies.
pub(crate) const CASCADE_LIMIT: usize = 100;

/// Changes to make to a world later, in the order in which they were queued.
///
/// A system can take `&mut CommandQueue` as a parameter. Unlike [`Commands`] it hands out no ids,
/// so systems that take it can run at the same time. A queue also works on its own:
///
/// ```
/// # use warpweft_ecs::prelude::*;
/// # #[derive(Component)] struct Health(u32);
/// # let mut world = World::new();
/// # world.spawn_batch([Health(0), Health(5)])?;
/// let mut queue = CommandQueue::new();
/// for (entity, health) in &world.query::<(Entity, &Health)>() {
///     if health.0 == 0 {
///         queue.despawn(entity);
///     }
/// }
/// queue.apply(&mut world)?;
/// # assert_eq!(world.len(), 1);
/// # Ok::<(), warpweft_ecs::Error>(())
/// ```
///
/// A command that fails, or whose entity is not alive, is reported to the world's guard, and the
/// rest are still applied. Dropping a queue drops the values in it.
#[derive(Default)]
pub struct CommandQueue {
    buffer: Buffer,
    /// Tells the world whose ids it may hold that commands are pending.
    claim: Option<Token>,
}

impl fmt::Debug for CommandQueue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CommandQueue").field("len", &self.len()).finish_non_exhaustive()
    }
}

impl CommandQueue {
    /// An empty queue. It keeps its memory when it is applied.
    pub fn new() -> Self {
        Self::default()
    }

    /// Queues a spawn whose id is chosen when it is applied. [`Commands::spawn`] gives one at once.
    #[inline]
    pub fn spawn_anonymous(&mut self, bundle: impl Bundle) {
        self.buffer.push(Spawn { reserved: None, bundle });
    }

    /// Queues a [`World::spawn_batch`].
    pub fn spawn_batch(&mut self, bundles: impl IntoIterator<Item: Bundle> + Send + 'static) {
        self.call(|world| world.spawn_batch(bundles).map(drop));
    }

    /// Queues a [`World::insert`].
    #[inline]
    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.buffer.push(Insert(entity, bundle));
    }

    /// Queues a [`World::discard`]: those of `B`'s components that the entity then has are dropped.
    #[inline]
    pub fn remove<B: Bundle>(&mut self, entity: Entity) {
        self.buffer.push(Remove::<B>(entity, PhantomData));
    }

    /// Queues a [`World::despawn`].
    #[inline]
    pub fn despawn(&mut self, entity: Entity) {
        self.buffer.push(Despawn(entity));
    }

    /// Queues a [`World::insert_where`].
    pub fn insert_where<F: PresenceFilter>(&mut self, bundle: impl Bundle + Clone) {
        self.call(move |world| world.insert_where::<F>(bundle).map(drop));
    }

    /// Queues a [`World::remove_where`].
    pub fn remove_where<F: PresenceFilter, B: Bundle>(&mut self) {
        self.call(|world| world.remove_where::<F, B>().map(drop));
    }

    /// Queues a [`World::despawn_where`].
    pub fn despawn_where<F: PresenceFilter>(&mut self) {
        self.run(|world| _ = world.despawn_where::<F>());
    }

    /// Queues a [`World::insert_resource`].
    pub fn insert_resource(&mut self, resource: impl Resource) {
        fn insert<R: Resource>(world: &mut World, resource: R) -> Result<(), Error> {
            world.expect_writable::<R>()?;
            drop(world.insert_resource(resource));
            Ok(())
        }
        self.call(|world| insert(world, resource));
    }

    /// Queues the removal of a resource, if the world then has it.
    pub fn remove_resource<R: Resource>(&mut self) {
        self.call(|world| {
            world.expect_writable::<R>().map(|()| drop(world.remove_resource::<R>()))
        });
    }

    /// Queues a closure, which may return a `Result` as a system may. Commands that it queues on
    /// [`World::commands`] are applied by the same flush.
    pub fn run<R: IntoOutcome>(&mut self, command: impl FnOnce(&mut World) -> R + Send + 'static) {
        self.call(|world| command(world).into_outcome());
    }

    fn call(&mut self, command: impl FnOnce(&mut World) -> Result<(), Error> + Send + 'static) {
        self.buffer.push(Closure(command));
    }

    /// Makes room for `additional` more commands whose bundles or closures average up to 48 bytes,
    /// so that a burst allocates nothing. It takes 80 bytes a command, untouched until they are
    /// used.
    #[inline]
    pub fn reserve(&mut self, additional: usize) {
        self.buffer.reserve(additional);
    }

    /// Moves the commands of `other` to the end of this queue.
    #[inline]
    pub fn append(&mut self, other: &mut CommandQueue) {
        if !other.is_empty() {
            self.buffer.append(&mut other.buffer);
            if other.claim.is_some() {
                self.claim = other.claim.take();
            }
        }
    }

    /// How many commands are waiting.
    pub fn len(&self) -> usize {
        self.buffer.len()
    }

    /// Whether no command is waiting.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.buffer.is_empty()
    }

    /// Applies the commands, and then does a [`World::flush`].
    ///
    /// # Errors
    /// In strict mode, the earliest failure, once every command has had its turn.
    /// [`Error::WrongWorld`] if a command replaces the world, which drops the later ones.
    pub fn apply(&mut self, world: &mut World) -> Result<(), Error> {
        let mut verdict = Verdict::new(None, world.guard.strict);
        let (id, _flushing) = (world.id, world.activity.running.clone());
        self.apply_for(None, world, &mut verdict);
        world.id.expect(id, "command queue")?;
        world.flush_cascade(&mut verdict);
        world.guard.close(verdict)
    }

    /// Applies the commands that `system` queued.
    #[inline]
    pub(crate) fn apply_for(
        &mut self,
        system: Option<&Arc<str>>,
        world: &mut World,
        verdict: &mut Verdict<'_>,
    ) {
        self.claim = None;
        if !self.is_empty() {
            self.buffer
                .apply(world, &mut |world, error| world.guard.report(verdict, system, error));
            world.guard.report_waiting(verdict, system);
        }
    }
}

/// A [`CommandQueue`] that can also reserve ids, so that a queued spawn has a handle at once.
///
/// As a system parameter, its commands are applied when the phase ends. Systems that take it run
/// one after another, which keeps ids the same on any number of threads.
pub struct Commands<'w> {
    queue: &'w mut CommandQueue,
    /// `None` during presentation, since even an id that is given back changes the later ones.
    entities: Option<&'w Entities>,
    era: WorldId,
}

impl<'w> Commands<'w> {
    /// Queues on `queue`, with ids from `world`. An id stays reserved until its spawn is applied,
    /// so dropping the queue before that leaves the id unused for good.
    ///
    /// The world is borrowed mutably so that threads cannot race for ids. It takes no checkpoint
    /// until the queue is applied or dropped.
    #[inline]
    pub fn new(queue: &'w mut CommandQueue, world: &'w mut World) -> Self {
        queue.claim = Some(world.activity.queued.clone());
        Self::from_parts(queue, &world.storage.entities, world.era, world.is_presenting())
    }

    #[inline]
    pub(crate) fn from_parts(
        queue: &'w mut CommandQueue,
        entities: &'w Entities,
        era: WorldId,
        presenting: bool,
    ) -> Self {
        Self { queue, entities: (!presenting).then_some(entities), era }
    }

    /// Queues a spawn, and returns its handle. Later commands can name it, and it is alive once the
    /// spawn has been applied. During [presentation](crate::Phase::presentation) the spawn will
    /// fail, and the handle is [`Entity::DEAD`].
    #[inline]
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        #[cold]
        fn refuse(queue: &mut CommandQueue) -> Entity {
            queue.call(|_| Err(Error::NotForPresentation { operation: "spawn an entity".into() }));
            Entity::DEAD
        }
        let Some(entities) = self.entities else { return refuse(self.queue) };
        let entity = entities.reserve();
        self.queue.buffer.push(Spawn { reserved: Some((entity, self.era)), bundle });
        entity
    }
}

impl Deref for Commands<'_> {
    type Target = CommandQueue;

    #[inline]
    fn deref(&self) -> &CommandQueue {
        self.queue
    }
}

impl DerefMut for Commands<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut CommandQueue {
        self.queue
    }
}

impl Output for &mut CommandQueue {
    type Buffer = CommandQueue;

    #[inline]
    fn merge(&mut self, buffer: &mut CommandQueue) {
        self.append(buffer);
    }

    fn buffer(rows: usize) -> CommandQueue {
        let mut queue = CommandQueue::new();
        queue.reserve(rows);
        queue
    }
}

impl Output for &mut Commands<'_> {
    type Buffer = CommandQueue;

    #[inline]
    fn merge(&mut self, buffer: &mut CommandQueue) {
        self.append(buffer);
    }

    fn buffer(rows: usize) -> CommandQueue {
        <&mut CommandQueue>::buffer(rows)
    }
}
