/// Asks the CPU to start loading the few cache lines from `start` on, after which it follows the
/// stream by itself. Any address will do. Only x86-64 has the instruction in stable Rust.
#[inline(always)]
pub(crate) fn prefetch(_start: *const u8) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    for line in 0..3 {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: SSE is enabled, and a prefetch never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(_start.wrapping_add(line * 64).cast()) }
    }
}
