//! The embedded catalogues. Each is parsed when its first message is shown, so a clean run never pays for one.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use crate::message::{Argument, Message, Part};

type Bundle = FluentBundle<FluentResource>;

/// A human language that has a catalogue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
}

impl Language {
    fn bundle(self) -> &'static Bundle {
        static ENGLISH: LazyLock<Bundle> =
            LazyLock::new(|| load("en", include_str!(concat!(env!("OUT_DIR"), "/en.ftl"))));
        match self {
            Language::English => &ENGLISH,
        }
    }
}

pub(crate) fn format(message: &Message, language: Language) -> String {
    let bundle = language.bundle();
    let entry = bundle.get_message(message.id).expect("`msg` is generated from the catalogue");
    let pattern = match message.part {
        Part::Main => entry.value(),
        Part::Label => entry.get_attribute("label").map(|attribute| attribute.value()),
        Part::Help => entry.get_attribute("help").map(|attribute| attribute.value()),
    };
    let pattern = pattern.expect("`msg` is generated from the catalogue");
    let mut arguments = FluentArgs::with_capacity(message.arguments.len());
    for (name, argument) in &message.arguments {
        match argument {
            Argument::Text(text) => arguments.set(*name, text.as_str()),
            Argument::Number(number) => arguments.set(*name, *number),
            Argument::Note(note) => arguments.set(*name, format(note, language)),
        }
    }
    // The build script has checked every reference, so formatting has no errors to report.
    bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned()
}

fn load(tag: &str, text: &str) -> Bundle {
    let mut bundle = Bundle::new_concurrent(vec![tag.parse().expect("the language tag is valid")]);
    // Isolation would put invisible direction marks around the user's names.
    bundle.set_use_isolating(false);
    let resource = FluentResource::try_new(text.to_owned()).expect("the build script parsed the catalogue");
    bundle.add_resource(resource).expect("the build script refused duplicate ids");
    bundle
}
