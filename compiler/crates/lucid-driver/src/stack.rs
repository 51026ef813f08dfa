//! Room for the phases, which recurse as deeply as the source nests.

const STACK_BYTES: usize = 256 << 20;

/// Runs `work` on a large stack, unless it is on one already. Only the pages that it touches take memory.
pub fn with_large_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_BYTES / 2, STACK_BYTES, work)
}
