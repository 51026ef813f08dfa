//! The native stack, which grows by segments for as long as the program is entitled to more.
//!
//! The language promises a depth of calls, while the bytes that a call takes depend on its function and on how the
//! interpreter was compiled. So any program may use [`FREE_SEGMENTS`], and more is granted only while its calls are
//! shallower than the promise.

use crate::machine::{Flow, Frame};
use crate::memory;
use crate::prepare::Code;
use crate::{Fatal, Stop};

const SEGMENT: usize = 64 << 20;
/// Left free for what runs between two checks: nested expressions, a primitive, or the preparation of a function.
const MARGIN: usize = 2 << 20;
const FREE_SEGMENTS: usize = 4;
/// Ends a runaway recursion before the system does, whatever depth the program asked for.
const MOST_SEGMENTS: usize = 64;
const PROMISED_DEPTH: usize = 100_000;
/// Library code may stand between two of the user's calls, as `sum` and a generator do in `sum(f(x) for x in xs)`.
const FRAMES_PER_CALL: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Stack {
    /// The stack grows downward, and needs a new segment below this address.
    limit: usize,
    segments: usize,
    promised_depth: usize,
}

impl Stack {
    pub(crate) fn new() -> Self {
        // Nothing is known about the caller's stack, so the first check moves to a segment.
        Stack { limit: usize::MAX, segments: 0, promised_depth: PROMISED_DEPTH }
    }

    pub(crate) fn for_new_thread(&self) -> Self {
        Stack { promised_depth: self.promised_depth, ..Stack::new() }
    }

    pub(crate) fn reserve(&mut self, depth: usize) {
        self.promised_depth = self.promised_depth.max(depth);
    }

    fn may_grow(&self, depth: usize) -> bool {
        self.segments < FREE_SEGMENTS || self.segments < MOST_SEGMENTS && depth / FRAMES_PER_CALL < self.promised_depth
    }
}

/// Lets a pass that recurses over the core tree go one step deeper.
pub(crate) fn with_room<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(MARGIN / 2, MARGIN * 4, step)
}

impl Frame<'_, '_> {
    #[inline(always)]
    pub(crate) fn run_with_room(&mut self, code: &Code) -> Flow {
        let here = 0_u8;
        if (&raw const here).addr() < self.machine.stack.limit { self.on_new_segment(code) } else { code(self) }
    }

    #[cold]
    #[inline(never)]
    fn on_new_segment(&mut self, code: &Code) -> Flow {
        let Stack { limit, segments, .. } = self.machine.stack;
        if !self.machine.stack.may_grow(self.depth) || memory::probe(SEGMENT + MARGIN).is_err() {
            let fatal = if segments == 0 { Fatal::OutOfMemory } else { Fatal::RecursionLimitExceeded };
            return Err(self.stop(Stop::Fatal(fatal)));
        }
        let result = stacker::grow(SEGMENT, || {
            let top = 0_u8;
            self.machine.stack.limit = (&raw const top).addr() - (SEGMENT - MARGIN);
            self.machine.stack.segments = segments + 1;
            code(self)
        });
        self.machine.stack.limit = limit;
        self.machine.stack.segments = segments;
        result
    }
}
