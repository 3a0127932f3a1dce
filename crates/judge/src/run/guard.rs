//! A copy of this binary that watches one run, as DOMjudge's `runguard` does.
//!
//! The guard is a process of its own, so all its descendants belong to the program, and their peak
//! memory does not include the grader's. The guard reads the test from its standard input, and ends
//! the run early if that pipe is closed. It prints a report: a line of figures, then the program's
//! standard output and standard error.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::execution::{Ending, Execution, LOCALE, MAX_PROCESSES, Quota, Usage};
use super::process;
use sys::descendants::Descendants;
use sys::process::{ProcessGroup, raw_status, status_of_raw};

/// This environment variable turns `solveur grade` into a guard, and holds its quota.
const VARIABLE: &str = "SOLVEUR_GUARD";
const POLL: Duration = Duration::from_millis(10);
/// However busy the machine, a run ends after this many times its limit.
pub const MAX_SLOWDOWN: u32 = 10;
/// How long a guard may take to clean up.
const CLEANUP_TIME: Duration = Duration::from_secs(30);

/// The stack may be as large as the memory limit, up to this many bytes. Each thread of the program
/// reserves as much, which a small machine would refuse past this size.
const MAX_STACK_BYTES: u64 = 1 << 30;

/// The first figure of a report is 0 for an exit, 1 for a failure to start, and from 2 for these.
const STOPS: [Ending; 5] = [
    Ending::TimeLimit,
    Ending::OutputLimit,
    Ending::MemoryLimit,
    Ending::ProcessLimit,
    Ending::Interrupted,
];

/// The path of this binary, which guards each run. Only Unix has a guard.
pub fn find() -> Option<PathBuf> {
    // Linux's link still works once the binary has been deleted or upgraded.
    let link = Some(PathBuf::from("/proc/self/exe")).filter(|link| link.exists());
    link.or(env::current_exe().ok()).filter(|_| cfg!(unix))
}

