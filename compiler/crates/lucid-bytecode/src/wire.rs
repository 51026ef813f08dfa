//! How numbers, lists, strings and ids are stored. Each type says once how it is written and read.

use crate::Defect;
use crate::read::{Reader, malformed};
use crate::write::Writer;
use cranelift_entity::EntityRef;
use integer_encoding::VarInt;
use lucid_core::{Primitive, RingId};
use lucid_mir::ir::*;
use num_bigint::BigInt;
use std::sync::Arc;

pub(crate) trait Wire: Sized {
    fn write(&self, out: &mut Writer);
    fn read(from: &mut Reader) -> Result<Self, Defect>;
}

/// LEB128, after zigzag coding if the type is signed.
macro_rules! numbers {
    ($($ty:ty),*) => {$(
        impl Wire for $ty {
            fn write(&self, out: &mut Writer) {
                let mut room = [0; 10];
                let size = self.encode_var(&mut room);
                out.bytes.extend(&room[..size]);
            }

            fn read(from: &mut Reader) -> Result<Self, Defect> {
                let (number, size) = Self::decode_var(from.rest).ok_or_else(|| malformed("a number is cut short"))?;
                from.take(size).map(|_| number)
            }
        }
    )*};
}

numbers!(u64, i64);

/// Counts and positions, which stay below 2**32 so that every machine reads them alike.
impl Wire for usize {
    fn write(&self, out: &mut Writer) {
        (*self as u64).write(out);
    }

    fn read(from: &mut Reader) -> Result<Self, Defect> {
        u32::read(from).map(|number| number as usize)
    }
}

impl Wire for u32 {
    fn write(&self, out: &mut Writer) {
        u64::from(*self).write(out);
    }

    fn read(from: &mut Reader) -> Result<Self, Defect> {
        u64::read(from)?.try_into().map_err(|_| malformed("a number is too large"))
    }
}

impl Wire for bool {
    fn write(&self, out: &mut Writer) {
        usize::from(*self).write(out);
    }

    fn read(from: &mut Reader) -> Result<Self, Defect> {
        Ok(from.index(2, "flag")? == 1)
    }
}

impl<Item: Wire> Wire for Option<Item> {
    fn write(&self, out: &mut Writer) {
        out.list(self.as_slice());
    }

    fn read(from: &mut Reader) -> Result<Self, Defect> {
        bool::read(from)?.then(|| Item::read(from)).transpose()
    }
}

impl<First: Wire, Second: Wire> Wire for (First, Second) {
    fn write(&self, out: &mut Writer) {
        self.0.write(out);
        self.1.write(out);
    }

    fn read(from: &mut Reader) -> Result<Self, Defect> {
        Ok((First::read(from)?, Second::read(from)?))
    }
}

/// A count, and then the items.
macro_rules! lists {
    ($([$($generic:ident)?] $ty:ty),*) => {$(
        impl<$($generic: Wire)?> Wire for $ty {
            fn write(&self, out: &mut Writer) {
                out.list(self);
            }

            fn read(from: &mut Reader) -> Result<Self, Defect> {
                (0..from.count()?).map(|_| Wire::read(from)).collect()
            }
        }
    )*};
}

lists!([Item] Vec<Item>, [] Values, [] Arc<[ShapeId]>);

/// A position in the string table.
macro_rules! strings {
    ($($ty:ty: $to_bytes:expr, $from_bytes:expr;)*) => {$(
        impl Wire for $ty {
            fn write(&self, out: &mut Writer) {
                out.string($to_bytes(self).into()).write(out);
            }

            fn read(from: &mut Reader) -> Result<Self, Defect> {
                $from_bytes(from.string()?).map(Into::into).map_err(|_| malformed("a text is not UTF-8"))
            }
        }
    )*};
}

strings! {
    String: str::as_bytes, str::from_utf8;
    Arc<str>: str::as_bytes, str::from_utf8;
    Arc<[u8]>: <[u8]>::to_vec, Ok::<_, ()>;
    BigInt: BigInt::to_signed_bytes_le, |bytes| Ok::<_, ()>(BigInt::from_signed_bytes_le(bytes));
}

/// A position in one of the module's tables, whose sizes come before anything refers to them.
macro_rules! ids {
    ($($ty:ident in $size:ident),*) => {$(
        impl Wire for $ty {
            fn write(&self, out: &mut Writer) {
                self.index().write(out);
            }

            fn read(from: &mut Reader) -> Result<Self, Defect> {
                from.index(from.sizes.$size, stringify!($ty)).map($ty::new)
            }
        }
    )*};
}

ids!(FunctionId in functions, ShapeId in shapes, SlotId in slots);

/// Once the optimiser is done, all that matters is whether a shape has a ring.
impl Wire for Option<RingId> {
    fn write(&self, out: &mut Writer) {
        self.is_some().write(out);
    }

    fn read(from: &mut Reader) -> Result<Self, Defect> {
        Ok(bool::read(from)?.then_some(RingId::new(0)))
    }
}

/// A position among the imports.
impl Wire for Primitive {
    fn write(&self, out: &mut Writer) {
        out.imports.insert_full(*self).0.write(out);
    }

    fn read(from: &mut Reader) -> Result<Self, Defect> {
        from.index(from.imports.len(), "import").map(|index| from.imports[index])
    }
}

/// A position among the function's blocks.
impl Wire for BlockId {
    fn write(&self, out: &mut Writer) {
        let position = out.blocks[*self];
        position.write(out);
    }

    fn read(from: &mut Reader) -> Result<Self, Defect> {
        from.index(from.sizes.blocks, "block").map(BlockId::new)
    }
}

/// How many values have been defined since this one. Most operands are recent, so it mostly takes one byte.
impl Wire for ValueId {
    fn write(&self, out: &mut Writer) {
        (out.value_count - 1 - out.values[*self]).write(out);
    }

    fn read(from: &mut Reader) -> Result<Self, Defect> {
        let count = from.values.len();
        from.index(count, "value").map(|distance| ValueId::new(count - 1 - distance))
    }
}
