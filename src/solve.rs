//! The main job: read a stream of problems, and print one answer for each.
//!
//! [`run`] is the loop, and `answer` solves, verifies and prints one problem. The other files add
//! options to that path: threads (`parallel`), checkpoints and shards (`resume`), statistics,
//! and proofs.

pub mod answer;
mod checkpointer;
pub mod options;
mod parallel;
mod printer;
mod problems;
pub mod proofs;
pub mod resume;
mod shard;
pub mod source;
mod stats;
#[cfg(test)]
mod tests;
mod writer;

use std::sync::Mutex;

use search::lock::lock;

use crate::cli::{Arguments, Command, Error, Operands, Output, Status};
use answer::Answerer;
use options::Settings;
use problems::{Item, Problems};
use writer::{Reply, ReplyWriter};

/// More threads are started once the stream has cost this many nodes. A node is the unit of search
/// work, about one piece laid. This many take about 4 ms, which is many times what starting them
/// costs.
const NODES_BEFORE_THREADS: u64 = 400_000;

pub const COMMAND: Command = Command {
    name: "solve",
    is_link: false,
    usage: &["[OPTIONS] [FILE...]"],
    summary: "Solve pyramids of triominos and grids of squares",
    details: options::DETAILS,
    flags: options::FLAGS,
    operands: Operands::Anywhere,
    examples: options::EXAMPLES,
    run,
};

/// Runs `solve`, or another command whose flags are among those of `solve`.
pub fn run(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    let settings = &Settings::parse(arguments)?;
    if resume::is_asked(arguments) {
        return resume::solve(arguments, settings, output);
    }
    let mut problems = Problems::new(arguments.operands(), settings.dialect);
    let writer = Mutex::new(ReplyWriter::new(output, settings));
    let write = |reply: &mut Reply| lock(&writer).write(reply);
    let mut answerer = Answerer::new(settings, settings.resources.limits(), &write);

    while let Some(item) = problems.next() {
        match item {
            Item::Problem(puzzle, location) => answerer.answer(puzzle, location),
            Item::Notice(notice, file) => answerer.printer.notice(&notice, file),
            // The caller may wait for these answers before it sends the next problem.
            Item::Waiting => write(&mut answerer.printer.reply)?,
        }
        if answerer.nodes > NODES_BEFORE_THREADS && parallel::would_help(settings) {
            write(&mut answerer.printer.reply)?;
            drop(answerer);
            return parallel::answer_rest(problems, &mut lock(&writer), settings);
        }
    }
    write(&mut answerer.printer.reply)?;
    Ok(lock(&writer).status())
}
