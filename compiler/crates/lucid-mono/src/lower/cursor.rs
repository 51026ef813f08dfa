//! How a `for` walks its iterable. The library's own sequences and adaptors are walked with counters in locals, and
//! behave as their iterators do; anything else goes through `__iter__` and `__next__`.

use crate::builder::Builder;
use crate::fold::small_int;
use crate::tree::{self, block, boolean, branch, diverges, int, none, primitive, primitive_giving, set, when};
use lucid_checker::model::{ClassId, Name};
use lucid_checker::typed::{self, Callee, ExprKind as Kind, Literal};
use lucid_core::{Expr, ExprKind, Primitive, TypeId, TypeKind};

/// An iterable that has been evaluated but not yet asked for its iterator. Its expressions are steady.
pub(super) enum Plan {
    Range([Expr; 3]),
    List {
        list: Expr,
        is_backwards: bool,
    },
    Chars {
        text: Expr,
        is_backwards: bool,
    },
    Table {
        table: Expr,
        part: Part,
    },
    /// An adaptor, which has already started on its sources.
    Started(Box<Cursor>),
    Other(Expr),
}

#[derive(Clone, Copy)]
pub(super) enum Part {
    Keys,
    Values,
    Items,
}

pub(super) struct Cursor {
    /// Moves on, and says whether there is an item.
    pub(super) advance: Expr,
    /// Fetches that item. It runs right after `advance`.
    pub(super) take: Expr,
    /// Steady, or a record of such parts, until the next `advance`.
    pub(super) item: Expr,
    /// The number of earlier items, where the cursor counts them anyway.
    position: Option<Expr>,
}

