//! A value on its way to another thread: all the blocks that it reaches, numbered, so that the copy keeps sharing and
//! cycles and neither side recurses.

use super::heap::Flag;
use super::{Class, Collector, Scalar, Table, Tag, Value};
use crate::memory::{self, OutOfMemory};
use crate::threads::Queue;
use num_bigint::BigInt;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The value is its first block.
pub(crate) struct Message(Vec<Packed>);

struct Packed {
    class: Class,
    is_frozen: bool,
    is_traced: bool,
    contents: Contents,
}

enum Contents {
    Int(BigInt),
    Text(String),
    Bytes(Vec<u8>),
    Queue(Arc<Queue>),
    List(Vec<Part>),
    Table(Table<Part>),
    Object(Vec<Part>),
}

#[derive(Clone, Copy)]
enum Part {
    Scalar(Scalar),
    Block(usize),
}

#[derive(Default)]
struct Packer {
    blocks: Vec<Value>,
    numbers: FxHashMap<u64, usize>,
}

impl Packer {
    fn part(&mut self, value: &Value) -> Result<Part, OutOfMemory> {
        if let Some(scalar) = value.as_scalar() {
            return Ok(Part::Scalar(scalar));
        }
        self.numbers.try_reserve(1)?;
        let number = *self.numbers.entry(value.word).or_insert(self.blocks.len());
        if number == self.blocks.len() {
            memory::push(&mut self.blocks, value.clone())?;
        }
        Ok(Part::Block(number))
    }

    fn contents(&mut self, block: &Value) -> Result<Contents, OutOfMemory> {
        Ok(match block.tag {
            Tag::BigInt => {
                memory::probe(block.as_big_int().bits() as usize / 8)?;
                Contents::Int(block.as_big_int().into_owned())
            }
            Tag::LongText => {
                let text = block.as_text().as_str();
                Contents::Text(memory::string_with_capacity(text.len())? + text)
            }
            Tag::Bytes => Contents::Bytes(memory::mapped(block.as_bytes(), |&byte| Ok(byte))?),
            Tag::Queue => Contents::Queue(Arc::clone(block.as_queue())),
            Tag::List => Contents::List(memory::mapped(&block.as_list().borrow(), |item| self.part(item))?),
            Tag::Table => Contents::Table(block.as_table().borrow().mapped(|value| self.part(value))?),
            _ => Contents::Object(memory::mapped(block.fields(), |field| self.part(&field.get()))?),
        })
    }
}

impl Message {
    /// The value is an object.
    pub(crate) fn pack(value: &Value) -> Result<Message, OutOfMemory> {
        let (mut packer, mut packed) = (Packer::default(), Vec::new());
        packer.part(value)?;
        while let Some(block) = packer.blocks.get(packed.len()).cloned() {
            let is_traced = block.header().is_some_and(|header| header.has(Flag::Traced));
            let contents = packer.contents(&block)?;
            memory::push(
                &mut packed,
                Packed { class: block.class(), is_frozen: block.is_frozen(), is_traced, contents },
            )?;
        }
        Ok(Message(packed))
    }

    pub(crate) fn unpack(mut self, collector: &Collector) -> Result<Value, OutOfMemory> {
        collector.collect_if_due();
        let mut blocks = memory::vec_with_capacity(self.0.len())?;
        for packed in &mut self.0 {
            blocks.push(packed.without_parts(packed.is_traced.then_some(collector))?);
        }
        let value = |part: &Part| match *part {
            Part::Scalar(scalar) => scalar.into(),
            Part::Block(number) => blocks[number].clone(),
        };
        for (block, packed) in blocks.iter().zip(self.0) {
            match packed.contents {
                Contents::List(parts) => *block.as_list().borrow_mut() = memory::mapped(&parts, |it| Ok(value(it)))?,
                Contents::Table(table) => *block.as_table().borrow_mut() = table.mapped(|it| Ok(value(it)))?,
                Contents::Object(parts) => {
                    block.fields().iter().zip(&parts).for_each(|(field, part)| drop(field.replace(value(part))));
                }
                _ => {}
            }
            if packed.is_frozen {
                block.mark_frozen();
            }
        }
        Ok(blocks.swap_remove(0))
    }
}

impl Packed {
    fn without_parts(&mut self, collector: Option<&Collector>) -> Result<Value, OutOfMemory> {
        match &mut self.contents {
            Contents::Int(int) => Value::int(std::mem::take(int)),
            Contents::Text(text) => Value::string(std::mem::take(text)),
            Contents::Bytes(bytes) => Value::bytes(std::mem::take(bytes)),
            Contents::Queue(queue) => Value::queue(Arc::clone(queue)),
            Contents::List(_) => Value::list(self.class, Vec::new(), collector),
            Contents::Table(_) => Value::table(self.class, collector),
            Contents::Object(parts) => Value::object(self.class, parts.len(), collector),
        }
    }
}
