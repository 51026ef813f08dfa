//! Reads the text form, up to the counted stage. Slots, shapes and functions must be numbered in order.

use super::spelling::Spelled;
use super::words::{Failure, Words};
use crate::ir::*;
use cranelift_entity::{EntityRef, PrimaryMap};
use lucid_core::Primitive;

/// Omitted lines default to `stage managed` and `main f0`. An error names its line.
pub fn parse(text: &str) -> Result<Module, String> {
    let mut module = Module {
        image: Vec::new(),
        stage: Stage::Managed,
        functions: PrimaryMap::new(),
        shapes: PrimaryMap::new(),
        slots: PrimaryMap::new(),
        globals: Vec::new(),
        sources: PrimaryMap::new(),
        main: FunctionId::new(0),
    };
    let mut body: Option<Body> = None;
    for (index, line) in text.lines().enumerate() {
        let mut words = Words::new(line);
        let outcome = match &mut body {
            _ if words.is_done() => Ok(()),
            Some(_) if words.eat("}") => {
                module.functions.extend(body.take().map(|body| body.function));
                Ok(())
            }
            Some(body) => body.line(&mut words),
            None => declaration(&mut module, &mut words).map(|opened| body = opened),
        };
        let outcome = outcome.and_then(|()| if words.is_done() { Ok(()) } else { Err(words.expected("the end")) });
        outcome.map_err(|failure| format!("line {}: {failure}", index + 1))?;
    }
    if body.is_some() { Err("the last function has no `}`".into()) } else { Ok(module) }
}

fn declaration(module: &mut Module, words: &mut Words) -> Result<Option<Body>, Failure> {
    if words.eat("stage") {
        module.stage = words.spelled()?;
    } else if words.eat("main") {
        module.main = words.id("f")?;
    } else if words.eat("globals") {
        module.globals = words.bracketed(|words| words.id("slot"))?;
    } else if words.eat(&module.slots.next_key().to_string()) {
        let name = words.string()?;
        words.expect(":")?;
        module.slots.push(Slot { name, storage: words.spelled()? });
    } else if words.eat(&module.shapes.next_key().to_string()) {
        let name = words.string()?;
        words.expect(":")?;
        let kind = match words.next()? {
            "str" => ShapeKind::Str,
            "bytes" => ShapeKind::Bytes,
            "object" => ShapeKind::Object,
            "list" => ShapeKind::List { family: words.id("shape")? },
            "table" => ShapeKind::Table { family: words.id("shape")?, key_slots: words.parsed()? },
            other => return Err(format!("`{other}` is no kind of shape")),
        };
        let slots = words.bracketed(|words| words.id("slot"))?;
        let ring = if words.is_at_id("ring") { Some(words.id("ring")?) } else { None };
        module.shapes.push(Shape { name, kind, slots, ring });
    } else {
        words.expect("function")?;
        words.expect(&module.functions.next_key().to_string())?;
        let name = words.string()?;
        words.expect("->")?;
        let results = words.bracketed(Words::spelled)?;
        words.expect("{")?;
        return Ok(Some(Body { function: Function::new(name, &[], &results), current: None }));
    }
    Ok(None)
}

struct Body {
    function: Function,
    current: Option<BlockId>,
}

impl Body {
    fn line(&mut self, words: &mut Words) -> Result<(), Failure> {
        let is_cold = words.eat("cold");
        if words.is_at_id("b") {
            let block = self.block(words)?;
            let parameters = words.bracketed(|words| self.definition(words))?;
            self.function.blocks[block].parameters = parameters;
            self.function.blocks[block].is_cold = is_cold;
            if self.current.replace(block).is_none() {
                self.function.entry = block;
            }
            return words.expect(":");
        }
        let block = self.current.ok_or_else(|| words.expected("a block"))?;
        if let Some(terminator) = self.terminator(words)? {
            self.function.blocks[block].terminator = terminator;
            return Ok(());
        }
        let mut results = Vec::new();
        if words.is_at_id("v") {
            results = words.separated(|words| self.definition(words))?;
            words.expect("=")?;
        }
        let inst = Inst::new(op(words)?, &self.values(words)?, &results, None);
        self.function.blocks[block].insts.push(inst);
        Ok(())
    }

    fn terminator(&mut self, words: &mut Words) -> Result<Option<Terminator>, Failure> {
        Ok(Some(if words.eat("jump") {
            Terminator::Jump(self.edge(words)?)
        } else if words.eat("branch") {
            let condition = self.value(words)?;
            let then = self.edge(words.past(",")?)?;
            Terminator::Branch { condition, then, otherwise: self.edge(words.past(",")?)? }
        } else if words.eat("switch") {
            let (value, mut cases) = (self.value(words)?, Vec::new());
            while !words.past(",")?.eat("else") {
                cases.push((words.parsed()?, self.edge(words.past(":")?)?));
            }
            Terminator::Switch { value, cases, otherwise: self.edge(words.past(":")?)? }
        } else if words.eat("switch_shape") {
            let (value, mut cases) = (self.value(words)?, Vec::new());
            while words.eat(",") {
                cases.push((words.bracketed(|words| words.id("shape"))?, self.edge(words.past(":")?)?));
            }
            Terminator::SwitchShape { value, cases }
        } else if words.eat("invoke") {
            let function = words.id("f")?;
            let arguments = words.bracketed(|words| self.value(words))?.into();
            let normal = self.block(words.past(",")?)?;
            Terminator::Invoke { function, arguments, normal, error: self.block(words.past(",")?)?, origin: None }
        } else if words.eat("return") {
            Terminator::Return(self.values(words)?.into())
        } else if words.eat("unwind") {
            Terminator::Unwind(self.value(words)?)
        } else if words.eat("unreachable") {
            Terminator::Unreachable
        } else {
            return Ok(None);
        }))
    }

