//! The main job: one answer for each problem of a stream.

mod answer;
mod backend;
mod batch;
mod checkpointer;
mod outbox;
mod printer;
mod shard;
mod stats;
pub mod stored;
mod workers;

use std::sync::Mutex;

pub use answer::answer_alone;
pub use backend::{Backend, cause_of};

use super::csv_file::CsvFile;
use super::shared::{self, Resources};
use super::{Arguments, Command, Error, Flag, Operands, Output, Status};
use crate::format::stream::Dialect;
use crate::format::triominos::Spacing;
use crate::search::Query;

pub const ALL: Flag = Flag::switch("--all", "Print every solution");
pub const COUNT: Flag = Flag::switch("--count", "Print the number of solutions");
pub const LIMIT: Flag = Flag::value("--limit", "N", "With --all or --count, stop at N solutions");
pub const UP_TO_ROTATION: Flag = Flag::switch(
    "--up-to-rotation",
    "With --all or --count, take each class of turned boards once",
);
pub const CANONICAL: Flag =
    Flag::switch("--canonical", "Print the solution that a row-by-row backtracker finds first");
pub const STATS: Flag =
    Flag::switch("--stats", "Report the nodes, method and time of each problem");
pub const STATS_FILE: Flag =
    Flag::value("--stats-file", "FILE", "Write each problem's verdict and cost as a row of CSV");
pub const EXPLAIN: Flag = Flag::switch("--explain", "Say why a problem has no solution");

pub const FLAGS: &[Flag] = &[
    ALL,
    COUNT,
    LIMIT,
    UP_TO_ROTATION,
    CANONICAL,
    EXPLAIN,
    STATS,
    STATS_FILE,
    shared::LAYOUT,
    shared::CASE,
    shared::IGNORE_CASE,
    shared::SIDES,
    shared::BASE,
    shared::RIM,
    shared::NO_TURNS,
    shared::PIECES,
    shared::TIME_LIMIT,
    shared::NODE_LIMIT,
    shared::MEMORY,
    shared::THREADS,
    stored::CHECKPOINT,
    stored::CHECKPOINT_EVERY,
    stored::SHARD,
];

pub const COMMAND: Command = Command {
    name: "solve",
    is_link: false,
    usage: &["[OPTIONS] [FILE...]"],
    summary: "Solve pyramids of triominos and grids of squares",
    details: "\
Reads problems from the files, or from standard input, and gives each one answer: a verified \
solution, 'pas de solution.' (proved), 'format incorrect.' (exit status 2) or 'limite atteinte.' \
(exit status 3).

Triominos take three lines. Squares take a line 'ROWS COLS', then a line for each piece: its \
colours north, east, south and west (0 on the rim), and its row and column, or -1 -1. \
Other programs' lists of squares are read too, and an e2.bucas.name link may stand for a file.

    ^     ^     ^     ^          1 2
   1 2   1 3   1 5   4 7         0 7 0 0 -1 -1
  /_3_\\ /_4_\\ /_6_\\ /_8_\\        7 0 0 0 -1 -1",
    flags: FLAGS,
    operands: Operands::Anywhere,
    examples: &[
        "solveur < problems.txt",
        "solveur --explain --time-limit 10 problems.txt",
        "solveur --count --up-to-rotation grid.txt",
        "solveur --count --checkpoint grid.checkpoint grid.txt",
        "solveur generate triominos --rows 5 --values 15 | solveur",
    ],
    run,
};

pub struct Settings {
    pub query: Query,
    pub dialect: Dialect,
    pub layout: Spacing,
    pub explain: bool,
    pub stats: bool,
    pub stats_file: Option<Mutex<CsvFile>>,
    pub resources: Resources,
}

impl Settings {
    pub fn parse(arguments: &Arguments) -> Result<Self, Error> {
        Ok(Self {
            query: query(arguments)?,
            dialect: shared::dialect(arguments)?,
            layout: shared::layout(arguments),
            explain: arguments.has(&EXPLAIN),
            stats: arguments.has(&STATS),
            resources: Resources::parse(arguments)?,
            stats_file: CsvFile::of(arguments, &STATS_FILE, stats::HEADER, stats::FIRST_COLUMNS)?
                .map(Mutex::new),
        })
    }
}

/// Also runs for another command whose flags are among [`FLAGS`].
pub fn run(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    let settings = Settings::parse(arguments)?;
    if stored::is_asked(arguments) {
        stored::solve(arguments, &settings, output)
    } else {
        workers::run(arguments.operands(), &settings, output)
    }
}

fn query(arguments: &Arguments) -> Result<Query, Error> {
    for (one, other) in [(&ALL, &COUNT), (&CANONICAL, &ALL), (&CANONICAL, &COUNT)] {
        arguments.exclude(one, other)?;
    }
    let up_to_rotation = arguments.has(&UP_TO_ROTATION);
    let at_most = arguments.number(&LIMIT, 0..=u64::MAX)?.unwrap_or(u64::MAX);
    if arguments.has(&ALL) {
        Ok(Query { up_to_rotation, at_most, ..Query::ALL })
    } else if arguments.has(&COUNT) {
        Ok(Query { up_to_rotation, at_most, ..Query::COUNT })
    } else if let Some(flag) = [LIMIT, UP_TO_ROTATION].iter().find(|flag| arguments.has(flag)) {
        Err(arguments.misuse(format!("{} needs --all or --count", flag.name)))
    } else {
        Ok(if arguments.has(&CANONICAL) { Query::CANONICAL } else { Query::FIRST })
    }
}

#[cfg(test)]
mod tests;
