//! Building, inspecting, verifying and drawing a puzzle.

use std::collections::BTreeSet;
use std::fmt;
use std::io::Write;

use super::error::{Error, require};
use format::answer::write_puzzle;
use format::list::max_values;
use format::picture::svg::Sheet;
use format::picture::{Picture, text};
use format::report::Report;
use format::squares::{Conventions, write_configuration};
use format::triominos::{Spacing, write_pyramid};
use puzzle::verify::{Fault, Verifier};
use puzzle::{AnyPuzzle, Board, Piece, Placement, Rim, either, turned};

/// The outline of a board. Rows and columns count from 0, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Rows of triominos. Row `r` has columns `0..=2r`. Even columns point up, with faces left,
    /// right, base. Odd ones point down, with faces right, left, top.
    Pyramid(usize),
    /// Rows and columns of squares, with faces north, east, south, west.
    Grid(usize, usize),
}

impl Shape {
    /// The empty board, if it is within the limits.
    pub(super) fn board(self) -> Result<AnyPuzzle, Error> {
        let check = |size, most, noun| {
            require((1..=most).contains(&size), || format!("{size} {noun}: expected 1 to {most}"))
        };
        Ok(match self {
            Self::Pyramid(rows) => {
                check(rows, Board::MAX_ROWS, "rows")?;
                AnyPuzzle::Pyramid(puzzle::Puzzle::new(Board::pyramid(rows), Vec::new()))
            }
            Self::Grid(rows, cols) => {
                check(rows, Board::MAX_SIDE, "rows").and(check(
                    cols,
                    Board::MAX_SIDE,
                    "columns",
                ))?;
                AnyPuzzle::Grid(puzzle::Puzzle::new(Board::grid(rows, cols), Vec::new()))
            }
        })
    }
}

/// What a solution must respect. A grid starts with a rim of 0, and a pyramid with a free rim.
/// Tetravex is `Rules::new(None, false)`, and heads and tails are `Rules::new(None, true).with_halves()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The value of every outer face, or `None` if any will do.
    pub rim: Option<u32>,
    /// Whether pieces may turn. Triominos always do.
    pub turns: bool,
    /// Whether touching faces are the two halves of a picture, rather than equal. Values 1 and 2
    /// are the halves of the first picture, 3 and 4 those of the second, and so on. They print as
    /// `1`, `-1`, `2`, `-2`. Value 0 is blank, and meets itself.
    pub halves: bool,
}

impl Rules {
    /// Rules under which equal faces meet. See the fields.
    pub fn new(rim: Option<u32>, turns: bool) -> Self {
        Self { rim, turns, halves: false }
    }

    /// The same rules, but with opposite [`halves`](Self::halves) meeting.
    pub fn with_halves(self) -> Self {
        Self { halves: true, ..self }
    }

    /// Makes these the rules of a puzzle, if its values allow that.
    fn apply_to<const S: usize>(self, puzzle: &mut puzzle::Puzzle<S>) -> Result<(), Error> {
        let Self { rim, turns, halves } = self;
        require(turns || !Board::<S>::IS_PYRAMID, || "triominos always turn".into())?;
        let names = puzzle.names.as_slice().len();
        let cause = || "the names of this puzzle's colours decide whether they are halves".into();
        require(names == 0 || halves == puzzle.rules.halves, cause)?;
        let most = match names {
            0 if halves => max_values::<S>() / 2 * 2,
            0 if Board::<S>::IS_PYRAMID => max_values::<S>(),
            0 => u32::MAX as usize,
            _ => names - 1,
        };
        let largest = puzzle.pieces.as_flattened().iter().copied().chain(rim).max().unwrap_or(0);
        require(largest as usize <= most, || {
            format!("value {largest} is past the last one, which is {most}")
        })?;
        puzzle.rules = puzzle::Rules { rim: rim.map_or(Rim::Free, Rim::Colour), turns, halves };
        Ok(())
    }
}

/// A board and one piece for each cell. Placed pieces stay as they lie, and a solution is the same
/// puzzle with every piece placed. It prints and parses as the `solveur` command writes it.
///
/// ```
/// # use solveur::{Puzzle, Shape};
/// let mut puzzle = Puzzle::new(Shape::Grid(1, 2), [[0, 0, 0, 7], [7, 0, 0, 0]])?;
/// puzzle.place(1, (0, 0), 1)?;
/// assert_eq!(puzzle.to_string(), "1 2\n0 0 0 7 -1 -1\n0 7 0 0 0 0\n");
/// assert!(puzzle.place(0, (0, 0), 0).is_err());
/// # Ok::<(), solveur::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle(pub(crate) AnyPuzzle);

