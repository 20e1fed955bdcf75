//! The trait that looks inside a value, and its implementations for plain data.

use core::marker::PhantomData;
use core::num::{NonZero, Saturating, Wrapping};
use core::time::Duration;

use super::Checksum;
use crate::Entity;

/// Gives the handle that takes another's place, when entities are cloned or loaded.
pub type EntityMapper<'a> = dyn FnMut(Entity) -> Entity + 'a;

/// A type whose contents a world can hash, and whose entity handles it can replace.
///
/// The derives for components, resources and events do both for every field that implements this.
/// Numbers, strings, the standard collections and, with the `glam` feature, glam's types do. Derive
/// it for a struct or an enum of your own that is used as a field. `#[inspect(skip)]` leaves a
/// field out, here and in those derives.
///
/// ```
/// # use warpweft_ecs::prelude::*;
/// #[derive(Inspect, Clone)]
/// enum Goal {
///     Rest,
///     Chase(Entity),
/// }
///
/// #[derive(Component, Clone)]
/// struct Plan(Vec<Goal>);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be hashed for a world's checksum",
    note = "add `#[derive(Inspect)]` to it, or `#[inspect(skip)]` to the field"
)]
pub trait Inspect {
    /// Adds the value to `sum`. Equal values must add the same on every platform, so leave out
    /// padding, addresses and hash order.
    fn checksum(&self, sum: &mut Checksum);

    /// Replaces each handle in the value with what `map` gives for it.
    #[inline]
    fn map_entities(&mut self, map: &mut EntityMapper<'_>) {
        _ = map;
    }
}

impl Inspect for Entity {
    #[inline]
    fn checksum(&self, sum: &mut Checksum) {
        sum.write_u64(self.to_bits());
    }

    #[inline]
    fn map_entities(&mut self, map: &mut EntityMapper<'_>) {
        *self = map(*self);
    }
}

/// Implements the trait for types that hash as `$words`.
macro_rules! plain {
    ($($ty:ty),* => |$value:ident| $words:expr) => {$(
        impl Inspect for $ty {
            #[inline]
            fn checksum(&self, sum: &mut Checksum) {
                let $value = *self;
                $words.into_iter().for_each(|word| sum.write_u64(word));
            }
        }
    )*};
}
plain!(bool, char, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize => |value| [value as u64]);
plain!(u128, i128 => |value| [value as u64, (value >> 64) as u64]);
plain!(Duration => |value| [value.as_secs(), value.subsec_nanos().into()]);
// Platforms disagree on the bits of a NaN.
plain!(f32 => |value| [if value.is_nan() { u64::MAX } else { value.to_bits().into() }]);
plain!(f64 => |value| [if value.is_nan() { u64::MAX } else { value.to_bits() }]);

macro_rules! wrapped_integers {
    ($($int:ty),*) => {$(
        wrapped_integers!(NonZero<$int>: |value| value.get());
        wrapped_integers!(Wrapping<$int>: |value| value.0);
        wrapped_integers!(Saturating<$int>: |value| value.0);
    )*};
    ($ty:ty: |$value:ident| $inner:expr) => {
        impl Inspect for $ty {
            #[inline]
            fn checksum(&self, sum: &mut Checksum) {
                let $value = self;
                $inner.checksum(sum);
            }
        }
    };
}
wrapped_integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

impl Inspect for str {
    fn checksum(&self, sum: &mut Checksum) {
        sum.write_bytes(self.as_bytes());
    }
}

impl<T: ?Sized> Inspect for PhantomData<T> {
    fn checksum(&self, _: &mut Checksum) {}
}
