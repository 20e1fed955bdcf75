//! What each query term and filter means, said once for the model and once for a real item.

use warpweft_ecs::{
    Added, Changed, Disabled, Has, InTable, Mut, Or, QueryData, QueryFilter, SliceData, With,
    Without,
};

use super::parts::{Piece, Pliable};
use crate::model::{Row, Tick};
use crate::trace::Values;

/// A visit copies what a term yields into `seen`, and then writes `stroke` wherever it can.
pub(crate) trait Term: QueryData + 'static {
    fn matches(row: &Row) -> bool;
    fn visit_row(row: &mut Row, stroke: Option<u32>, now: Tick, seen: &mut Values);
    fn visit(item: Self::Item<'_>, stroke: Option<u32>, seen: &mut Values);
}

pub(crate) trait SliceTerm: Term + SliceData {
    fn visit_at(slice: &mut Self::Slice<'_>, at: usize, stroke: Option<u32>, seen: &mut Values);
}

impl<P: Piece> Term for &'static P {
    fn matches(row: &Row) -> bool {
        row.has(P::KIND)
    }

    fn visit_row(row: &mut Row, _: Option<u32>, _: Tick, seen: &mut Values) {
        seen[P::KIND] = row.get(P::KIND);
    }

    fn visit(part: &P, _: Option<u32>, seen: &mut Values) {
        seen[P::KIND] = Some(part.get());
    }
}

impl<P: Piece<Storage = InTable>> SliceTerm for &'static P {
    fn visit_at(parts: &mut &[P], at: usize, stroke: Option<u32>, seen: &mut Values) {
        Self::visit(&parts[at], stroke, seen);
    }
}

impl<P: Pliable> Term for &'static mut P {
    fn matches(row: &Row) -> bool {
        row.has(P::KIND)
    }

    /// It is marked whether or not it is written.
    fn visit_row(row: &mut Row, stroke: Option<u32>, now: Tick, seen: &mut Values) {
        Mut::<P>::visit_row(row, stroke.or(row.get(P::KIND)), now, seen);
    }

    fn visit(part: &mut P, stroke: Option<u32>, seen: &mut Values) {
        seen[P::KIND] = Some(part.get());
        if let Some(value) = stroke {
            part.set(value);
        }
    }
}

impl<P: Pliable<Storage = InTable>> SliceTerm for &'static mut P {
    fn visit_at(parts: &mut &mut [P], at: usize, stroke: Option<u32>, seen: &mut Values) {
        Self::visit(&mut parts[at], stroke, seen);
    }
}

impl<P: Pliable> Term for Mut<'static, P> {
    fn matches(row: &Row) -> bool {
        row.has(P::KIND)
    }

    fn visit_row(row: &mut Row, stroke: Option<u32>, now: Tick, seen: &mut Values) {
        seen[P::KIND] = row.get(P::KIND);
        if let Some(value) = stroke {
            row.set(P::KIND, value, now);
        }
    }

    fn visit(mut part: Mut<'_, P>, stroke: Option<u32>, seen: &mut Values) {
        seen[P::KIND] = Some(part.get());
        if let Some(value) = stroke {
            part.set(value);
        }
    }
}

impl<P: Piece> Term for Has<P> {
    fn matches(_: &Row) -> bool {
        true
    }

    fn visit_row(row: &mut Row, stroke: Option<u32>, _: Tick, seen: &mut Values) {
        Self::visit(row.has(P::KIND), stroke, seen);
    }

    fn visit(has: bool, _: Option<u32>, seen: &mut Values) {
        seen[P::KIND] = has.then_some(0);
    }
}

impl<T: Term> Term for Option<T> {
    fn matches(_: &Row) -> bool {
        true
    }

    fn visit_row(row: &mut Row, stroke: Option<u32>, now: Tick, seen: &mut Values) {
        if T::matches(row) {
            T::visit_row(row, stroke, now, seen);
        }
    }

    fn visit(item: Self::Item<'_>, stroke: Option<u32>, seen: &mut Values) {
        if let Some(item) = item {
            T::visit(item, stroke, seen);
        }
    }
}

impl<T: SliceTerm> SliceTerm for Option<T> {
    fn visit_at(slice: &mut Self::Slice<'_>, at: usize, stroke: Option<u32>, seen: &mut Values) {
        if let Some(slice) = slice {
            T::visit_at(slice, at, stroke, seen);
        }
    }
}

pub(crate) trait Filter: QueryFilter {
    const NAMES_DISABLED: bool = false;

    fn holds(row: &Row, since: Tick) -> bool;

    /// Whether a row gets into a query of which this is the whole filter.
    fn admits(row: &Row, since: Tick) -> bool {
        (Self::NAMES_DISABLED || !row.has(Disabled::KIND)) && Self::holds(row, since)
    }
}

impl Filter for () {
    fn holds(_: &Row, _: Tick) -> bool {
        true
    }
}

impl<P: Piece> Filter for With<P> {
    const NAMES_DISABLED: bool = P::KIND == Disabled::KIND;

    fn holds(row: &Row, _: Tick) -> bool {
        row.has(P::KIND)
    }
}

impl<P: Piece> Filter for Without<P> {
    fn holds(row: &Row, _: Tick) -> bool {
        !row.has(P::KIND)
    }
}

impl<P: Piece> Filter for Added<P> {
    fn holds(row: &Row, since: Tick) -> bool {
        row.added_after(P::KIND, since)
    }
}

impl<P: Piece> Filter for Changed<P> {
    fn holds(row: &Row, since: Tick) -> bool {
        row.changed_after(P::KIND, since)
    }
}

macro_rules! tuples {
    ($($T:ident $i:tt),*) => {
        impl<$($T: Term),*> Term for ($($T,)*) {
            fn matches(row: &Row) -> bool {
                $($T::matches(row))&&*
            }

            fn visit_row(row: &mut Row, stroke: Option<u32>, now: Tick, seen: &mut Values) {
                $($T::visit_row(row, stroke, now, seen);)*
            }

            fn visit(item: Self::Item<'_>, stroke: Option<u32>, seen: &mut Values) {
                $($T::visit(item.$i, stroke, seen);)*
            }
        }

        impl<$($T: SliceTerm),*> SliceTerm for ($($T,)*) {
            fn visit_at(slice: &mut Self::Slice<'_>, at: usize, stroke: Option<u32>, seen: &mut Values) {
                $($T::visit_at(&mut slice.$i, at, stroke, seen);)*
            }
        }

        impl<$($T: Filter),*> Filter for ($($T,)*) {
            const NAMES_DISABLED: bool = $($T::NAMES_DISABLED)||*;

            fn holds(row: &Row, since: Tick) -> bool {
                $($T::holds(row, since))&&*
            }
        }

        impl<$($T: Filter),*> Filter for Or<($($T,)*)> {
            const NAMES_DISABLED: bool = $($T::NAMES_DISABLED)||*;

            fn holds(row: &Row, since: Tick) -> bool {
                $($T::holds(row, since))||*
            }
        }
    };
}
tuples!(A 0, B 1);
tuples!(A 0, B 1, C 2);
tuples!(A 0, B 1, C 2, D 3);
tuples!(A 0, B 1, C 2, D 3, E 4);
tuples!(A 0, B 1, C 2, D 3, E 4, F 5);
tuples!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7);
