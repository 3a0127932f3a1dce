//! Puzzles with structure, as a setter makes them. A solver that is quick on uniformly random
//! faces may stall on these.

use std::ops::Range;

use puzzle::random::Random;
use puzzle::{Board, Piece, Value};

/// How values lie on a filled board, which the pieces are cut from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// One value takes three edges in five.
    Dominant,
    /// Each row draws on three values, and shares two with the next.
    Bands,
    /// Each row has one value.
    Stripes,
    /// Two regions, each with half of the values.
    Halves,
    /// A motif of two rows and two columns repeats.
    Periodic,
}

/// How triominos are drawn, with no board behind them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mix {
    /// One value takes three faces in five.
    Dominant,
    /// Copies of four pieces.
    FewKinds,
    /// Two groups with half of the values each, and a few pieces that hold both.
    TwoFamilies,
    /// Each piece has exactly two equal faces.
    Doubles,
}

impl Pattern {
    pub fn usual_values<const S: usize>(self, board: Board<S>) -> usize {
        match (self, Board::<S>::IS_PYRAMID) {
            (Self::Dominant, true) => 36,
            (Self::Dominant, false) => (board.cells() / 2).max(2),
            (Self::Bands, _) => board.rows() + 2,
            (Self::Stripes, _) => board.rows(),
            (Self::Halves, true) => 6,
            (Self::Halves | Self::Periodic, _) => 4,
        }
    }
}

/// Chooses the values that make a pattern on one board.
pub struct Painter<const S: usize> {
    pattern: Pattern,
    board: Board<S>,
    /// For the periodic pattern: a random number for each row, column and side of the motif. The
    /// motif is two cells wide on a grid, and four triangles wide on a pyramid.
    motif: [[[usize; S]; 4]; 2],
}

impl<const S: usize> Painter<S> {
    pub fn new(pattern: Pattern, board: Board<S>, random: &mut Random) -> Self {
        let mut motif = [[[0; S]; 4]; 2];
        if pattern == Pattern::Periodic {
            motif.as_flattened_mut().as_flattened_mut().fill_with(|| random.below(1 << 30));
        }
        Self { pattern, board, motif }
    }

    /// The value on one side of a cell.
    pub fn value(
        &self,
        cell: usize,
        side: usize,
        palette: Range<Value>,
        random: &mut Random,
    ) -> Value {
        let (row, col) = self.board.position(cell);
        let (rows, values) = (self.board.rows(), palette.len());
        let band = |width: usize| {
            let first = (values.saturating_sub(width) + 1) * row / rows;
            first..values.min(first + width)
        };
        let index = match (self.pattern, Board::<S>::IS_PYRAMID) {
            (Pattern::Dominant, _) => skewed(values, random),
            (Pattern::Bands, _) => among(band(3), random),
            (Pattern::Stripes, _) => band(1).start,
            // The top seven tenths of its rows hold half of a pyramid.
            (Pattern::Halves, true) => among(half(values, 10 * row >= 7 * rows), random),
            (Pattern::Halves, false) => among(half(values, 2 * col >= self.board.cols()), random),
            (Pattern::Periodic, true) => self.motif[row % 2][col % 4][side] % values,
            (Pattern::Periodic, false) => self.motif[row % 2][col % 2][side] % values,
        };
        palette.start + index as Value
    }
}

impl Mix {
    pub fn usual_values(self, rows: usize) -> usize {
        match self {
            Self::Dominant => 36,
            Self::FewKinds => 4,
            Self::TwoFamilies => 6,
            Self::Doubles => 2 * rows,
        }
    }

    /// Overwrites the pieces of a pyramid. Two families and doubles need at least two values.
    pub fn draw<const S: usize>(self, pieces: &mut [Piece<S>], values: usize, random: &mut Random) {
        let piece = |values: Range<usize>, random: &mut Random| -> Piece<S> {
            std::array::from_fn(|_| among(values.clone(), random) as Value)
        };
        match self {
            Self::Dominant => {
                pieces.as_flattened_mut().fill_with(|| skewed(values, random) as Value);
            }
            Self::FewKinds => {
                let kinds = [(); 4].map(|()| piece(0..values, random));
                // Three random cuts divide the pieces among the four kinds.
                let mut cuts = [(); 3].map(|()| random.below(pieces.len()));
                cuts.sort_unstable();
                for (index, piece) in pieces.iter_mut().enumerate() {
                    *piece = kinds[cuts.partition_point(|&cut| cut <= index)];
                }
            }
            Self::TwoFamilies => {
                // A bridge is a piece with faces of both families.
                let (count, bridges) = (pieces.len(), pieces.len().isqrt().saturating_sub(3));
                let first_family = among(count / 4..count / 2 + 1, random);
                for (index, slot) in pieces.iter_mut().enumerate() {
                    *slot = piece(half(values, index >= first_family), random);
                }
                for bridge in &mut pieces[count - bridges..] {
                    let faces = 1 + random.below(2);
                    bridge[..faces].copy_from_slice(&piece(half(values, false), random)[..faces]);
                }
            }
            Self::Doubles => pieces.fill_with(|| {
                let double = random.below(values);
                let single = (double + 1 + random.below(values - 1)) % values;
                std::array::from_fn(|side| if side == 0 { single } else { double } as Value)
            }),
        }
    }
}

/// 0 three times in five, and otherwise any other number below `values`.
fn skewed(values: usize, random: &mut Random) -> usize {
    if values == 1 || random.below(5) < 3 { 0 } else { among(1..values, random) }
}

/// The first or the second half of the numbers below `values`.
fn half(values: usize, is_second: bool) -> Range<usize> {
    if is_second { values / 2..values } else { 0..(values / 2).max(1) }
}

fn among(range: Range<usize>, random: &mut Random) -> usize {
    range.start + random.below(range.len())
}
