//! Runs a program on one input, within limits, and leaves nothing of it running.
//!
//! One thread polls all three pipes. So nothing waits on a program that never reads, on a full
//! standard error, or on a child that outlives the program and keeps a pipe open.

use std::ffi::{OsString, c_int, c_short};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// POSIX lets a pipe that polls as writable take this much without blocking.
const SURE_WRITE: usize = 512;
/// How much of the end of standard error is kept.
const ERROR_TAIL: usize = 4096;
/// How long idle pipes may stay open after the program has ended: it may print through a child.
const GRACE: Duration = Duration::from_millis(50);
const POLL_MILLISECONDS: c_int = 1;

/// A contestant's command line, and what each run of it may spend.
pub struct Program<'a> {
    pub path: &'a OsString,
    pub arguments: &'a [OsString],
    /// On the wall clock.
    pub time_limit: Duration,
    /// Bytes of standard output.
    pub output_limit: usize,
    pub interrupt: &'a AtomicBool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimeLimit,
    OutputLimit,
    Interrupted,
}

pub struct Run {
    pub ending: Ending,
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: Vec<u8>,
}

impl Program<'_> {
    /// Fails only if the program cannot be started or watched.
    pub fn run(&self, input: &[u8]) -> io::Result<Run> {
        let (stdin, feed) = io::pipe()?;
        let (output, stdout) = io::pipe()?;
        let (errors, stderr) = io::pipe()?;
        // We keep `stdin` open, so feeding a program that has gone raises no SIGPIPE.
        let leader = Command::new(self.path)
            .args(self.arguments)
            .stdin(stdin.try_clone()?)
            .stdout(stdout)
            .stderr(stderr)
            .process_group(0)
            .spawn()?;
        let mut group = Group { leader };
        let (output, errors) = (Drain::new(output), Drain::new(errors));
        let mut pipes = Pipes { feed: Some(feed), unfed: input, output, errors };
        let ending = self.watch(&mut group, &mut pipes)?;
        Ok(Run { ending, output: pipes.output.bytes, errors: pipes.errors.bytes })
    }

    fn watch(&self, group: &mut Group, pipes: &mut Pipes) -> io::Result<Ending> {
        let start = Instant::now();
        let mut last_news = start;
        let mut status = None;
        loop {
            let output_before = pipes.output.bytes.len();
            let was_running = status.is_none();
            status = group.leader.try_wait()?;
            pipes.exchange()?;
            let has_news = was_running || pipes.output.bytes.len() > output_before;
            if has_news {
                last_news = Instant::now();
            }
            let is_quiet = pipes.are_drained() || !has_news && last_news.elapsed() > GRACE;
            let is_late = start.elapsed() > self.time_limit;
            return Ok(match status {
                _ if self.interrupt.load(Relaxed) => Ending::Interrupted,
                _ if pipes.output.bytes.len() > self.output_limit => Ending::OutputLimit,
                Some(status) if is_quiet || is_late && !has_news => Ending::Exited(status),
                _ if is_late => Ending::TimeLimit,
                _ => continue,
            });
        }
    }
}

/// A process and all that it starts. Dropping it ends them.
struct Group {
    leader: Child,
}

impl Drop for Group {
    fn drop(&mut self) {
        const SIGKILL: c_int = 9;
        // The group has its leader's number, which is not given out again while a member lives.
        kill(-(self.leader.id() as c_int), SIGKILL);
        // The leader may have left its group. Failing here means that it has already ended.
        let _ = self.leader.kill();
        let _ = self.leader.wait();
    }
}

/// Our ends of the program's standard streams.
struct Pipes<'a> {
    feed: Option<PipeWriter>,
    unfed: &'a [u8],
    output: Drain,
    errors: Drain,
}

impl Pipes<'_> {
    /// Waits a moment, then moves what can be moved without blocking.
    fn exchange(&mut self) -> io::Result<()> {
        let [can_feed, has_output, has_errors] = ready([
            Wait::new(self.feed.as_ref(), Wait::WRITABLE),
            Wait::new(self.output.pipe.as_ref(), Wait::READABLE),
            Wait::new(self.errors.pipe.as_ref(), Wait::READABLE),
        ]);
        if can_feed && let Some(feed) = &mut self.feed {
            let (now, later) = self.unfed.split_at(self.unfed.len().min(SURE_WRITE));
            feed.write_all(now)?;
            self.unfed = later;
            self.feed.take_if(|_| later.is_empty());
        }
        if has_output {
            self.output.read()?;
        }
        if has_errors {
            self.errors.read()?;
            let excess = self.errors.bytes.len().saturating_sub(ERROR_TAIL);
            self.errors.bytes.drain(..excess);
        }
        Ok(())
    }

    fn are_drained(&self) -> bool {
        self.output.pipe.is_none() && self.errors.pipe.is_none()
    }
}

/// A pipe, until its end, and what came out of it.
struct Drain {
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
}

impl Drain {
    fn new(pipe: PipeReader) -> Self {
        Self { pipe: Some(pipe), bytes: Vec::new() }
    }

    fn read(&mut self) -> io::Result<()> {
        let Some(pipe) = &mut self.pipe else { return Ok(()) };
        let mut buffer = [0; 1 << 16];
        match pipe.read(&mut buffer)? {
            0 => self.pipe = None,
            length => self.bytes.extend_from_slice(&buffer[..length]),
        }
        Ok(())
    }
}

/// C's `struct pollfd`.
#[repr(C)]
struct Wait {
    descriptor: c_int,
    wanted: c_short,
    happened: c_short,
}

impl Wait {
    const READABLE: c_short = 1;
    const WRITABLE: c_short = 4;

    /// `poll` skips a negative descriptor.
    fn new(pipe: Option<&impl AsRawFd>, wanted: c_short) -> Self {
        Self { descriptor: pipe.map_or(-1, AsRawFd::as_raw_fd), wanted, happened: 0 }
    }
}

/// Which pipes can be used at once. None can when a signal cuts the wait short.
fn ready<const N: usize>(mut waits: [Wait; N]) -> [bool; N] {
    // SAFETY: the pointer is to `N` values laid out as `struct pollfd`, which outlive the call.
    unsafe { poll(waits.as_mut_ptr(), N as WaitCount, POLL_MILLISECONDS) };
    waits.map(|wait| wait.happened != 0)
}

/// C's `nfds_t`.
#[cfg(target_os = "linux")]
type WaitCount = std::ffi::c_ulong;
#[cfg(not(target_os = "linux"))]
type WaitCount = std::ffi::c_uint;

// The standard library can neither wait on several pipes nor signal a group.
unsafe extern "C" {
    fn poll(waits: *mut Wait, count: WaitCount, milliseconds: c_int) -> c_int;
    safe fn kill(process: c_int, signal: c_int) -> c_int;
}
