//! The `with_*` methods of option structs, and how numbers are made safe.

/// Gives a struct a `with_*` method for each of these fields.
macro_rules! options {
    ($Options:ty: $($with:ident($field:ident: $Value:ty)),* $(,)?) => {
        impl $Options {$(
            #[doc = concat!("With another [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
            #[must_use]
            pub fn $with(self, $field: impl Into<$Value>) -> Self {
                Self { $field: $field.into(), ..self }
            }
        )*}
    };
}

/// The nearest number from `least` to `most`. NaN counts as the least.
pub(crate) fn within(number: f32, least: f32, most: f32) -> f32 {
    if number > least { number.min(most) } else { least }
}

/// A length that layout can work with.
pub(crate) fn length(number: f32) -> f32 {
    within(number, 0.0, 1e6)
}
