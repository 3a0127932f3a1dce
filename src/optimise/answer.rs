//! A best board as it is printed, once the verifier has agreed with its score.

use crate::cli::Error;
use format::answer::Style;
use format::answer::write_solution;
use format::squares::Conventions;
use format::text::counted;
use puzzle::present::{Orientation, Presenter};
use puzzle::{AnyPuzzle, Board, Puzzle, Value, either};
use search::optimise::{Measure, NoRim, holes};

pub struct Answer<'a> {
    pub puzzle: &'a AnyPuzzle,
    pub measure: Measure,
    /// The faces of the board, cell after cell.
    pub faces: &'a [Value],
    /// The score that the search reports, which the verifier must confirm.
    pub score: usize,
}

impl Answer<'_> {
    /// With `may_turn`, the whole board is turned the way up that `solve` would choose.
    pub fn write(&self, out: &mut Vec<u8>, style: Style, may_turn: bool) -> Result<(), Error> {
        let orientation = if may_turn { Orientation::Standard } else { Orientation::AsFound };
        either!(self.puzzle, puzzle => self.write_verified(puzzle, orientation, out, style))
            .ok_or(Error::new("internal error: the best board fails its check"))
    }

    fn write_verified<const S: usize>(
        &self,
        puzzle: &Puzzle<S>,
        orientation: Orientation,
        out: &mut Vec<u8>,
        style: Style,
    ) -> Option<()> {
        let (mut presenter, mut tiling) = (Presenter::default(), self.faces.as_chunks().0.to_vec());
        // Only a list can show empty cells, so a pyramid with holes is written as one.
        let was_list = puzzle.was_list || self.measure == Measure::Pieces;
        let (puzzle, mut partial) = (&Puzzle { was_list, ..puzzle.clone() }, Puzzle::default());
        let mut board = presenter.best_board(puzzle, &mut tiling, orientation).ok()?;
        if self.measure == Measure::Pieces {
            board = board.without(&holes(puzzle, &board.tiling()), &mut partial).ok()?;
        }
        (board.score() == self.score).then(|| write_solution(out, board, style))
    }
}

/// A score as messages give it, such as `464/480 edges match`.
pub fn score_in_words(puzzle: &AnyPuzzle, measure: Measure, score: usize) -> String {
    let what = if measure == Measure::Edges { "edges match" } else { "pieces placed" };
    format!("{score}/{} {what}", either!(puzzle, puzzle => measure.perfect_score(puzzle.board)))
}

/// Says why the pieces cannot form a rim.
pub fn explain<const S: usize>(
    no_rim: NoRim,
    puzzle: &Puzzle<S>,
    conventions: Conventions,
) -> String {
    let (board, rim) = (puzzle.board, puzzle.rules.rim.colour().unwrap_or(0));
    let name = |cell| conventions.cell_name(board, cell);
    let cause = match no_rim {
        NoRim::Placed { cell } => {
            let colour = if puzzle.label(rim) == "0" { "a colour" } else { "another colour" };
            format!("the piece placed at {} shows {colour} on it", name(cell))
        }
        NoRim::Unserved { cell } => format!("unturned, no piece is left for {}", name(cell)),
        NoRim::Shortage { rim_sides, pieces, cells } => {
            let is_strip = !Board::<S>::IS_PYRAMID && board.rows().min(board.cols()) == 1;
            let (label, is_number) = (puzzle.label(rim), puzzle.names.is_empty());
            let rims = if is_number { format!("{label}s") } else { format!("'{label}' sides") };
            let faces = match rim_sides {
                1 if is_number => format!("a {label}"),
                1 => format!("one '{label}' side"),
                2 if is_strip => format!("two opposite {rims}"),
                2 => format!("two adjacent {rims}"),
                3 => format!("three {rims}"),
                _ => format!("four {rims}"),
            };
            format!("it needs {} with {faces}, and has {pieces}", counted(cells, "unplaced piece"))
        }
    };
    format!("the pieces cannot form a rim: {cause}")
}
