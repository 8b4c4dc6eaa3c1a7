//! Asking for memory ahead of need.

/// Starts loading `items[index]` into the cache, on x86-64 and 64-bit Arm. Any index will do.
///
/// Searches of large graphs mostly wait for memory, and no safe operation loads without waiting.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let _place = items.as_ptr().wrapping_add(index);
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: SSE is enabled. A prefetch never faults and changes nothing that a program can see, whatever its address.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(_place.cast());
    }
    #[cfg(all(target_arch = "aarch64", not(miri)))]
    // SAFETY: a prefetch never faults and changes nothing that a program can see, whatever its address.
    unsafe {
        core::arch::asm!("prfm pldl1keep, [{}]", in(reg) _place, options(nostack, readonly, preserves_flags));
    }
}
