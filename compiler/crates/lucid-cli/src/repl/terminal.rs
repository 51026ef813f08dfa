//! Entries typed at a prompt, with line editing and history.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::{env, fs, io};

use etcetera::BaseStrategy;
use lucid_driver::{Session, is_incomplete};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use super::completion::Completion;

const HISTORY_ENTRIES: usize = 1000;

pub(super) struct Terminal {
    editor: Editor<Completion, FileHistory>,
    /// History is a convenience, so a file that cannot be read or written stops nothing.
    history: Option<PathBuf>,
}

impl Terminal {
    pub(super) fn open(session: Rc<RefCell<Session>>) -> io::Result<Terminal> {
        let config = Config::builder().completion_type(CompletionType::List).max_history_size(HISTORY_ENTRIES);
        let mut editor = config.and_then(|config| Editor::with_config(config.build())).map_err(as_io_error)?;
        editor.set_helper(Some(Completion { session }));
        let history = history_file();
        if let Some(file) = &history {
            let _ = editor.load_history(file);
        }
        Ok(Terminal { editor, history })
    }

    /// Gives nothing after Ctrl-D at the first prompt. Ctrl-C drops the entry, and starts another.
    pub(super) fn read_entry(&mut self) -> io::Result<Option<String>> {
        let mut lines: Vec<String> = Vec::new();
        while lines.is_empty() || is_incomplete(&lines.join("\n")) {
            match self.editor.readline(if lines.is_empty() { ">>> " } else { "... " }) {
                Ok(line) => lines.push(line),
                Err(ReadlineError::Interrupted) => lines.clear(),
                Err(ReadlineError::Eof) if lines.is_empty() => return Ok(None),
                Err(ReadlineError::Eof) => break,
                Err(error) => return Err(as_io_error(error)),
            }
        }
        let entry = lines.join("\n");
        // Otherwise the first thing that the next session recalls would end it.
        if !matches!(entry.trim(), ":quit" | ":q") {
            self.remember(entry.trim_end());
        }
        Ok(Some(entry))
    }

    /// A block is one entry of the history, so that it comes back whole.
    fn remember(&mut self, entry: &str) {
        if let (Ok(true), Some(file)) = (self.editor.add_history_entry(entry), &self.history) {
            let _ = file.parent().map(fs::create_dir_all);
            let _ = self.editor.append_history(file);
        }
    }
}

fn history_file() -> Option<PathBuf> {
    match env::var_os("LUCID_HISTORY") {
        Some(chosen) => (!chosen.is_empty()).then(|| chosen.into()),
        None => Some(etcetera::choose_base_strategy().ok()?.state_dir()?.join("lucid/history")),
    }
}

fn as_io_error(error: ReadlineError) -> io::Error {
    match error {
        ReadlineError::Io(error) => error,
        other => io::Error::other(other),
    }
}
