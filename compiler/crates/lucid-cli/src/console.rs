//! The command's own output. No failure to write ever panics.

use std::io::{self, ErrorKind, Write};

use clap::ValueEnum;
use clap::builder::styling::{AnsiColor, Style};
use lucid_diagnostics::{Diagnostic, Language, Message, Renderer, Span, msg};
use lucid_driver::{Report, io_reason};

use crate::status::Status;

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub(crate) enum MessageFormat {
    /// Source lines with labels, on standard error
    #[default]
    Human,
    /// One JSON object a line, on standard output
    Json,
}

#[derive(Clone, Copy)]
pub(crate) struct Console {
    format: MessageFormat,
    language: Language,
}

impl Console {
    pub(crate) fn new(format: MessageFormat, language: Language) -> Console {
        Console { format, language }
    }

    pub(crate) fn language(self) -> Language {
        self.language
    }

    pub(crate) fn is_for_person(self) -> bool {
        matches!(self.format, MessageFormat::Human)
    }

    /// For when standard output cannot take JSON.
    pub(crate) fn for_person(self) -> Console {
        Console { format: MessageFormat::Human, ..self }
    }

    /// Text for standard output, in colour if that is a terminal.
    pub(crate) fn painted(self, message: &Message, colour: AnsiColor) -> String {
        let is_colored = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        let style = if is_colored { colour.on_default().bold() } else { Style::new() };
        format!("{style}{}{style:#}", message.text(self.language))
    }

    /// Writes a line for a person, which would spoil a stream of JSON.
    pub(crate) fn say(self, message: &Message) -> Result<(), Status> {
        match self.format {
            MessageFormat::Human => self.print(&(message.text(self.language) + "\n")),
            MessageFormat::Json => Ok(()),
        }
    }

    /// Writes a command's result to standard output.
    pub(crate) fn print(self, text: &str) -> Result<(), Status> {
        let mut output = io::stdout().lock();
        output.write_all(text.as_bytes()).and_then(|()| output.flush()).map_err(|error| {
            if error.kind() == ErrorKind::BrokenPipe {
                return Status::ClosedPipe;
            }
            self.for_person().fail(msg::unwritable_standard_output(Span::NOWHERE, io_reason(&error)))
        })
    }

    /// Writes a line to standard error, where nothing is left to report a failure to.
    pub(crate) fn remark(self, message: &Message) {
        let _ = writeln!(io::stderr(), "{}", message.text(self.language));
    }

    /// Shows the errors that end a command, and gives its status.
    pub(crate) fn fail(self, report: impl Into<Report>) -> Status {
        let report = report.into();
        let is_internal = report.diagnostics.iter().any(|diagnostic| diagnostic.code.is_internal());
        self.show(&report).err().unwrap_or(if is_internal { Status::InternalError } else { Status::Failure })
    }

    /// Shows why the command line makes no sense.
    pub(crate) fn refuse(self, diagnostic: Diagnostic) -> Status {
        self.show(&diagnostic.into()).err().unwrap_or(Status::Usage)
    }

    pub(crate) fn show(self, report: &Report) -> Result<(), Status> {
        let renderer = Renderer::new(&report.sources).language(self.language);
        match self.format {
            MessageFormat::Json => {
                report.diagnostics.iter().try_for_each(|each| self.print(&(renderer.json(each) + "\n")))
            }
            MessageFormat::Human => {
                // There is nowhere left to report a failure to write to standard error.
                let _ = self.show_to_person(renderer, report);
                Ok(())
            }
        }
    }

    fn show_to_person(self, renderer: Renderer, report: &Report) -> io::Result<()> {
        let is_colored = anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
        let mut error = io::stderr().lock();
        for (index, diagnostic) in report.diagnostics.iter().enumerate() {
            let text = if is_colored { renderer.colored(diagnostic) } else { renderer.text(diagnostic) };
            writeln!(error, "{}{text}", if index == 0 { "" } else { "\n" })?;
        }
        match report.error_count() {
            0 | 1 => Ok(()),
            count => writeln!(error, "\n{}", msg::errors_found(count).text(self.language)),
        }
    }
}
