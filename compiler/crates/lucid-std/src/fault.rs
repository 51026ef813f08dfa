//! The exceptions that primitives raise.

/// A failed check inside a primitive.
///
/// Only the primitives that sit in hot loops check anything. The core tree holds one function for each fault, which
/// raises the exception, so that no engine builds an exception itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Fault {
    ListIndex,
    ListAssignmentIndex,
    StrIndex,
    BytesIndex,
    /// An index outside the signed 64-bit range.
    HugeIndex,
    DivisionByZero,
    RemainderByZero,
    NegativeShift,
    IntTooLargeForFloat,
    QuotientTooLargeForFloat,
    MachineOverflow,
}

impl Fault {
    /// The prelude class that is raised, and its message.
    pub fn exception(self) -> (&'static str, &'static str) {
        match self {
            Fault::ListIndex => ("IndexError", "list index out of range"),
            Fault::ListAssignmentIndex => ("IndexError", "list assignment index out of range"),
            Fault::StrIndex => ("IndexError", "string index out of range"),
            Fault::BytesIndex => ("IndexError", "index out of range"),
            Fault::HugeIndex => ("IndexError", "cannot fit 'int' into an index-sized integer"),
            Fault::DivisionByZero => ("ZeroDivisionError", "integer division or modulo by zero"),
            Fault::RemainderByZero => ("ZeroDivisionError", "integer modulo by zero"),
            Fault::NegativeShift => ("ValueError", "negative shift count"),
            Fault::IntTooLargeForFloat => ("OverflowError", "int too large to convert to float"),
            Fault::QuotientTooLargeForFloat => ("OverflowError", "integer division result too large for a float"),
            Fault::MachineOverflow => ("OverflowError", "machine integer overflow"),
        }
    }
}