    fn edge(&mut self, words: &mut Words) -> Result<Edge, Failure> {
        Ok(Edge::new(self.block(words)?, &words.bracketed(|words| self.value(words))?))
    }

    fn block(&mut self, words: &mut Words) -> Result<BlockId, Failure> {
        let block = words.id("b")?;
        while !self.function.blocks.is_valid(block) {
            self.function.add_block(&[], false);
        }
        Ok(block)
    }

    fn value(&mut self, words: &mut Words) -> Result<ValueId, Failure> {
        let value = words.id("v")?;
        while !self.function.values.is_valid(value) {
            self.function.add_value(Type::Word);
        }
        Ok(value)
    }

    fn values(&mut self, words: &mut Words) -> Result<Vec<ValueId>, Failure> {
        if words.is_done() { Ok(Vec::new()) } else { words.separated(|words| self.value(words)) }
    }

    fn definition(&mut self, words: &mut Words) -> Result<ValueId, Failure> {
        let value = self.value(words)?;
        let ty = words.past(":")?.spelled()?;
        let name = if words.is_at_string() { Some(words.string()?.into()) } else { None };
        self.function.values[value] = Value { ty, name };
        Ok(value)
    }
}

fn op(words: &mut Words) -> Result<Op, Failure> {
    let word = words.next()?;
    let unknown = || format!("`{word}` is no operation");
    Ok(match word.split_once('.').unwrap_or((word, "")) {
        ("const", "bool") => Op::Constant(Constant::Bool(words.parsed()?)),
        ("const", "word") => Op::Constant(Constant::Word(words.parsed()?)),
        ("const", "float32") => Op::Constant(Constant::Float32(words.parsed::<f32>()?.to_bits())),
        ("const", "float") => Op::Constant(Constant::Float(words.parsed::<f64>()?.to_bits())),
        ("const", "null") => Op::Constant(Constant::Null),
        ("const", "int") => Op::Constant(Constant::Int(words.parsed()?)),
        ("const", "str") => Op::Constant(Constant::Str(words.string()?.into())),
        ("const", "bytes") => Op::Constant(Constant::Bytes(words.bracketed(Words::parsed)?.into())),
        ("wrap", storage) => Op::Unary(UnaryOp::Wrap(Storage::from_spelling(storage).ok_or_else(unknown)?)),
        ("overflowing", op) => Op::Overflowing(OverflowOp::from_spelling(op).ok_or_else(unknown)?),
        ("int", op) => Op::Int(IntOp::from_spelling(op).ok_or_else(unknown)?),
        ("primitive", name) => Op::Primitive {
            primitive: Primitive::from_name(name).ok_or_else(unknown)?,
            family: if words.is_at_id("shape") { Some(words.id("shape")?) } else { None },
        },
        _ => match word {
            "select" => Op::Select,
            "call" => Op::Call(words.id("f")?),
            "tag" => Op::Tag,
            "untag" => Op::Untag,
            "is_small" => Op::IsSmall,
            "int_from_word" => Op::IntFromWord,
            "int_to_word" => Op::IntToWord,
            "int_to_index" => Op::IntToIndex,
            "within" => Op::Within { low: words.parsed()?, high: words.parsed()? },
            "product_modulo" => Op::ProductModulo,
            "narrow" => Op::Narrow,
            "has_shape" => Op::HasShape(words.bracketed(|words| words.id("shape"))?.into()),
            "new" => Op::New(words.id("shape")?),
            "list_of" => Op::ListOf { shape: words.id("shape")?, length: words.parsed()? },
            "get" => Op::Get(words.id("slot")?),
            "set" => Op::Set(words.id("slot")?),
            "get_global" => Op::GetGlobal(words.id("slot")?),
            "set_global" => Op::SetGlobal(words.id("slot")?),
            "list_length" => Op::ListLength(words.id("shape")?),
            "list_buffer" => Op::ListBuffer(words.id("shape")?),
            "get_element" => Op::GetElement(words.id("slot")?),
            "set_element" => Op::SetElement(words.id("slot")?),
            "concat" => Op::Concat,
            "append" => Op::Append,
            "exchange_elements" => Op::ExchangeElements(words.id("slot")?),
            "append_field" => Op::AppendField(words.id("slot")?),
            "append_global" => Op::AppendGlobal(words.id("slot")?),
            "retain" => Op::Retain,
            "release" => Op::Release,
            "check_stack" => Op::CheckStack,
            _ => (UnaryOp::from_spelling(word).map(Op::Unary))
                .or_else(|| BinaryOp::from_spelling(word).map(Op::Binary))
                .or_else(|| Condition::from_spelling(word).map(Op::Compare))
                .ok_or_else(unknown)?,
        },
    })
}
