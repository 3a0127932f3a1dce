//! Runs a program on one input, within limits, and leaves nothing of it running.
//!
//! Each pipe has its own thread. So nothing waits on a program that never reads, on a full
//! standard error, or on a child that outlives the program and keeps a pipe open.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::execution::{Ending, Execution, Quota};
use sys::process::ProcessGroup;

/// How much of the start and of the end of standard error is kept. A compiler names the cause
/// first, and a stack trace last.
const ERROR_HEAD: usize = 256 << 10;
const ERROR_TAIL: usize = 4096;
/// How much is kept of an output that passes its limit. The answers may come before the flood.
pub const FLOOD_HEAD: usize = 256 << 10;
/// How long idle pipes may stay open after the program has ended: it may print through a child.
const IDLE_TIME: Duration = Duration::from_millis(50);
/// How long a pipe may take to end once its writers are killed. One of them may have escaped.
const DRAIN_TIME: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(1);

enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

impl Chunk {
    fn add_to(self, output: &mut Vec<u8>, errors: &mut Vec<u8>) {
        match self {
            Self::Output(bytes) => output.extend(bytes),
            Self::Errors(bytes) => errors.extend(bytes),
        }
        if errors.len() > ERROR_HEAD + ERROR_TAIL {
            errors.drain(ERROR_HEAD..errors.len() - ERROR_TAIL);
        }
    }
}

/// A run that has ended, and whose last output may still be in the pipes.
pub struct Capture {
    execution: Execution,
    chunks: Receiver<Chunk>,
    max_output: usize,
}

impl Capture {
    /// Reads the pipes to their end: on a busy machine, they may only have seemed idle.
    pub fn finish(self) -> Execution {
        let (Self { mut execution, chunks, max_output }, start) = (self, Instant::now());
        while matches!(execution.ending, Ending::Exited(_))
            && let Some(left) = DRAIN_TIME.checked_sub(start.elapsed())
            && let Ok(chunk) = chunks.recv_timeout(left)
        {
            chunk.add_to(&mut execution.output, &mut execution.errors);
            if execution.output.len() > max_output {
                execution.ending = Ending::OutputLimit;
            }
        }
        if execution.ending == Ending::OutputLimit {
            execution.output.truncate(FLOOD_HEAD);
        }
        execution
    }
}

/// Fails only if the program cannot be started or watched.
///
/// `overrun` is given the time so far, and returns the limit that has been passed, if any. The
/// limit on output is checked here.
pub fn run(
    command: &mut Command,
    input: &[u8],
    quota: Quota,
    interrupt: &AtomicBool,
    mut overrun: impl FnMut(Duration) -> Option<Ending>,
) -> io::Result<Capture> {
    let mut group =
        spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
    let (sender, chunks) = mpsc::sync_channel(1);
    let (stdin, input) = (group.leader.stdin.take(), input.to_vec());
    thread::Builder::new().spawn(move || stdin?.write_all(&input).ok())?;
    forward(group.leader.stdout.take(), Chunk::Output, sender.clone())?;
    forward(group.leader.stderr.take(), Chunk::Errors, sender)?;

    let (mut output, mut errors) = (Vec::new(), Vec::new());
    let start = Instant::now();
    let (mut last_active, mut status) = (start, None);
    let ending = loop {
        let was_running = status.is_none();
        status = group.leader.try_wait()?;
        let chunk = chunks.recv_timeout(POLL);
        let is_active = was_running || matches!(chunk, Ok(Chunk::Output(_)));
        let is_drained = matches!(chunk, Err(RecvTimeoutError::Disconnected));
        match chunk {
            Ok(chunk) => chunk.add_to(&mut output, &mut errors),
            Err(_) if is_drained && status.is_none() => thread::sleep(POLL),
            Err(_) => {}
        }
        last_active = if is_active { Instant::now() } else { last_active };
        let is_quiet = is_drained || !is_active && last_active.elapsed() > IDLE_TIME;
        break match (status, overrun(start.elapsed())) {
            _ if interrupt.load(Relaxed) => Ending::Interrupted,
            _ if output.len() > quota.output => Ending::OutputLimit,
            (Some(status), None) if is_quiet => Ending::Exited(status),
            (Some(status), Some(Ending::TimeLimit)) if is_quiet || !is_active => {
                Ending::Exited(status)
            }
            (_, Some(ending)) => ending,
            (_, None) => continue,
        };
    };
    let execution = Execution { ending, output, errors, usage: None };
    Ok(Capture { execution, chunks, max_output: quota.output })
}

/// Starts a command, with retries: a program that was just copied cannot start while another
/// thread's fork still holds it open.
fn spawn(command: &mut Command) -> io::Result<ProcessGroup> {
    for _ in 0..100 {
        match ProcessGroup::spawn(command) {
            Err(error) if error.kind() == ErrorKind::ExecutableFileBusy => thread::sleep(10 * POLL),
            spawned => return spawned,
        }
    }
    ProcessGroup::spawn(command)
}

/// Sends what comes out of a pipe, until it ends or nobody listens.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    chunk: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let work = move || -> Option<()> {
        let (mut pipe, mut buffer) = (pipe?, [0; 1 << 16]);
        loop {
            let length = pipe.read(&mut buffer).ok().filter(|&length| length > 0)?;
            sender.send(chunk(buffer[..length].to_vec())).ok()?;
        }
    };
    thread::Builder::new().spawn(work).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_that_comes_late_is_kept_within_the_limit() {
        let late = |max_output| {
            let (sender, chunks) = mpsc::channel();
            sender.send(Chunk::Output(b"late".to_vec())).unwrap();
            drop(sender);
            let ending = Ending::Exited(Default::default());
            let execution =
                Execution { ending, output: Vec::new(), errors: Vec::new(), usage: None };
            Capture { execution, chunks, max_output }.finish()
        };
        assert_eq!(late(4).output, b"late");
        assert_eq!(late(3).ending, Ending::OutputLimit);
    }
}