impl Builder<'_> {
    /// Evaluates the iterable at the end of `before`.
    pub(super) fn plan(&mut self, iterable: &typed::Expr, before: &mut Vec<Expr>) -> Plan {
        if let Kind::Convert(inner) = &iterable.kind {
            return self.plan(inner, before);
        }
        if let Kind::Call { callee: Callee::Function { function, type_arguments }, arguments } = &iterable.kind {
            let (adaptor, prelude) =
                (self.function(*function), self.function(self.checked.prelude_function("zip")).module);
            let is_built_in = adaptor.module == prelude && adaptor.owner.is_none();
            match (adaptor.name.as_str(), &arguments[..]) {
                ("enumerate", [source, start]) if is_built_in => return self.plan_enumerate(source, start, before),
                ("zip", [columns @ .., strict]) if is_built_in && columns.len() > 1 => {
                    return self.plan_zip(columns, strict, before);
                }
                ("split", [text, typed::Expr { kind: Kind::Literal(Literal::None), .. }, limit])
                    if adaptor.owner == Some(ClassId::STR) =>
                {
                    let (text, limit) = (self.expr_as(text, TypeId::STR), self.expr_as(limit, TypeId::INT));
                    let words = match small_int(&limit) {
                        Some(-1) => self.call_prelude("_each_word", &[], [text]),
                        _ => self.call_function(*function, &[], vec![text, none(), limit]),
                    };
                    return self.plan_value(words, before);
                }
                ("reversed", [source]) if is_built_in => {
                    let source = self.expr(source);
                    if self.can_walk_backwards(&source) {
                        return turned_round(self.plan_value(source, before));
                    }
                    let types = self.type_arguments(type_arguments);
                    let call = self.located(iterable.span, |this| this.call_function(*function, &types, vec![source]));
                    return self.plan_value(call, before);
                }
                _ => {}
            }
        }
        let value = self.expr(iterable);
        self.plan_value(value, before)
    }

    /// The name of the prelude's class that the type is, or else the empty string.
    fn prelude_name(&self, ty: TypeId) -> &str {
        let classes = &self.checked.model().classes;
        let class = self.class_of(ty).map(|class| &classes[class]);
        class.filter(|class| class.module == classes[ClassId::LIST].module).map_or("", |class| &class.name)
    }

    fn can_walk_backwards(&self, value: &Expr) -> bool {
        match (self.prelude_name(value.ty), &value.kind) {
            ("list" | "_Chars", _) => true,
            ("range", ExprKind::Block(parts)) => parts.last().is_some_and(|last| self.can_walk_backwards(last)),
            ("range", ExprKind::New(bounds)) => matches!(small_int(&bounds[2]), Some(1 | -1)),
            _ => false,
        }
    }

    fn plan_value(&mut self, value: Expr, before: &mut Vec<Expr>) -> Plan {
        let table = |[table]: [Expr; 1], part| Plan::Table { table, part };
        match self.prelude_name(value.ty) {
            "range" => Plan::Range(self.held_fields(value, before)),
            "list" => Plan::List { list: self.draft.hold(value, before), is_backwards: false },
            "_Chars" => {
                let [text] = self.held_fields(value, before);
                Plan::Chars { text, is_backwards: false }
            }
            "dict" | "set" => table([self.draft.hold(value, before)], Part::Keys),
            "_Keys" => table(self.held_fields(value, before), Part::Keys),
            "_Values" => table(self.held_fields(value, before), Part::Values),
            "_Items" => table(self.held_fields(value, before), Part::Items),
            _ => Plan::Other(self.draft.hold(value, before)),
        }
    }

    /// The fields of a value, which is not made if it is only just being built from them.
    fn held_fields<const N: usize>(&mut self, value: Expr, before: &mut Vec<Expr>) -> [Expr; N] {
        let value = tree::peel(value, before);
        let mut fields = match value.kind {
            ExprKind::New(parts) => parts.into_iter(),
            _ => {
                let value = self.draft.hold(value, before);
                (0..N).map(|index| self.field(value.clone(), index)).collect::<Vec<_>>().into_iter()
            }
        };
        std::array::from_fn(|_| self.draft.hold(fields.next().unwrap_or_else(tree::unreachable), before))
    }

    fn plan_enumerate(&mut self, source: &typed::Expr, start: &typed::Expr, before: &mut Vec<Expr>) -> Plan {
        let plan = self.plan(source, before);
        let start = self.expr_as(start, TypeId::INT);
        let start = self.draft.hold(start, before);
        let Cursor { advance, take, item, position } = self.start_cursor(plan, before);
        let (count, index) = match position.filter(|_| small_int(&start) == Some(0)) {
            Some(position) => (none(), position),
            None => self.counter(start, int(1), before),
        };
        let item = self.record(&["index", "value"], vec![index, item]);
        Plan::Started(Box::new(Cursor { advance, take: block([take, count]), item, position: None }))
    }

    fn plan_zip(&mut self, columns: &[typed::Expr], strict: &typed::Expr, before: &mut Vec<Expr>) -> Plan {
        let plans: Vec<_> = columns.iter().map(|column| self.plan(column, before)).collect();
        let strict = self.condition(strict);
        let strict = self.draft.hold(strict, before);
        let cursors: Vec<_> = plans.into_iter().map(|plan| self.start_cursor(plan, before)).collect();
        let item =
            self.record(&["first", "second", "third", "fourth"], cursors.iter().map(|it| it.item.clone()).collect());
        let mut mismatch = |column: usize, is_shorter| match tree::truth(&strict) {
            Some(false) => none(),
            _ => self.call_prelude("_zip_mismatch", &[], [int(column + 1), boolean(is_shorter)]),
        };
        let others = cursors.iter().enumerate().skip(1);
        let leftovers = block(others.map(|(column, cursor)| when(cursor.advance.clone(), mismatch(column, false))));
        let mut complaints: Vec<_> = (1..cursors.len()).map(|column| mismatch(column, true)).collect();
        complaints.insert(0, leftovers);
        let advance = cursors.into_iter().zip(complaints).rfold(boolean(true), |rest, (cursor, complaint)| {
            branch(cursor.advance, block([cursor.take, rest]), block([when(strict.clone(), complaint), boolean(false)]))
        });
        Plan::Started(Box::new(Cursor { advance, take: none(), item, position: None }))
    }

    fn record(&mut self, names: &[&str], parts: Vec<Expr>) -> Expr {
        let fields: Vec<_> =
            names.iter().zip(&parts).map(|(name, part)| (Name::new(name), self.origin(part.ty).ground)).collect();
        let ty = self.core_type(self.checked.types().record(&fields));
        self.construct(ty, parts)
    }

    /// What moves a new counter on by `step`, and what reads it. The first move brings it to `first`.
    fn counter(&mut self, first: Expr, step: Expr, before: &mut Vec<Expr>) -> (Expr, Expr) {
        let local = self.draft.steady_local("", TypeId::INT);
        before.push(set(local, primitive(Primitive::IntSub, [first, step.clone()])));
        (set(local, primitive(Primitive::IntAdd, [self.draft.get(local), step])), self.draft.get(local))
    }

    /// Does what `__iter__` would, at the end of `before`.
    pub(super) fn start_cursor(&mut self, plan: Plan, before: &mut Vec<Expr>) -> Cursor {
        match plan {
            Plan::Range(bounds) => self.range_cursor(bounds, before),
            Plan::List { list, is_backwards } => {
                let element = self.program.contents(list.ty)[0];
                self.index_cursor(list, [Primitive::ListLen, Primitive::ListGet], element, is_backwards, before)
            }
            Plan::Chars { text, is_backwards } => {
                self.index_cursor(text, [Primitive::StrLen, Primitive::StrGet], TypeId::STR, is_backwards, before)
            }
            Plan::Table { table, part } => self.table_cursor(table, part, before),
            Plan::Started(cursor) => *cursor,
            Plan::Other(iterable) => self.iterator_cursor(iterable, before),
        }
    }

    fn range_cursor(&mut self, [start, stop, step]: [Expr; 3], before: &mut Vec<Expr>) -> Cursor {
        let is_plain = (small_int(&start), small_int(&step)) == (Some(0), Some(1));
        let (next, item) = self.counter(start, step.clone(), before);
        let [below, above] = [Primitive::IntLt, Primitive::IntGt].map(|it| primitive(it, [item.clone(), stop.clone()]));
        let advance = block([next, branch(primitive(Primitive::IntGt, [step, int(0)]), below, above)]);
        Cursor { advance, take: none(), position: is_plain.then(|| item.clone()), item }
    }

    /// The length is read at every turn, since the body may change a list.
    fn index_cursor(
        &mut self,
        sequence: Expr,
        [length, get]: [Primitive; 2],
        element: TypeId,
        is_backwards: bool,
        before: &mut Vec<Expr>,
    ) -> Cursor {
        let length = primitive(length, [sequence.clone()]);
        let first = if is_backwards { primitive(Primitive::IntSub, [length.clone(), int(1)]) } else { int(0) };
        let (next, index) = self.counter(first, int(if is_backwards { -1 } else { 1 }), before);
        let started = if is_backwards { primitive(Primitive::IntGe, [index.clone(), int(0)]) } else { boolean(true) };
        let advance = block([next, tree::all(vec![started, primitive(Primitive::IntLt, [index.clone(), length])])]);
        let mut take = Vec::new();
        let item = self.draft.hold(primitive_giving(element, get, [sequence, index.clone()]), &mut take);
        Cursor { advance, take: block(take), item, position: (!is_backwards).then_some(index) }
    }

    fn table_cursor(&mut self, table: Expr, part: Part, before: &mut Vec<Expr>) -> Cursor {
        let TypeKind::Table { key, value } = *self.kind(table.ty) else { return self.iterator_cursor(table, before) };
        let length = primitive(Primitive::TableLen, [table.clone()]);
        let (size, entry) = (self.draft.hold(length.clone(), before), self.draft.local("entry", TypeId::INT));
        before.push(set(entry, int(-1)));
        let check = when(primitive(Primitive::IntNe, [length, size]), self.call_named(table.clone(), "_changed_size"));
        let following = primitive(Primitive::IntAdd, [self.draft.get(entry), int(1)]);
        let search = set(entry, primitive(Primitive::TableLiveFrom, [table.clone(), following]));
        let advance = block([check, search, primitive(Primitive::IntGe, [self.draft.get(entry), int(0)])]);
        let mut take = Vec::new();
        let mut fetch =
            |ty, get| self.draft.hold(primitive_giving(ty, get, [table.clone(), self.draft.get(entry)]), &mut take);
        let item = match part {
            Part::Keys => fetch(key, Primitive::TableKey),
            Part::Values => fetch(value, Primitive::TableValue),
            Part::Items => {
                let parts = vec![fetch(key, Primitive::TableKey), fetch(value, Primitive::TableValue)];
                self.record(&["key", "value"], parts)
            }
        };
        Cursor { advance, take: block(take), item, position: None }
    }

    fn iterator_cursor(&mut self, iterable: Expr, before: &mut Vec<Expr>) -> Cursor {
        let iterator = self.call_named(iterable, "__iter__");
        let iterator = self.draft.hold(iterator, before);
        let (next, done) = (self.call_named(iterator, "__next__"), self.done_type());
        if diverges(&next) {
            return Cursor { advance: next, take: none(), item: tree::unreachable(), position: None };
        }
        let mut advance = Vec::new();
        let next = self.draft.hold(next, &mut advance);
        advance.push(tree::not(self.test(next.clone(), done)));
        let items: Vec<_> = self.alternatives(next.ty).into_iter().filter(|&ty| ty != done).collect();
        let ty = self.union_type(&items);
        Cursor { advance: block(advance), take: none(), item: self.cast(next, ty), position: None }
    }
}

fn turned_round(plan: Plan) -> Plan {
    match plan {
        Plan::List { list, .. } => Plan::List { list, is_backwards: true },
        Plan::Chars { text, .. } => Plan::Chars { text, is_backwards: true },
        Plan::Range([start, stop, step]) => {
            let [last, before_first] = [stop, start].map(|bound| primitive(Primitive::IntSub, [bound, step.clone()]));
            Plan::Range([last, before_first, primitive(Primitive::IntNeg, [step])])
        }
        other => other,
    }
}
