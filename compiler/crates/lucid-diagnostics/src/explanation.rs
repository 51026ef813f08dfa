//! What `lucid explain` says.

use crate::{Code, Language, Message, msg};

const TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/explanations.md"));

/// The rule behind a code, with a wrong example and a right one.
///
/// Each is a section of a Markdown file in `explanations/`: the heading `## CODE`, the rule, the rule in Korean as a
/// block quote, and the examples. A `lucid` block is a program, marked as `lucid test-spec` wants it, and an `sh`
/// block is a command. The wrong one is marked `error` or `warning`.
#[derive(Debug, Default)]
pub struct Explanation {
    english: Vec<&'static str>,
    korean: Vec<&'static str>,
    pub examples: Vec<Example>,
}

#[derive(Debug)]
pub struct Example {
    /// The words after the opening fence, such as `lucid error E0100`.
    pub marks: Vec<&'static str>,
    pub lines: Vec<&'static str>,
}

impl Explanation {
    pub fn of(code: Code) -> Option<Explanation> {
        let mut lines = TEXT.lines().skip_while(|line| line.strip_prefix("## ") != Some(code.as_str()));
        lines.next()?;
        let mut explanation = Explanation::default();
        while let Some(line) = lines.next().filter(|line| !line.starts_with('#')) {
            if let Some(marks) = line.strip_prefix("```") {
                let lines = lines.by_ref().take_while(|&line| line != "```").collect();
                explanation.examples.push(Example { marks: marks.split(' ').collect(), lines });
            } else if let Some(korean) = line.strip_prefix("> ") {
                explanation.korean.push(korean);
            } else if !line.is_empty() {
                explanation.english.push(line);
            }
        }
        Some(explanation)
    }

    pub fn rule(&self, language: Language) -> String {
        match language {
            Language::English => self.english.join("\n"),
            Language::Korean => self.korean.join("\n"),
        }
    }

    /// The rule and the examples, ending with a newline.
    pub fn text(&self, language: Language) -> String {
        let mut text = self.rule(language) + "\n";
        for example in &self.examples {
            text += &format!("\n{}\n\n", example.caption().text(language));
            text.extend(example.lines.iter().map(|line| format!("    {line}").trim_end().to_owned() + "\n"));
        }
        text
    }
}

impl Example {
    pub fn is_wrong(&self) -> bool {
        self.marks.contains(&"error") || self.marks.contains(&"warning")
    }

    /// The name of the module that this is, if it is only there for the other examples to import.
    pub fn file(&self) -> Option<&'static str> {
        self.marks.iter().find_map(|mark| mark.strip_prefix("file="))
    }

    fn caption(&self) -> Message {
        match self.file() {
            Some(name) => msg::example_file(name),
            None if self.is_wrong() => msg::example_wrong(),
            None => msg::example_right(),
        }
    }
}
