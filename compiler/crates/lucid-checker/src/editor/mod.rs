//! What an editor asks of a review: what a name means, where else it is used, and what may stand at the cursor.
//!
//! The checker notes each name as it resolves it, so the answers hold in broken code wherever checking goes on.

mod cursor;
mod describe;
mod index;
mod references;

pub(crate) use cursor::Precision;
pub use cursor::{CallHint, Cursor};
pub use describe::{Described, Kind, Occurrence};
pub(crate) use index::{Index, Symbol, Use};
