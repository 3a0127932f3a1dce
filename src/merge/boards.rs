//! The best board of the optimiser's shards. Each stands alone, so a lost one only gets a warning.

use std::cmp::Reverse;

use super::audit;
use super::gather::Attempt;
use crate::cli::{Error, Output, Status, messages};
use crate::optimise::answer::{Answer, score_in_words};
use crate::stored::{Record, measure_name, shard_name};
use format::answer::Style;
use search::resumable::Completion;

/// The attempt with the best board, or of several such the one with the lowest shard. There must be
/// at least one attempt.
pub fn best(mut attempts: Vec<Attempt>, flaws: Vec<String>) -> Result<Attempt, Error> {
    let Attempt { name: first, record: model, .. } = &attempts[0];
    for Attempt { name, record, .. } in &attempts {
        let cause = if record.puzzle != model.puzzle {
            "another problem".into()
        } else if record.measure != model.measure {
            format!("another measure ({})", measure_name(record.measure))
        } else {
            continue;
        };
        return Err(Error::new(format!("{name}: mismatched: {cause} than in {first}")));
    }
    attempts
        .sort_by_key(|it| (it.record.shard.index, it.record.completion == Completion::Unfinished));
    let mut warnings = audit::abridged(flaws, "unreadable results");
    if attempts.iter().all(|it| it.record.completion != Completion::Found) {
        warnings.extend(losses(&attempts));
    }
    warnings.iter().for_each(|warning| messages::report(format_args!("warning: {warning}")));
    attempts.sort_by_cached_key(|attempt| Reverse(attempt.record.score()));
    Ok(attempts.swap_remove(0))
}

/// Names the shards that are missing or unfinished, among attempts in order.
fn losses(attempts: &[Attempt]) -> impl Iterator<Item = String> {
    let count = attempts.iter().map(|it| it.record.shard.count).max().unwrap_or(0);
    let mut present: Vec<_> =
        attempts.iter().map(|it| (it.record.shard.index, it.record.completion)).collect();
    present.dedup_by_key(|&mut (index, _)| index);
    let missing = audit::missing(present.iter().map(|&(index, _)| index), count);
    present.retain(|&(_, completion)| completion == Completion::Unfinished);
    let unfinished = audit::shards(present.iter().map(|&(index, _)| index));
    missing.into_iter().chain((!present.is_empty()).then(|| format!("unfinished: {unfinished}")))
}

pub fn print(
    Attempt { name, record, .. }: &Attempt,
    style: Style,
    output: &mut Output,
) -> Result<Status, Error> {
    let (Record { puzzle, faces, .. }, measure, score) = (record, record.measure, record.score());
    Answer { puzzle, measure, faces, score }.write(output.buffer(), style, true)?;
    let (score, shard) = (score_in_words(puzzle, measure, score), shard_name(record.shard));
    messages::report(format_args!("{name}: {score} (shard {shard})"));
    Ok(Status::SUCCESS)
}
