//! Reading a list of pieces, one line after another. Problems in every dialect, and the answers
//! that `check` judges, all become puzzles here.

use puzzle::{AnyPuzzle, Board, Placement, Puzzle};

pub use crate::colours::max_values;
use crate::colours::{self, Colour, Vocabulary};
use crate::conventions::Conventions;
use crate::messages::{Message, input, nouns};
use crate::rules::Dialect;
use crate::words::{exported_number, whole_number, words};

/// The position of a piece that is not placed.
pub const UNPLACED: [i64; 2] = [-1, -1];

/// What the line of one piece says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceLine {
    /// In the order of the file. A triomino leaves the last one at 0.
    pub colours: [Colour; 4],
    /// The row and the column as they are written, or [`UNPLACED`].
    pub position: [i64; 2],
}

impl PieceLine {
    pub const BLANK: Self = Self { colours: [0; 4], position: UNPLACED };

    /// Reads the colours of a piece with this many `sides`, and then perhaps its row and column.
    #[inline]
    pub fn read<'a>(
        words: impl Iterator<Item = &'a [u8]>,
        sides: usize,
        line: u64,
        vocabulary: &mut Vocabulary,
    ) -> Result<Self, Message> {
        let (mut piece, mut count) = (Self::BLANK, 0);
        for word in words {
            if count < sides {
                piece.colours[count] = vocabulary.colour(word, line)?;
            } else {
                piece.position[(count - sides).min(1)] = whole_number(word)?;
            }
            count += 1;
        }
        match sides {
            _ if count == sides || count == sides + 2 => Ok(piece),
            3 => Err(input::not_a_triomino(nouns::VALUE.counted(count))),
            _ => Err(input::not_a_square(nouns::NUMBER.counted(count))),
        }
    }
}

/// The board that a header announces. The numbers may be past the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// The rows and the columns.
    Grid([i64; 2]),
    /// The rows.
    Pyramid(i64),
}

impl Size {
    /// Reads the header `pyramid 3`.
    pub fn of_pyramid(text: &[u8]) -> Option<Self> {
        let mut words = words(text);
        let name = words.next()?;
        let is_header =
            name.eq_ignore_ascii_case(b"pyramid") || name.eq_ignore_ascii_case(b"pyramide");
        let rows = exported_number(words.next().filter(|_| is_header)?)?;
        words.next().is_none().then_some(Self::Pyramid(rows))
    }

    /// The empty board, if it is within the limits.
    #[inline]
    pub fn board(self) -> Result<AnyBoard, Message> {
        let within =
            |number: i64, most| usize::try_from(number).ok().filter(|n| (1..=most).contains(n));
        match self {
            Self::Grid([rows, cols]) => {
                match [rows, cols].map(|side| within(side, Board::MAX_SIDE)) {
                    [Some(rows), Some(cols)] => Ok(AnyBoard::Grid(Board::grid(rows, cols))),
                    _ => Err(input::grid_past_limit(Board::MAX_SIDE)),
                }
            }
            Self::Pyramid(rows) => match within(rows, Board::MAX_SIDE) {
                Some(rows) => Ok(AnyBoard::Pyramid(Board::pyramid(rows))),
                None => Err(input::listed_pyramid_past_limit(Board::MAX_SIDE)),
            },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyBoard {
    Grid(Board<4>),
    Pyramid(Board<3>),
}

impl Default for AnyBoard {
    fn default() -> Self {
        Self::Grid(Board::default())
    }
}

impl AnyBoard {
    /// How many sides each piece has.
    #[inline]
    pub fn sides(self) -> usize {
        if matches!(self, Self::Pyramid(_)) { 3 } else { 4 }
    }

    #[inline]
    pub fn cells(self) -> usize {
        match self {
            Self::Grid(board) => board.cells(),
            Self::Pyramid(board) => board.cells(),
        }
    }

    /// `4 x 6 grid`, or `pyramid of 3 rows`.
    pub fn name(self) -> Message {
        match self {
            Self::Grid(board) => input::grid_name(board.rows(), board.cols()),
            Self::Pyramid(board) => input::pyramid_name(nouns::ROW.counted(board.rows())),
        }
    }

    /// The cell at a position whose row and column count from `base`.
    pub fn cell_at(self, position: [i64; 2], base: usize) -> Option<usize> {
        let [row, col] = position.map(|number| usize::try_from(number).ok()?.checked_sub(base));
        let (row, col) = (row?, col?);
        match self {
            Self::Grid(board) => {
                (row < board.rows() && col < board.cols()).then(|| board.cell(row, col))
            }
            Self::Pyramid(board) => {
                (row < board.rows() && col <= 2 * row).then(|| board.cell(row, col))
            }
        }
    }
}

/// The position of a piece is not on the board.
pub struct OffBoard;

/// The pieces of one list. The memory is reused from list to list.
#[derive(Default)]
pub struct ListBuilder {
    pub board: AnyBoard,
    pub vocabulary: Vocabulary,
    /// The colours of each piece in turn, clockwise.
    pub colours: Vec<Colour>,
    /// Two pieces may share a cell here. In a problem that is refused, and in an answer it is a
    /// fault for the verifier to name.
    pub placed: Vec<Placement>,
    pieces: usize,
}

impl ListBuilder {
    pub fn new(board: AnyBoard) -> Self {
        Self { board, ..Self::default() }
    }

    /// Starts another list.
    #[inline]
    pub fn open(&mut self, board: AnyBoard) {
        (self.board, self.pieces) = (board, 0);
        self.vocabulary.clear();
        self.colours.clear();
        self.placed.clear();
    }

    /// How many pieces have been added.
    pub fn pieces(&self) -> usize {
        self.pieces
    }

    /// Adds a piece, and returns its cell if it is placed.
    #[inline]
    pub fn add(
        &mut self,
        piece: PieceLine,
        conventions: &Conventions,
    ) -> Result<Option<usize>, OffBoard> {
        let mut cell = None;
        if piece.position != UNPLACED {
            cell = Some(self.board.cell_at(piece.position, conventions.base).ok_or(OffBoard)?);
            self.placed.extend(cell.map(|cell| Placement { piece: self.pieces, cell }));
        }
        match self.board {
            AnyBoard::Grid(_) => self.colours.extend(conventions.piece(piece.colours)),
            AnyBoard::Pyramid(_) => self.colours.extend_from_slice(&piece.colours[..3]),
        }
        self.pieces += 1;
        Ok(cell)
    }

    /// Overwrites `puzzle` with the list, whose memory it reuses.
    #[inline]
    pub fn build(&self, dialect: &Dialect, puzzle: &mut AnyPuzzle) -> Result<(), Message> {
        match self.board {
            AnyBoard::Grid(board) => self.fill(board, dialect, puzzle.make_grid()),
            AnyBoard::Pyramid(board) => self.fill(board, dialect, puzzle.make_pyramid()),
        }
    }

    #[inline]
    fn fill<const S: usize>(
        &self,
        board: Board<S>,
        dialect: &Dialect,
        puzzle: &mut Puzzle<S>,
    ) -> Result<(), Message> {
        (puzzle.board, puzzle.was_list, puzzle.read_as) = (board, true, None);
        puzzle.placed.clone_from(&self.placed);
        colours::assign(puzzle, &self.colours, &self.vocabulary, dialect)
    }
}
