//! What a stored file is about: a puzzle, a question and a shard.

use std::collections::BTreeSet;
use std::io::Read;

use super::envelope::{Reader, Writer, numbers, pairs};
use format::Note;
use format::triominos::{symbol, value_of};
use puzzle::verify::Verifier;
use puzzle::{AnyPuzzle, Board, Placement, Puzzle, Rules, Value, either};
use search::resumable::Job;
use search::{Cursor, Mode, Query, Shard};

pub const MAX_SHARDS: u64 = 1_000_000;

/// The oldest version of the format of shards that can hold it.
pub(super) fn shard_version(job: &Job) -> u32 {
    if other_rules(&job.puzzle).is_some() { 2 } else { 1 }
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

fn other_rules(any: &AnyPuzzle) -> Option<Rules> {
    let AnyPuzzle::Grid(grid) = any else { return None };
    Some(grid.rules).filter(|&rules| rules != Rules::standard::<4>())
}

pub(super) fn write_puzzle(any: &AnyPuzzle, writer: &mut Writer, out: &mut Vec<u8>) {
    let (board, faces, placed) = match any {
        AnyPuzzle::Pyramid(Puzzle { board, pieces, placed, .. }) => {
            (format!("pyramid {}", board.rows()), pieces.as_flattened(), placed)
        }
        AnyPuzzle::Grid(Puzzle { board, pieces, placed, .. }) => {
            (format!("grid {} {}", board.rows(), board.cols()), pieces.as_flattened(), placed)
        }
    };
    writer.field(out, "board", board);
    if let Some(Rules { rim, turns, .. }) = other_rules(any) {
        writer.field(
            out,
            "rules",
            format_args!("{rim} {}", if turns { "turns" } else { "no-turns" }),
        );
    }
    writer.list(out, "pieces", faces);
    writer.list(out, "placed", placed.iter().map(|at| format!("{}:{}", at.piece, at.cell)));
}

/// The line `rules` may be there or not, unless `has_rules` says which.
pub(super) fn read_puzzle(
    reader: &mut Reader<impl Read>,
    has_rules: Option<bool>,
) -> Result<AnyPuzzle, Note> {
    let mut puzzle = reader.field("board", parse_board)?;
    match &mut puzzle {
        AnyPuzzle::Pyramid(pyramid) => {
            let is_symbol = |&value: &Value| value_of(symbol(value)) == Some(value);
            read_pieces(reader, pyramid, |faces| faces.iter().all(is_symbol))?;
            reader.field("placed", |text| text.is_empty().then_some(()))?;
        }
        AnyPuzzle::Grid(grid) => {
            if has_rules.unwrap_or(reader.is_at("rules")) {
                grid.rules = reader.field("rules", parse_rules)?;
            }
            read_pieces(reader, grid, has_few_colours)?;
            grid.placed = reader.field("placed", |text| parse_placed(text, grid.board))?;
        }
    }
    Ok(puzzle)
}

fn read_pieces<const S: usize>(
    reader: &mut Reader<impl Read>,
    puzzle: &mut Puzzle<S>,
    allows: impl Fn(&[Value]) -> bool,
) -> Result<(), Note> {
    let is_whole = |faces: &Vec<Value>| faces.len() == S * puzzle.board.cells() && allows(faces);
    let faces = reader.field("pieces", |text| numbers(text).filter(is_whole))?;
    puzzle.pieces = faces.as_chunks().0.to_vec();
    Ok(())
}

fn parse_rules(text: &str) -> Option<Rules> {
    let (rim, turns @ ("turns" | "no-turns")) = text.split_once(' ')? else { return None };
    Some(Rules { rim: rim.parse().ok()?, turns: turns == "turns", halves: false })
}

fn has_few_colours(faces: &[Value]) -> bool {
    let colours: BTreeSet<_> = faces.iter().filter(|&&colour| colour != 0).collect();
    colours.len() <= Board::MAX_COLOURS
}

fn parse_placed(text: &str, board: Board<4>) -> Option<Vec<Placement>> {
    let placed = pairs(text, |piece, cell| Placement { piece, cell })?;
    let mut taken = BTreeSet::new();
    let is_sound = placed.is_sorted_by(|one, next| one.piece < next.piece)
        && placed.iter().all(|at| at.piece.max(at.cell) < board.cells() && taken.insert(at.cell));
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
