//! The `with_*` methods of structs whose fields say it all.

/// Each line is `method: field: Type`, with `some` before the type of a field that is an `Option`.
macro_rules! setters {
    ($Type:ty { $($lines:tt)* }) => {
        impl $Type {
            setters!(@ $($lines)*);
        }
    };
    (@) => {};
    (@ $method:ident: $field:ident: some $Value:ty, $($rest:tt)*) => {
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[inline]
        #[must_use]
        pub fn $method(mut self, $field: $Value) -> Self {
            self.$field = Some($field);
            self
        }
        setters!(@ $($rest)*);
    };
    (@ $method:ident: $field:ident: $Value:ty, $($rest:tt)*) => {
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[inline]
        #[must_use]
        pub fn $method(mut self, $field: $Value) -> Self {
            self.$field = $field;
            self
        }
        setters!(@ $($rest)*);
    };
}
