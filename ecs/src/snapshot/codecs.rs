use alloc::{collections::BTreeMap, format, string::String, sync::Arc, vec, vec::Vec};
use core::any::type_name;
use core::marker::PhantomData;
use core::{fmt, ptr};

use serde::{Serialize, de::DeserializeOwned};

use super::SnapshotError;
use super::codec::{Codec, Kind, Plain, Reader, Role, Writer, Writes, reads};
use crate::storage::{ComponentInfo, Values};
use crate::value::ValueType;
use crate::{ChildOf, Component, Disabled, Event, Handling, Resource, RuntimeComponent, World};

/// The types that snapshots hold, each under a stable name and a version.
///
/// [`ChildOf`], [`Disabled`] and `Local`s of plain numbers are there from the start.
///
/// ```
/// # use warpweft_ecs::{Codecs, prelude::*};
/// #[derive(Component, serde::Serialize, serde::Deserialize)]
/// struct Health(u32);
///
/// let mut codecs = Codecs::new();
/// codecs.component::<Health>("health", 1)?;
///
/// let mut world = World::new();
/// let hero = world.spawn(Health(10));
/// let bytes = codecs.save(&world)?.to_bytes()?;
///
/// let mut later = World::new();
/// later.load(codecs.read(&bytes)?)?;
/// assert_eq!(later.get::<Health>(hero)?.0, 10);
/// # Ok::<(), warpweft_ecs::SnapshotError>(())
/// ```
#[derive(Clone)]
pub struct Codecs {
    /// By kind, and then by name.
    all: [BTreeMap<Arc<str>, Arc<Codec>>; 4],
    pub(super) limit: u64,
    pub(super) skipping: bool,
}

/// Adding a codec again, with the same name and version, changes nothing. Any other reuse of its
/// name or its type is [`SnapshotError::ConflictingCodec`]. Components, resources and events each
/// have names of their own.
impl Codecs {
    /// The built-in codecs, with a limit of 256 MiB and no skipping.
    pub fn new() -> Self {
        let mut codecs = Self { all: Default::default(), limit: 256 << 20, skipping: false };
        codecs.add_built_ins().expect("their names and types are distinct");
        codecs
    }

