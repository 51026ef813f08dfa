//! `str` and `bytes`. Each `str` of one ASCII character exists once, in the context.

use super::{Expander, Known, runtime};
use crate::ir::*;
use lucid_native::image;
use lucid_native::layout::{CHARACTER_STRIDE, CONTEXT_CHARACTERS, STR_BYTES, STR_HASH, STR_LENGTH, STR_SIZE};
use lucid_std::Primitive;

impl Expander<'_, '_> {
    pub(super) fn str_constant(&mut self, text: &str) -> ValueId {
        if let &[code] = text.as_bytes() {
            let offset = self.code.word((CONTEXT_CHARACTERS + i32::from(code) * CHARACTER_STRIDE).into());
            let character = self.offset(self.context, offset, 1);
            return self.knowing(Known::Character, character);
        }
        self.stored_constant(image::Constant::Str(text.to_owned()))
    }

    pub(super) fn bytes_constant(&mut self, bytes: &[u8]) -> ValueId {
        self.stored_constant(image::Constant::Bytes(bytes.to_vec()))
    }

    fn stored_constant(&mut self, constant: image::Constant) -> ValueId {
        let offset = self.layout.constant(constant);
        let object = self.load(Storage::Address, self.context, offset);
        self.knowing(Known::NotNull, object)
    }

    pub(super) fn concat(&mut self, pieces: &[ValueId]) -> ValueId {
        let text = if pieces.len() == 2 {
            self.ask(Primitive::StrConcat, pieces)
        } else {
            for (position, &piece) in (0..).zip(pieces) {
                self.store(Storage::Address, self.pieces, 8 * position, piece);
            }
            let count = self.code.word(pieces.len() as i64);
            self.call(runtime::STR_CONCAT_ALL, &[self.pieces, count])[0]
        };
        self.knowing(Known::NotNull, text)
    }

    pub(super) fn append(&mut self, text: ValueId, piece: ValueId) -> ValueId {
        let longer = self.call(runtime::STR_APPEND, &[text, piece])[0];
        self.knowing(Known::NotNull, longer)
    }

    pub(super) fn append_in_place(&mut self, base: ValueId, slot: SlotId, piece: ValueId) {
        let text = self.get(base, slot);
        let longer = self.append(text, piece);
        self.initialise(base, &[slot], &[longer]);
    }

    pub(super) fn is_ascii(&mut self, text: ValueId) -> ValueId {
        let [length, size] = [STR_LENGTH, STR_SIZE].map(|offset| self.load(Storage::Word, text, offset));
        self.code.compare(Condition::Eq, length, size)
    }

    pub(super) fn byte_at(&mut self, text: ValueId, index: ValueId) -> ValueId {
        let address = self.offset(text, index, 1);
        self.load(Storage::U8, address, STR_BYTES)
    }

    pub(super) fn str_code_at(&mut self, text: ValueId, index: ValueId) -> ValueId {
        self.fast_or(
            |this, slow| this.ascii_code_at(text, index, slow),
            |this| this.ask(Primitive::StrCodeAt, &[text, index]),
        )
    }

    pub(super) fn str_get(&mut self, text: ValueId, index: ValueId) -> ValueId {
        let fast = |this: &mut Self, slow| {
            let code = this.ascii_code_at(text, index, slow);
            this.owned_character(code)
        };
        let character = self.fast_or(fast, |this| this.ask(Primitive::StrGet, &[text, index]));
        self.knowing(Known::NotNull, character)
    }

    pub(super) fn str_from_code(&mut self, code: ValueId) -> ValueId {
        let fast = |this: &mut Self, slow| {
            let is_ascii = this.code.compare_with(Condition::UnsignedLt, code, 128);
            this.code.exit_unless(is_ascii, slow);
            this.owned_character(code)
        };
        let character = self.fast_or(fast, |this| this.ask(Primitive::StrFromCode, &[code]));
        self.knowing(Known::NotNull, character)
    }

    pub(super) fn char_flags(&mut self, code: ValueId) -> ValueId {
        let fast = |this: &mut Self, slow| {
            let is_ascii = this.code.compare_with(Condition::UnsignedLt, code, 128);
            this.code.exit_unless(is_ascii, slow);
            let flags = (0..128).flat_map(|code| lucid_native::char_flags(code).to_le_bytes()).collect();
            let table = this.code.value(Op::Data(flags), &[], Type::Address);
            let entry = this.offset(table, code, 4);
            this.load(Storage::U32, entry, 0)
        };
        self.fast_or(fast, |this| this.ask(Primitive::CharFlags, &[code]))
    }

    pub(super) fn str_eq(&mut self, a: ValueId, b: ValueId) -> ValueId {
        if self.known[a] == Known::Character || self.known[b] == Known::Character {
            return self.code.compare(Condition::Eq, a, b);
        }
        if !self.is_hot {
            return self.ask(Primitive::StrEq, &[a, b]);
        }
        let (done, yes, no) = (self.code.block(&[Type::Bool]), self.code.bool(true), self.code.bool(false));
        let is_same = self.code.compare(Condition::Eq, a, b);
        self.code.exit_if(is_same, Edge::new(done, &[yes]));
        let [size, other_size] = [a, b].map(|text| self.load(Storage::Word, text, STR_SIZE));
        let is_character = self.code.compare_with(Condition::Eq, size, 1);
        self.code.exit_if(is_character, Edge::new(done, &[no]));
        let sizes_differ = self.code.compare(Condition::Ne, size, other_size);
        self.code.exit_if(sizes_differ, Edge::new(done, &[no]));
        let is_equal = self.ask(Primitive::StrEq, &[a, b]);
        self.code.jump(done, &[is_equal]);
        self.enter(done)
    }

    pub(super) fn str_hash(&mut self, text: ValueId) -> ValueId {
        let cached = |this: &mut Self, slow| {
            let hash = this.load(Storage::Word, text, STR_HASH);
            let is_unknown = this.code.compare_with(Condition::Eq, hash, 0);
            this.code.exit_if(is_unknown, slow);
            hash
        };
        self.fast_or(cached, |this| this.ask(Primitive::StrHash, &[text]))
    }

    fn ascii_code_at(&mut self, text: ValueId, index: ValueId, slow: BlockId) -> ValueId {
        let is_ascii = self.is_ascii(text);
        self.code.exit_unless(is_ascii, slow);
        self.byte_at(text, index)
    }

    fn owned_character(&mut self, code: ValueId) -> ValueId {
        let offset = self.code.word(CONTEXT_CHARACTERS.into());
        let characters = self.offset(self.context, offset, 1);
        let character = self.offset(characters, code, CHARACTER_STRIDE as u32);
        self.add_to_count(character, 1);
        character
    }
}
