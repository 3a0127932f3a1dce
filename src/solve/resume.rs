//! The flags that make a search outlast its run: checkpoints and shards.

use std::path::Path;
use std::time::Duration;

use super::answer::answer_from;
use super::checkpointer::Checkpointer;
use super::options::{self, CHECKPOINT, CHECKPOINT_EVERY, SHARD, Settings};
use super::shard;
use crate::cli::input::Location;
use crate::cli::{Arguments, Error, Flag, Output, Status, input, messages, shared};
use crate::stored::{MAX_SHARDS, parse_shard};
use format::MALFORMED;
use format::stream::Dialect;
use puzzle::{AnyPuzzle, either};
use search::Shard;
use search::resumable::Job;
use sys::signals;

const DEFAULT_INTERVAL: Duration = Duration::from_secs(60);

/// Whether `solve` must hand over to [`solve()`].
pub fn is_asked(arguments: &Arguments) -> bool {
    [CHECKPOINT, CHECKPOINT_EVERY, SHARD].iter().any(|flag| arguments.has(flag))
}

/// Answers one problem with a checkpoint, or searches one shard of it, or both.
pub fn solve(
    arguments: &Arguments,
    settings: &Settings,
    output: &mut Output,
) -> Result<Status, Error> {
    let (shard, store) = (shard(arguments)?, store(arguments)?);
    let flag = if shard.is_some() { &SHARD } else { &CHECKPOINT };
    let (puzzle, file, line) = only_problem(arguments, flag, settings.dialect, output)?;
    let job = Job { puzzle, query: settings.query, shard: shard.unwrap_or(Shard::WHOLE) };
    let _guard = signals::Guard::install();
    let (mut checkpointer, origin) = (Checkpointer::open(&job, store)?, (&*file, line));
    let status = match shard {
        Some(_) => either!(&job.puzzle, puzzle => {
            shard::search(settings, &mut checkpointer, puzzle, &job, origin, output)
        }),
        None => answer_from(
            &mut checkpointer,
            &job.puzzle,
            Location { file: &file, line },
            settings,
            output,
        ),
    }?;
    output.flush()?;
    checkpointer.saved.map(|()| status)
}

pub fn shard(arguments: &Arguments) -> Result<Option<Shard>, Error> {
    arguments.exclude(&options::CANONICAL, &SHARD)?;
    if arguments.has(&SHARD) && arguments.has(&options::EXPLAIN) {
        return Err(arguments.misuse("a shard has nothing to explain: give --explain to 'merge'"));
    }
    let expected = format!("I/N, such as 3/64, with I from 1 to N and N up to {MAX_SHARDS}");
    arguments.parsed(&SHARD, &expected, parse_shard)
}

/// The checkpoint's file, and the time between saves.
pub fn store(arguments: &Arguments) -> Result<Option<(&Path, Duration)>, Error> {
    arguments.exclude(&options::CANONICAL, &CHECKPOINT)?;
    let interval = shared::seconds(arguments, &CHECKPOINT_EVERY)?;
    match arguments.value(&CHECKPOINT) {
        Some(path) if path.is_empty() || path == "-" => {
            Err(arguments.misuse("--checkpoint takes the name of a file"))
        }
        Some(path) => Ok(Some((Path::new(path), interval.unwrap_or(DEFAULT_INTERVAL)))),
        None if interval.is_some() => {
            Err(arguments.misuse("--checkpoint-every needs --checkpoint"))
        }
        None => Ok(None),
    }
}

/// The input's one problem, with its file and line.
pub fn only_problem(
    arguments: &Arguments,
    &Flag { name: flag, .. }: &Flag,
    dialect: Dialect,
    output: &mut Output,
) -> Result<(AnyPuzzle, String, u64), Error> {
    let mut only = None;
    let status = input::each_problem(arguments.operands(), dialect, output, |entry, _| {
        let input::Entry { file, line, problem } = entry;
        let problem = problem.cloned().map_err(str::to_owned);
        match only.replace((problem, file.to_owned(), line)) {
            None => Ok(Status::SUCCESS),
            Some(_) => Err(Error::new(format!(
                "{file}:{line}: {flag} takes one problem, and this is a second"
            ))),
        }
    })?;
    match only {
        Some((Ok(puzzle), file, line)) if status == Status::SUCCESS => Ok((puzzle, file, line)),
        Some((Err(cause), file, line)) => {
            output.send(format!("{MALFORMED}\n").as_bytes())?;
            messages::report_at(&file, line, cause);
            Err(Error::quiet(Status::ERROR))
        }
        _ => Err(Error::quiet(Status::ERROR)),
    }
}
