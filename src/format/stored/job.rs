//! What a stored file is about: a puzzle, a question and a shard.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::io::Read;

use super::envelope::{Reader, Writer, numbers, pairs};
use crate::format::Note;
use crate::format::triominos::{symbol, value_of};
use crate::puzzle::{AnyPuzzle, Board, Placement, Puzzle, Rules, Value, either};
use crate::search::resumable::Job;
use crate::search::{Cursor, Mode, Query, Shard};
use crate::verify::Verifier;

pub const MAX_SHARDS: u64 = 1_000_000;

impl Job {
    /// The oldest version of the format of shards that can hold it.
    pub(super) fn version(&self) -> u32 {
        if self.puzzle.other_rules().is_some() { 2 } else { 1 }
    }

    pub(super) fn write(&self, writer: &mut Writer, out: &mut Vec<u8>) {
        writer.field(out, "shard", shard_name(self.shard));
        writer.field(out, "question", self.query);
        self.puzzle.store(writer, out);
    }

    pub(super) fn read(
        reader: &mut Reader<impl Read>,
        has_rules: Option<bool>,
    ) -> Result<Self, Note> {
        let shard = reader.field("shard", parse_shard)?;
        let query = reader.field("question", Query::parse)?;
        Ok(Self { puzzle: AnyPuzzle::load(reader, has_rules)?, query, shard })
    }
}

impl AnyPuzzle {
    fn other_rules(&self) -> Option<Rules> {
        let Self::Grid(grid) = self else { return None };
        Some(grid.rules).filter(|&rules| rules != Rules::standard::<4>())
    }

    pub(super) fn store(&self, writer: &mut Writer, out: &mut Vec<u8>) {
        let (board, faces, placed) = match self {
            AnyPuzzle::Pyramid(Puzzle { board, pieces, placed, .. }) => {
                (format!("pyramid {}", board.rows()), pieces.as_flattened(), placed)
            }
            AnyPuzzle::Grid(Puzzle { board, pieces, placed, .. }) => {
                (format!("grid {} {}", board.rows(), board.cols()), pieces.as_flattened(), placed)
            }
        };
        writer.field(out, "board", board);
        if let Some(Rules { rim, turns }) = self.other_rules() {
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
    pub(super) fn load(
        reader: &mut Reader<impl Read>,
        has_rules: Option<bool>,
    ) -> Result<Self, Note> {
        let mut puzzle = reader.field("board", AnyPuzzle::parse_board)?;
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
    Some(Rules { rim: rim.parse().ok()?, turns: turns == "turns" })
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

impl AnyPuzzle {
    /// Whether these faces, cell after cell, are a solution.
    pub fn is_solved_by(&self, faces: &[Value], verifier: &mut Verifier) -> bool {
        faces.len() == self.faces()
            && either!(self, puzzle => verifier.solution(puzzle, faces.as_chunks().0).is_ok())
    }

    pub(super) fn admits(&self, cursor: &Cursor) -> bool {
        either!(self, puzzle => cursor.fits(puzzle))
    }

    /// A board, still without its pieces.
    fn parse_board(text: &str) -> Option<Self> {
        let (shape, size) = text.split_once(' ')?;
        match (shape, &numbers(size)?[..]) {
            ("pyramid", &[rows @ 1..=Board::MAX_ROWS]) => {
                Some(Self::Pyramid(Puzzle::new(Board::pyramid(rows), Vec::new())))
            }
            ("grid", &[rows @ 1..=Board::MAX_SIDE, cols @ 1..=Board::MAX_SIDE]) => {
                Some(Self::Grid(Puzzle::new(Board::grid(rows, cols), Vec::new())))
            }
            _ => None,
        }
    }
}

impl Query {
    fn parse(text: &str) -> Option<Self> {
        let (text, at_most) = match text.split_once(" limit ") {
            Some((text, limit)) => (text, limit.parse().ok()?),
            None => (text, u64::MAX),
        };
        let rotated = text.strip_suffix(" up-to-rotation");
        let mode = match rotated.unwrap_or(text) {
            "first" if rotated.is_none() && at_most == u64::MAX => return Some(Self::FIRST),
            "count" => Mode::Count,
            "all" => Mode::All,
            _ => return None,
        };
        Some(Self { mode, up_to_rotation: rotated.is_some(), at_most })
    }
}

impl Display for Query {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.mode {
            Mode::First | Mode::Canonical => return formatter.write_str("first"),
            Mode::Count => formatter.write_str("count")?,
            Mode::All => formatter.write_str("all")?,
        }
        if self.up_to_rotation {
            formatter.write_str(" up-to-rotation")?;
        }
        if self.at_most < u64::MAX {
            write!(formatter, " limit {}", self.at_most)?;
        }
        Ok(())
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
