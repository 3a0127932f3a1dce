//! Files of hints: a line `PIECE COLUMN ROW TURNS` for each placed piece.
//!
//! Programs count from 0 or from 1, put the row or the column first, and turn either way. Every
//! such reading is tried, and a file is accepted only if those that fit give the same board.

use crate::Note;
use crate::classify::LineKind;
use crate::conventions::Conventions;
use crate::dialects::row::cells;
use crate::lines::Line;
use crate::messages::{Message, exchange};
use crate::report::Report;
use crate::text::quote;
use crate::words::{exported_number, words};
use puzzle::fits::Pose;
use puzzle::{Placement, Puzzle, turned};

/// What a header may call each number of a hint. Accented letters are ignored, because their bytes
/// depend on the encoding, so `pice` stands for `pièce`.
const NAMES: [&[&str]; 4] = [
    &["piece", "pice", "tile", "tuile", "id"],
    &["column", "col", "x", "colonne"],
    &["row", "line", "y", "ligne"],
    &["turns", "turn", "rotation", "rotations", "rot", "orientation", "clockwise", "anticlockwise"],
];

/// The ways in which files differ: the option that settles each, and its two values.
pub const CHOICES: [(&str, [&str; 2]); 4] = [
    ("--hint-pieces-from", ["0", "1"]),
    ("--hint-cells-from", ["0", "1"]),
    ("--hint-order", ["column-row", "row-column"]),
    ("--hint-turns", ["anticlockwise", "clockwise"]),
];
const ORDER: usize = 2;
const DIRECTION: usize = 3;

/// For each of the [`CHOICES`], the index of its value.
type Reading = [usize; 4];

#[derive(Clone, Copy)]
struct Hint {
    line: u64,
    numbers: [usize; 4],
}

#[derive(Default)]
pub struct Hints {
    hints: Vec<Hint>,
    /// Where each number is, if a header has named the columns.
    columns: Option<[usize; 4]>,
    /// For each of the [`CHOICES`], the index of the value that an option or the header gives.
    stated: [Option<usize>; 4],
}

/// A grid with its hints in place, under one reading.
pub struct Hinted {
    pub grid: Puzzle<4>,
    /// One for each hint.
    pub poses: Vec<Pose<4>>,
    reading: Reading,
}

