//! Whether patterns leave any value unmatched, which decides both a missing and an unreachable case.
//!
//! This is the usefulness algorithm of Maranget's "Warnings for pattern matching" (2007). Patterns form rows, with a
//! column for each part still to be looked at. The first column's type is split into *atoms*, which no pattern in the
//! column tells apart, and the question is asked again for each atom with its own parts as new columns.

use crate::checker::Checker;
use crate::model::Name;
use crate::typed::Literal;
use crate::types::{LiteralType, Type, TypeId, Types};

/// What a pattern asks of a value.
#[derive(Clone, Debug)]
pub(super) enum Shape {
    Any,
    /// It had an error.
    Broken,
    /// A class, a record or a literal type, with some of its fields.
    Instance(TypeId, Vec<(Name, Shape)>),
    /// A literal that no type stands for, and its class.
    Constant(Literal, TypeId),
    /// `last` is there if the pattern has a star.
    List {
        target: TypeId,
        first: Vec<Shape>,
        last: Option<Vec<Shape>>,
    },
    Either(Vec<Shape>),
}

impl Shape {
    pub(super) fn is_broken(&self) -> bool {
        match self {
            Shape::Broken => true,
            Shape::Any | Shape::Constant(..) => false,
            Shape::Instance(_, fields) => fields.iter().any(|(_, shape)| shape.is_broken()),
            Shape::List { first, last, .. } => first.iter().chain(last.iter().flatten()).any(Shape::is_broken),
            Shape::Either(options) => options.iter().any(Shape::is_broken),
        }
    }

    /// The type whose values all match, as far as the shape alone shows.
    pub(super) fn covered_type(&self, types: &Types) -> TypeId {
        match self {
            Shape::Instance(target, fields) if fields.iter().all(|(_, it)| matches!(it, Shape::Any)) => *target,
            Shape::List { target, first, last: Some(last) } if first.is_empty() && last.is_empty() => *target,
            Shape::Either(options) => types.union(options.iter().map(|option| option.covered_type(types))),
            _ => TypeId::NEVER,
        }
    }
}

/// The algorithm can take exponential time, though no `match` that people write comes near this many steps.
const STEP_LIMIT: usize = 1_000_000;

pub(super) struct TooComplex;

type Row<'a> = Vec<&'a Shape>;

/// A value for each column, written as patterns.
type Witness = Vec<String>;

pub(super) struct Coverage<'a> {
    checker: &'a Checker,
    cases: Vec<Row<'a>>,
    steps: usize,
}

/// A set of values that each pattern of a column matches either wholly or not at all, but for their parts.
#[derive(Clone, Copy)]
enum Atom<'a> {
    Instance(TypeId),
    /// The longest length that is tried stands for all greater ones.
    List {
        ty: TypeId,
        length: usize,
        is_open: bool,
    },
    Constant(&'a Literal, TypeId),
}

