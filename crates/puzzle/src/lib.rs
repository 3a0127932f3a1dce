//! What a puzzle is, and how a solution is checked. This crate neither reads, writes nor searches.
//!
//! A [`Puzzle`] is a [`Board`], one [`Piece`] for each cell, and [`Rules`]. The const parameter `S`
//! is the number of sides of a piece: 3 for triominos, and 4 for squares.
//!
//! A search returns a *tiling*: the piece on each cell, in the order of the cells, turned as it
//! lies. [`present`] chooses which way up the tiling is shown, and [`verify`] checks the result.

mod any;
mod board;
pub mod edit;
pub mod fits;
pub mod frame;
pub mod generation;
pub mod names;
mod piece;
pub mod present;
mod proof;
pub mod random;
mod rules;
pub mod testing;
pub mod verify;

pub use any::AnyPuzzle;
pub use board::Board;
pub use names::Names;
pub use piece::{Piece, Value, kind_of, turned};
pub use proof::{Grouping, Proof};
pub use rules::{Rim, Rules};

/// A piece that must stay on a cell, without turning. Both are given by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub piece: usize,
    pub cell: usize,
}

/// A board and one piece for each of its cells.
#[derive(Clone, Debug, Eq)]
pub struct Puzzle<const S: usize> {
    pub board: Board<S>,
    /// The pieces, in the order of the input.
    pub pieces: Vec<Piece<S>>,
    /// The placed pieces, sorted by piece. No piece and no cell appears twice.
    pub placed: Vec<Placement>,
    pub rules: Rules,
    /// The user's own names for the values. [`label`](Self::label) spells any value.
    pub names: Names,
    /// Whether a pyramid was written as a list. See [`is_list`](Self::is_list). Puzzles are equal
    /// whatever this field holds.
    pub was_list: bool,
    /// The side in each column of the file, if the file itself implied an order of sides. `check`
    /// accepts answers in that order too. Puzzles are equal whatever this field holds.
    pub read_as: Option<[u8; 4]>,
}

impl<const S: usize> PartialEq for Puzzle<S> {
    fn eq(&self, other: &Self) -> bool {
        (self.board, self.rules) == (other.board, other.rules)
            && (&self.pieces, &self.placed) == (&other.pieces, &other.placed)
            && self.names == other.names
    }
}

impl<const S: usize> Default for Puzzle<S> {
    fn default() -> Self {
        Self::new(Board::default(), Vec::new())
    }
}

impl<const S: usize> Puzzle<S> {
    /// A puzzle under the standard rules, with nothing placed.
    pub fn new(board: Board<S>, pieces: Vec<Piece<S>>) -> Self {
        Self {
            board,
            pieces,
            placed: Vec::new(),
            rules: Rules::standard::<S>(),
            names: Names::default(),
            was_list: false,
            read_as: None,
        }
    }

    /// The puzzle in which each piece of a tiling is placed on its cell.
    pub fn filled(board: Board<S>, tiling: Vec<Piece<S>>) -> Self {
        let placed = (0..tiling.len()).map(|cell| Placement { piece: cell, cell }).collect();
        Self { placed, ..Self::new(board, tiling) }
    }

    /// Like `clone_from`, and reuses the memory of the lists.
    #[inline]
    fn copy_from(&mut self, source: &Self) {
        (self.board, self.read_as) = (source.board, source.read_as);
        self.copy_rules_and_notation(source);
        self.pieces.clone_from(&source.pieces);
        self.placed.clone_from(&source.placed);
    }

    /// Takes the rules of another puzzle, its names for the values, and whether it was a list.
    #[inline]
    pub fn copy_rules_and_notation(&mut self, source: &Self) {
        (self.rules, self.was_list) = (source.rules, source.was_list);
        self.names.clone_from(&source.names);
    }

    /// Whether the puzzle and its solutions are written as lists, with one piece on each line. A
    /// grid always is. A pyramid is drawn, unless it came as a list or has rules or names that a
    /// drawing cannot show.
    #[inline]
    pub fn is_list(&self) -> bool {
        !Board::<S>::IS_PYRAMID
            || self.was_list
            || self.rules != Rules::standard::<S>()
            || !self.names.is_empty()
    }

    /// The puzzle itself, if it is a pyramid.
    #[inline]
    pub fn as_pyramid(&self) -> Option<&Puzzle<3>> {
        (self as &dyn std::any::Any).downcast_ref()
    }

    /// The puzzle itself, if it is a grid.
    #[inline]
    pub fn as_grid(&self) -> Option<&Puzzle<4>> {
        (self as &dyn std::any::Any).downcast_ref()
    }

    /// The pieces that are not placed, with their indices.
    pub fn unplaced(&self) -> impl Iterator<Item = (usize, Piece<S>)> {
        let mut placed = self.placed.iter().peekable();
        let pieces = self.pieces.iter().copied().enumerate();
        pieces.filter(move |&(piece, _)| placed.next_if(|next| next.piece == piece).is_none())
    }

    /// For each cell, the piece that is placed on it.
    pub fn placed_by_cell(&self) -> Vec<Option<Piece<S>>> {
        let mut cells = vec![None; self.board.cells()];
        self.placed.iter().for_each(|at| cells[at.cell] = Some(self.pieces[at.piece]));
        cells
    }

    /// Whether `tiling`, turned with its board, still shows every placed piece as it lies. Where
    /// pieces may not turn, the board may not either.
    pub fn allows_turn(&self, tiling: &[Piece<S>], turn: usize) -> bool {
        (turn == 0 || self.rules.turns)
            && self.placed.iter().all(|placement| {
                self.board.piece_after_turn(tiling, placement.cell, turn)
                    == self.pieces[placement.piece]
            })
    }
}
