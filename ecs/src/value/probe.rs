//! How a derive uses a trait where a type has it, and does without where it has not.
//!
//! A method called on `&&&Probe<T>` resolves to the implementation with the most references whose
//! bounds hold. That works only where `T` is known, so it cannot see through a type parameter.

#![expect(missing_docs, reason = "only the derives' output uses it")]

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::{Checksum, EntityMapper, Handling, Inspect};

pub struct Probe<T: ?Sized>(PhantomData<T>);

impl<T: ?Sized> Probe<T> {
    pub const NEW: Self = Self(PhantomData);
}

pub trait Cloning<T> {
    fn cloning(&self, handling: Handling<T>) -> Handling<T> {
        handling
    }
}

impl<T> Cloning<T> for Probe<T> {}

impl<T: Clone> Cloning<T> for &Probe<T> {
    fn cloning(&self, handling: Handling<T>) -> Handling<T> {
        handling.with_clone()
    }
}

impl<T: Copy> Cloning<T> for &&Probe<T> {
    fn cloning(&self, handling: Handling<T>) -> Handling<T> {
        handling.with_copy()
    }
}

pub trait Inspecting<T> {
    fn inspecting(&self, handling: Handling<T>) -> Handling<T> {
        handling
    }

    fn note_unhashed(&self, field: &'static str, fields: &mut Vec<&'static str>) {
        // What has no size has only one value.
        fields.extend((size_of::<T>() > 0).then_some(field));
    }

    #[inline]
    fn hash_field(&self, _: &T, _: &mut Checksum) {}

    #[inline]
    fn map_field(&self, _: &mut T, _: &mut EntityMapper<'_>) {}
}

impl<T> Inspecting<T> for Probe<T> {}

impl<T: Inspect> Inspecting<T> for &Probe<T> {
    fn inspecting(&self, handling: Handling<T>) -> Handling<T> {
        handling.with_inspect()
    }

    fn note_unhashed(&self, _: &'static str, _: &mut Vec<&'static str>) {}

    #[inline]
    fn hash_field(&self, field: &T, sum: &mut Checksum) {
        field.checksum(sum);
    }

    #[inline]
    fn map_field(&self, field: &mut T, map: &mut EntityMapper<'_>) {
        field.map_entities(map);
    }
}

pub fn with_unhashed<T>(
    handling: Handling<T>,
    unhashed: fn(&mut Vec<&'static str>),
) -> Handling<T> {
    Handling { unhashed, ..handling }
}
