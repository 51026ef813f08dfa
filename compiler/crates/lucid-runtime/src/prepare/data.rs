//! Nodes that make, read, write and test values.

use super::operand::{Operand, Source};
use super::{Code, Preparer, Sink, Site};
use crate::machine::{Flow, Frame, Location};
use crate::value::{Class, Collector, Value};
use lucid_core::{Expr, GlobalId, Place, TypeId, TypeKind};
use std::slice;

impl<'a> Preparer<'a> {
    pub(super) fn read(&mut self, place: &Place, expr: &Expr, sink: Sink) -> Code {
        match *place {
            Place::Local(local) => {
                let slot = self.slot(local);
                sink.node(move |frame| slot.value(frame))
            }
            Place::Global(global) => sink.node(move |frame| Ok(global_in(frame, global).clone())),
            Place::Field { ref owner, index } => Site::new(self, expr, slice::from_ref(owner), sink).inspect(
                #[inline(always)]
                move |owner| owner.fields()[index].get(),
            ),
        }
    }

    pub(super) fn assign(&mut self, place: &Place, value: &Expr, expr: &Expr) -> Code {
        match *place {
            Place::Local(local) => self.code_into(value, Sink::Store(self.slot(local))),
            Place::Global(global) => {
                let value = self.operand(value);
                Box::new(move |frame| {
                    let value = value.value(frame)?;
                    global_in(frame, global).assign(value);
                    Ok(Value::NONE)
                })
            }
            Place::Field { ref owner, index } => self.pair(owner, value, expr, Sink::Give).store(
                #[inline(always)]
                move |owner, value| drop(owner.fields()[index].replace(value)),
            ),
        }
    }

    pub(super) fn append(&mut self, place: &Place, piece: &Expr, expr: &Expr) -> Code {
        match *place {
            Place::Local(local) => {
                let slot = self.slot(local);
                self.append_to(piece, move |frame| &mut frame.locals[slot])
            }
            Place::Global(global) => self.append_to(piece, move |frame| global_in(frame, global)),
            Place::Field { ref owner, index } => {
                self.pair(owner, piece, expr, Sink::Give).inspect_with(move |owner, piece| {
                    // Taking the text out, where a read would copy it, leaves it unshared.
                    let field = &owner.fields()[index];
                    let mut text = field.replace(Value::NONE);
                    let outcome = text.append(piece.as_text());
                    field.replace(text);
                    outcome
                })
            }
        }
    }

    fn append_to(
        &mut self,
        piece: &Expr,
        variable: impl for<'f> Fn(&'f mut Frame<'_, '_>) -> &'f mut Value + 'static,
    ) -> Code {
        let (location, piece) = (self.location(piece), self.operand(piece));
        Box::new(move |frame| {
            let piece = piece.value(frame)?;
            let outcome = variable(frame).append(piece.as_text());
            frame.check(outcome, location).map(Value::from)
        })
    }

    pub(super) fn concat(&mut self, pieces: &[Expr], expr: &Expr) -> Code {
        let (pieces, location) = (self.operands(pieces), self.location(expr));
        Box::new(move |frame| {
            let pieces = values(&pieces, frame)?;
            frame.check(Value::concat(pieces.iter().map(Value::as_text)), location)
        })
    }

    pub(super) fn construct(&mut self, parts: &[Expr], expr: &Expr) -> Code {
        let (parts, location) = (self.operands(parts), self.location(expr));
        let class = Class::of(self.program, expr.ty);
        let is_traced = self.rings.is_none_or(|rings| rings.of(expr.ty).is_some());
        match self.program.types[expr.ty].kind {
            TypeKind::Table { .. } => {
                Box::new(move |frame| frame.check(Value::table(class, collector(frame, is_traced)), location))
            }
            TypeKind::List(_) => Box::new(move |frame| {
                let items = values(&parts, frame)?;
                frame.check(Value::list(class, items, collector(frame, is_traced)), location)
            }),
            _ if is_traced => object::<true>(class, parts, location),
            _ => object::<false>(class, parts, location),
        }
    }

    pub(super) fn test(&mut self, value: &Expr, target: TypeId, expr: &Expr, sink: Sink) -> Code {
        let classes: Vec<_> = self.program.classes(target).into_iter().map(|ty| Class::of(self.program, ty)).collect();
        let site = Site::new(self, expr, slice::from_ref(value), sink);
        if let [class] = classes[..] {
            return site.inspect(
                #[inline(always)]
                move |value| value.class() == class,
            );
        }
        let passes = ByClass::new(classes.into_iter().map(|class| (class, ())));
        site.inspect(
            #[inline(always)]
            move |value| passes.get(value.class()).is_some(),
        )
    }

    pub(super) fn identical(&mut self, left: &Expr, right: &Expr, expr: &Expr, sink: Sink) -> Code {
        self.pair(left, right, expr, sink).inspect_with(|left, right| left.is_identical(&right))
    }

    fn pair<'site>(
        &'site mut self,
        first: &'site Expr,
        second: &'site Expr,
        expr: &'site Expr,
        sink: Sink,
    ) -> Site<'site, 'a> {
        Site::new(self, expr, &[], sink).starting_with(first, slice::from_ref(second))
    }
}

fn object<const IS_TRACED: bool>(class: Class, parts: Box<[Operand]>, location: Location) -> Code {
    Box::new(move |frame| {
        let object = frame.check(Value::object(class, parts.len(), collector(frame, IS_TRACED)), location)?;
        for (field, part) in object.fields().iter().zip(&parts) {
            // The field was unset, so there is nothing to drop.
            std::mem::forget(field.replace(part.value(frame)?));
        }
        Ok(object)
    })
}

/// Only a program that makes traced values can go on making cycles, so this is where they are looked for.
#[inline(always)]
fn collector<'run>(frame: &Frame<'_, 'run>, is_traced: bool) -> Option<&'run Collector> {
    is_traced.then_some(frame.machine.collector).inspect(|collector| collector.collect_if_due())
}

#[inline(always)]
fn global_in<'f>(frame: &'f mut Frame<'_, '_>, global: GlobalId) -> &'f mut Value {
    &mut frame.machine.globals[global.as_u32() as usize]
}

fn values(operands: &[Operand], frame: &mut Frame<'_, '_>) -> Flow<Vec<Value>> {
    let mut values = crate::memory::vec_with_capacity(operands.len()).map_err(|error| frame.stop(error.into()))?;
    for operand in operands {
        values.push(operand.value(frame)?);
    }
    Ok(values)
}

/// A map from classes, with one slot for each class up to the highest in it.
pub(super) struct ByClass<T>(Vec<Option<T>>);

impl<T: Copy> ByClass<T> {
    pub(super) fn new(entries: impl Iterator<Item = (Class, T)>) -> Self {
        let mut slots = Vec::new();
        for (class, entry) in entries {
            slots.resize(slots.len().max(class.index() + 1), None);
            slots[class.index()] = Some(entry);
        }
        ByClass(slots)
    }

    #[inline(always)]
    pub(super) fn get(&self, class: Class) -> Option<T> {
        *self.0.get(class.index())?
    }
}
