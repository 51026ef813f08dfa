//! `lucid check --watch`.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use lucid_diagnostics::{Span, msg};
use notify::{Event, EventKind, RecursiveMode, Watcher};

use crate::arguments::Check;
use crate::console::Console;
use crate::sources;
use crate::status::Status;

/// One save can be several changes, which are over when none has come for this long.
const QUIET: Duration = Duration::from_millis(50);

const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

/// It watches folders, since many editors save a file by putting a new one in its place.
pub(crate) fn run(options: &Check, console: Console) -> Result<Status, Status> {
    let failed =
        |error: notify::Error| console.fail(msg::cannot_watch(Span::NOWHERE, options.input.path.display(), error));
    let (sender, changes) = mpsc::channel();
    let on_event = move |event: notify::Result<Event>| {
        if event.map_or(true, |it| matters(&it)) {
            // The receiver lasts as long as the command.
            let _ = sender.send(());
        }
    };
    let mut watcher = notify::recommended_watcher(on_event).map_err(failed)?;
    let mut watched = BTreeSet::<PathBuf>::new();
    loop {
        let report = sources::review(options, console)?;
        let folders = lucid_driver::watched_folders(&options.input.path, &report);
        // One that has been removed and made again is a new folder to the system, so all are named each time.
        folders
            .iter()
            .filter(|it| it.is_dir())
            .try_for_each(|it| watcher.watch(it, RecursiveMode::NonRecursive))
            .map_err(failed)?;
        let has_grown = !folders.is_subset(&watched);
        watched = folders;
        if has_grown {
            // A save between that check and now would have gone unnoticed.
            continue;
        }
        if watched.is_empty() {
            return Err(console.fail(report));
        }
        if console.is_for_person() && io::stdout().is_terminal() {
            console.print(CLEAR_SCREEN)?;
        }
        console.show(&report)?;
        console.say(&msg::watching(report.error_count(), report.diagnostics.len() - report.error_count()))?;
        changes.recv().expect("the watcher holds the sender");
        while changes.recv_timeout(QUIET).is_ok() {}
    }
}

/// Checking reads files and may write the lock, which must not start another check.
fn matters(event: &Event) -> bool {
    let is_input = |path: &PathBuf| {
        path.is_dir() || path.extension().is_some_and(|it| it == "lucid" || it == "lc" || it == "yaml")
    };
    !matches!(event.kind, EventKind::Access(_)) && (event.need_rescan() || event.paths.iter().any(is_input))
}
