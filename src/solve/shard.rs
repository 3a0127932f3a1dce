//! `--shard`: a part of the search, reported as a file for `merge`.

use std::ops::ControlFlow;
use std::time::Instant;

use super::checkpointer::Checkpointer;
use super::options::Settings;
use super::source::Source;
use super::stats;
use crate::cli::{Error, Output, Status, messages, progress};
use crate::stored::{ShardWriter, shard_name};
use format::explain;
use puzzle::verify::Verifier;
use puzzle::{Piece, Puzzle};
use search::lock::lock;
use search::resumable::{Job, Standing};
use search::{End, Mode};

pub fn search<const S: usize>(
    settings: &Settings,
    checkpointer: &mut Checkpointer,
    puzzle: &Puzzle<S>,
    job: &Job,
    (file, line): (&str, u64),
    output: &mut Output,
) -> Result<Status, Error> {
    let start = Instant::now();
    let mut writer = ShardWriter::open(output.buffer(), job, settings.style());
    output.flush()?;

    let (mut verifier, mut listed, mut written) = (Verifier::default(), 0, Ok(()));
    let mut list = |tiling: &mut [Piece<S>]| {
        let _hidden = progress::hide();
        written = match verifier.solution(puzzle, tiling) {
            Ok(()) => {
                writer.solution(output.buffer(), tiling.as_flattened());
                listed += 1;
                output.spill()
            }
            Err(fault) => Err(Error::new(explain::fault(fault))),
        };
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let tally = checkpointer.answer(puzzle, job.query, &settings.resources.limits(), &mut list);
    let _hidden = progress::hide();
    written?;

    let solutions = if job.query.mode == Mode::Count { tally.solutions } else { listed };
    writer.close(
        output.buffer(),
        &Standing { solutions, ..checkpointer.checkpoint.standing.clone() },
    );
    output.flush()?;
    let (cost, elapsed) = (checkpointer.stats(), start.elapsed());
    if settings.stats {
        messages::report_at(file, line, stats::message(cost, elapsed));
    }
    if let Some(mut csv) = settings.stats_file.as_ref().map(lock) {
        csv.write(&stats::row((file, line), puzzle.board, job.query.mode, tally, cost, elapsed));
        csv.check()?;
    }
    let End::Stopped(stop) = tally.end else { return Ok(Status::SUCCESS) };
    let (shard, stop_reason) = (shard_name(job.shard), checkpointer.stop_reason(stop));
    messages::report_at(file, line, format_args!("shard {shard} is unfinished: {stop_reason}"));
    Ok(Status::UNSETTLED)
}
