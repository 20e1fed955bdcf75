//! A walk compiled once for each level of vector instructions, and chosen at run time.

use super::view::View;
use super::{Query, QueryData, QueryFilter};

impl<D: QueryData, F: QueryFilter> Query<'_, D, F> {
    /// [`for_each`](Self::for_each) with the widest vectors that this CPU has, in a binary built
    /// for any CPU. The results are the same to the bit: nothing is fused or reordered.
    ///
    /// It pays for arithmetic on data that fits in cache. The closure is called from three copies
    /// of the loop, so mark a large one `#[inline(always)]`, or it stays narrow and gains a call.
    /// Only x86 with `std` has levels to choose from; elsewhere this is `for_each`.
    #[inline]
    pub fn for_each_wide<'a>(&'a mut self, visit: impl FnMut(D::Item<'a>)) {
        let view: View<'a, D, F> = *self.view;
        #[cfg(all(feature = "std", any(target_arch = "x86", target_arch = "x86_64")))]
        {
            use std::arch::is_x86_feature_detected as has;
            // AVX-512 gathers from wide rows, and then loses to AVX2.
            if const { D::WIDEST <= 16 }
                && has!("avx512f")
                && has!("avx512vl")
                && has!("avx512dq")
                && has!("avx512bw")
            {
                // SAFETY: the CPU has the features, and the query is borrowed exclusively.
                return unsafe { x86::avx512(view, visit) };
            }
            if has!("avx2") {
                // SAFETY: as above.
                return unsafe { x86::avx2(view, visit) };
            }
        }
        // SAFETY: the query is borrowed exclusively for `'a`.
        unsafe { view.for_each(visit) }
    }
}

#[cfg(all(feature = "std", any(target_arch = "x86", target_arch = "x86_64")))]
mod x86 {
    use super::{QueryData, QueryFilter, View};

    macro_rules! level {
        ($name:ident, $features:literal) => {
            /// # Safety
            /// As for `View::for_each`, on a CPU with these features.
            #[target_feature(enable = $features)]
            pub(super) unsafe fn $name<'a, D: QueryData, F: QueryFilter>(
                view: View<'a, D, F>,
                visit: impl FnMut(D::Item<'a>),
            ) {
                // SAFETY: the caller's promise.
                unsafe { view.for_each(visit) }
            }
        };
    }
    level!(avx2, "avx2");
    level!(avx512, "avx512f,avx512vl,avx512dq,avx512bw");
}
