//! What the kernel's loops need of memory.

/// Keeps each row of eight numbers within one cache line.
#[derive(Clone, Debug)]
#[repr(align(32))]
pub(super) struct Aligned<T>(pub T);

/// The first `len` items of `memory`, which grows if it must. Steps make room before their loops: a
/// call inside one, however rare, would push its values out of the registers.
#[inline(always)]
pub(crate) fn room<T: Clone + Default>(memory: &mut Vec<T>, len: usize) -> &mut [T] {
    #[cold]
    fn grow<T: Clone + Default>(memory: &mut Vec<T>, len: usize) {
        memory.resize(len, T::default());
    }
    if memory.len() < len {
        grow(memory, len);
    }
    &mut memory[..len]
}

/// Asks the processor to bring `items[at]` into its cache.
#[cfg(target_arch = "x86_64")]
#[allow(
    unsafe_code,
    reason = "Rust has no safe prefetch, and large meshes wait on memory without one"
)]
#[inline(always)]
pub(super) fn prefetch<T>(items: &[T], at: usize) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    let start = items.as_ptr().wrapping_add(at).cast::<i8>();
    for line in 0..size_of::<T>().div_ceil(64) {
        // SAFETY: every x86-64 processor has SSE, and prefetching any address, valid or not,
        // affects only speed.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(start.wrapping_add(64 * line)) };
    }
}

/// Stable Rust has no prefetch for other processors.
#[cfg(not(target_arch = "x86_64"))]
pub(super) fn prefetch<T>(_: &[T], _: usize) {}
