//! From a bundle's body to a module that has been verified.
//!
//! Every id is checked against its table as it is read, and every count against the bytes that are left, so nothing
//! is allocated for what the file does not hold.

use crate::Defect;
use crate::wire::Wire;
use cranelift_entity::{EntityRef, PrimaryMap};
use lucid_core::Primitive;
use lucid_mir::ir::*;

#[derive(Default)]
pub(crate) struct Reader<'a> {
    pub(crate) rest: &'a [u8],
    strings: Vec<&'a [u8]>,
    pub(crate) imports: Vec<Primitive>,
    pub(crate) sizes: Sizes,
    /// Those that the function at hand has defined so far.
    pub(crate) values: PrimaryMap<ValueId, Value>,
}

#[derive(Default)]
pub(crate) struct Sizes {
    pub(crate) slots: usize,
    pub(crate) shapes: usize,
    pub(crate) functions: usize,
    /// Of the function at hand.
    pub(crate) blocks: usize,
}

pub(crate) fn malformed(reason: impl Into<String>) -> Defect {
    Defect::Malformed(reason.into())
}

pub(crate) fn body(bytes: &[u8]) -> Result<Module, Defect> {
    let from = &mut Reader { rest: bytes, ..Reader::default() };
    from.strings = from.several(|from| from.count().and_then(|size| from.take(size)))?;
    let import = |name: String| {
        Primitive::from_name(&name).filter(|it| !it.is_for_extensions()).ok_or(Defect::UnknownImport(name))
    };
    from.imports = from.several(|from| import(Wire::read(from)?))?;
    from.sizes = Sizes { slots: from.count()?, shapes: from.count()?, functions: from.count()?, blocks: 0 };
    let module = Module {
        stage: Stage::Managed,
        slots: (0..from.sizes.slots).map(|_| Wire::read(from)).collect::<Result<_, _>>()?,
        shapes: (0..from.sizes.shapes).map(|_| Wire::read(from)).collect::<Result<_, _>>()?,
        globals: Wire::read(from)?,
        main: Wire::read(from)?,
        functions: (0..from.sizes.functions).map(|_| from.function()).collect::<Result<_, _>>()?,
        sources: PrimaryMap::new(),
        image: Vec::new(),
    };
    if !from.rest.is_empty() {
        return Err(malformed("bytes follow the last function"));
    }
    lucid_mir::verify::verify_program(&module).map_err(|violation| malformed(violation.message))?;
    Ok(module)
}

impl<'a> Reader<'a> {
    pub(crate) fn take(&mut self, size: usize) -> Result<&'a [u8], Defect> {
        self.rest.split_off(..size).ok_or_else(|| malformed("it ends too early"))
    }

    /// The number of things that follow, each of at least one byte.
    pub(crate) fn count(&mut self) -> Result<usize, Defect> {
        let count = usize::read(self)?;
        if count <= self.rest.len() { Ok(count) } else { Err(malformed("a count is larger than what follows it")) }
    }

    pub(crate) fn index(&mut self, size: usize, what: &str) -> Result<usize, Defect> {
        let index = usize::read(self)?;
        if index < size { Ok(index) } else { Err(malformed(format!("there is no {what} {index}"))) }
    }

    pub(crate) fn string(&mut self) -> Result<&'a [u8], Defect> {
        self.index(self.strings.len(), "string").map(|index| self.strings[index])
    }

    fn several<Item, Items: FromIterator<Item>>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<Item, Defect>,
    ) -> Result<Items, Defect> {
        (0..self.count()?).map(|_| read(self)).collect()
    }

    fn function(&mut self) -> Result<Function, Defect> {
        let (name, results) = Wire::read(self)?;
        self.sizes.blocks = self.count()?;
        if self.sizes.blocks == 0 {
            return Err(malformed("a function has no block"));
        }
        let blocks = (0..self.sizes.blocks).map(|_| self.block()).collect::<Result<_, _>>()?;
        Ok(Function { name, results, entry: BlockId::new(0), blocks, values: std::mem::take(&mut self.values) })
    }

    fn block(&mut self) -> Result<Block, Defect> {
        let (is_cold, parameters) = (Wire::read(self)?, self.definitions()?);
        let insts = self.several(|from| {
            let (op, operands) = Wire::read(from)?;
            Ok(Inst { op, operands, results: from.definitions()?, origin: None })
        })?;
        Ok(Block { is_cold, parameters, insts, terminator: Wire::read(self)? })
    }

    fn definitions<Ids: FromIterator<ValueId>>(&mut self) -> Result<Ids, Defect> {
        self.several(|from| Type::read(from).map(|ty| from.values.push(Value { ty, name: None })))
    }
}
