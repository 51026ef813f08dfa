//! The JSON that `support.py` reads.

use crate::classes::{Class, Classes, Kind, Source};
use crate::spelling::{self, Speller};
use lucid_checker::interface::{CrossingId, Export, Form};
use lucid_checker::model::{ClassId, DefaultValue, Name, Parameter, ParameterKind};
use lucid_mono::Manner;
use serde_json::{Value, json};

pub(crate) fn describe(classes: &Classes, manners: &[Manner]) -> Value {
    let interface = classes.interface;
    // Each function's parameters are described as one more record, after the types.
    let parameter_lists = interface.functions.iter().map(|export| {
        let names: Vec<_> = parameters(classes, export).iter().map(|it| it.name.as_str()).collect();
        let parts: Vec<_> = export.parameters.iter().map(|it| it.ty.as_u32()).collect();
        json!({"form": "record", "name": "", "fields": names, "parts": parts})
    });
    let functions = interface.functions.iter().zip(manners).enumerate();
    let errors = interface.errors.iter().map(|error| {
        json!({"class": reference(classes, error.class), "fields": error.fields.map_or(-1, |it| i64::from(it.as_u32()))})
    });
    json!({
        "docstring": lucid_doc::tidied(Some(&interface.docstring)),
        "classes": classes.all.values().map(|it| class(classes, it)).collect::<Value>(),
        "types": interface.types.keys().map(|id| crossing(classes, id)).chain(parameter_lists).collect::<Value>(),
        "functions": functions.map(|(number, (export, &manner))| function(classes, number, export, manner)).collect::<Value>(),
        "errors": errors.collect::<Value>(),
    })
}

fn parameters<'a>(classes: &Classes<'a>, export: &Export) -> &'a [Parameter] {
    &classes.model().functions[export.function].parameters
}

/// The position of one of the module's classes, or else the module and name of a library's and of each parent.
fn reference(classes: &Classes, class: ClassId) -> Value {
    let model = classes.model();
    let ancestry =
        std::iter::successors(Some(class), |&class| classes.parent(class)).map(|class| &model.classes[class]);
    match classes.position(class) {
        Some(position) => position.into(),
        None => ancestry.map(|class| json!([model.modules[class.module].name, class.name.as_str()])).collect(),
    }
}

fn class(classes: &Classes, class: &Class) -> Value {
    let fields = class.fields.iter().map(|field| {
        let default = match &field.default {
            Some(DefaultValue::Literal(literal)) => spelling::literal(literal).into(),
            Some(DefaultValue::Computed(function)) => {
                classes.interface.functions.iter().position(|it| it.function == *function).into()
            }
            _ => Value::Null,
        };
        let annotation = Speller::new(classes).field(field);
        json!({"name": field.name.as_str(), "annotation": annotation, "default": default, "is_keyword_only": field.is_keyword_only})
    });
    let (kind, has_eq, has_order) = match class.kind {
        Kind::Record => ("record", true, true),
        Kind::Error => ("error", false, false),
        Kind::Data { has_eq, has_order } => ("data", has_eq, has_order),
    };
    json!({
        "name": class.name,
        "attribute": class.attribute,
        "kind": kind,
        "has_eq": has_eq,
        "has_order": has_order,
        "parent": class.parent.map(|parent| reference(classes, parent)),
        "docstring": class.docstring,
        "fields": fields.collect::<Value>(),
    })
}

fn crossing(classes: &Classes, id: CrossingId) -> Value {
    let crossing = &classes.interface.types[id];
    let of = |form: &str, parts: &[CrossingId]| json!({"form": form, "parts": parts.iter().map(|it| it.as_u32()).collect::<Value>()});
    let with_fields = |form, source, fields: &[(Name, CrossingId)]| {
        let mut entry = of(form, &fields.iter().map(|field| field.1).collect::<Vec<_>>());
        entry["fields"] = fields.iter().map(|field| field.0.as_str()).collect();
        entry["class"] = classes.all.get_index_of(&source).into();
        entry
    };
    let mut entry = match &crossing.form {
        Form::None => of("none", &[]),
        Form::Bool => of("bool", &[]),
        Form::Int => of("int", &[]),
        Form::Machine { bits, is_signed } => json!({"form": "int", "bits": bits, "signed": is_signed}),
        Form::Float => of("float", &[]),
        Form::Float32 => json!({"form": "float", "bits": 32}),
        Form::Complex => of("complex", &[]),
        Form::Str => of("str", &[]),
        Form::Bytes => of("bytes", &[]),
        Form::ByteArray => of("bytearray", &[]),
        Form::Literals(class, values) => {
            let values: Value = values.iter().map(|value| spelling::literal(&value.value())).collect();
            json!({"form": "literals", "parts": [class.as_u32()], "values": values})
        }
        &Form::List(element) => of("list", &[element]),
        &Form::Set(member) => of("set", &[member]),
        &Form::Dict(key, value) => of("dict", &[key, value]),
        Form::Record(fields) => with_fields("record", Source::Record(id), fields),
        Form::Object(class, fields) => with_fields("object", Source::Declared(*class), fields),
        Form::Choice(alternatives) => of("choice", alternatives),
    };
    entry["name"] = classes.checked.display(crossing.ty).into();
    entry
}

/// Its `plan` is in the order in which `read_functions` in `plan.c` takes it.
fn function(classes: &Classes, number: usize, export: &Export, Manner { is_long, is_guarded }: Manner) -> Value {
    let (name, parameters) = (export.name.as_deref().unwrap_or("default"), parameters(classes, export));
    let manner = |it: &Parameter| match (it.kind, &it.default) {
        (ParameterKind::Rest, _) => '*',
        (_, Some(_)) => '?',
        (_, None) => '!',
    };
    let count = |kind| parameters.iter().filter(|it| it.kind == kind).count();
    let unnamed = count(ParameterKind::PositionalOnly);
    // CPython takes a function's signature from a first line of this form.
    let signature = spelling::parameters(parameters, |_| None);
    let docstring =
        format!("{name}({signature})\n--\n\n{}", lucid_doc::tidied(Some(&export.docstring)).replace('\0', ""));
    let (list, manners) = (classes.interface.types.len() + number, parameters.iter().map(manner).collect::<String>());
    let positional = unnamed + count(ParameterKind::Ordinary);
    json!({
        "is_public": export.name.is_some(),
        "plan": [name, docstring, list, export.result.as_u32(), manners, positional, unnamed, is_long, is_guarded],
    })
}
