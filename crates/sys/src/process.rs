//! Process groups and exit statuses.

use std::io;
#[cfg(unix)]
use std::os::unix::process::ExitStatusExt;
#[cfg(windows)]
use std::os::windows::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};

pub use libc::EIO;

/// A process group, which is killed when dropped. Windows has none, so only the leader ends there.
pub struct ProcessGroup {
    pub leader: Child,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        Ok(Self { leader: command.spawn()? })
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        #[cfg(unix)]
        // SAFETY: `killpg` takes no pointer. The group has its leader's number, which is not given
        // out again while a member lives.
        unsafe {
            libc::killpg(self.leader.id() as libc::pid_t, libc::SIGKILL)
        };
        // The leader may have left its group. Failing here means that it has already ended.
        let _ = self.leader.kill();
        let _ = self.leader.wait();
    }
}

/// A status as one number, to pass it to another process.
pub fn raw_status(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    return status.into_raw();
    #[cfg(windows)]
    return status.code().unwrap_or(-1);
}

pub fn status_of_raw(raw: i32) -> ExitStatus {
    ExitStatus::from_raw(raw as _)
}

/// The status of a program behind a shell, which reports signal `n` as the exit code `128 + n`.
pub fn behind_shell(status: ExitStatus) -> ExitStatus {
    let signal = status.code().filter(|code| cfg!(unix) && (129..160).contains(code));
    signal.map_or(status, |code| status_of_raw(code - 128))
}
