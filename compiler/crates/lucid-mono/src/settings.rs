//! What a build adds to the meaning of a program's source.

use crate::builder::Builder;
use crate::tree::{self, node};
use lucid_checker::model::{self, Execution};
use lucid_core::{Constant, Expr, ExprKind, TypeId, TypeKind};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Arithmetic that would give an infinity or NaN raises `FloatingPointError`.
    pub finite_floats: bool,
    /// The contents of each asset, by its path from the project's folder.
    pub assets: BTreeMap<String, Vec<u8>>,
}

impl Builder<'_> {
    /// The call, followed by a check of its result if it is a calculation in its own right.
    pub(crate) fn requiring_finite(&mut self, callee: model::FunctionId, call: Expr) -> Expr {
        let is_calculation = |function| match self.function(function).execution {
            Execution::Primitive(primitive) => primitive.is_one_calculation(),
            _ => self.function(function).is_one_calculation,
        };
        let is_checked = self.settings.finite_floats
            && matches!(self.kind(call.ty), TypeKind::Float | TypeKind::Float32)
            && is_calculation(callee)
            && !self.scope.function.is_some_and(is_calculation);
        if is_checked { self.call_prelude("_require_finite", &[call.ty], [call]) } else { call }
    }

    /// The assets are two constants however many there are, so they cost a compiler next to nothing.
    pub(crate) fn asset_index(&self) -> Expr {
        let entries = self.settings.assets.iter().map(|(path, content)| format!("{} {path}\0", content.len()));
        tree::text(entries.collect::<String>())
    }

    pub(crate) fn asset_bytes(&self) -> Expr {
        let contents: Vec<&[u8]> = self.settings.assets.values().map(Vec::as_slice).collect();
        node(ExprKind::Constant(Constant::Bytes(contents.concat())), TypeId::BYTES)
    }
}
