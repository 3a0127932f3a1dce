//! Runs other people's programs, within limits.

mod disk;
mod execution;
pub mod guard;
mod process;
pub mod sandbox;
mod scratch;
pub mod template;

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub use disk::MAX_DISK_BYTES;
pub use execution::{Ending, Execution, Invocation, MAX_PROCESSES, Quota, Usage};
pub use process::FLOOD_HEAD;
pub use scratch::Scratch;

use sandbox::Sandbox;

/// How often the folders of a running submission are measured.
const DISK_POLL: Duration = Duration::from_millis(100);

/// Runs share this lock, except for a run that must have the cores to itself.
static CORES: RwLock<()> = RwLock::new(());

pub struct Runner<'a> {
    /// The binary that serves as [`guard`].
    pub guard: Option<PathBuf>,
    pub sandbox: Option<Sandbox>,
    pub interrupt: &'a AtomicBool,
}

impl Runner<'_> {
    /// Fails only if the program cannot be started or watched.
    pub fn run(
        &self,
        invocation: &Invocation,
        input: &[u8],
        quota: Quota,
    ) -> io::Result<Execution> {
        let shared = CORES.read();
        let start = Instant::now();
        let execution = self.run_once(invocation, input, quota)?;
        drop(shared);
        // A submission that takes every core must not make another one miss its time limit.
        let was_starved = self.guard.is_some()
            && execution.ending == Ending::TimeLimit
            && start.elapsed() >= quota.time.saturating_mul(guard::MAX_SLOWDOWN);
        if !was_starved {
            return Ok(execution);
        }
        let _alone = CORES.write();
        self.run_once(invocation, input, quota)
    }

    fn run_once(
        &self,
        invocation: &Invocation,
        input: &[u8],
        quota: Quota,
    ) -> io::Result<Execution> {
        let spare = self.sandbox.as_ref().map(|_| Scratch::new()).transpose()?;
        let spare = spare.as_ref().map(Scratch::path);
        let wrapped = self.sandbox.as_ref().zip(spare);
        let wrapped = wrapped.map(|(sandbox, spare)| sandbox.wrap(invocation, quota.memory, spare));
        let wrapped = wrapped.transpose()?;
        let words = wrapped.as_ref().unwrap_or(&invocation.words);
        let mut execution = match &self.guard {
            Some(guard) => {
                let writable: Vec<&Path> =
                    [invocation.folder, invocation.files, spare].into_iter().flatten().collect();
                let is_disk_full = || quota.file.is_some() && disk::is_over_quota(&writable);
                if is_disk_full() {
                    let (output, errors) = (Vec::new(), Vec::new());
                    return Ok(Execution {
                        ending: Ending::DiskLimit,
                        output,
                        errors,
                        usage: None,
                    });
                }
                let mut last_measured = Instant::now();
                let stop_reason = || {
                    if self.interrupt.load(Relaxed) {
                        return Some(Ending::Interrupted);
                    } else if last_measured.elapsed() < DISK_POLL {
                        return None;
                    }
                    last_measured = Instant::now();
                    is_disk_full().then_some(Ending::DiskLimit)
                };
                // The guard is outside the sandbox. In the submission's folder, a relative entry
                // of `LD_LIBRARY_PATH` would make it load the submission's code.
                let folder = invocation.folder.filter(|_| wrapped.is_none());
                guard::run(guard, words, folder, input, quota, stop_reason)?
            }
            None => {
                // Windows would look for `./program` in our own folder.
                let folder = invocation.folder.unwrap_or(".".as_ref());
                let local = Path::new(&words[0]).strip_prefix(".").map(|name| folder.join(name));
                let mut command = Command::new(local.unwrap_or(words[0].clone().into()));
                let overrun = |time| (time > quota.time).then_some(Ending::TimeLimit);
                command.args(&words[1..]).current_dir(folder);
                process::run(&mut command, input, quota, self.interrupt, overrun)?.finish()
            }
        };
        if let Ending::Exited(status) = &mut execution.ending
            && (invocation.has_shell || wrapped.is_some())
        {
            *status = sys::process::behind_shell(*status);
        }
        Ok(execution)
    }
}
