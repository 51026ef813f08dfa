//! The signatures of `extern` functions, as C sees them.

use crate::checker::Checker;
use crate::model::{CType, ClassId, Foreign, FunctionId};
use crate::types::{Type, TypeId};
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast::{self, FunctionKind, ParameterKind};

/// The runtime has room for no more.
const MOST_PARAMETERS: usize = 24;

impl Checker {
    pub(super) fn declare_foreign(&mut self, id: FunctionId, syntax: &ast::Function, library: &ast::Library) {
        let function = &self.model.functions[id];
        let is_plain = syntax.kind == FunctionKind::Plain
            && syntax.decorators.is_empty()
            && syntax.type_parameters.is_empty()
            && syntax.parameters.iter().all(|it| it.kind != ParameterKind::Rest);
        if function.enclosing.is_some() {
            self.report(msg::nested_extern(library.span));
        } else if !is_plain {
            self.report(msg::extern_not_plain(function.span, &function.name));
        } else if function.parameters.len() > MOST_PARAMETERS {
            self.report(msg::too_many_c_parameters(function.span, &function.name, MOST_PARAMETERS));
        } else {
            let place = |written: &Option<ast::TypeExpr>| written.as_ref().map_or(function.span, |it| it.span);
            let parameters = function.parameters.iter().zip(&syntax.parameters);
            let parameters = parameters.map(|(it, written)| self.c_parameter(it.ty, place(&written.annotation)));
            let (parameters, result) = (parameters.collect(), self.c_result(function.result, place(&syntax.result)));
            self.model.functions[id].foreign = Some(Foreign { library: library.clone(), parameters, result });
        }
    }

    fn c_parameter(&self, ty: TypeId, span: Span) -> CType {
        self.c_type(ty).filter(|&it| it != CType::Void).unwrap_or_else(|| self.refuse_c_type(ty, span))
    }

    fn c_result(&self, ty: TypeId, span: Span) -> CType {
        match self.c_type(ty) {
            Some(CType::Numbers | CType::ByteArray) => {
                self.report(msg::c_result_without_length(span, self.show(ty)));
                CType::Void
            }
            found => found.unwrap_or_else(|| self.refuse_c_type(ty, span)),
        }
    }

    fn refuse_c_type(&self, ty: TypeId, span: Span) -> CType {
        if !self.types.has_error(ty) {
            let has_int = [TypeId::INT, self.types.list(TypeId::INT)].contains(&self.types.without_view(ty));
            let help = if has_int { msg::c_integers_have_sizes() } else { msg::c_types() };
            self.report(msg::not_a_c_type(span, self.show(ty)).help(help));
        }
        CType::Void
    }

    fn c_type(&self, ty: TypeId) -> Option<CType> {
        let (class, arguments) = match self.types.get(self.types.without_view(ty)) {
            Type::Class(class, arguments) => (class, arguments),
            Type::Union(alternatives) if alternatives.len() == 2 && alternatives.contains(&TypeId::NONE) => {
                return match self.c_type(*alternatives.iter().find(|&&it| it != TypeId::NONE)?)? {
                    CType::Str => Some(CType::OptionalStr),
                    CType::Pointer => Some(CType::OptionalPointer),
                    _ => None,
                };
            }
            _ => return None,
        };
        Some(match class {
            ClassId::NONE => CType::Void,
            ClassId::BOOL => CType::Bool,
            ClassId::FLOAT => CType::Double,
            ClassId::FLOAT32 => CType::Float,
            ClassId::STR => CType::Str,
            ClassId::BYTES => CType::Bytes,
            ClassId::BYTEARRAY => CType::ByteArray,
            ClassId::POINTER => CType::Pointer,
            ClassId::LIST => match self.c_type(arguments[0])? {
                CType::Integer { .. } | CType::Double | CType::Float => CType::Numbers,
                _ => return None,
            },
            _ => CType::Integer { size: class.machine_integer()?.0 / 8 },
        })
    }
}