impl Puzzle {
    /// A puzzle with nothing placed. Each piece lists its faces clockwise.
    ///
    /// A triomino's values are below 62, and print as `0-9A-Za-z`. A grid has at most 1,000
    /// colours besides the 0 of its rim.
    pub fn new(shape: Shape, pieces: impl IntoIterator<Item: AsRef<[u32]>>) -> Result<Self, Error> {
        let mut any = shape.board()?;
        let cells = any.cells();
        let mut values = BTreeSet::new();
        for (index, piece) in pieces.into_iter().enumerate() {
            let faces = piece.as_ref();
            let misshapen = |_| Error::Invalid(format!("piece {index} has {} faces", faces.len()));
            require(index < cells, || format!("there are more pieces than the {cells} cells"))?;
            either!(&mut any, puzzle => puzzle.pieces.push(faces.try_into().map_err(misshapen)?));
            values.extend(faces.iter().copied().filter(|&value| value != 0));
        }
        let pieces = either!(&any, puzzle => puzzle.pieces.len());
        require(pieces == cells, || format!("{cells} cells need as many pieces, not {pieces}"))?;
        let is_unprintable = matches!(shape, Shape::Pyramid(_)) && values.last() >= Some(&62);
        require(!is_unprintable, || "a triomino's values must be below 62".into())?;
        let (colours, most) = (values.len(), Board::MAX_COLOURS);
        require(colours <= most, || format!("{colours} colours are past the limit of {most}"))?;
        Ok(Self(any))
    }

    /// The same pieces under other rules. Halves go up to 1,000 in a grid, and to 60 in a pyramid.
    ///
    /// ```
    /// # use solveur::{Puzzle, Rules, Shape, Solver, Count};
    /// let puzzle = Puzzle::new(Shape::Grid(1, 2), [[1, 3, 3, 3], [2, 5, 5, 5]])?;
    /// let puzzle = puzzle.with_rules(Rules::new(None, true).with_halves())?;
    /// assert_eq!(puzzle.label(2), "-1");
    /// assert_eq!(Solver::new().count(&puzzle), Count::Exactly(2));
    /// # Ok::<(), solveur::Error>(())
    /// ```
    pub fn with_rules(mut self, rules: Rules) -> Result<Self, Error> {
        either!(&mut self.0, puzzle => rules.apply_to(puzzle))?;
        Ok(self)
    }

    /// Turns an unplaced piece clockwise by `turns` sides, and lays it on an empty cell. It need
    /// not match its neighbours.
    pub fn place(&mut self, piece: usize, at: (usize, usize), turns: usize) -> Result<(), Error> {
        either!(&mut self.0, puzzle => place(puzzle, piece, at, turns))
    }

    /// The outline of the board.
    pub fn shape(&self) -> Shape {
        match &self.0 {
            AnyPuzzle::Pyramid(puzzle) => Shape::Pyramid(puzzle.board.rows()),
            AnyPuzzle::Grid(puzzle) => Shape::Grid(puzzle.board.rows(), puzzle.board.cols()),
        }
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        let puzzle::Rules { rim, turns, halves } = either!(&self.0, puzzle => puzzle.rules);
        Rules { rim: rim.colour(), turns, halves }
    }

    /// A value as the puzzle's text spells it, such as `7`, `-2` or `fox/head`.
    pub fn label(&self, value: u32) -> String {
        either!(&self.0, puzzle => puzzle.label(value))
    }

    /// The value that has this [`label`](Self::label), if the puzzle can have one.
    pub fn value(&self, label: &str) -> Option<u32> {
        either!(&self.0, puzzle => puzzle.value_labelled(label))
    }

