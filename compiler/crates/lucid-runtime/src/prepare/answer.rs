//! What the operation of a node may return, so that each is written with the plain type of its result.

use crate::machine::{Failure, Outcome};
use crate::value::Value;

pub(crate) trait Answer {
    const IS_BOOL: bool = false;

    fn into_outcome(self) -> Outcome;
}

macro_rules! answers {
    ($($ty:ty: $is_bool:literal),*) => {$(
        impl Answer for $ty {
            const IS_BOOL: bool = $is_bool;

            #[inline(always)]
            fn into_outcome(self) -> Outcome {
                Ok(self.into())
            }
        }
    )*};
}

answers!(bool: true, (): false, i64: false, usize: false, Option<usize>: false, f64: false, Value: false);

impl<T: Answer, E: Into<Failure>> Answer for Result<T, E> {
    #[inline(always)]
    fn into_outcome(self) -> Outcome {
        match self {
            Ok(answer) => answer.into_outcome(),
            Err(failure) => Err(failure.into()),
        }
    }
}
