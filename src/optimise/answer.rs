//! A best board as it is printed, once the verifier has agreed with its score.

use crate::cli::Error;
use format::answer::Style;
use format::answer::write_solution;
use format::squares::Conventions;
use format::text::counted;
use puzzle::present::{Orientation, Presenter};
use puzzle::{AnyPuzzle, Puzzle, Value, either};
use search::optimise::{Measure, NoRim, holes};

pub struct Answer<'a> {
    pub puzzle: &'a AnyPuzzle,
    pub measure: Measure,
    /// Cell after cell.
    pub faces: &'a [Value],
    /// What the search believes.
    pub score: usize,
}

impl Answer<'_> {
    /// If it `may_turn`, the board is shown the way up that `solve` would choose.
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
        let mut partial = Puzzle::default();
        let mut board = presenter.best_board(puzzle, &mut tiling, orientation).ok()?;
        if self.measure == Measure::Pieces {
            board = board.without(&holes(puzzle, &board.tiling()), &mut partial).ok()?;
        }
        (board.score() == self.score).then(|| write_solution(out, board, style))
    }
}

/// `464/480 edges match`.
pub fn score_in_words(puzzle: &AnyPuzzle, measure: Measure, score: usize) -> String {
    let what = if measure == Measure::Edges { "edges match" } else { "pieces placed" };
    format!("{score}/{} {what}", either!(puzzle, puzzle => measure.perfect_score(puzzle.board)))
}

pub fn explain<const S: usize>(
    no_rim: NoRim,
    puzzle: &Puzzle<S>,
    conventions: Conventions,
) -> String {
    let (board, rim) = (puzzle.board, puzzle.rules.rim.colour().unwrap_or(0));
    let name = |cell| conventions.cell_name(board, cell);
    let cause = match no_rim {
        NoRim::Placed { cell } => {
            let colour = if rim == 0 { "a colour" } else { "another colour" };
            format!("the piece placed at {} shows {colour} on it", name(cell))
        }
        NoRim::Unserved { cell } => format!("unturned, no piece is left for {}", name(cell)),
        NoRim::Shortage { rim_sides, pieces, cells } => {
            let faces = match rim_sides {
                1 => format!("a {rim}"),
                2 if board.rows().min(board.cols()) == 1 => format!("two opposite {rim}s"),
                2 => format!("two adjacent {rim}s"),
                3 => format!("three {rim}s"),
                _ => format!("four {rim}s"),
            };
            format!("it needs {} with {faces}, and has {pieces}", counted(cells, "unplaced piece"))
        }
    };
    format!("the pieces cannot form a rim: {cause}")
}
