//! The lines that checkpoints and shards share: the solutions, the order of cells and the totals.

use std::io::Read;

use super::envelope::{Reader, Writer, numbers, pairs};
use super::job::{admits, is_solved_by};
use format::Note;
use puzzle::Value;
use puzzle::verify::Verifier;
use search::resumable::{Completion, Job, Standing};
use search::{Mode, Stage, Symmetry, VariableOrder};

pub(super) fn completion_name(completion: Completion) -> &'static str {
    match completion {
        Completion::Found => "found",
        Completion::Exhausted => "exhausted",
        Completion::Unfinished => "unfinished",
    }
}

pub(super) fn parse_completion(text: &str) -> Option<Completion> {
    let states = [Completion::Found, Completion::Exhausted, Completion::Unfinished];
    states.into_iter().find(|&completion| completion_name(completion) == text)
}

/// Writes the lines that follow the `solution` lines.
pub(super) fn write_standing(standing: &Standing, writer: &mut Writer, out: &mut Vec<u8>) {
    if let Some(VariableOrder { stages, symmetry, shard_depth }) = &standing.order {
        writer.list(out, "route", stages.iter().map(|at| format!("{}:{}", at.cell, at.lead)));
        writer.field(out, "symmetry", symmetry_name(*symmetry));
        writer.field(out, "depth", shard_depth);
    }
    writer.field(out, "state", completion_name(standing.completion));
    writer.field(out, "solutions", standing.solutions);
    writer.field(out, "nodes", standing.nodes);
}

/// Reads from the `solution` lines on, and shows each of them to `visit`.
pub(super) fn read_standing(
    reader: &mut Reader<impl Read>,
    job: &Job,
    visit: impl FnMut(&[Value]),
) -> Result<Standing, Note> {
    let listed = read_solutions(reader, job, visit)?;
    let order = reader.is_at("route").then(|| read_order(reader)).transpose()?;
    let completion = reader.field("state", parse_completion)?;
    let agrees = |&solutions: &u128| {
        listed == if job.query.mode == Mode::Count { 0 } else { solutions }
            && solutions <= job.query.at_most
            && (completion != Completion::Found || solutions == job.query.at_most)
    };
    let solutions = reader.field("solutions", |text| text.parse().ok().filter(agrees))?;
    // The bound is far above any real search, and leaves a resumed one no risk of overflow.
    let nodes = reader.field("nodes", |text| text.parse().ok().filter(|&n| n < 1 << 62))?;
    let standing = Standing { order, completion, solutions, nodes };
    if standing.cursor(&[], 0).is_some_and(|start| !admits(&job.puzzle, &start)) {
        return Err(reader.flaw("damaged: the route does not fit the puzzle"));
    }
    Ok(standing)
}

fn read_solutions(
    reader: &mut Reader<impl Read>,
    job: &Job,
    mut visit: impl FnMut(&[Value]),
) -> Result<u128, Note> {
    let (mut verifier, mut listed) = (Verifier::default(), 0);
    while reader.is_at("solution") {
        let solves = |faces: &Vec<Value>| is_solved_by(&job.puzzle, faces, &mut verifier);
        visit(&reader.field("solution", |text| numbers(text).filter(solves))?);
        listed += 1;
    }
    Ok(listed)
}

fn read_order(reader: &mut Reader<impl Read>) -> Result<VariableOrder, Note> {
    Ok(VariableOrder {
        stages: reader.field("route", |text| pairs(text, |cell, lead| Stage { cell, lead }))?,
        symmetry: reader.field("symmetry", parse_symmetry)?,
        shard_depth: reader.number("depth")?,
    })
}

fn symmetry_name(symmetry: Symmetry) -> String {
    match symmetry {
        Symmetry::Kept => "kept".into(),
        Symmetry::Centre => "centre".into(),
        Symmetry::Orbit => "orbit".into(),
        Symmetry::Corner { piece } => format!("corner {piece}"),
    }
}

fn parse_symmetry(text: &str) -> Option<Symmetry> {
    match text {
        "kept" => Some(Symmetry::Kept),
        "centre" => Some(Symmetry::Centre),
        "orbit" => Some(Symmetry::Orbit),
        _ => Some(Symmetry::Corner { piece: text.strip_prefix("corner ")?.parse().ok()? }),
    }
}
