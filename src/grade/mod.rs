//! `solveur grade`.

mod class;
mod export;
mod marking;
mod options;
mod sandbox;
mod saved;
mod single;

use std::ffi::OsStr;
use std::{io, process};

use crate::cli::judging::{EXACT, LANGUAGE, LAYOUT, LENIENT};
use crate::cli::{Arguments, Command, Error, Flag, Operands, Output, Status, shared};
use judge::grade::Task;
use judge::run::guard;
use sys::signals;

pub const COMMAND: Command = Command {
    name: "grade",
    is_link: false,
    usage: &[
        "[OPTIONS] -- PROGRAM [ARG...]",
        "[OPTIONS] --class FOLDER|ARCHIVE",
        "[OPTIONS] --submission PATH",
        "[OPTIONS] --export DIR",
    ],
    summary: "Mark a program, or a whole class, on tiers of tests",
    details: "PROGRAM reads each test on standard input, and is judged as by 'solveur check'. \
        A tier is earned when all of its tests pass. For each lost tier, the smallest failing \
        input that can be found is saved.\n\n\
        --class builds and marks each entry of a folder or archive: sources in C, C++, Java, \
        Python or Rust, a folder with a Makefile or ./run, or a zip or tar.gz of these. Each \
        student gets a folder under --save, with feedback.txt. Run it again to resume, or to mark \
        only what is new.\n\n\
        --export writes the built-in tests, and a scheme.ini of weights and penalties to edit. \
        With --tests, each NAME.in or NAME.txt in DIR is a tier, and so is each folder of them. \
        NAME.ans, NAME.out or NAME.expected, if present, holds the jury's answers.\n\n\
        In --run and in ARG, {input} names a file that holds the test, and {output} one for the \
        answer. In --run, {program} stands for the program.\n\n\
        Submissions run in a sandbox, which needs Linux and bubblewrap. PROGRAM is taken to be \
        your own, and runs with your rights unless --sandbox is given.\n\n\
        Exit status: 0 full marks or a class marked, 1 fewer, 2 wrong usage or a wrong test.",
    flags: &[
        CLASS,
        SUBMISSION,
        EXPORT,
        TESTS,
        PUZZLE,
        TASK,
        TIERS,
        SEED,
        VALUES,
        ROWS,
        LENIENT,
        EXACT,
        BUILD,
        RUN,
        TIME_LIMIT,
        BUILD_TIME_LIMIT,
        MEMORY,
        OUTPUT_LIMIT,
        SANDBOX,
        NO_SANDBOX,
        PREPARE,
        EXPOSE,
        JOBS,
        ONLY,
        RANK,
        FORMAT,
        STATS,
        LANGUAGE,
        SAVE,
        LAYOUT,
        shared::SIDES,
        shared::BASE,
        shared::RIM,
        shared::NO_TURNS,
        shared::CASE,
        shared::IGNORE_CASE,
    ],
    operands: Operands::Last,
    examples: &[
        "solveur grade --lenient -- python3 triominos.py",
        "solveur grade --export exam",
        "solveur grade --class moodle.zip --tests exam --format csv > marks.csv",
        "solveur grade --puzzle squares -- ./completePuzzle",
    ],
    run,
};

const CLASS: Flag =
    Flag::value("--class", "PATH", "Build and mark every submission in a folder or archive");
const SUBMISSION: Flag = Flag::value("--submission", "PATH", "Build and mark one submission");
const EXPORT: Flag =
    Flag::value("--export", "DIR", "Write the built-in tests and a marking scheme");
const TESTS: Flag = Flag::value("--tests", "DIR", "Use these tests instead of the built-in ones");
const PUZZLE: Flag =
    Flag::value("--puzzle", "NAME", "The assignment: triominos (default) or squares")
        .among(&["triominos", "squares"]);
const TASK: Flag =
    Flag::value("--task", "NAME", "solve (default), all, count, validePuzzle or creepuzzle")
        .among(Task::NAMES);
