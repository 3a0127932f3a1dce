//! Whether the gathered results add up to an answer, and if not, which ones are at fault.

use std::cmp::Reverse;
use std::ops::Range;

use super::gather::{self, Gathered, Member, Split};
use crate::cli::{Error, Status, messages};
use crate::stored::query_name;
use search::resumable::Completion;

/// How many items of one kind are named before the rest are only counted.
const MAX_NAMED: usize = 10;

/// Chooses the set of results to answer from, with its shards in order and each only once.
pub fn accept(Gathered { mut splits, flaws, .. }: Gathered) -> Result<Split, Error> {
    let mut faults = abridged(flaws, "unreadable results");
    splits.sort_by_key(|split| Reverse(split.members.len()));
    let repeats: Vec<_> = splits.iter_mut().flat_map(remove_repeats).collect();
    faults.extend(abridged(repeats, "repeated shards"));
    let Some(largest) = splits.first() else { return Err(refuse(faults)) };

    // If the results are about different questions, it is unknown which one the user means, so no
    // solution settles it.
    let is_one_question =
        splits.iter().all(|split| (split.query, &split.puzzle) == (largest.query, &largest.puzzle));
    let is_settled = |split: &Split| gather::total(&split.members) >= split.query.at_most;
    let settled = splits.iter().position(is_settled).filter(|_| is_one_question);
    let split = splits.remove(settled.unwrap_or(0));
    let strangers = splits.iter().map(|other| mismatch(other, &split));
    faults.extend(abridged(strangers.collect(), "other searches"));
    if settled.is_some() {
        faults.iter().for_each(|fault| messages::report(format_args!("warning: {fault}")));
        return Ok(split);
    }
    faults.extend(missing(split.members.iter().map(|member| member.index), split.count));
    if faults.is_empty() { Ok(split) } else { Err(refuse(faults)) }
}

fn refuse(faults: Vec<String>) -> Error {
    faults.iter().for_each(messages::report);
    Error::quiet(Status::ERROR)
}

/// Keeps the most advanced result of each shard, and returns a message for each of the others.
fn remove_repeats(split: &mut Split) -> Vec<String> {
    let mut repeats = Vec::new();
    split.members.sort_by_key(|member| {
        (member.index, member.completion == Completion::Unfinished, Reverse(member.solutions))
    });
    split.members.dedup_by(|repeat, kept| {
        let is_repeat = repeat.index == kept.index;
        repeats.extend(is_repeat.then(|| {
            let (number, kept) = (kept.index + 1, kept.name());
            format!("{}: repeated: shard {number} is also in {kept}", repeat.name())
        }));
        is_repeat
    });
    repeats
}

fn mismatch(stranger: &Split, split: &Split) -> String {
    let cause = if stranger.puzzle != split.puzzle {
        "another problem".into()
    } else if stranger.query != split.query {
        format!(
            "another question ('{}', not '{}')",
            query_name(stranger.query),
            query_name(split.query)
        )
    } else if stranger.count != split.count {
        format!("another number of shards ({}, not {})", stranger.count, split.count)
    } else {
        "another route (from another release or --memory)".into()
    };
    let names = abridged(stranger.members.iter().map(Member::name).collect(), "results");
    format!("{}: mismatched: {cause} than in {}", names.join(", "), split.members[0].name())
}

/// Names the shards that are not among these rising indices, if there are any.
pub fn missing(present: impl Iterator<Item = u64> + Clone, count: u64) -> Option<String> {
    let starts = [0].into_iter().chain(present.clone().map(|index| index + 1));
    let gaps = starts.zip(present.chain([count])).map(|(start, end)| start..end);
    let gaps: Vec<_> = gaps.filter(|gap| !gap.is_empty()).collect();
    (!gaps.is_empty()).then(|| format!("missing: {} of {count}", ranges(&gaps)))
}

/// Names the shards of these rising indices.
pub fn shards(indices: impl Iterator<Item = u64>) -> String {
    let indices: Vec<_> = indices.collect();
    let runs = indices.chunk_by(|one, next| one + 1 == *next);
    ranges(&runs.map(|run| run[0]..run[0] + run.len() as u64).collect::<Vec<_>>())
}

/// Names ranges of shards, as in `shard 3` or `shards 1-4, 7`.
fn ranges(ranges: &[Range<u64>]) -> String {
    let name = |&Range { start, end }: &Range<u64>| {
        if start + 1 == end { end.to_string() } else { format!("{}-{end}", start + 1) }
    };
    let is_one = matches!(ranges, [only] if only.start + 1 == only.end);
    let names = abridged(ranges.iter().map(name).collect(), "ranges");
    format!("{} {}", if is_one { "shard" } else { "shards" }, names.join(", "))
}

pub fn abridged(mut items: Vec<String>, what: &str) -> Vec<String> {
    if items.len() > MAX_NAMED + 1 {
        let rest = items.len() - MAX_NAMED;
        items.truncate(MAX_NAMED);
        items.push(format!("and {rest} more {what}"));
    }
    items
}
