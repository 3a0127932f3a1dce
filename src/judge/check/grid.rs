//! Reads an answer to a grid of squares.
//!
//! The reader of problems refuses a configuration whose pieces share a cell. In an answer, that is
//! a fault of content, so this one keeps it for the verifier.

use super::claim::Claim;
use crate::format::squares::{Conventions, number, words};
use crate::format::stream::Note;
use crate::format::text::counted;
use crate::puzzle::{Board, Placement, Puzzle, Value};

const HEADER: usize = 2;
const PIECE_LINE: usize = 6;

/// The numbers of a line that holds nothing else. One too many is enough to refuse it.
pub fn numbers(text: &[u8]) -> Option<Vec<i64>> {
    let numbers: Vec<i64> = words(text).take(PIECE_LINE + 1).map(number).collect::<Option<_>>()?;
    (numbers.len() >= HEADER).then_some(numbers)
}

/// A configuration, while its lines come.
pub struct OpenGrid {
    pub first_line: u64,
    pub last_line: u64,
    /// The first line with marks that our own configurations lack.
    pub ornament: Option<u64>,
    grid: Result<Puzzle<4>, Note>,
}

impl OpenGrid {
    /// Starts at a header, or at a piece whose header is lost.
    pub fn start(line: u64, text: &[u8], numbers: &[i64]) -> Option<Self> {
        let most = Board::MAX_SIDE as i64;
        let grid = match *numbers {
            [rows, cols] if (1..=most).contains(&rows) && (1..=most).contains(&cols) => {
                Ok(Puzzle::new(Board::grid(rows as usize, cols as usize), Vec::new()))
            }
            [rows, cols] => Err(format!("no grid is {rows} x {cols}")),
            _ if numbers.len() == PIECE_LINE => Err("the line 'ROWS COLS' is missing".to_owned()),
            _ => return None,
        };
        let grid = grid.map_err(|text| Note { line, text });
        Some(Self { first_line: line, last_line: line, ornament: ornament(line, text), grid })
    }

    /// Whether the line is one of this grid's. A damaged grid goes on up to the next header.
    pub fn takes(&self, numbers: &[i64]) -> bool {
        let is_full = self.grid.as_ref().is_ok_and(|grid| grid.pieces.len() == grid.board.cells());
        numbers.len() != HEADER && !is_full
    }

    pub fn add(&mut self, line: u64, text: &[u8], numbers: &[i64], conventions: Conventions) {
        self.last_line = line;
        self.ornament = self.ornament.or(ornament(line, text));
        if let Ok(grid) = &mut self.grid
            && let Err(text) = add_piece(grid, numbers, conventions)
        {
            self.grid = Err(Note { line, text });
        }
    }

    pub fn finish(self) -> Claim {
        match self.grid {
            Ok(grid) if grid.pieces.len() == grid.board.cells() => Claim::Grid(grid),
            Ok(Puzzle { board, pieces, .. }) => {
                let (found, wanted) = (counted(pieces.len(), "piece"), board.cells());
                let text = format!("the configuration ends after {found}, not {wanted}");
                Claim::Unreadable(Note { line: self.last_line, text })
            }
            Err(damage) => Claim::Unreadable(damage),
        }
    }
}

fn ornament(line: u64, text: &[u8]) -> Option<u64> {
    text.iter().any(|mark| !matches!(mark, b'0'..=b'9' | b'-' | b' ')).then_some(line)
}

fn add_piece(
    grid: &mut Puzzle<4>,
    numbers: &[i64],
    conventions: Conventions,
) -> Result<(), String> {
    let piece = grid.pieces.len();
    let (colours, position) = match *numbers {
        [a, b, c, d] | [a, b, c, d, -1, -1] => ([a, b, c, d], None),
        [a, b, c, d, row, col] => ([a, b, c, d], Some((row, col))),
        _ => return Err(format!("piece {} needs four colours and a position", piece + 1)),
    };
    if let Some(colour) = colours.iter().find(|&&colour| Value::try_from(colour).is_err()) {
        return Err(format!("{colour} is not a colour"));
    }
    grid.pieces.push(conventions.piece(colours.map(|colour| colour as Value)));
    let Some((row, col)) = position else { return Ok(()) };
    let index = |number: i64, count| {
        usize::try_from(number).ok()?.checked_sub(conventions.base).filter(|&index| index < count)
    };
    let (row, col) = (index(row, grid.board.rows()).zip(index(col, grid.board.cols())))
        .ok_or_else(|| format!("piece {} lies off the board, at ({row},{col})", piece + 1))?;
    grid.placed.push(Placement { piece, cell: grid.board.cell(row, col) });
    Ok(())
}