    fn add_built_ins(&mut self) -> Result<(), SnapshotError> {
        self.component::<ChildOf>("warpweft.child_of", 1)?;
        self.placeholder::<Disabled>("warpweft.disabled")?;
        macro_rules! locals {
            ($($ty:ty),*) => { $(self.local::<$ty>()?;)* };
        }
        locals!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, f32, f64);
        Ok(())
    }

    /// Sets the most bytes that a snapshot can have, and that its values and its entity slots can
    /// take once read. What a value keeps on the heap is not counted.
    #[must_use]
    pub fn with_limit(self, bytes: u64) -> Self {
        Self { limit: bytes, ..self }
    }

    /// Has reading pass over a name that has no codec, and [list it](crate::Snapshot::skipped).
    /// Otherwise that is an error.
    #[must_use]
    pub fn with_skipping(self, skipping: bool) -> Self {
        Self { skipping, ..self }
    }

    /// Adds a component. Raise `version` whenever its serde form changes.
    pub fn component<C: Component + Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
        version: u32,
    ) -> Result<Migrations<'_, C>, SnapshotError> {
        self.add_plain(name, version, Role::Component(ComponentInfo::of::<C>()))
    }

    /// Adds a component of which only the presence is saved. It loads as its default. The version
    /// is 0 and the value `()`, should a later codec want to migrate it.
    pub fn placeholder<C: Component + Default>(&mut self, name: &str) -> Result<(), SnapshotError> {
        let role = Role::Component(ComponentInfo::of::<C>());
        let writer = Writes { size: 0, view: |value: *const u8| value.cast::<()>() };
        let reader = reads(|(), values| store(C::default(), values));
        self.add(name, 0, role, described::<C>(), Arc::new(writer), reader).map(drop)
    }

    /// Adds a runtime component under its own name. Each value is a sequence of its bytes.
    ///
    /// # Errors
    /// Also as for [`World::define_component`].
    pub fn runtime(
        &mut self,
        definition: &RuntimeComponent,
        version: u32,
    ) -> Result<Migrations<'_, Vec<u8>>, SnapshotError> {
        fn store(bytes: Vec<u8>, values: &mut Values) -> Result<(), String> {
            let size = values.ty().layout.size();
            if bytes.len() != size {
                return Err(format!("it has {} bytes, and not {size}", bytes.len()));
            }
            // SAFETY: the values are a runtime component's, and any bytes of its size are one.
            unsafe { values.push_bytes(bytes.as_ptr()) };
            Ok(())
        }
        let (role, ty) = (Role::Runtime(definition.clone()), definition.to_type()?);
        let size = ty.layout.size();
        let writer = Arc::new(Writes { size, view: move |at| ptr::slice_from_raw_parts(at, size) });
        let codec = self.add(&definition.name, version, role, ty, writer, reads(store))?;
        Ok(Migrations { codec, store })
    }

    /// Adds a resource.
    pub fn resource<R: Resource + Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
        version: u32,
    ) -> Result<Migrations<'_, R>, SnapshotError> {
        let set = |world: &mut World, values: &mut Values| match values.pop::<R>() {
            Some(resource) => drop(world.insert_resource(resource)),
            None => drop(world.remove_resource::<R>()),
        };
        let register = |world: &mut World| world.resources.register::<R>();
        let usual = ValueType::new(R::handling());
        self.add_plain(name, version, Role::Resource { register, set, usual })
    }

    /// Adds an event, which only a [checkpoint's form](Self::save_checkpoint) holds.
    pub fn event<E: Event + Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
        version: u32,
    ) -> Result<Migrations<'_, E>, SnapshotError> {
        let register = |world: &mut World| world.channels.register::<E>();
        let usual = ValueType::new(E::handling());
        self.add_plain(name, version, Role::Event { register, usual })
    }

    /// Adds the type of a [`Local`](crate::Local), which only a checkpoint's form holds. As that is
    /// for one build, the type's name in Rust will do.
    pub fn local<T>(&mut self) -> Result<(), SnapshotError>
    where
        T: Serialize + DeserializeOwned + Send + Sync + 'static,
    {
        self.add_plain::<T>(type_name::<T>(), 0, Role::Local).map(drop)
    }

    fn add_plain<T: Serialize + DeserializeOwned + Send + Sync + 'static>(
        &mut self,
        name: &str,
        version: u32,
        role: Role,
    ) -> Result<Migrations<'_, T>, SnapshotError> {
        let writer = Writes { size: size_of::<T>(), view: |value: *const u8| value.cast::<T>() };
        let codec = self.add(
            name,
            version,
            role,
            described::<T>(),
            Arc::new(writer),
            Arc::new(Plain::<T>(PhantomData)),
        )?;
        Ok(Migrations { codec, store })
    }

    fn add(
        &mut self,
        name: &str,
        version: u32,
        role: Role,
        ty: ValueType,
        writer: Arc<dyn Writer>,
        reader: Arc<dyn Reader>,
    ) -> Result<&mut Codec, SnapshotError> {
        let new = Codec {
            name: name.into(),
            version,
            role,
            ty,
            writer,
            readers: vec![(version, reader)],
        };
        let of_kind = &mut self.all[new.kind() as usize];
        let conflicts = |old: &Arc<Codec>| match old.name == new.name {
            true => !old.is_for(&new.ty) || old.version != version,
            false => old.is_for(&new.ty),
        };
        if of_kind.values().any(conflicts) {
            return Err(SnapshotError::ConflictingCodec { name: name.into() });
        }
        Ok(Arc::make_mut(of_kind.entry(new.name.clone()).or_insert_with(|| Arc::new(new))))
    }

    /// In order of name.
    pub(super) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Arc<Codec>> {
        self.all[kind as usize].values()
    }

    pub(super) fn named(&self, kind: Kind, name: &str) -> Result<&Arc<Codec>, SnapshotError> {
        let found = self.all[kind as usize].get(name);
        found.ok_or_else(|| SnapshotError::UnknownName { name: name.into() })
    }

    pub(super) fn of_type(&self, kind: Kind, ty: &ValueType) -> Option<&Codec> {
        self.of_kind(kind).map(|codec| &**codec).find(|codec| codec.is_for(ty))
    }
}

/// Enough to hold and drop a `T`. Its handling is the world's to say.
fn described<T: Send + Sync + 'static>() -> ValueType {
    ValueType::new(Handling::<T>::new())
}

#[inline]
fn store<T: 'static>(value: T, values: &mut Values) -> Result<(), String> {
    values.push(value);
    Ok(())
}

impl Default for Codecs {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Codecs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let codecs = self.all.iter().flatten();
        f.debug_map().entries(codecs.map(|(name, codec)| (name, codec.version))).finish()
    }
}

/// A codec that has just been added, which can be taught its earlier versions.
pub struct Migrations<'a, T> {
    codec: &'a mut Codec,
    store: fn(T, &mut Values) -> Result<(), String>,
}

impl<T: 'static> Migrations<'_, T> {
    /// Reads what was saved at `version` as an `Old`, and has `migrate` bring it up to date. This
    /// takes the place of any reader that the version had.
    ///
    /// ```
    /// # use warpweft_ecs::{Codecs, prelude::*};
    /// #[derive(Component, serde::Serialize, serde::Deserialize)]
    /// struct Health {
    ///     now: u32,
    ///     most: u32,
    /// }
    ///
    /// let mut codecs = Codecs::new();
    /// codecs.component("health", 2)?.migrate(1, |now: u32| Health { now, most: 100 });
    /// # Ok::<(), warpweft_ecs::SnapshotError>(())
    /// ```
    pub fn migrate<Old: DeserializeOwned + 'static>(
        self,
        version: u32,
        migrate: impl Fn(Old) -> T + Send + Sync + 'static,
    ) -> Self {
        let store = self.store;
        self.codec.readers.retain(|&(known, _)| known != version);
        self.codec.readers.push((version, reads(move |old, values| store(migrate(old), values))));
        self
    }
}

impl<T> fmt::Debug for Migrations<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Migrations").field(&self.codec.name).finish()
    }
}
