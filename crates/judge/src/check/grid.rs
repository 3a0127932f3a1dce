//! Reads an answer to a grid of squares.
//!
//! The reader of problems refuses a configuration whose pieces share a cell. In an answer, that is
//! a fault of content, so this one keeps it for the verifier.

use super::Criteria;
use super::claim::Claim;
use crate::language::say;
use format::Note;
use format::squares::{exported_number, words};
use format::stream::Dialect;
use format::text::counted;
use puzzle::{Board, Placement, Puzzle, Value};

const HEADER: usize = 2;
const PIECE_LINE: usize = 6;

/// The numbers of a line that holds nothing else but marks. One too many is enough to refuse it.
pub fn numbers(text: &[u8]) -> Option<Vec<i64>> {
    let is_mark = |byte: &u8| byte.is_ascii_control() || b"|{}<>@".contains(byte);
    // What is left of an unfinished string, or of another encoding.
    let is_stray = |word: &[u8]| word.iter().all(|byte| !byte.is_ascii()) || word == b":";
    let words = words(text).flat_map(|word| word.split(is_mark)).filter(|word| !is_stray(word));
    let numbers: Vec<i64> =
        words.take(PIECE_LINE + 1).map(exported_number).collect::<Option<_>>()?;
    (numbers.len() >= HEADER).then_some(numbers)
}

/// A banner that was not given its own line, and the header that follows it.
pub fn split_header(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = text.iter().rposition(|byte| !matches!(byte, b'0'..=b'9' | b' '))?;
    let (banner, header) = text.split_at(end + 1);
    (numbers(header)?.len() == HEADER).then_some((banner, header))
}

/// A configuration, while its lines come.
pub struct OpenGrid {
    pub first_line: u64,
    pub last_line: u64,
    /// The first line with marks that our own configurations lack.
    pub ornament: Option<u64>,
    grid: Result<Puzzle<4>, Note>,
    criteria: Criteria,
}

impl OpenGrid {
    /// Starts at a header, or at a piece whose header is lost.
    pub fn start(line: u64, text: &[u8], numbers: &[i64], criteria: Criteria) -> Option<Self> {
        let (most, language) = (Board::MAX_SIDE as i64, criteria.language);
        let grid = match *numbers {
            [rows, cols] if (1..=most).contains(&rows) && (1..=most).contains(&cols) => {
                Ok(Puzzle::new(Board::grid(rows as usize, cols as usize), Vec::new()))
            }
            [rows, cols] => Err(say!(
                language,
                "no grid is {rows} x {cols}",
                "aucune grille ne fait {rows} x {cols}"
            )),
            // Unplaced pieces are an echo of the problem.
            [.., -1, -1] => return None,
            _ if numbers.len() == PIECE_LINE => Err(say!(
                language,
                "the line 'ROWS COLS' is missing",
                "la ligne 'LIGNES COLONNES' manque"
            )),
            _ => return None,
        };
        let grid = grid.map_err(|text| Note { line, text });
        Some(Self {
            first_line: line,
            last_line: line,
            ornament: ornament(line, text),
            grid,
            criteria,
        })
    }

    /// Takes what a line of rules says. Only the problem's rules judge the answer.
    pub fn state(&mut self, stated: Dialect) {
        if let Ok(grid) = &mut self.grid
            && grid.pieces.is_empty()
        {
            grid.rules = stated.rules();
            self.criteria.dialect = self.criteria.dialect.or(stated);
        }
    }

    /// Whether the line is one of this grid's. A damaged grid goes on up to the next header.
    pub fn takes(&self, numbers: &[i64]) -> bool {
        numbers.len() != HEADER && self.missing() != Some(0)
    }

    /// Whether some of the pieces have come, and not all.
    pub fn is_under_way(&self) -> bool {
        self.last_line > self.first_line && self.missing().is_some_and(|missing| missing > 0)
    }

    fn missing(&self) -> Option<usize> {
        self.grid.as_ref().ok().map(|grid| grid.board.cells() - grid.pieces.len())
    }

    pub fn add(&mut self, line: u64, text: &[u8], numbers: &[i64]) {
        self.last_line = line;
        self.ornament = self.ornament.or(ornament(line, text));
        if let Ok(grid) = &mut self.grid
            && let Err(text) = add_piece(grid, numbers, self.criteria)
        {
            self.grid = Err(Note { line, text });
        }
    }

    pub fn finish(self) -> Claim {
        match self.grid {
            Ok(grid) if grid.pieces.len() == grid.board.cells() => Claim::Grid(grid),
            Ok(Puzzle { board, pieces, .. }) => {
                let [found, trouve] = ["piece", "pièce"].map(|noun| counted(pieces.len(), noun));
                let wanted = board.cells();
                let text = say!(
                    self.criteria.language,
                    "the configuration ends after {found}, not {wanted}",
                    "la configuration s'arrête après {trouve} au lieu de {wanted}"
                );
                Claim::Unreadable(Note { line: self.last_line, text })
            }
            Err(damage) => Claim::Unreadable(damage),
        }
    }
}

fn ornament(line: u64, text: &[u8]) -> Option<u64> {
    text.iter().any(|mark| !matches!(mark, b'0'..=b'9' | b'-' | b' ')).then_some(line)
}

fn add_piece(grid: &mut Puzzle<4>, numbers: &[i64], criteria: Criteria) -> Result<(), String> {
    let (language, conventions) = (criteria.language, criteria.dialect.conventions);
    let (piece, number) = (grid.pieces.len(), grid.pieces.len() + 1);
    let (colours, position) = match *numbers {
        [a, b, c, d] | [a, b, c, d, -1, -1] => ([a, b, c, d], None),
        [a, b, c, d, row, col] => ([a, b, c, d], Some((row, col))),
        _ => {
            return Err(say!(
                language,
                "piece {number} needs four colours and a position",
                "il faut à la pièce {number} quatre couleurs et une position"
            ));
        }
    };
    if let Some(colour) = colours.iter().find(|&&colour| Value::try_from(colour).is_err()) {
        return Err(say!(language, "{colour} is not a colour", "{colour} n'est pas une couleur"));
    }
    grid.pieces.push(conventions.piece(colours.map(|colour| colour as Value)));
    let Some((row, col)) = position else { return Ok(()) };
    let index = |number: i64, count| {
        usize::try_from(number).ok()?.checked_sub(conventions.base).filter(|&index| index < count)
    };
    let (row, col) = (index(row, grid.board.rows()).zip(index(col, grid.board.cols())))
        .ok_or_else(|| {
            say!(
                language,
                "piece {number} lies off the board, at ({row},{col})",
                "la pièce {number} est hors de la grille, en ({row},{col})"
            )
        })?;
    grid.placed.push(Placement { piece, cell: grid.board.cell(row, col) });
    Ok(())
}
