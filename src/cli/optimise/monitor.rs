//! Score against time: a line on the terminal, and a CSV file.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::cli::{Error, input, messages};
use crate::optimise::{Progress, Watcher};

/// The header is the format's version: columns may be added at its end, and never change.
const TRACE_HEADER: &str = "problem,seconds,nodes,matched,edges\n";
const REDRAW: Duration = Duration::from_millis(250);

pub struct Monitor {
    trace: Option<Trace>,
    /// Counted from 1 over all input.
    problem: u64,
}

struct Trace {
    path: OsString,
    /// Unbuffered, so that a plot can follow the run. The first error ends the writing.
    file: io::Result<File>,
}

impl Monitor {
    pub fn new(trace: Option<&OsStr>, inputs: &[OsString]) -> Result<Self, Error> {
        let trace = trace.map(|path| Trace::create(path, inputs)).transpose()?;
        let monitor = Self { trace, problem: 0 };
        monitor.check().map(|()| monitor)
    }

    pub fn next_problem(&mut self) {
        self.problem += 1;
    }

    /// Runs `work`, and shows what it tells its watcher.
    pub fn watch<T>(&mut self, edges: usize, work: impl FnOnce(Watcher) -> T) -> T {
        let matched = &AtomicUsize::new(0);
        thread::scope(|scope| {
            let (_until_dropped, ended) = mpsc::channel();
            if io::stderr().is_terminal() {
                // Without a thread for it, there is no line.
                let draw = move || draw_until(&ended, matched, edges);
                let _ = thread::Builder::new().spawn_scoped(scope, draw);
            }
            work(&mut |progress| {
                matched.store(progress.matched, Relaxed);
                self.write_row(progress, edges);
            })
        })
    }

    pub fn write_row(&mut self, Progress { elapsed, nodes, matched }: Progress, edges: usize) {
        if let Some(trace) = &mut self.trace {
            let (problem, seconds) = (self.problem, elapsed.as_secs_f64());
            trace.write(&format!("{problem},{seconds:.6},{nodes},{matched},{edges}\n"));
        }
    }

    /// Whether the trace is whole so far.
    pub fn check(&self) -> Result<(), Error> {
        match &self.trace {
            Some(Trace { path, file: Err(error) }) => Err(Error::io(path, error)),
            _ => Ok(()),
        }
    }
}

impl Trace {
    fn create(path: &OsStr, inputs: &[OsString]) -> Result<Self, Error> {
        let place = |path| fs::canonicalize(path).ok().filter(|place| place.is_file());
        let source = |path| place(if path == "-" { OsStr::new("/dev/stdin") } else { path });
        if place(path).is_some() && input::paths(inputs).any(|input| source(input) == place(path)) {
            let name = messages::escaped(path);
            return Err(Error::new(format!("{name}: the trace would overwrite the input")));
        }
        let mut trace = Self { path: path.to_owned(), file: File::create(path) };
        trace.write(TRACE_HEADER);
        Ok(trace)
    }

    fn write(&mut self, text: &str) {
        if let Ok(file) = &mut self.file
            && let Err(error) = file.write_all(text.as_bytes())
        {
            self.file = Err(error);
        }
    }
}

/// Keeps the terminal's line up to date, then clears it.
fn draw_until(ended: &Receiver<()>, matched: &AtomicUsize, edges: usize) {
    let draw = |line: &str| messages::write(format!("\r{line}\x1b[K").as_bytes());
    let started = Instant::now();
    while ended.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
        let (matched, seconds) = (matched.load(Relaxed), started.elapsed().as_secs_f64());
        draw(&format!(
            "{matched}/{edges} edges match after {seconds:.1} s; Ctrl-C prints the board"
        ));
    }
    draw("");
}
