//! Converting between the page's positions and the solver's puzzles.

use std::collections::BTreeSet;

use format::rules::RimOption;
use puzzle::names::{Names, SYMBOLS};
use puzzle::{AnyPuzzle, Piece, Placement, Puzzle, Rim, Rules, Value, either};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// The most cells that the page can draw.
pub const MAX_CELLS: usize = 1024;

#[derive(Deserialize, Serialize)]
pub struct Position {
    board: Board,
    pieces: Vec<Laid>,
}

#[derive(Deserialize, Serialize)]
pub struct Board {
    shape: Outline,
    rows: usize,
    cols: usize,
    rim: Option<Value>,
    turns: bool,
    halves: bool,
    names: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Outline {
    Pyramid,
    Grid,
}

#[derive(Deserialize, Serialize)]
struct Laid {
    faces: Vec<Value>,
    cell: Option<usize>,
}

impl Board {
    /// A puzzle with this board and these rules, and no piece yet.
    pub fn empty(&self) -> Result<AnyPuzzle> {
        let Self { shape, rows, cols, rim, turns, halves, .. } = *self;
        let cells = rows.saturating_mul(if shape == Outline::Grid { cols } else { rows });
        let most = puzzle::Board::MAX_SIDE;
        let mut empty: AnyPuzzle = match shape {
            _ if cells == 0 => return Err(Error::Damaged),
            _ if cells > MAX_CELLS => return Err(Error::TooLarge { cells }),
            Outline::Grid if rows.max(cols) > most => return Err(Error::TooLong { most }),
            Outline::Grid => Puzzle::new(puzzle::Board::grid(rows, cols), Vec::new()).into(),
            Outline::Pyramid if !turns => return Err(Error::Damaged),
            Outline::Pyramid => Puzzle::new(puzzle::Board::pyramid(rows), Vec::new()).into(),
        };
        let rules = Rules { rim: rim.map_or(Rim::Free, Rim::Colour), turns, halves };
        if !self.has_valid_names() || rim.is_some_and(|rim| !self.can_spell(rim)) {
            return Err(Error::Damaged);
        }
        let names = Names::new(self.names.clone());
        either!(&mut empty, puzzle => (puzzle.rules, puzzle.names) = (rules, names));
        Ok(empty)
    }

    /// Whether the names are distinct words, with a mate for each half. The reader calls a half that
    /// no piece shows `mate(NAME)`.
    fn has_valid_names(&self) -> bool {
        let is_valid = |name: &String| {
            let mate = name.strip_prefix("mate(").and_then(|rest| rest.strip_suffix(')'));
            is_word(mate.unwrap_or(name))
        };
        let lacks_mate = self.halves && self.names.len().is_multiple_of(2);
        self.names.is_empty()
            || (self.names.iter().all(is_valid)
                && BTreeSet::from_iter(&self.names).len() == self.names.len()
                && !lacks_mate)
    }

    /// Whether a file can spell this value on this board.
    pub fn can_spell(&self, value: Value) -> bool {
        let name = self.names.get(value as usize);
        (self.shape == Outline::Grid || (value as usize) < SYMBOLS.len())
            && (self.names.is_empty() || name.is_some_and(|name| is_word(name)))
            && (!self.halves || value < Value::MAX)
    }
}

/// Whether a file can hold this name of a colour. `--rim` takes the same words.
fn is_word(name: &str) -> bool {
    name.parse::<RimOption>().is_ok()
}

impl Position {
    pub fn new<const S: usize>(puzzle: &Puzzle<S>) -> Self {
        let board = Board {
            shape: if S == 3 { Outline::Pyramid } else { Outline::Grid },
            rows: puzzle.board.rows(),
            cols: puzzle.board.cols(),
            rim: puzzle.rules.rim.colour(),
            turns: puzzle.rules.turns,
            halves: puzzle.rules.halves,
            names: puzzle.names.as_slice().to_vec(),
        };
        let loose = |faces: &Piece<S>| Laid { faces: faces.to_vec(), cell: None };
        let mut pieces: Vec<_> = puzzle.pieces.iter().map(loose).collect();
        puzzle.placed.iter().for_each(|at| pieces[at.piece].cell = Some(at.cell));
        Self { board, pieces }
    }

    /// The puzzle of a position. A position may come from a link or from storage, so everything
    /// that the solver assumes of a puzzle is checked here.
    pub fn puzzle(&self) -> Result<AnyPuzzle> {
        let mut any = self.board.empty()?;
        either!(&mut any, puzzle => self.fill(puzzle))?;
        Ok(any)
    }

    fn fill<const S: usize>(&self, puzzle: &mut Puzzle<S>) -> Result<()> {
        let cells = puzzle.board.cells();
        if self.pieces.len() != cells {
            return Err(Error::Damaged);
        }
        let mut taken = BTreeSet::new();
        for (piece, Laid { faces, cell }) in self.pieces.iter().enumerate() {
            puzzle.pieces.push(faces[..].try_into().map_err(|_| Error::Damaged)?);
            match *cell {
                Some(cell) if cell >= cells || !taken.insert(cell) => return Err(Error::Damaged),
                Some(cell) => puzzle.placed.push(Placement { piece, cell }),
                None => {}
            }
        }
        let mut colours = BTreeSet::from_iter(puzzle.pieces.as_flattened());
        if !colours.iter().all(|&&value| self.board.can_spell(value)) {
            return Err(Error::Damaged);
        }
        // The limit does not count the usual colour of the rim.
        colours.remove(&0);
        let most = puzzle::Board::MAX_COLOURS;
        if colours.len() > most { Err(Error::TooManyColours { most }) } else { Ok(()) }
    }

    /// The faces on each cell, if the board is full and its pieces have `S` sides.
    pub fn tiling<const S: usize>(&self) -> Option<Vec<Piece<S>>> {
        let mut cells = vec![None; self.pieces.len()];
        for Laid { faces, cell } in &self.pieces {
            *cells.get_mut((*cell)?)? = faces[..].try_into().ok();
        }
        cells.into_iter().collect()
    }
}