    /// The faces of each piece as it lies, in the order in which the pieces were given.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        let sides = self.0.faces() / self.0.cells();
        either!(&self.0, puzzle => puzzle.pieces.as_flattened()).chunks(sides)
    }

    /// The row and column of a piece, if it is placed.
    pub fn position(&self, piece: usize) -> Option<(usize, usize)> {
        either!(&self.0, puzzle => {
            let index = puzzle.placed.binary_search_by_key(&piece, |at| at.piece).ok()?;
            Some(puzzle.board.position(puzzle.placed[index].cell))
        })
    }

    /// How many edges lie between two cells: the [`score`](Self::score) of a solution.
    pub fn inner_edges(&self) -> usize {
        either!(&self.0, puzzle => puzzle.board.inner_edges())
    }

    /// Checks that `answer` solves this puzzle, whatever the order of its pieces, or names its
    /// first fault. The verifier shares no code with the search.
    pub fn verify(&self, answer: &Self) -> Result<(), Error> {
        self.judge(answer, false).map(drop)
    }

    /// Counts the matched inner edges of an answer that is right in every other way.
    pub fn score(&self, answer: &Self) -> Result<usize, Error> {
        self.judge(answer, true)
    }

    fn judge(&self, answer: &Self, may_mismatch: bool) -> Result<usize, Error> {
        match (&self.0, &answer.0) {
            (AnyPuzzle::Pyramid(own), AnyPuzzle::Pyramid(other)) => judge(own, other, may_mismatch),
            (AnyPuzzle::Grid(own), AnyPuzzle::Grid(other)) => judge(own, other, may_mismatch),
            _ => Err(Error::Invalid("the answer has another shape".into())),
        }
    }

    /// The board and the unplaced pieces in characters, as `solveur show` draws them.
    pub fn draw(&self) -> String {
        let mut out = Vec::new();
        let mut emit = |bytes: &[u8]| out.write_all(bytes);
        let _ = either!(&self.0, puzzle => text::draw(&picture(puzzle), false, &mut emit));
        String::from_utf8_lossy(&out).into_owned()
    }

    /// The same as an SVG document, for up to 65,536 pieces.
    pub fn svg(&self) -> Result<String, Error> {
        let mut sheet = Sheet::default();
        either!(&self.0, puzzle => sheet.add(&picture(puzzle))).map_err(Error::Invalid)?;
        Ok(sheet.finish().unwrap_or_default())
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut out = Vec::new();
        match &self.0 {
            AnyPuzzle::Grid(grid) => write_configuration(&mut out, grid, Conventions::default()),
            AnyPuzzle::Pyramid(puzzle) => match tiling(puzzle).filter(|_| !puzzle.is_list()) {
                Some(tiling) => write_pyramid(&mut out, puzzle.board, &tiling, Spacing::Plain),
                None => write_puzzle(&mut out, puzzle, Conventions::default()),
            },
        }
        f.write_str(&String::from_utf8_lossy(&out))
    }
}

fn place<const S: usize>(
    puzzle: &mut puzzle::Puzzle<S>,
    piece: usize,
    (row, col): (usize, usize),
    turns: usize,
) -> Result<(), Error> {
    let board = puzzle.board;
    let is_on_board = row < board.rows() && col < board.cell(row + 1, 0) - board.cell(row, 0);
    require(is_on_board, || format!("({row},{col}) is off the board"))?;
    require(piece < board.cells(), || format!("there is no piece {piece}"))?;
    require(puzzle.rules.turns || turns.is_multiple_of(S), || "pieces may not turn".into())?;
    let cell = board.cell(row, col);
    let is_free = puzzle.placed.iter().all(|at| at.piece != piece && at.cell != cell);
    require(is_free, || format!("piece {piece} or cell ({row},{col}) is already taken"))?;
    puzzle.pieces[piece] = turned(puzzle.pieces[piece], turns % S);
    let index = puzzle.placed.partition_point(|at| at.piece < piece);
    puzzle.placed.insert(index, Placement { piece, cell });
    Ok(())
}

fn tiling<const S: usize>(puzzle: &puzzle::Puzzle<S>) -> Option<Vec<Piece<S>>> {
    puzzle.placed_by_cell().into_iter().collect()
}

fn judge<const S: usize>(
    puzzle: &puzzle::Puzzle<S>,
    answer: &puzzle::Puzzle<S>,
    may_mismatch: bool,
) -> Result<usize, Error> {
    let size = |board: Board<S>| (board.rows(), board.cols());
    require(size(answer.board) == size(puzzle.board), || "the answer has another size".into())?;
    let mut answer = answer.clone();
    if !answer.names.is_empty() {
        let unknown = |label| Error::Invalid(format!("the puzzle has no colour '{label}'"));
        answer.take_labels_of(puzzle).map_err(unknown)?;
    }
    let tiling = tiling(&answer).ok_or(Error::Invalid("the answer has empty cells".into()))?;
    let (mut verifier, conventions) = (Verifier::default(), Conventions::default());
    let verdict = if may_mismatch { Ok(()) } else { verifier.solution(puzzle, &tiling) };
    verdict.and_then(|()| verifier.score(puzzle, &tiling)).map_err(|fault| {
        Error::Invalid(match fault {
            Fault::Conflict(conflict) => Report::new(puzzle, conventions).describe(conflict),
            Fault::Piece { cell, .. } => {
                let name = conventions.cell_name(puzzle.board, cell);
                format!("the piece at {name} is not one that the puzzle has left")
            }
            _ => "a placed piece no longer lies as it did".into(),
        })
    })
}

fn picture<const S: usize>(puzzle: &puzzle::Puzzle<S>) -> Picture<S> {
    Report::new(puzzle, Conventions::default()).picture(puzzle)
}
