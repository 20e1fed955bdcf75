//! Small tools that know nothing of entities or components.

mod lease;
mod prefetch;
mod type_map;
pub(crate) mod unwind;

pub(crate) use lease::{Leases, Serial, Token, Watch};
pub(crate) use prefetch::prefetch;
pub(crate) use type_map::{SmallTypeMap, TypeMap};

/// Calls a macro once for each tuple length from 0 to 16, with a type name and an index a field.
macro_rules! for_tuples {
    ($each:ident) => {
        $crate::support::for_tuples!($each [] [
            T0 0, T1 1, T2 2, T3 3, T4 4, T5 5, T6 6, T7 7,
            T8 8, T9 9, T10 10, T11 11, T12 12, T13 13, T14 14, T15 15
        ]);
    };
    ($each:ident [$($T:ident $i:tt),*] []) => {
        $each!($($T $i),*);
    };
    ($each:ident [$($T:ident $i:tt),*] [$Next:ident $n:tt $(, $Rest:ident $r:tt)*]) => {
        $each!($($T $i),*);
        $crate::support::for_tuples!($each [$($T $i,)* $Next $n] [$($Rest $r),*]);
    };
}
pub(crate) use for_tuples;
