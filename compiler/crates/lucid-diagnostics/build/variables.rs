//! The variables that a Fluent pattern reads.

use fluent_syntax::ast::{Expression, InlineExpression, Pattern, PatternElement};

pub(crate) fn in_pattern<'a>(pattern: &Pattern<&'a str>, found: &mut Vec<&'a str>) -> Result<(), String> {
    pattern.elements.iter().try_for_each(|element| match element {
        PatternElement::TextElement { .. } => Ok(()),
        PatternElement::Placeable { expression } => in_expression(expression, found),
    })
}

fn in_expression<'a>(expression: &Expression<&'a str>, found: &mut Vec<&'a str>) -> Result<(), String> {
    match expression {
        Expression::Inline(inline) => in_inline(inline, found),
        Expression::Select { selector, variants } => {
            in_inline(selector, found)?;
            variants.iter().try_for_each(|variant| in_pattern(&variant.value, found))
        }
    }
}

fn in_inline<'a>(inline: &InlineExpression<&'a str>, found: &mut Vec<&'a str>) -> Result<(), String> {
    match inline {
        InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => Ok(()),
        InlineExpression::VariableReference { id } => {
            found.push(id.name);
            Ok(())
        }
        InlineExpression::Placeable { expression } => in_expression(expression, found),
        InlineExpression::FunctionReference { arguments, .. } if !arguments.positional.is_empty() => {
            arguments.positional.iter().try_for_each(|argument| in_inline(argument, found))
        }
        // Refusing these catches `{name}` written for `{$name}`, or for literal braces.
        InlineExpression::FunctionReference { id, .. }
        | InlineExpression::MessageReference { id, .. }
        | InlineExpression::TermReference { id, .. } => {
            Err(format!("`{{{0}}}` is not a variable: write `{{${0}}}`, or `{{\"{{\"}}` for a brace", id.name))
        }
    }
}
