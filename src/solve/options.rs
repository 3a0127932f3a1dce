//! The flags of `solve`, and the settings that they make.

use std::sync::Mutex;

use format::answer::Style;
use format::stream::Dialect;
use format::triominos::Spacing;
use puzzle::present::Orientation;
use search::{Mode, Query};

use super::{proofs, stats};
use crate::cli::growing_file::GrowingFile;
use crate::cli::shared::{self, Resources};
use crate::cli::{Arguments, Error, Flag};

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
pub const PROOF: Flag =
    Flag::value("--proof", "FILE", "Write a proof of each 'no', for scripts/check-proof");
pub const CHECKPOINT: Flag =
    Flag::value("--checkpoint", "FILE", "Save the search of one problem, and resume from FILE");
pub const CHECKPOINT_EVERY: Flag =
    Flag::value("--checkpoint-every", "SECONDS", "Time between saves (default 60)");
pub const SHARD: Flag =
    Flag::value("--shard", "I/N", "Search part I of N of one problem, for 'solveur merge'");

pub const FLAGS: &[&[Flag]] = &[
    &[
        ALL,
        COUNT,
        LIMIT,
        UP_TO_ROTATION,
        CANONICAL,
        EXPLAIN,
        PROOF,
        STATS,
        STATS_FILE,
        shared::LAYOUT,
        shared::TIME_LIMIT,
        shared::NODE_LIMIT,
        shared::MEMORY,
        shared::THREADS,
        CHECKPOINT,
        CHECKPOINT_EVERY,
        SHARD,
    ],
    shared::GRID_FLAGS,
    shared::READING_FLAGS,
];

pub const DETAILS: &str = "\
Reads problems from the files, or from standard input, and gives each one answer: a verified \
solution, 'pas de solution.' (proved), 'format incorrect.' (exit status 2) or 'limite atteinte.' \
(exit status 3).

Triominos take three lines. Squares take a line 'ROWS COLS', then a line for each piece: its \
colours north, east, south and west (0 on the rim), and its row and column, or -1 -1. \
Other programs' lists of squares are read too, and an e2.bucas.name link may stand for a file.

    ^     ^     ^     ^          1 2
   1 2   1 3   1 5   4 7         0 7 0 0 -1 -1
  /_3_\\ /_4_\\ /_6_\\ /_8_\\        7 0 0 0 -1 -1";

pub const EXAMPLES: &[&str] = &[
    "solveur < problems.txt",
    "solveur --explain --time-limit 10 problems.txt",
    "solveur --count --up-to-rotation grid.txt",
    "solveur --count --checkpoint grid.checkpoint grid.txt",
    "solveur generate triominos --rows 5 --values 15 | solveur",
];

pub struct Settings {
    pub query: Query,
    pub dialect: Dialect,
    pub layout: Spacing,
    pub explain: bool,
    pub stats: bool,
    pub stats_file: Option<Mutex<GrowingFile>>,
    pub proof_file: Option<Mutex<GrowingFile>>,
    pub resources: Resources,
}

impl Settings {
    pub fn parse(arguments: &Arguments) -> Result<Self, Error> {
        // A shard gives no verdict.
        arguments.exclude(&PROOF, &SHARD)?;
        Ok(Self {
            query: query(arguments)?,
            dialect: shared::dialect(arguments)?,
            layout: shared::layout(arguments),
            explain: arguments.has(&EXPLAIN),
            stats: arguments.has(&STATS),
            resources: Resources::parse(arguments)?,
            stats_file: GrowingFile::of(
                arguments,
                &STATS_FILE,
                stats::HEADER,
                stats::FIRST_COLUMNS,
            )?
            .map(Mutex::new),
            proof_file: GrowingFile::of(arguments, &PROOF, proofs::HEADER, proofs::HEADER_START)?
                .map(Mutex::new),
        })
    }

    #[inline]
    pub fn style(&self) -> Style {
        Style { layout: self.layout, conventions: self.dialect.conventions }
    }

    /// Which way up solutions are printed. The textbook's solution stays as the textbook lays it,
    /// and so does each solution of a list in which every turn counts.
    #[inline]
    pub fn orientation(&self) -> Orientation {
        match self.query.mode == Mode::First || self.query.up_to_rotation {
            true => Orientation::Standard,
            false => Orientation::AsFound,
        }
    }

    #[inline]
    pub fn wants_stats(&self) -> bool {
        self.stats || self.stats_file.is_some()
    }
}

fn query(arguments: &Arguments) -> Result<Query, Error> {
    for (one, other) in [(&ALL, &COUNT), (&CANONICAL, &ALL), (&CANONICAL, &COUNT)] {
        arguments.exclude(one, other)?;
    }
    let up_to_rotation = arguments.has(&UP_TO_ROTATION);
    let at_most = arguments.number(&LIMIT, 0..=u64::MAX)?.map_or(Query::NO_LIMIT, u128::from);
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
