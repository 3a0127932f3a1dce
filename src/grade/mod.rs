//! `solveur grade`: marks one program, one submission or a whole class, or exports the tests.

mod class;
mod export;
mod flags;
mod marker;
mod marking;
mod options;
mod sandbox;
mod saved;
mod single;
mod suite;

use std::ffi::OsStr;
use std::{io, process};

use crate::cli::judging::{EXACT, LANGUAGE, LAYOUT, LENIENT};
use crate::cli::{Arguments, Command, Error, Operands, Output, Status, shared};
use flags::*;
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
        A habit that would spoil every test, such as a crash after right answers, is charged \
        once. For each lost tier, the smallest failing input that can be found is saved.\n\n\
        --class builds and marks each entry of a folder or archive: sources in C, C++, Java, \
        Python or Rust, a folder with a Makefile or ./run, or an archive of these. Each \
        student gets a folder under --save, with feedback.txt. Run it again to resume, or to mark \
        only what is new. What cannot be built or run gets no mark, and is listed at the end.\n\n\
        --export writes the built-in tests, and a scheme.ini of weights and penalties to edit. \
        With --tests, each NAME.in or NAME.txt in DIR is a tier, and so is each folder of them. \
        NAME.ans, NAME.out or NAME.expected, if present, holds the jury's answers. \
        corrections.ini in DIR gives single students a command, a mark or a remark.\n\n\
        In --run and in ARG, {input} names a file that holds the test, and {output} one for the \
        answer. In --run, {program} stands for the program.\n\n\
        Submissions run in a sandbox, which needs Linux and bubblewrap. PROGRAM is taken to be \
        your own, and runs with your rights unless --sandbox is given.\n\n\
        Exit status: 0 full marks or a class marked, 1 fewer, 2 wrong usage or a wrong test.",
    flags: &[
        &[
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
            WORKSHEET,
            FORMAT,
            STATS,
            LANGUAGE,
            SAVE,
            LAYOUT,
            shared::CASE,
            shared::IGNORE_CASE,
        ],
        shared::GRID_FLAGS,
    ],
    operands: Operands::Last,
    examples: &[
        "solveur grade --lenient -- python3 triominos.py",
        "solveur grade --export exam",
        "solveur grade --class moodle.zip --tests exam --format csv > marks.csv",
        "solveur grade --class moodle.zip --tests exam --worksheet grades.csv",
        "solveur grade --puzzle squares -- ./completePuzzle",
    ],
    run,
};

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
    let corrections = marking::CorrectionsFile::read(arguments, &grader.suite)?;
    if let Some(command) = arguments.value(&PREPARE) {
        prepare(command)?;
    }
    // Programs have process groups of their own, which Ctrl-C does not reach, so we must end them.
    let _guard = signals::Guard::install();
    match arguments.value(&CLASS) {
        Some(path) => class::run(arguments, &grader, &corrections, seed, path.as_ref(), output),
        None => single::run(arguments, &grader, &corrections, seed, output),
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
