//! The bodies of `extern` functions.
//!
//! All that can raise comes before the first argument is passed or after the last list is reclaimed, so an engine never
//! holds half a call.

use crate::builder::Builder;
use crate::tree::{self, block, branch, int, primitive, text};
use lucid_checker::model::{self, CType, ClassId, Foreign};
use lucid_core::{Expr, FunctionId, Place, Primitive, TypeId, Variable};

const STANDARD_OUTPUT: i64 = 1;

impl Builder<'_> {
    pub(crate) fn write_foreign(&mut self, core: FunctionId, function: model::FunctionId, foreign: &Foreign) {
        let (name, arguments) = (self.function(function).name.to_string(), self.begin_steady(core));
        let mut steps = Vec::new();
        let address = self.address_of(&foreign.library.name, &name, &mut steps);
        let (mut passing, mut lent) = (Vec::new(), Vec::new());
        for (argument, &ty) in arguments.into_iter().zip(&foreign.parameters) {
            passing.push(match self.buffer_for(argument.clone(), ty) {
                None => self.pass_scalar(argument, ty),
                Some(buffer) => {
                    lent.push(self.draft.hold(buffer, &mut steps));
                    let lend = primitive(Primitive::ForeignLend, &lent[lent.len() - 1..]);
                    self.unless_null(&argument, lend)
                }
            });
        }
        // The function may print too.
        steps.push(primitive(Primitive::FileFlush, [int(STANDARD_OUTPUT)]));
        steps.extend(passing);
        let raw = self.call_c(address, foreign.result);
        let raw = self.draft.hold(raw, &mut steps);
        steps.extend(lent.into_iter().map(|list| primitive(Primitive::ForeignReclaim, [list])));
        steps.push(self.c_result(raw, foreign.result, text(name)));
        self.finish(core, block(steps), None);
    }

    /// Each thread looks a function up at its first call.
    fn address_of(&mut self, library: &str, name: &str, steps: &mut Vec<Expr>) -> Expr {
        let mut global = |name, ty| Place::Global(self.program.globals.push(Variable { name, ty }));
        let address = global(format!("{name}_address"), TypeId::INT);
        let is_found = global(format!("{name}_is_found"), TypeId::BOOL);
        let found = self.call_prelude("_c_function", &[], [text(library), text(name)]);
        let finding = [tree::assign(address.clone(), found), tree::assign(is_found.clone(), tree::boolean(true))];
        steps.push(tree::unless(tree::read(is_found, TypeId::BOOL), block(finding)));
        tree::read(address, TypeId::INT)
    }

    /// The list that C gets a pointer into. What is immutable is copied, with a NUL after it.
    fn buffer_for(&mut self, argument: Expr, ty: CType) -> Option<Expr> {
        Some(match ty {
            CType::Numbers => argument,
            CType::ByteArray => self.field(argument, 0),
            CType::Bytes => self.call_prelude("_c_bytes", &[], [argument]),
            CType::Str => self.call_prelude("_c_string", &[], [argument]),
            CType::OptionalStr => self.call_prelude("_c_string_or_nothing", &[], [argument]),
            _ => return None,
        })
    }

    fn unless_null(&mut self, argument: &Expr, pass: Expr) -> Expr {
        branch(self.test(argument.clone(), TypeId::NONE), self.call_prelude("_pass_null", &[], []), pass)
    }

    fn pass_scalar(&mut self, argument: Expr, ty: CType) -> Expr {
        match ty {
            CType::Bool => self.call_prelude("_pass_bool", &[], [argument]),
            CType::Integer { size } => primitive(Primitive::ForeignPassWord, [argument, int(size)]),
            CType::Double => primitive(Primitive::ForeignPassFloat, [argument, int(8)]),
            CType::Float => {
                let widened = tree::primitive_giving(TypeId::FLOAT, Primitive::Float32ToFloat, [argument]);
                primitive(Primitive::ForeignPassFloat, [widened, int(4)])
            }
            _ => {
                let pointer = self.class_type(ClassId::POINTER, &[]);
                let pointer = self.cast(argument.clone(), pointer);
                let pass = primitive(Primitive::ForeignPassWord, [self.field(pointer, 0), int(8)]);
                self.unless_null(&argument, pass)
            }
        }
    }

    /// A string is copied at once, since it may lie in one of the arguments.
    fn call_c(&mut self, address: Expr, result: CType) -> Expr {
        match result {
            CType::Double | CType::Float => {
                let size = if result == CType::Float { 4 } else { 8 };
                tree::primitive_giving(TypeId::FLOAT, Primitive::ForeignCallFloat, [address, int(size)])
            }
            CType::Str | CType::OptionalStr | CType::Bytes => {
                self.call_prelude("_c_text", &[], [primitive(Primitive::ForeignCall, [address])])
            }
            _ => primitive(Primitive::ForeignCall, [address]),
        }
    }

    fn c_result(&mut self, raw: Expr, result: CType, name: Expr) -> Expr {
        let ty = self.draft.result;
        match result {
            CType::Void | CType::Numbers | CType::ByteArray => tree::none(),
            CType::Bool => self.call_prelude("_c_truth", &[], [raw]),
            CType::Integer { .. } => tree::primitive_giving(ty, Primitive::MachineWrap, [raw]),
            CType::Double => raw,
            CType::Float => tree::primitive_giving(ty, Primitive::Float32FromFloat, [raw]),
            CType::Str => self.call_prelude("_given_string", &[], [raw, name]),
            CType::OptionalStr => self.call_prelude("_given_string_or_none", &[], [raw]),
            CType::Bytes => self.call_prelude("_given_bytes", &[], [raw, name]),
            CType::Pointer | CType::OptionalPointer => {
                let class = self.class_type(ClassId::POINTER, &[]);
                let word = self.program.fields(class)[0].ty;
                let pointer =
                    tree::new(class, vec![tree::primitive_giving(word, Primitive::MachineWrap, [raw.clone()])]);
                if result == CType::Pointer {
                    return pointer;
                }
                let is_null = primitive(Primitive::IntEq, [raw, int(0)]);
                branch(is_null, self.coerce(tree::none(), ty), self.coerce(pointer, ty))
            }
        }
    }
}
