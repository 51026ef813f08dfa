//! How the process ends.

use std::process::ExitCode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Success,
    /// A compile error, unreadable input or a failed build.
    Failure,
    Usage,
    /// A bug in Lucid.
    InternalError,
    /// Whoever was reading standard output has gone.
    ClosedPipe,
    /// Ctrl-C, when there was nothing else for it to stop.
    Interrupted,
    /// What the user's program ended with.
    Program(u8),
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(match status {
            Status::Success => 0,
            Status::Failure => 1,
            Status::Usage => 2,
            // `EX_SOFTWARE` of sysexits.h.
            Status::InternalError => 70,
            // What a shell reports for a process that `SIGINT` or `SIGPIPE` ended.
            Status::Interrupted => 130,
            Status::ClosedPipe => 141,
            Status::Program(status) => status,
        })
    }
}