const TIERS: Flag = Flag::value("--tiers", "NAMES", "Run only these tiers, parted by commas");
const SEED: Flag =
    Flag { help: "Choose the built-in tests (default: 1 for PROGRAM, else drawn)", ..shared::SEED };
const VALUES: Flag =
    Flag::value("--values", "N", "Keep to N triomino values, but for the tier 'alphabet'");
const ROWS: Flag =
    Flag::value("--rows", "N", "Leave out the boards of more than N rows or columns");
const BUILD: Flag = Flag::value("--build", "COMMAND", "Build each submission with this command");
const RUN: Flag = Flag::value("--run", "COMMAND", "Run each test so, as in '{program} {input}'");
const TIME_LIMIT: Flag =
    Flag { help: "End each run after this time on the clock (default 2)", ..shared::TIME_LIMIT };
const BUILD_TIME_LIMIT: Flag =
    Flag::value("--build-time-limit", "SECONDS", "End a build after this time (default 120)");
const MEMORY: Flag =
    Flag { help: "End a run that holds more (default: 2048 for a submission)", ..shared::MEMORY };
const OUTPUT_LIMIT: Flag =
    Flag::value("--output-limit", "MIB", "End a run that prints more (default 64)");
const SANDBOX: Flag = Flag::switch("--sandbox", "Hide the network and your files from PROGRAM too");
const NO_SANDBOX: Flag =
    Flag::switch("--no-sandbox", "Run submissions with your rights, files and network");
const PREPARE: Flag =
    Flag::value("--prepare", "COMMAND", "Run this once the tests are read, before any program");
const EXPOSE: Flag =
    Flag::value("--expose", "DIRS", "Let the sandbox read these folders, parted by colons");
const JOBS: Flag = Flag::value("--jobs", "N", "Mark N submissions at once (default: one a core)");
const ONLY: Flag = Flag::value(
    "--only",
    "TEXT",
    "Mark afresh the submissions whose name holds TEXT, and no other",
);
const RANK: Flag = Flag::value("--rank", "TIER", "Sort the class by CPU time on this tier");
const FORMAT: Flag = Flag::value(
    "--format",
    "NAME",
    "text (default), csv, json, feedback, vpl, gradescope or classroom",
)
.among(&["text", "csv", "json", "feedback", "vpl", "gradescope", "classroom"]);
const STATS: Flag = Flag::switch("--stats", "Report each tier's CPU time and peak memory");
const SAVE: Flag =
    Flag::value("--save", "DIR", "Where failing inputs and feedback go (default counterexamples)");

fn run(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    if let Some(served) = guard::serve(arguments.operands()) {
        return served.map(|()| Status::SUCCESS).map_err(|_| Error::quiet(Status::ERROR));
    }
    options::refuse_contradictions(arguments)?;
    let seed = options::seed(arguments)?;
    let grader = options::grader(arguments, seed)?;
    if let Some(folder) = arguments.value(&EXPORT) {
        return export::run(&grader, seed.unwrap_or_default(), folder.as_ref());
    }
    if let Some(command) = arguments.value(&PREPARE) {
        prepare(command)?;
    }
    // Programs have process groups of their own, which Ctrl-C does not reach: we must end them.
    let _guard = signals::Guard::install();
    match arguments.value(&CLASS) {
        Some(path) => class::run(arguments, &grader, seed, path.as_ref(), output),
        None => single::run(arguments, &grader, seed, output),
    }
}

/// Runs the teacher's own command. Where no sandbox can start, that command deletes the tests.
fn prepare(command: &OsStr) -> Result<(), Error> {
    let status = process::Command::new("sh").arg("-c").arg(command).stdout(io::stderr()).status();
    match status.map_err(|error| Error::io("sh", &error))? {
        status if status.success() => Ok(()),
        status => Err(Error::new(format!("--prepare ended with {status}, so nothing was run"))),
    }
}
