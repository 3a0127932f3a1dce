//! `solve` among other processes: pipes, threads, signals and limits.

mod common;

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use common::{SOLVEUR, TempDir, solveur};

const SMALL: &str = include_str!("../testdata/solvable/pyramid-stream-unique.txt");
const MEDIUM: &str = include_str!("../testdata/solvable/pyramid-5-15-values.txt");
const LARGE: &str = include_str!("../testdata/solvable/pyramid-8-12-values.txt");
const GRID: &str = include_str!("../testdata/solvable/grid-6x6-placed-unique.txt");
const IMPOSSIBLE: &str = include_str!("../testdata/unsolvable/pyramid-stream.txt");

/// Enough work to start the threads, with every kind of answer and message.
fn busy_stream() -> String {
    [SMALL, MEDIUM, "title\n", IMPOSSIBLE, "^ ^\n", GRID].concat().repeat(60)
}

/// A running solver, which is ended when dropped.
struct Peer(Child);

impl Peer {
    fn start(arguments: &[&str]) -> Self {
        let mut command = Command::new(SOLVEUR);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        Self(command.spawn().unwrap())
    }

    /// Sends text, keeps the pipe open, and waits for so many bytes.
    fn ask(&mut self, text: &str, bytes: usize) -> String {
        let (mut stdin, mut stdout) = (self.0.stdin.take().unwrap(), self.0.stdout.take().unwrap());
        let (text, (sender, receiver)) = (text.to_owned(), mpsc::channel());
        let writer = thread::spawn(move || stdin.write_all(text.as_bytes()).map(|()| stdin));
        thread::spawn(move || {
            let mut answer = vec![0; bytes];
            sender.send(stdout.read_exact(&mut answer).map(|()| (answer, stdout))).ok()
        });
        let (answer, stdout) = receiver.recv_timeout(Duration::from_secs(60)).unwrap().unwrap();
        (self.0.stdin, self.0.stdout) = (writer.join().unwrap().ok(), Some(stdout));
        String::from_utf8(answer).unwrap()
    }

    /// Expects the answer that the text gets as a whole file.
    fn converse(&mut self, text: &str, separator: &str) {
        let expected = format!("{separator}{}", solveur(&["--threads=1"], text).stdout);
        assert_eq!(self.ask(text, expected.len()), expected);
    }

    #[cfg(target_os = "linux")]
    fn threads(&self) -> usize {
        std::fs::read_dir(format!("/proc/{}/task", self.0.id())).unwrap().count()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn a_caller_that_waits_gets_its_answer() {
    for threads in ["1", "3"] {
        let mut peer = Peer::start(&["--threads", threads]);
        peer.converse(&busy_stream(), "");
        for text in [MEDIUM, GRID, "^ ^\n1 2 3 4\n/_5_\\ /_6_\\\n", "300 300\n"] {
            for line_end in ["\n", "\r", "\r\n"] {
                peer.converse(&text.replace('\n', line_end), "\n");
            }
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn threads_start_only_once_there_is_enough_work() {
    let mut peer = Peer::start(&["--threads", "3"]);
    peer.converse("^\n1 2\n/_3_\\\n", "");
    assert_eq!(peer.threads(), 1);
    peer.converse(&busy_stream().repeat(10), "\n");
    assert!(peer.threads() >= 3);
}

#[test]
fn threads_change_neither_answers_nor_messages() {
    let huge = ["^ ", "0 0 ", "/_0_\\"].map(|piece| piece.repeat(110 * 110) + "\n").concat();
    let stream = [busy_stream(), huge].concat().repeat(2);
    for question in [&["--explain"][..], &["--count", "--limit=2", "--node-limit=20000"]] {
        let [alone, two, many] = ["1", "2", "9"]
            .map(|threads| solveur(&[question, &["--threads", threads]].concat(), &stream));
        assert!(alone.status == 2 && alone == two && alone == many);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn threads_that_do_not_fit_are_done_without() {
    let folder = TempDir::new();
    folder.write("many", busy_stream());
    let alone = folder.shell("solveur --threads 1 many");
    for kib in [40_000, 140_000] {
        assert!(folder.shell(&format!("ulimit -v {kib}; solveur --threads 200 many")) == alone);
    }
}

#[test]
fn an_answer_does_not_wait_behind_a_long_search() {
    let mut peer = Peer::start(&["--count"]);
    assert_eq!(peer.ask(&["^\n1 2\n/_3_\\\n", LARGE].concat(), 2), "3\n");
}

#[test]
fn a_closed_pipe_is_quiet_and_ends_an_endless_list() {
    let folder = TempDir::new();
    folder.write("many", SMALL.repeat(3000));
    folder.write("large", ["^ ".repeat(64), "0 0 0 1 ".repeat(32), "/_0_\\".repeat(64)].join("\n"));
    for line in ["solveur --threads 1 many", "solveur --threads 4 many", "solveur --all large"] {
        let run = folder.shell(&format!("{line} | head -n 1"));
        assert_eq!((run.stdout.trim(), &*run.stderr), ("^", ""));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    let folder = TempDir::new();
    folder.write("small", SMALL);
    for line in ["solveur small > /dev/full", "solveur --help > /dev/full"] {
        folder.shell(line).says(2, "solveur: standard output: No space left");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_problem_too_large_for_the_address_space_ends_with_status_three() {
    let script =
        "ulimit -v 60000; RUST_BACKTRACE=0 solveur generate triominos --rows 2000 --seed 1";
    let report = TempDir::new().shell(&format!("({script}) 2>&1; echo status $?")).stdout;
    assert!(report.contains("memory") && report.ends_with("status 3\n"), "{report}");
}

/// A small problem that is out of reach, as a count, shares a batch with the ones before it.
#[test]
fn finished_answers_do_not_wait_for_a_slow_problem() {
    let endless = solveur(&["generate", "squares", "--size=12x12", "--colours=14", "--seed=1"], "");
    let slow = include_str!("samples/structured/tri5-dominant-value.txt");
    let expected = solveur(&[], SMALL.repeat(10)).stdout;
    for threads in ["--threads=1", "--threads=3"] {
        let text = [&SMALL.repeat(10), slow, "\n", &endless.stdout].concat();
        assert_eq!(Peer::start(&[threads]).ask(&text, expected.len()), expected);
    }
}

#[test]
fn the_stats_file_has_a_row_for_each_problem() {
    let folder = TempDir::new();
    let impossible = include_str!("samples/cases/two-families.txt");
    folder.write("=a,b", [MEDIUM, impossible, "^ ^\n", GRID].join("\n"));
    folder.solveur(&["--stats-file=rows.csv", "./=a,b", "=a,b"], "").says(2, "=a,b:");
    let rows = folder.read("rows.csv");
    let rows: Vec<_> = rows.lines().collect();
    assert_eq!(
        (rows.len(), rows[0]),
        (9, "file,line,shape,size,verdict,method,nodes,seconds,solutions,stopped_by")
    );
    let cells =
        ["pyramid,5,solved,exact,", ",impossible,", ",malformed,", "grid,6x6,solved,exact,"];
    for (row, cells) in rows[5..].iter().zip(cells) {
        assert!(row.starts_with("\"'=a,b\",") && row.contains(cells), "{row}");
    }
    folder.solveur(&["--stats-file", "=a,b", "./=a,b"], "").says(2, "would overwrite the input");
}
