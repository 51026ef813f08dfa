//! Calls.
//!
//! The caller makes the callee's locals as an array on the native stack, and evaluates the arguments straight into it.
//! An array's length is part of its type, so the code of a call exists for a handful of sizes.

use super::data::ByClass;
use super::operand::Operand;
use super::{Code, Preparer};
use crate::machine::{Flow, Frame, Jump, Location};
use crate::value::{Class, Value};
use lucid_core::{Expr, FunctionId, Program, SelectorId};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The table of each selector that has been met, which all its calls share.
#[derive(Default)]
pub(crate) struct Selectors(FxHashMap<SelectorId, Rc<ByClass<Method>>>);

#[derive(Clone, Copy)]
struct Method {
    function: FunctionId,
    call: fn(&mut Frame<'_, '_>, FunctionId, Value, &[Operand], Location) -> Flow,
}

/// Room for the locals of a call.
trait Locals: AsMut<[Value]> {
    fn unset(program: &Program, function: FunctionId) -> Self;
}

impl<const N: usize> Locals for [Value; N] {
    #[inline(always)]
    fn unset(_: &Program, _: FunctionId) -> Self {
        [Value::NONE; N]
    }
}

impl Locals for Vec<Value> {
    fn unset(program: &Program, function: FunctionId) -> Self {
        vec![Value::NONE; program.functions[function].locals.len()]
    }
}

/// The instance of a function that is generic over [`Locals`] with room for so many.
macro_rules! with_room_for {
    ($count:expr, $generic:ident) => {
        match $count {
            0..=1 => $generic::<[Value; 1]>,
            2 => $generic::<[Value; 2]>,
            3..=4 => $generic::<[Value; 4]>,
            5..=6 => $generic::<[Value; 6]>,
            7..=10 => $generic::<[Value; 10]>,
            11..=16 => $generic::<[Value; 16]>,
            17..=32 => $generic::<[Value; 32]>,
            _ => $generic::<Vec<Value>>,
        }
    };
}

impl Preparer<'_> {
    pub(super) fn call(&mut self, function: FunctionId, arguments: &[Expr], expr: &Expr) -> Code {
        let node = with_room_for!(self.program.functions[function].locals.len(), direct_call);
        node(function, self.operands(arguments), self.location(expr))
    }

    pub(super) fn call_virtual(&mut self, selector: SelectorId, arguments: &[Expr], expr: &Expr) -> Code {
        let methods = self.methods(selector);
        let (receiver, rest) = (self.operand(&arguments[0]), self.operands(&arguments[1..]));
        let location = self.location(expr);
        Box::new(move |frame| {
            let receiver = receiver.value(frame)?;
            let method =
                methods.get(receiver.class()).expect("a selector has a target for every class of its receiver");
            (method.call)(frame, method.function, receiver, &rest, location)
        })
    }

    fn methods(&mut self, selector: SelectorId) -> Rc<ByClass<Method>> {
        let program = self.program;
        let methods = self.selectors.0.entry(selector).or_insert_with(|| {
            Rc::new(ByClass::new(program.selectors[selector].targets.iter().map(|&(class, function)| {
                let call = with_room_for!(program.functions[function].locals.len(), method_call);
                (Class::of(program, class), Method { function, call })
            })))
        });
        Rc::clone(methods)
    }
}

fn direct_call<L: Locals>(function: FunctionId, arguments: Box<[Operand]>, location: Location) -> Code {
    Box::new(move |frame| {
        let mut locals = L::unset(frame.machine.program, function);
        pass(frame, &arguments, locals.as_mut())?;
        frame.enter(function, locals.as_mut()).map_err(|Jump| frame.arrive(location))
    })
}

fn method_call<L: Locals>(
    frame: &mut Frame<'_, '_>,
    function: FunctionId,
    receiver: Value,
    rest: &[Operand],
    location: Location,
) -> Flow {
    let mut locals = L::unset(frame.machine.program, function);
    locals.as_mut()[0].initialise(receiver);
    pass(frame, rest, &mut locals.as_mut()[1..])?;
    frame.enter(function, locals.as_mut()).map_err(|Jump| frame.arrive(location))
}

#[inline(always)]
fn pass(frame: &mut Frame<'_, '_>, arguments: &[Operand], parameters: &mut [Value]) -> Flow<()> {
    for (argument, parameter) in arguments.iter().zip(parameters) {
        parameter.initialise(argument.value(frame)?);
    }
    Ok(())
}
