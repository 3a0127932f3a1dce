//! `--shard`: a part of the search, reported as a file for `merge`.

use std::ops::ControlFlow;
use std::time::Instant;

use super::stint::Stint;
use crate::cli::solve::{Settings, Source, explain};
use crate::cli::{Error, Output, Status, messages, progress};
use crate::format::stored::{Job, Mode, ShardWriter, Standing, Style, shard_name};
use crate::puzzle::{Piece, Puzzle};
use crate::search::{End, Visitor};
use crate::verify::Verifier;

pub fn search<const S: usize>(
    settings: &Settings,
    stint: &mut Stint,
    puzzle: &Puzzle<S>,
    job: &Job,
    (file, line): (&str, u64),
    output: &mut Output,
) -> Result<Status, Error> {
    let start = Instant::now();
    let style = Style { layout: settings.layout, conventions: settings.dialect.conventions };
    let mut writer = ShardWriter::open(output.buffer(), job, style);
    output.flush()?;

    let (mut verifier, mut listed, mut written) = (Verifier::default(), 0, Ok(()));
    let mut list = |tiling: &[Piece<S>]| {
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
    let is_listing = job.query.mode != Mode::Count;
    let visit = is_listing.then_some(&mut list as &mut Visitor<S>);
    let tally = stint.tally(puzzle, super::counting(job.query), visit);
    let _hidden = progress::hide();
    written?;

    let solutions = if is_listing { listed } else { tally.solutions };
    writer.close(output.buffer(), &Standing { solutions, ..stint.standing() });
    output.flush()?;
    if settings.stats {
        messages::report_at(file, line, explain::stats(stint.stats(), start.elapsed()));
    }
    let End::Stopped(stop) = tally.end else { return Ok(Status::SUCCESS) };
    let (shard, excuse) = (shard_name(job.shard), stint.excuse(stop));
    messages::report_at(file, line, format_args!("shard {shard} is unfinished: {excuse}"));
    Ok(Status::UNSETTLED)
}
