//! The flags of `solveur grade`.

use crate::cli::{Flag, shared};
use judge::grade::Task;

pub const CLASS: Flag =
    Flag::value("--class", "PATH", "Build and mark every submission in a folder or archive");
pub const SUBMISSION: Flag = Flag::value("--submission", "PATH", "Build and mark one submission");
pub const EXPORT: Flag =
    Flag::value("--export", "DIR", "Write the built-in tests and a marking scheme");
pub const TESTS: Flag =
    Flag::value("--tests", "DIR", "Use these tests instead of the built-in ones");
pub const PUZZLE: Flag =
    Flag::value("--puzzle", "NAME", "The assignment: triominos (default) or squares")
        .among(&["triominos", "squares"]);
pub const TASK: Flag =
    Flag::value("--task", "NAME", "Mark only solve, all, count, validePuzzle or creepuzzle")
        .among(Task::NAMES);
pub const TIERS: Flag = Flag::value("--tiers", "NAMES", "Run only these tiers, parted by commas");
pub const SEED: Flag =
    Flag { help: "Choose the built-in tests (default: 1 for PROGRAM, else drawn)", ..shared::SEED };
pub const VALUES: Flag = Flag::value(
    "--values",
    "N",
    "Keep to N triomino values (default 16), except in the tier 'alphabet'",
);
pub const ROWS: Flag =
    Flag::value("--rows", "N", "Leave out the boards of more than N rows or columns");
pub const BUILD: Flag =
    Flag::value("--build", "COMMAND", "Build each submission with this command");
pub const RUN: Flag =
    Flag::value("--run", "COMMAND", "Run each test so, as in '{program} {input}'");
pub const TIME_LIMIT: Flag = Flag {
    help: "End each run after this time (default 2, and 1 for 'speed')",
    ..shared::TIME_LIMIT
};
pub const BUILD_TIME_LIMIT: Flag =
    Flag::value("--build-time-limit", "SECONDS", "End a build after this time (default 120)");
pub const MEMORY: Flag =
    Flag { help: "End a run that holds more (default: 2048 for a submission)", ..shared::MEMORY };
pub const OUTPUT_LIMIT: Flag =
    Flag::value("--output-limit", "MIB", "End a run that prints more (default 64)");
pub const SANDBOX: Flag =
    Flag::switch("--sandbox", "Hide the network and your files from PROGRAM too");
pub const NO_SANDBOX: Flag =
    Flag::switch("--no-sandbox", "Run submissions with your rights, files and network");
pub const PREPARE: Flag =
    Flag::value("--prepare", "COMMAND", "Run this once the tests are read, before any program");
pub const EXPOSE: Flag =
    Flag::value("--expose", "DIRS", "Let the sandbox read these folders, parted by colons");
pub const JOBS: Flag =
    Flag::value("--jobs", "N", "Mark N submissions at once (default: one a core)");
pub const ONLY: Flag = Flag::value(
    "--only",
    "TEXT",
    "Mark afresh the submissions whose name holds TEXT, and no other",
);
pub const RANK: Flag = Flag::value("--rank", "TIER", "Sort the class by CPU time on this tier");
pub const FORMAT: Flag = Flag::value(
    "--format",
    "NAME",
    "text (default), csv, json, feedback, vpl, gradescope or classroom",
)
.among(&["text", "csv", "json", "feedback", "vpl", "gradescope", "classroom"]);
pub const STATS: Flag = Flag::switch("--stats", "Report each tier's CPU time and peak memory");
pub const SAVE: Flag =
    Flag::value("--save", "DIR", "Where failing inputs and feedback go (default counterexamples)");

pub const WORKSHEET: Flag =
    Flag::value("--worksheet", "FILE", "Fill in the marks of Moodle's grading worksheet");
