//! What a stored file is about: a puzzle, a question and a shard.

use std::collections::BTreeSet;
use std::io::Read;

use super::envelope::{Reader, Writer, numbers, pairs};
use format::Note;
use format::list::max_values;
use format::rules::parse_match;
use puzzle::verify::Verifier;
use puzzle::{AnyPuzzle, Board, Names, Placement, Puzzle, Rules, Value, either};
use search::resumable::Job;
use search::{Cursor, Mode, Query, Shard};

pub const MAX_SHARDS: u64 = 1_000_000;

/// The oldest version of the format of shards that can hold a job.
pub(super) fn shard_version(job: &Job) -> u32 {
    let has_rules = either!(&job.puzzle, puzzle => has_other_rules(puzzle));
    if has_notation(&job.puzzle) { 3 } else { 1 + u32::from(has_rules) }
}

pub(super) fn write_job(job: &Job, writer: &mut Writer, out: &mut Vec<u8>) {
    writer.field(out, "shard", shard_name(job.shard));
    writer.field(out, "question", query_name(job.query));
    write_puzzle(&job.puzzle, writer, out);
}

pub(super) fn read_job(
    reader: &mut Reader<impl Read>,
    has_rules: Option<bool>,
) -> Result<Job, Note> {
    let shard = reader.field("shard", parse_shard)?;
    let query = reader.field("question", parse_query)?;
    Ok(Job { puzzle: read_puzzle(reader, has_rules)?, query, shard })
}

fn has_other_rules<const S: usize>(puzzle: &Puzzle<S>) -> bool {
    puzzle.rules != Rules::standard::<S>()
}

/// Whether a puzzle needs the line `notation`, which only the later versions of each format have.
/// Halves, named colours and pyramids that are written as lists need it.
pub(super) fn has_notation(any: &AnyPuzzle) -> bool {
    match any {
        AnyPuzzle::Pyramid(pyramid) => pyramid.is_list() || !pyramid.placed.is_empty(),
        AnyPuzzle::Grid(grid) => grid.rules.halves || !grid.names.is_empty(),
    }
}

pub(super) fn write_puzzle(any: &AnyPuzzle, writer: &mut Writer, out: &mut Vec<u8>) {
    let board = match any {
        AnyPuzzle::Pyramid(pyramid) => format!("pyramid {}", pyramid.board.rows()),
        AnyPuzzle::Grid(grid) => format!("grid {} {}", grid.board.rows(), grid.board.cols()),
    };
    writer.field(out, "board", board);
    either!(any, puzzle => {
        let Rules { rim, turns, halves } = puzzle.rules;
        if has_notation(any) {
            let names = puzzle.names.as_slice().iter().map(String::as_str);
            let matching = if halves { "halves" } else { "equal" };
            writer.list(out, "notation", [matching].into_iter().chain(names));
        }
        if has_notation(any) || has_other_rules(puzzle) {
            let turns = if turns { "turns" } else { "no-turns" };
            writer.field(out, "rules", format_args!("{rim} {turns}"));
        }
        writer.list(out, "pieces", puzzle.pieces.as_flattened());
        let placed = puzzle.placed.iter().map(|at| format!("{}:{}", at.piece, at.cell));
        writer.list(out, "placed", placed);
    });
}

/// Reads a puzzle. `has_rules` says whether a grid has the line `rules`, if the file's version
/// settles that.
pub(super) fn read_puzzle(
    reader: &mut Reader<impl Read>,
    has_rules: Option<bool>,
) -> Result<AnyPuzzle, Note> {
    let mut any = reader.field("board", parse_board)?;
    either!(&mut any, puzzle => read_pieces(reader, puzzle, has_rules))?;
    Ok(any)
}

/// Reads everything after the line `board`.
fn read_pieces<const S: usize>(
    reader: &mut Reader<impl Read>,
    puzzle: &mut Puzzle<S>,
    has_rules: Option<bool>,
) -> Result<(), Note> {
    let (is_grid, mut halves) = (!Board::<S>::IS_PYRAMID, false);
    puzzle.was_list = reader.is_at("notation");
    if puzzle.was_list {
        (halves, puzzle.names) = reader.field("notation", parse_notation::<S>)?;
    }
    // Names and halves take small values. Only the colours of a plain grid may be any number.
    let end_of_values = match puzzle.names.as_slice().len() {
        0 if halves => max_values::<S>() / 2 * 2 + 1,
        0 if is_grid => usize::MAX,
        0 => max_values::<S>() + 1,
        names => names,
    };
    let is_value = |value: &Value| end_of_values == usize::MAX || (*value as usize) < end_of_values;
    if puzzle.was_list || (is_grid && has_rules.unwrap_or(reader.is_at("rules"))) {
        let is_allowed =
            |rules: &Rules| (is_grid || rules.turns) && rules.rim.colour().iter().all(is_value);
        puzzle.rules =
            reader.field("rules", |text| parse_rules(text, halves).filter(is_allowed))?;
    }
    let are_faces = |faces: &Vec<Value>| {
        faces.len() == S * puzzle.board.cells()
            && faces.iter().all(is_value)
            && has_few_colours(faces)
    };
    let faces = reader.field("pieces", |text| numbers(text).filter(are_faces))?;
    puzzle.pieces = faces.as_chunks().0.to_vec();
    let is_allowed = |placed: &Vec<Placement>| placed.is_empty() || puzzle.is_list();
    puzzle.placed = reader
        .field("placed", |text| parse_placed(text, puzzle.board.cells()).filter(is_allowed))?;
    Ok(())
}

