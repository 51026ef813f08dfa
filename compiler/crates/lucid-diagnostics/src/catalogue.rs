//! The embedded catalogues. Each is parsed when its first message is shown, so a clean run never pays for one.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use crate::Language;
use crate::message::{Argument, Message, Part};
use crate::particle::PARTICLES;

type Bundle = FluentBundle<FluentResource>;

pub(crate) fn format(message: &Message, language: Language) -> String {
    try_format(message, language)
        .or_else(|| try_format(message, Language::English))
        .expect("`msg` is generated from the English catalogue")
}

/// Gives nothing where a translation is missing or out of date.
fn try_format(message: &Message, language: Language) -> Option<String> {
    let bundle = bundle(language);
    let entry = bundle.get_message(message.id)?;
    let pattern = match message.part {
        Part::Main => entry.value()?,
        Part::Label => entry.get_attribute("label")?.value(),
        Part::Help => entry.get_attribute("help")?.value(),
    };
    let mut arguments = FluentArgs::with_capacity(message.arguments.len());
    for (name, argument) in &message.arguments {
        match argument {
            Argument::Text(text) => arguments.set(*name, text.as_str()),
            Argument::Number(number) => arguments.set(*name, *number),
            Argument::Note(note) => arguments.set(*name, format(note, language)),
        }
    }
    let mut errors = Vec::new();
    let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors);
    errors.is_empty().then(|| text.into_owned())
}

fn bundle(language: Language) -> &'static Bundle {
    static ENGLISH: LazyLock<Bundle> =
        LazyLock::new(|| load(Language::English, include_str!(concat!(env!("OUT_DIR"), "/en.ftl"))));
    static KOREAN: LazyLock<Bundle> =
        LazyLock::new(|| with_particles(load(Language::Korean, include_str!(concat!(env!("OUT_DIR"), "/ko.ftl")))));
    match language {
        Language::English => &ENGLISH,
        Language::Korean => &KOREAN,
    }
}

fn load(language: Language, text: &str) -> Bundle {
    let mut bundle = Bundle::new_concurrent(vec![language.tag().parse().expect("the language tag is valid")]);
    // Isolation would put invisible direction marks around the user's names.
    bundle.set_use_isolating(false);
    let resource = FluentResource::try_new(text.to_owned()).expect("the build script parsed the catalogue");
    bundle.add_resource_overriding(resource);
    bundle
}

fn with_particles(mut bundle: Bundle) -> Bundle {
    for particle in PARTICLES {
        let added = bundle.add_function(particle.function, |arguments, _| match arguments {
            [FluentValue::String(word)] => particle.after(word).into(),
            [FluentValue::Number(number)] => particle.after(&number.as_string()).into(),
            _ => FluentValue::Error,
        });
        added.expect("no message is named like a particle's function");
    }
    bundle
}
