//! What the option structs share: their `with_*` methods, and how their numbers are clamped.

/// Gives a struct a `with_*` method for each of these fields.
macro_rules! options {
    ($Options:ty: $($with:ident($field:ident: $Value:ty)),* $(,)?) => {
        impl $Options {$(
            #[doc = concat!("With another [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
            #[must_use]
            pub fn $with(self, $field: $Value) -> Self {
                Self { $field, ..self }
            }
        )*}
    };
}

/// The nearest number from `least` to `most`. NaN counts as the least.
pub(crate) fn within(number: f32, least: f32, most: f32) -> f32 {
    if number > least { number.min(most) } else { least }
}

/// The nearest number from 0 to 1. NaN counts as 0.
pub(crate) fn share(number: f32) -> f32 {
    within(number, 0.0, 1.0)
}