/// Reads `halves` or `equal`, and then the name of each value if there are names.
fn parse_notation<const S: usize>(text: &str) -> Option<(bool, Names)> {
    let mut words = text.split_ascii_whitespace();
    let halves = parse_match(words.next()?)?;
    let names: Vec<String> = words.map(String::from).collect();
    let is_sound = names.len() <= max_values::<S>() + 1
        && (names.is_empty() || !halves || names.len() % 2 == 1)
        && names.iter().collect::<BTreeSet<_>>().len() == names.len()
        && !text.contains(char::is_control);
    is_sound.then(|| (halves, Names::new(names)))
}

fn parse_rules(text: &str, halves: bool) -> Option<Rules> {
    let (rim, turns @ ("turns" | "no-turns")) = text.split_once(' ')? else { return None };
    Some(Rules { rim: rim.parse().ok()?, turns: turns == "turns", halves })
}

fn has_few_colours(faces: &[Value]) -> bool {
    let colours: BTreeSet<_> = faces.iter().filter(|&&colour| colour != 0).collect();
    colours.len() <= Board::MAX_COLOURS
}

fn parse_placed(text: &str, cells: usize) -> Option<Vec<Placement>> {
    let placed = pairs(text, |piece, cell| Placement { piece, cell })?;
    let mut taken = BTreeSet::new();
    let is_sound = placed.is_sorted_by(|one, next| one.piece < next.piece)
        && placed.iter().all(|at| at.piece.max(at.cell) < cells && taken.insert(at.cell));
    is_sound.then_some(placed)
}

/// Whether these faces, cell after cell, are a solution.
pub fn is_solved_by(any: &AnyPuzzle, faces: &[Value], verifier: &mut Verifier) -> bool {
    faces.len() == any.faces()
        && either!(any, puzzle => verifier.solution(puzzle, faces.as_chunks().0).is_ok())
}

pub(super) fn admits(any: &AnyPuzzle, cursor: &Cursor) -> bool {
    either!(any, puzzle => cursor.fits(puzzle))
}

/// A board, still without its pieces.
fn parse_board(text: &str) -> Option<AnyPuzzle> {
    let (shape, size) = text.split_once(' ')?;
    match (shape, &numbers(size)?[..]) {
        ("pyramid", &[rows @ 1..=Board::MAX_ROWS]) => {
            Some(AnyPuzzle::Pyramid(Puzzle::new(Board::pyramid(rows), Vec::new())))
        }
        ("grid", &[rows @ 1..=Board::MAX_SIDE, cols @ 1..=Board::MAX_SIDE]) => {
            Some(AnyPuzzle::Grid(Puzzle::new(Board::grid(rows, cols), Vec::new())))
        }
        _ => None,
    }
}

fn parse_query(text: &str) -> Option<Query> {
    let (text, at_most) = match text.split_once(" limit ") {
        Some((text, limit)) => (text, limit.parse().ok()?),
        None => (text, Query::NO_LIMIT),
    };
    let rotated = text.strip_suffix(" up-to-rotation");
    let mode = match rotated.unwrap_or(text) {
        "first" if rotated.is_none() && at_most == Query::NO_LIMIT => return Some(Query::FIRST),
        "count" => Mode::Count,
        "all" => Mode::All,
        _ => return None,
    };
    Some(Query { mode, up_to_rotation: rotated.is_some(), at_most })
}

/// The words by which a file names a query, such as `count up-to-rotation limit 5`.
pub fn query_name(query: Query) -> String {
    let mode = match query.mode {
        Mode::First | Mode::Canonical => return "first".into(),
        Mode::Count => "count",
        Mode::All => "all",
    };
    let rotation = if query.up_to_rotation { " up-to-rotation" } else { "" };
    match query.at_most {
        Query::NO_LIMIT => format!("{mode}{rotation}"),
        limit => format!("{mode}{rotation} limit {limit}"),
    }
}

/// Reads `I/N`, with `I` from 1.
pub fn parse_shard(text: &str) -> Option<Shard> {
    let (number, count) = text.split_once('/')?;
    let (index, count) = (number.parse::<u64>().ok()?.checked_sub(1)?, count.parse().ok()?);
    (index < count && count <= MAX_SHARDS).then_some(Shard { index, count })
}

pub fn shard_name(shard: Shard) -> String {
    format!("{}/{}", shard.index + 1, shard.count)
}