impl Hints {
    pub fn new(stated: [Option<usize>; 4]) -> Self {
        Self { stated, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.hints.is_empty()
    }

    /// Takes a hint or a comment, or else, above the first hint, a count, a title or a header.
    pub fn add(&mut self, line: Line) -> Result<(), Note> {
        let text = line.text.trim_ascii();
        let is_title = || !text.iter().any(u8::is_ascii_digit);
        match (self.numbers(line.text), LineKind::of(line)) {
            (_, LineKind::Comment) if self.is_empty() => {
                let start = text.iter().take_while(|byte| b"#/ ".contains(byte)).count();
                // A longer comment is a sentence, even if it has the words of a header.
                if fields(&text[start..]).count() == NAMES.len() {
                    self.take_header(&text[start..]);
                }
            }
            (_, LineKind::Blank | LineKind::Comment | LineKind::Rules) => {}
            (Some(numbers), _) => self.hints.push(Hint { line: line.number, numbers }),
            _ if words(text).next() == Some(b"c") => {}
            (_, LineKind::Numbers(1)) if self.is_empty() => {}
            _ if self.is_empty() && self.take_header(line.text) => {}
            _ if self.is_empty() && named_columns(text).iter().flatten().count() >= 2 => {
                return Err(exchange::hint_header(&quote(text)).at(line.number));
            }
            _ if self.is_empty() && is_title() => {}
            _ => {
                return Err(exchange::not_a_hint(&quote(text)).at(line.number));
            }
        }
        Ok(())
    }

    /// Obeys a line that names all four columns. Returns whether the line does.
    fn take_header(&mut self, text: &[u8]) -> bool {
        let [Some(piece), Some(col), Some(row), Some(turns)] = named_columns(text) else {
            return false;
        };
        // The numbers are stored with the column before the row.
        (self.columns, self.stated[ORDER]) = (Some([piece, col, row, turns]), Some(0));
        let is_said = |value: &&str| words(text).any(|word| is_name(word, value));
        let direction = CHOICES[DIRECTION].1.iter().position(is_said);
        self.stated[DIRECTION] = self.stated[DIRECTION].or(direction);
        true
    }

    fn numbers(&self, text: &[u8]) -> Option<[usize; 4]> {
        let number = |word| usize::try_from(exported_number(word)?).ok();
        let numbers: Option<Vec<usize>> = match self.columns {
            Some(columns) => columns.iter().map(|&at| number(fields(text).nth(at)?)).collect(),
            None => words(text).take(5).map(number).collect(),
        };
        numbers?.try_into().ok()
    }

    /// Places the pieces, or names the options that an ambiguous file needs.
    ///
    /// A reading that leaves a conflict is set aside, then one whose grid `is_refuted`, unless that
    /// would leave no reading at all.
    pub fn place(
        &self,
        grid: &Puzzle<4>,
        mut is_refuted: impl FnMut(&Puzzle<4>) -> bool,
    ) -> Result<Hinted, Note> {
        let mut fitting = self.possible_readings(grid)?;
        let mut has_conflict =
            |grid: &Puzzle<4>| !Report::new(grid, Conventions::default()).conflicts.is_empty();
        let are_alike = |all: &[Hinted]| all.iter().all(|one| one.grid == all[0].grid);
        for is_unfit in [&mut has_conflict as &mut dyn FnMut(&Puzzle<4>) -> bool, &mut is_refuted] {
            if !are_alike(&fitting) {
                let (unfit, fit): (Vec<_>, Vec<_>) =
                    fitting.into_iter().partition(|one| is_unfit(&one.grid));
                fitting = if fit.is_empty() { unfit } else { fit };
            }
        }
        if are_alike(&fitting) {
            return Ok(fitting.swap_remove(0));
        }
        Err(exchange::ambiguous_hints(&options_needed(&fitting)).at(self.hints[0].line))
    }

    /// The readings under which each hint names a piece and a cell of its own. If there is none,
    /// the fault is that of the reading which goes furthest in the file.
    fn possible_readings(&self, grid: &Puzzle<4>) -> Result<Vec<Hinted>, Note> {
        let all = (0..1 << CHOICES.len()).map(|bits| std::array::from_fn(|at| bits >> at & 1));
        let is_allowed = |reading: &Reading| {
            self.stated.iter().zip(reading).all(|(stated, &value)| stated.unwrap_or(value) == value)
        };
        let (mut possible, mut fault) = (Vec::new(), Note::new(0, String::new()));
        for reading in all.filter(is_allowed) {
            match self.read_as(reading, grid.clone()) {
                Ok(hinted) => possible.push(hinted),
                Err(later) if later.line > fault.line => fault = later,
                Err(_) => {}
            }
        }
        if possible.is_empty() { Err(fault) } else { Ok(possible) }
    }

    /// Places the hints under one reading. A hint that the grid already holds changes nothing.
    fn read_as(&self, reading: Reading, mut grid: Puzzle<4>) -> Result<Hinted, Note> {
        let [first_piece, base, order, direction] = reading;
        let (board, given, mut poses) = (grid.board, grid.pieces.clone(), Vec::new());
        let mut cells = vec![None; given.len()];
        let mut owners = cells.clone();
        for &Placement { piece, cell } in &grid.placed {
            (cells[piece], owners[cell]) = (Some(cell), Some(piece));
        }
        let index =
            |number: usize, first, count| number.checked_sub(first).filter(|&at| at < count);
        for &Hint { line, numbers: [number, one, other, turns] } in &self.hints {
            let refuse = |cause: Message| Err(cause.at(line));
            let (col, row) = if order == 0 { (one, other) } else { (other, one) };
            let Some(piece) = index(number, first_piece, given.len()) else {
                return refuse(exchange::no_such_piece(
                    number,
                    first_piece,
                    first_piece + given.len() - 1,
                ));
            };
            let position = |rows, cols| index(row, base, rows).zip(index(col, base, cols));
            let Some(cell) = position(board.rows(), board.cols()).map(|at| board.cell(at.0, at.1))
            else {
                let (rows, cols) = (board.rows(), board.cols());
                let cause = exchange::hint_off_grid(col, row, rows, cols);
                let fits_turned = position(cols, rows).is_some();
                return refuse(if fits_turned {
                    exchange::size_may_be_turned(cause, cols, rows)
                } else {
                    cause
                });
            };
            if turns > 3 || (turns > 0 && !grid.rules.turns) {
                return refuse(if grid.rules.turns {
                    exchange::too_many_turns(turns)
                } else {
                    exchange::turns_forbidden(turns)
                });
            }
            let turns = if direction == 0 { (4 - turns) % 4 } else { turns };
            let faces = turned(given[piece], turns);
            if cells[piece].is_some_and(|at| at != cell || grid.pieces[piece] != faces) {
                return refuse(exchange::placed_otherwise(number));
            } else if let Some(owner) = owners[cell].filter(|&owner| owner != piece) {
                let owner = owner + first_piece;
                return refuse(exchange::hint_cell_taken(col, row, owner));
            }
            (cells[piece], owners[cell], grid.pieces[piece]) = (Some(cell), Some(piece), faces);
            poses.push(Pose { piece, cell, turn: turns, faces });
        }
        let placed = cells.into_iter().enumerate();
        grid.placed =
            placed.filter_map(|(piece, cell)| Some(Placement { piece, cell: cell? })).collect();
        Ok(Hinted { grid, poses, reading })
    }
}

/// The options that tell readings apart, each with its two values.
fn options_needed(fitting: &[Hinted]) -> String {
    let matters = |&choice: &usize| {
        let has_twin = |one: &Hinted| {
            let mut flipped = one.reading;
            flipped[choice] ^= 1;
            fitting.iter().any(|other| other.reading == flipped && other.grid == one.grid)
        };
        fitting.iter().any(|one| one.reading[choice] != fitting[0].reading[choice])
            && !fitting.iter().all(has_twin)
    };
    let needed = (0..CHOICES.len()).filter(matters).map(|choice| CHOICES[choice]);
    needed
        .map(|(name, values)| format!("{name} {}", values.join("|")))
        .collect::<Vec<_>>()
        .join(" ")
}

/// Where a header names the piece, the column, the row and the turns.
fn named_columns(text: &[u8]) -> [Option<usize>; 4] {
    NAMES.map(|names| fields(text).position(|field| names.iter().any(|name| is_name(field, name))))
}

fn is_name(word: &[u8], name: &str) -> bool {
    word.iter().filter(|byte| byte.is_ascii()).map(u8::to_ascii_lowercase).eq(name.bytes())
}

/// The fields of a line. A spreadsheet's blank cell counts as a field, and a run of spaces does not.
fn fields(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_table = text.contains(&b',') || text.contains(&b';');
    cells(text).filter(move |cell| is_table || !cell.is_empty())
}
