//! `lucid explain`.

use lucid_diagnostics::{Code, Explanation, Language, RULES, Span, msg};

use crate::console::Console;
use crate::status::Status;

pub(crate) fn run(code: Option<&str>, console: Console) -> Result<Status, Status> {
    let language = console.language();
    let text = match code {
        None => RULES.iter().filter_map(|rule| summary(rule.code, language)).collect(),
        Some(name) => Code::parse(name)
            .and_then(|code| Some(format!("{code}\n\n{}", Explanation::of(code)?.text(language))))
            .ok_or_else(|| console.refuse(msg::unknown_code(Span::NOWHERE, name)))?,
    };
    console.print(&text)?;
    Ok(Status::Success)
}

/// The code and the first sentence of its rule, as one line.
fn summary(code: Code, language: Language) -> Option<String> {
    let rule = Explanation::of(code)?.rule(language).replace('\n', " ");
    Some(format!("{code}  {}\n", rule.split_inclusive(". ").next()?.trim_end()))
}
