//! Where each slot and constant lies, and the image that tells the runtime so.

use crate::ir::{Module, Shape, ShapeId, ShapeKind, SlotId, Storage};
use cranelift_entity::{PrimaryMap, SecondaryMap};
use lucid_native::image::{self, Image, Record};
use lucid_native::layout::{CONTEXT_VARIABLES, ENTRY_KEY, HEADER_SIZE};
use rustc_hash::FxHashMap;

pub(super) struct Layout<'m> {
    module: &'m Module,
    /// From the start of the object, element, entry or context.
    offsets: SecondaryMap<SlotId, i32>,
    /// For a list's slot, the size of an element.
    strides: SecondaryMap<SlotId, u32>,
    records: PrimaryMap<ShapeId, Record>,
    variables: Record,
    constants: FxHashMap<image::Constant, u32>,
}

impl<'m> Layout<'m> {
    pub(super) fn new(module: &'m Module) -> Self {
        let mut layout = Layout {
            module,
            offsets: SecondaryMap::new(),
            strides: SecondaryMap::new(),
            records: PrimaryMap::new(),
            variables: Record::default(),
            constants: FxHashMap::default(),
        };
        for shape in module.shapes.values() {
            let record = match shape.kind {
                ShapeKind::Str | ShapeKind::Bytes => Record::default(),
                ShapeKind::Object => layout.place(&shape.slots, HEADER_SIZE as u32, 8),
                ShapeKind::Table { .. } => layout.place(&shape.slots, ENTRY_KEY as u32, 8),
                ShapeKind::List { .. } => layout.place(&shape.slots, 0, 1),
            };
            shape.slots.iter().for_each(|&slot| layout.strides[slot] = record.size);
            layout.records.push(Record { is_traced: shape.ring.is_some(), ..record });
        }
        layout.variables = layout.place(&module.globals, 0, 8);
        module.globals.iter().for_each(|&slot| layout.offsets[slot] += CONTEXT_VARIABLES);
        layout
    }

    pub(super) fn shape(&self, shape: ShapeId) -> &'m Shape {
        &self.module.shapes[shape]
    }

    /// Of an object with its header, of a list's element, or of a table's entry.
    pub(super) fn size(&self, shape: ShapeId) -> u32 {
        self.records[shape].size
    }

    pub(super) fn stride(&self, slot: SlotId) -> u32 {
        self.strides[slot]
    }

    pub(super) fn offset(&self, slot: SlotId) -> i32 {
        self.offsets[slot]
    }

    pub(super) fn storage(&self, slot: SlotId) -> Storage {
        self.module.slots[slot].storage
    }

    /// Where in the context the runtime puts a constant.
    pub(super) fn constant(&mut self, constant: image::Constant) -> i32 {
        let offset = *self.constants.entry(constant).or_insert_with(|| {
            self.variables.size += 8;
            self.variables.size - 8
        });
        CONTEXT_VARIABLES + offset as i32
    }

    pub(super) fn image(self) -> Image {
        let shapes = self.records.into_iter().map(|(shape, record)| match self.module.shapes[shape].kind {
            ShapeKind::Str => image::Shape::Str,
            ShapeKind::Bytes => image::Shape::Bytes,
            ShapeKind::Object => image::Shape::Object(record),
            ShapeKind::List { .. } => image::Shape::List(record),
            ShapeKind::Table { .. } => image::Shape::Table(record),
        });
        let mut constants: Vec<_> = self.constants.into_iter().map(|(constant, offset)| (offset, constant)).collect();
        constants.sort_unstable_by_key(|&(offset, _)| offset);
        Image { shapes: shapes.collect(), variables: self.variables, constants }
    }

    /// Slots keep their order, so shapes that start with the same ones agree on where those lie.
    fn place(&mut self, slots: &[SlotId], start: u32, mut alignment: u32) -> Record {
        let mut record = Record { size: start, ..Record::default() };
        for &slot in slots {
            let storage = self.storage(slot);
            let offset = record.size.next_multiple_of(size_of(storage));
            match storage {
                Storage::Ref => record.refs.push(offset),
                Storage::Int => record.ints.push(offset),
                _ => {}
            }
            self.offsets[slot] = offset as i32;
            record.size = offset + size_of(storage);
            alignment = alignment.max(size_of(storage));
        }
        record.size = record.size.next_multiple_of(alignment);
        record
    }
}

fn size_of(storage: Storage) -> u32 {
    match storage {
        Storage::Bool | Storage::I8 | Storage::U8 => 1,
        Storage::I16 | Storage::U16 => 2,
        Storage::I32 | Storage::U32 | Storage::Float32 => 4,
        Storage::Word | Storage::Float | Storage::Address | Storage::Int | Storage::Ref => 8,
    }
}
