//! What a caller may ask of the optimiser.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Switching passes off one by one is how a wrong result is traced to one of them.
    pub disabled: Vec<Pass>,
    /// Runs the verifier after every pass, and panics with its listing if a rule is broken.
    pub verify: bool,
    /// Makes each fast copy take its exits at random, without an overflow, so that tests reach them all.
    pub force_exits: bool,
}

macro_rules! passes {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// A pass that a correct program can do without.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Pass { $($(#[$doc])* $variant,)* }

        impl Pass {
            pub const ALL: &[Pass] = &[$(Pass::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Pass::$variant => $name,)* }
            }
        }
    };
}

passes! {
    /// Makes records of the small classes that are used as values. It and the next work on the core tree.
    Unbox = "unbox",
    /// Cuts very long functions into pieces.
    Outline = "outline",
    /// Folds constants and branches, and removes dead code.
    Simplify = "simplify",
    /// Removes the error edges of calls that cannot unwind.
    Unwinding = "unwinding",
    /// Recomputes which blocks are cold.
    Temperature = "temperature",
    Inline = "inline",
    /// Decides tests of objects whose shapes are known.
    Devirtualise = "devirtualise",
    /// Jump threading.
    Thread = "thread",
    /// Value numbering, with forwarding of loads and stores.
    Number = "number",
    /// Keeps objects that do not escape in variables.
    Scalars = "scalars",
    /// Does without short lists that are only read.
    Literals = "literals",
    /// Removes unused functions.
    Prune = "prune",
    /// Makes the library functions that only cold code calls cold.
    Rarity = "rarity",
    /// Spares the collector the objects that no store can put on a cycle.
    Acyclic = "acyclic",
    /// Tells apart the lists that can never meet.
    Families = "families",
    /// Finds the intervals of ints in memory and across calls, and keeps them raw where they fit.
    Bounds = "bounds",
    /// Computes in raw words where intervals allow, and removes checks that cannot fail.
    Ranges = "ranges",
    /// Takes the remainder of a product without making it.
    Modular = "modular",
    /// Moves invariant operations out of loops.
    Hoist = "hoist",
    /// Copies hot code with its ints assumed to fit in words.
    FastCopy = "fast-copy",
    /// Makes an innermost loop's checks before it.
    Version = "version",
    /// Swaps elements without changing their counts.
    Exchange = "exchange",
    /// Chooses between values without a branch.
    Select = "select",
    /// Moves constants and conversions next to their uses.
    Place = "place",
    /// Calls the runtime, and leaves out the fast path, in code that seldom runs.
    Compact = "compact",
}