impl<'a> Coverage<'a> {
    pub(super) fn new(checker: &'a Checker) -> Coverage<'a> {
        Coverage { checker, cases: Vec::new(), steps: 0 }
    }

    pub(super) fn add(&mut self, shape: &'a Shape) {
        self.cases.push(vec![shape]);
    }

    /// A value of the type that matches the shape and none of those added.
    pub(super) fn uncovered(&mut self, shape: &'a Shape, ty: TypeId) -> Result<Option<String>, TooComplex> {
        Ok(self.search(self.cases.clone(), &[shape], &[ty])?.map(|witness| witness.concat()))
    }

    fn search(
        &mut self,
        rows: Vec<Row<'a>>,
        wanted: &[&'a Shape],
        types: &[TypeId],
    ) -> Result<Option<Witness>, TooComplex> {
        self.steps += 1;
        if self.steps > STEP_LIMIT {
            return Err(TooComplex);
        }
        if rows.iter().any(|row| row.iter().all(|shape| matches!(shape, Shape::Any))) {
            return Ok(None);
        }
        let Some((&head, tail)) = wanted.split_first() else { return Ok(Some(Vec::new())) };
        let rows: Vec<Row> = rows
            .into_iter()
            .flat_map(|row| options(row[0]).into_iter().map(move |it| [&[it], &row[1..]].concat()))
            .collect();
        for head in options(head) {
            let heads: Vec<&Shape> = rows.iter().map(|row| row[0]).chain([head]).collect();
            if heads.iter().all(|shape| matches!(shape, Shape::Any)) && types[0] != TypeId::NEVER {
                let rest = self.search(rows.iter().map(|row| row[1..].to_vec()).collect(), tail, &types[1..])?;
                return Ok(rest.map(|rest| [vec!["_".to_owned()], rest].concat()));
            }
            for atom in self.atoms(types[0], head, &heads) {
                let fields = self.mentioned_fields(atom, &heads);
                let specialise = |row: &[&'a Shape]| Some([&self.parts(atom, &fields, row[0])?, &row[1..]].concat());
                let wanted = match self.parts(atom, &fields, head) {
                    Some(parts) => [&parts, tail].concat(),
                    None => [&vec![&Shape::Any; fields.len()], tail].concat(),
                };
                let part_types = self.part_types(atom, &fields);
                let (rows, types) =
                    (rows.iter().filter_map(|row| specialise(row)).collect(), [&part_types, &types[1..]].concat());
                if let Some(mut witness) = super::statements::with_stack(|| self.search(rows, &wanted, &types))? {
                    let parts: Vec<String> = witness.drain(..part_types.len()).collect();
                    witness.insert(0, self.describe(atom, &fields, parts, &heads));
                    return Ok(Some(witness));
                }
            }
        }
        Ok(None)
    }

    /// The atoms of a type that `wanted` can match.
    fn atoms(&self, ty: TypeId, wanted: &'a Shape, heads: &[&Shape]) -> Vec<Atom<'a>> {
        let checker = self.checker;
        let ty = match wanted {
            Shape::Constant(literal, class) => {
                return vec![Atom::Constant(
                    literal,
                    checker.restrict(ty, *class).ok().filter(|&it| it != TypeId::NEVER).unwrap_or(ty),
                )];
            }
            Shape::Instance(target, _) | Shape::List { target, .. } => checker.restrict(ty, *target).unwrap_or(ty),
            _ => ty,
        };
        let list_width = |shape: &&Shape| match shape {
            Shape::List { first, last, .. } => Some((first.len(), last.as_ref().map_or(0, Vec::len))),
            _ => None,
        };
        let longest =
            heads.iter().filter_map(list_width).reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))).map(|(a, b)| a + b + 1);
        let (mut pending, mut atoms) = (checker.types.alternatives(ty), Vec::new());
        pending.reverse();
        while let Some(one) = pending.pop() {
            let is_tested_whole = heads.iter().all(|shape| match shape {
                Shape::Instance(target, _) => {
                    checker.always_passes(one, *target) || checker.restrict(one, *target) == Ok(TypeId::NEVER)
                }
                _ => true,
            });
            match (checker.sealed_cases(one).filter(|cases| !cases.is_empty() && !is_tested_whole), longest) {
                (Some(cases), _) => pending.extend(cases.into_iter().rev()),
                _ if one == TypeId::BOOL => {
                    atoms.extend([true, false].map(|it| Atom::Instance(checker.types.literal(LiteralType::Bool(it)))))
                }
                (_, Some(longest)) if checker.types.class_id(one) == Some(crate::model::ClassId::LIST) => {
                    let lists = (0..=longest).map(|length| Atom::List { ty: one, length, is_open: length == longest });
                    atoms.extend(lists.filter(|&atom| self.parts(atom, &[], wanted).is_some()));
                }
                _ => atoms.push(Atom::Instance(one)),
            }
        }
        atoms
    }

    fn mentioned_fields(&self, atom: Atom, heads: &[&'a Shape]) -> Vec<&'a Name> {
        let mut names = Vec::new();
        for head in heads {
            let (Atom::Instance(ty), Shape::Instance(target, fields)) = (atom, head) else { continue };
            for (name, _) in fields.iter().filter(|_| self.checker.always_passes(ty, *target)) {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        names
    }

    /// What a shape asks of the parts of an atom, if it can match the atom at all.
    fn parts(&self, atom: Atom, fields: &[&Name], shape: &'a Shape) -> Option<Row<'a>> {
        let (ty, width) = match atom {
            Atom::Instance(ty) | Atom::Constant(_, ty) => (ty, fields.len()),
            Atom::List { ty, length, .. } => (ty, length),
        };
        let is_instance = |target: &TypeId| {
            self.checker.types.alternatives(ty).into_iter().all(|one| self.checker.always_passes(one, *target))
        };
        match (shape, atom) {
            (Shape::Any, _) => Some(vec![&Shape::Any; width]),
            (Shape::Instance(target, asked), Atom::Instance(_)) if is_instance(target) => Some(
                fields
                    .iter()
                    .map(|&name| asked.iter().find(|it| it.0 == *name).map_or(&Shape::Any, |it| &it.1))
                    .collect(),
            ),
            (Shape::Instance(target, _), _) if is_instance(target) => Some(vec![&Shape::Any; width]),
            (Shape::Constant(literal, _), Atom::Constant(other, _)) if literal == other => Some(Vec::new()),
            (Shape::List { target, first, last }, Atom::List { length, .. }) if is_instance(target) => {
                let middle = length
                    .checked_sub(first.len() + last.as_ref().map_or(0, Vec::len))
                    .filter(|&it| it == 0 || last.is_some())?;
                Some(
                    first.iter().chain(std::iter::repeat_n(&Shape::Any, middle)).chain(last.iter().flatten()).collect(),
                )
            }
            _ => None,
        }
    }

    fn part_types(&self, atom: Atom, fields: &[&Name]) -> Vec<TypeId> {
        match atom {
            Atom::Instance(ty) => {
                fields.iter().map(|name| self.checker.attribute_type(ty, name).unwrap_or(TypeId::OBJECT)).collect()
            }
            Atom::List { ty, length, .. } => {
                vec![self.checker.instance(ty, crate::model::ClassId::LIST).map_or(TypeId::OBJECT, |it| it[0]); length]
            }
            Atom::Constant(..) => Vec::new(),
        }
    }

    fn describe(&self, atom: Atom, fields: &[&Name], mut parts: Vec<String>, heads: &[&Shape]) -> String {
        let types = &self.checker.types;
        let ty = match atom {
            Atom::Constant(..) => return "_".to_owned(),
            Atom::Instance(ty) => types.without_view(ty),
            Atom::List { is_open, .. } => {
                parts.extend(is_open.then(|| "*_".to_owned()));
                return format!("[{}]", parts.join(", "));
            }
        };
        let asked: Vec<String> = fields
            .iter()
            .zip(parts)
            .filter(|(_, part)| part != "_")
            .map(|(name, part)| format!("{name}={part}"))
            .collect();
        let is_tested_by_value = heads.iter().any(|shape| match shape {
            Shape::Instance(target, _) => types.widen(*target) == ty && *target != ty,
            Shape::Constant(..) => true,
            _ => false,
        });
        match types.get(ty) {
            Type::Record(_) if !asked.is_empty() => format!("({})", asked.join(", ")),
            Type::Class(class, _) if !class.is_scalar() && !self.checker.model.classes[class].is_container => {
                format!("{}({})", self.checker.model.classes[class].name, asked.join(", "))
            }
            Type::Class(..) if is_tested_by_value => "_".to_owned(),
            Type::Object | Type::Parameter(_) => "_".to_owned(),
            _ => self.checker.show(ty),
        }
    }
}

fn options(shape: &Shape) -> Vec<&Shape> {
    match shape {
        Shape::Either(all) => all.iter().flat_map(options).collect(),
        _ => vec![shape],
    }
}
