//! What differs between Unix and Windows for the driver itself.

pub(crate) use own::*;

#[cfg(unix)]
mod own {
    use std::fs::{DirBuilder, Metadata, Permissions};
    use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Command, ExitStatus};

    use rustix::process::geteuid;

    /// What sets this user's folder apart in a temporary folder that all share.
    pub(crate) fn user_tag() -> String {
        geteuid().as_raw().to_string()
    }

    pub(crate) fn machine_name() -> String {
        rustix::system::uname().nodename().to_string_lossy().into_owned()
    }

    pub(crate) fn private_folder() -> DirBuilder {
        let mut builder = DirBuilder::new();
        builder.mode(0o700);
        builder
    }

    pub(crate) fn is_private(found: &Metadata) -> bool {
        found.uid() == geteuid().as_raw() && found.mode() & 0o022 == 0
    }

    /// The user's umask applies to the mode.
    pub(crate) fn set_mode(file: &mut tempfile::Builder, mode: u32) {
        file.permissions(Permissions::from_mode(mode));
    }

    pub(crate) fn set_name(command: &mut Command, name: &str) {
        command.arg0(name);
    }

    pub(crate) fn was_killed(status: ExitStatus) -> bool {
        status.signal().is_some()
    }

    pub(crate) fn shell_status(status: ExitStatus) -> u8 {
        status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or_default() as u8
    }
}

/// A user's cache and temporary folders lie in their profile, whose access rules new files inherit. There are no modes
/// and no signals, and a process is named by its file.
#[cfg(windows)]
mod own {
    use std::fs::{DirBuilder, Metadata};
    use std::process::{Command, ExitStatus};

    pub(crate) fn user_tag() -> String {
        "own".to_owned()
    }

    pub(crate) fn machine_name() -> String {
        std::env::var("COMPUTERNAME").unwrap_or_default()
    }

    pub(crate) fn private_folder() -> DirBuilder {
        DirBuilder::new()
    }

    pub(crate) fn is_private(_: &Metadata) -> bool {
        true
    }

    pub(crate) fn set_mode(_: &mut tempfile::Builder, _: u32) {}

    pub(crate) fn set_name(_: &mut Command, _: &str) {}

    pub(crate) fn was_killed(_: ExitStatus) -> bool {
        false
    }

    pub(crate) fn shell_status(status: ExitStatus) -> u8 {
        status.code().and_then(|code| code.try_into().ok()).unwrap_or(u8::MAX)
    }
}
