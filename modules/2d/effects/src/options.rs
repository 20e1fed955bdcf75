//! Structs of options, and keeping their numbers in range.

/// Declares a struct of public fields, with `Default` and a method that sets each. A line is
/// `method => field: Type = default`, and the default is added to the field's documentation.
macro_rules! options {
    (
        $(#[$attribute:meta])*
        pub struct $Type:ident {
            $($(#[$doc:meta])* $method:ident => $field:ident: $Value:ty = $default:expr,)*
            $(; $($(#[$note:meta])* $hidden:ident: $Hidden:ty,)*)?
        }
    ) => {
        $(#[$attribute])*
        #[non_exhaustive]
        pub struct $Type {
            $(
                $(#[$doc])*
                #[doc = concat!("\n\nThe default is `", stringify!($default), "`.")]
                pub $field: $Value,
            )*
            $($($(#[$note])* $hidden: $Hidden,)*)?
        }

        impl Default for $Type {
            fn default() -> Self {
                Self { $($field: $default,)* $($($hidden: Default::default(),)*)? }
            }
        }

        impl $Type {$(
            #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
            #[must_use]
            pub fn $method(mut self, $field: $Value) -> Self {
                self.$field = $field;
                self
            }
        )*}
    };
}

/// The nearest number in a range. NaN counts as the least.
#[inline]
pub(crate) fn within(number: f32, least: f32, most: f32) -> f32 {
    if number > least { number.min(most) } else { least }
}

/// The nearest number from 0 to 1. NaN counts as 0.
#[inline]
pub(crate) fn share(number: f32) -> f32 {
    within(number, 0.0, 1.0)
}

/// A share that starts and ends gently.
pub(crate) fn eased(number: f32) -> f32 {
    let share = share(number);
    share * share * (3.0 - 2.0 * share)
}
