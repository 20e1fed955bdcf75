//! Declares a kit's fields once, each with its setter, its default and its range.

macro_rules! parameters {
    (
        $(#[$doc:meta])*
        $name:ident {$(
            $(#[$field_doc:meta])*
            $field:ident, $with:ident: $type:ty = $default:expr $(, $range:expr)?;
        )*}
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {$(
            $(#[$field_doc])*
            #[doc = concat!("\n\nThe default is `", stringify!($default), "`.")]
            $(#[doc = concat!("The range is `", stringify!($range), "`.")])?
            pub $field: $type,
        )*}

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            $(
                #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
                #[must_use]
                pub fn $with(self, $field: $type) -> Self {
                    Self { $field, ..self }
                }
            )*

            pub(crate) fn check_ranges(&self) -> $crate::check::Checked {
                $($($crate::check::within(stringify!($field), self.$field, $range)?;)?)*
                Ok(())
            }
        }
    };
}

pub(crate) use parameters;
