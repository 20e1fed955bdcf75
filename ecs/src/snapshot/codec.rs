//! How the values of one type are written and read, behind traits that do not name it.

use alloc::string::{String, ToString};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::marker::PhantomData;

use serde::{Serialize, de::DeserializeOwned};

use super::SnapshotError;
use super::output::append_each;
use crate::storage::{ComponentId, ComponentInfo, Values};
use crate::value::ValueType;
use crate::{Error, RuntimeComponent, World};

#[derive(Clone)]
pub(super) struct Codec {
    pub(super) name: Arc<str>,
    pub(super) version: u32,
    pub(super) role: Role,
    pub(super) ty: ValueType,
    pub(super) writer: Arc<dyn Writer>,
    /// For each version that can be read.
    pub(super) readers: Vec<(u32, Arc<dyn Reader>)>,
}

/// What a type is to a world. Its functions take and give indices of that world's.
#[derive(Clone)]
pub(super) enum Role {
    Component(ComponentInfo),
    Runtime(RuntimeComponent),
    Resource {
        register: fn(&mut World) -> usize,
        set: fn(&mut World, &mut Values),
        /// Here and below, how a world that has not met the type would handle it.
        usual: ValueType,
    },
    Event {
        register: fn(&mut World) -> usize,
        usual: ValueType,
    },
    Local,
}

/// Names are distinct within each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Component,
    Resource,
    Event,
    Local,
}

impl Codec {
    pub(super) fn kind(&self) -> Kind {
        match self.role {
            Role::Component(_) | Role::Runtime(_) => Kind::Component,
            Role::Resource { .. } => Kind::Resource,
            Role::Event { .. } => Kind::Event,
            Role::Local => Kind::Local,
        }
    }

    /// Whether it can write the values of `ty`, and read values that are of it.
    pub(super) fn is_for(&self, ty: &ValueType) -> bool {
        self.ty.type_id == ty.type_id
            && self.ty.operations.definition() == ty.operations.definition()
    }

    /// # Panics
    /// If it is no component's.
    pub(super) fn register_component(&self, world: &mut World) -> Result<ComponentId, Error> {
        match &self.role {
            Role::Runtime(definition) => world.register_runtime(definition),
            Role::Component(info) => Ok(world.storage.registry.register(*info)),
            _ => unreachable!("it was looked up as a component's"),
        }
    }

    pub(super) fn reader(&self, version: u32) -> Result<&dyn Reader, SnapshotError> {
        let found = self.readers.iter().find(|&&(known, _)| known == version);
        found.map(|(_, reader)| &**reader).ok_or_else(|| SnapshotError::UnknownVersion {
            name: (*self.name).into(),
            found: version,
            known: self.version,
        })
    }
}

/// Consecutive values that something else owns.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) first: *const u8,
    pub(super) len: usize,
}

impl Run {
    pub(super) fn one(value: *const u8) -> Self {
        Self { first: value, len: 1 }
    }

    pub(super) fn all(values: &Values) -> Self {
        Self { first: values.at(0), len: values.len() }
    }

    #[inline]
    pub(super) fn places(self, size: usize) -> impl Iterator<Item = *const u8> {
        (0..self.len).map(move |at| self.first.wrapping_add(at * size))
    }
}

/// # Safety
/// The values must be of the codec's type, and borrowed for as long as any result.
pub(super) trait Writer: Send + Sync {
    /// Appends postcard's bytes for each value.
    unsafe fn compact(&self, run: Run, bytes: &mut Vec<u8>) -> postcard::Result<()>;

    unsafe fn view<'a>(&self, value: *const u8) -> Box<dyn erased_serde::Serialize + 'a>;
}

/// Writes the `T` that `view` finds in each value of `size` bytes.
pub(super) struct Writes<F> {
    pub(super) size: usize,
    pub(super) view: F,
}

impl<T, F> Writer for Writes<F>
where
    T: Serialize + ?Sized + 'static,
    F: Fn(*const u8) -> *const T + Send + Sync,
{
    unsafe fn compact(&self, run: Run, bytes: &mut Vec<u8>) -> postcard::Result<()> {
        // SAFETY: the caller's promise.
        append_each(run.places(self.size).map(|value| unsafe { &*(self.view)(value) }), bytes)
    }

    unsafe fn view<'a>(&self, value: *const u8) -> Box<dyn erased_serde::Serialize + 'a> {
        // SAFETY: the caller's promise.
        Box::new(unsafe { &*(self.view)(value) })
    }
}

/// Each adds to `values`, which must be of the codec's type.
pub(super) trait Reader: Send + Sync {
    /// Reads `count` values from postcard's bytes, and returns the bytes that are left.
    fn compact<'a>(
        &self,
        bytes: &'a [u8],
        count: usize,
        values: &mut Values,
    ) -> Result<&'a [u8], String>;

    fn one(
        &self,
        from: &mut dyn erased_serde::Deserializer<'_>,
        values: &mut Values,
    ) -> Result<(), erased_serde::Error>;
}

/// Reads the codec's own type, `T`.
pub(super) struct Plain<T>(pub(super) PhantomData<fn() -> T>);

impl<T: DeserializeOwned + 'static> Reader for Plain<T> {
    fn compact<'a>(
        &self,
        bytes: &'a [u8],
        count: usize,
        values: &mut Values,
    ) -> Result<&'a [u8], String> {
        let mut from = postcard::Deserializer::from_bytes(bytes);
        // Room is made in steps, as the count may be a lie, or the values take no bytes.
        let step = bytes.len().max(64);
        for done in (0..count).step_by(step) {
            values
                .extend_with(step.min(count - done), || T::deserialize(&mut from))
                .map_err(message)?;
        }
        from.finalize().map_err(message)
    }

    fn one(
        &self,
        from: &mut dyn erased_serde::Deserializer<'_>,
        values: &mut Values,
    ) -> Result<(), erased_serde::Error> {
        T::deserialize(from).map(|value| values.push(value))
    }
}

#[cold]
fn message(error: postcard::Error) -> String {
    error.to_string()
}

/// Reads a `T` for each value, which `store` turns into the codec's type, or refuses.
pub(super) struct Reads<T, F> {
    store: F,
    stored: PhantomData<fn() -> T>,
}

pub(super) fn reads<T: DeserializeOwned + 'static>(
    store: impl Fn(T, &mut Values) -> Result<(), String> + Send + Sync + 'static,
) -> Arc<dyn Reader> {
    Arc::new(Reads { store, stored: PhantomData })
}

impl<T, F> Reader for Reads<T, F>
where
    T: DeserializeOwned,
    F: Fn(T, &mut Values) -> Result<(), String> + Send + Sync,
{
    fn compact<'a>(
        &self,
        bytes: &'a [u8],
        count: usize,
        values: &mut Values,
    ) -> Result<&'a [u8], String> {
        let mut from = postcard::Deserializer::from_bytes(bytes);
        for _ in 0..count {
            (self.store)(T::deserialize(&mut from).map_err(message)?, values)?;
        }
        from.finalize().map_err(message)
    }

    fn one(
        &self,
        from: &mut dyn erased_serde::Deserializer<'_>,
        values: &mut Values,
    ) -> Result<(), erased_serde::Error> {
        (self.store)(T::deserialize(from)?, values).map_err(serde::de::Error::custom)
    }
}
