//! A real pseudo-terminal with `lucid` on its other side.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{Winsize, tcsetwinsize};

/// Only a hang should reach this.
const PATIENCE: Timespec = Timespec { tv_sec: 60, tv_nsec: 0 };

pub(crate) struct Terminal {
    master: File,
    child: Child,
    /// What has been shown since the last thing waited for.
    unread: Vec<u8>,
}

impl Terminal {
    pub(crate) fn start(mut command: Command) -> Terminal {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        tcsetwinsize(&master, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let open = || rustix::fs::open(OsStr::from_bytes(name.as_bytes()), flags, Mode::empty()).unwrap();
        command.stdin(open()).stdout(open()).stderr(open()).env("TERM", "xterm").env("NO_COLOR", "1");
        // Ctrl-C becomes a signal only on a session's controlling terminal.
        let take_control = || {
            rustix::process::setsid()?;
            Ok(rustix::process::ioctl_tiocsctty(rustix::stdio::stdin())?)
        };
        // SAFETY: the closure makes two system calls, and neither allocates nor locks.
        let child = unsafe { command.pre_exec(take_control) }.spawn().unwrap();
        Terminal { master: master.into(), child, unread: Vec::new() }
    }

    pub(crate) fn press(&mut self, keys: &str) -> &mut Terminal {
        self.master.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, text: &str) -> &mut Terminal {
        loop {
            if let Some(at) = self.unread.windows(text.len()).position(|window| window == text.as_bytes()) {
                self.unread.drain(..at + text.len());
                return self;
            }
            let mut chunk = [0; 4096];
            let is_ready = poll(&mut [PollFd::new(&self.master, PollFlags::IN)], Some(&PATIENCE)).unwrap() > 0;
            let count = if is_ready { self.master.read(&mut chunk).unwrap_or(0) } else { 0 };
            assert!(count > 0, "{text:?} never came after {:?}", String::from_utf8_lossy(&self.unread));
            self.unread.extend(&chunk[..count]);
        }
    }

    /// Presses the keys and Enter, and waits for the reply and the prompt after it.
    #[track_caller]
    pub(crate) fn enter(&mut self, keys: &str, reply: &str) -> &mut Terminal {
        self.press(keys).press("\r").wait_for("\n").wait_for_reply(reply).wait_for(">>> ")
    }

    /// Enters a line that leaves the entry unfinished.
    #[track_caller]
    pub(crate) fn enter_part(&mut self, keys: &str) -> &mut Terminal {
        self.press(keys).press("\r").wait_for("\n").wait_for("... ")
    }

    #[track_caller]
    fn wait_for_reply(&mut self, reply: &str) -> &mut Terminal {
        if reply.is_empty() { self } else { self.wait_for(reply) }
    }

    pub(crate) fn status(&mut self) -> Option<i32> {
        self.child.wait().unwrap().code()
    }
}

/// A failed test must not leave an endless loop running.
impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