/// Runs `words` under the guard at `binary`, until they end or `stop_reason` gives a reason.
pub fn run(
    binary: &Path,
    words: &[OsString],
    folder: Option<&Path>,
    input: &[u8],
    quota: Quota,
    mut stop_reason: impl FnMut() -> Option<Ending>,
) -> io::Result<Execution> {
    let Quota { time, output, memory, file } = quota;
    let (memory, file) = (memory.unwrap_or(0), file.unwrap_or(0));
    let nanos = i64::try_from(time.as_nanos()).unwrap_or(i64::MAX);
    let mut command = Command::new(binary);
    command.args(["grade", "--"]).args(words).current_dir(folder.unwrap_or(".".as_ref()));
    command.envs(folder.map(|_| LOCALE));
    command.env(VARIABLE, format!("{} {nanos} {output} {memory} {file}", input.len()));
    let mut guard = ProcessGroup::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
    let (mut input_pipe, report) = (guard.leader.stdin.take(), guard.leader.stdout.take());
    input_pipe.iter_mut().try_for_each(|pipe| pipe.write_all(input))?;

    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(read_report(report?)?).ok())?;
    let (start, longest) =
        (Instant::now(), time.saturating_mul(MAX_SLOWDOWN).saturating_add(CLEANUP_TIME));
    let mut stopped = None;
    while start.elapsed() < longest {
        stopped = stopped.or_else(&mut stop_reason);
        input_pipe.take_if(|_| stopped.is_some());
        match receiver.recv_timeout(POLL) {
            Ok(execution) => {
                return execution
                    .map(|run| Execution { ending: stopped.unwrap_or(run.ending), ..run });
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    Err(io::Error::other("the process that watched it was killed"))
}

fn read_report(pipe: impl Read) -> Option<io::Result<Execution>> {
    let (mut pipe, mut line) = (BufReader::new(pipe), String::new());
    pipe.read_line(&mut line).ok()?;
    let [kind, code, cpu, peak, output, errors] = numbers(&line)?;
    let ending = match kind {
        0 => Ending::Exited(status_of_raw(code as i32)),
        1 => return Some(Err(io::Error::from_raw_os_error(code as i32))),
        _ => *STOPS.get(kind as usize - 2)?,
    };
    let [output, errors] = [output, errors].map(|length| read_bytes(&mut pipe, length).ok());
    let usage = Some(Usage { cpu: Duration::from_micros(cpu as u64), peak: peak as u64 });
    Some(Ok(Execution { ending, output: output?, errors: errors?, usage }))
}

/// Acts as the guard of `words`, if this process was started as one.
pub fn serve(words: &[OsString]) -> Option<io::Result<()>> {
    let [length, nanos, output, memory, file] = numbers(&env::var(VARIABLE).ok()?)?;
    let [memory, file] = [memory, file].map(|bytes| (bytes > 0).then_some(bytes as u64));
    let quota =
        Quota { time: Duration::from_nanos(nanos as u64), output: output as usize, memory, file };
    let mut command = Command::new(words.first()?);
    command.args(&words[1..]).env_remove(VARIABLE);
    let execution =
        read_bytes(io::stdin(), length).and_then(|input| watch(&mut command, &input, quota));
    Some(write_report(execution))
}

fn watch(command: &mut Command, input: &[u8], quota: Quota) -> io::Result<Execution> {
    static MUST_STOP: AtomicBool = AtomicBool::new(false);
    thread::Builder::new().spawn(|| {
        let _ = io::stdin().read(&mut [0]);
        MUST_STOP.store(true, Relaxed);
    })?;
    let mut descendants =
        Descendants::confine(quota.file, quota.memory.map(|bytes| bytes.min(MAX_STACK_BYTES)));
    let cores = thread::available_parallelism().map_or(1, usize::from) as u32;
    let is_over = |peak| quota.memory.is_some_and(|limit| peak > limit);
    let (mut next_poll, mut peak, mut waited) = (POLL, 0, Duration::ZERO);
    let overrun = |time: Duration| {
        if time < next_poll {
            return None;
        }
        let now = descendants.snapshot();
        (next_poll, peak, waited) = (time + POLL, peak.max(now.resident), waited.max(now.waited));
        // Time spent waiting for a core is not charged, so that a busy machine costs no marks. The
        // program's own CPU time is always charged.
        let least = now.busiest.max(now.cpu / cores).max(time / MAX_SLOWDOWN);
        let spent = time.saturating_sub(waited).max(least);
        if now.processes > MAX_PROCESSES {
            Some(Ending::ProcessLimit)
        } else if is_over(peak) {
            Some(Ending::MemoryLimit)
        } else {
            (spent > quota.time).then_some(Ending::TimeLimit)
        }
    };
    let capture = process::run(command, input, quota, &MUST_STOP, overrun);
    let usage = descendants.end_all().map(|(cpu, largest)| Usage { cpu, peak: peak.max(largest) });
    let mut execution = Execution { usage, ..capture?.finish() };
    // The peak may have come between two polls.
    if execution.ending != Ending::ProcessLimit && usage.is_some_and(|usage| is_over(usage.peak)) {
        execution.ending = Ending::MemoryLimit;
    }
    Ok(execution)
}

fn write_report(execution: io::Result<Execution>) -> io::Result<()> {
    let mut pipe = io::stdout().lock();
    let Execution { ending, output, errors, usage } = match execution {
        Ok(execution) => execution,
        Err(error) => {
            return writeln!(
                pipe,
                "1 {} 0 0 0 0",
                error.raw_os_error().unwrap_or(sys::process::EIO)
            );
        }
    };
    let kind = STOPS.iter().position(|&stop| stop == ending).map_or(0, |at| at + 2);
    let code = if let Ending::Exited(status) = ending { raw_status(status) } else { 0 };
    let Usage { cpu, peak } = usage.unwrap_or_default();
    writeln!(pipe, "{kind} {code} {} {peak} {} {}", cpu.as_micros(), output.len(), errors.len())?;
    pipe.write_all(&output)?;
    pipe.write_all(&errors)?;
    pipe.flush()
}

fn numbers<const N: usize>(line: &str) -> Option<[i64; N]> {
    let numbers: Option<Vec<i64>> = line.split_whitespace().map(|word| word.parse().ok()).collect();
    numbers?.try_into().ok()
}

fn read_bytes(mut pipe: impl Read, length: i64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    pipe.read_exact(&mut bytes).map(|()| bytes)
}
