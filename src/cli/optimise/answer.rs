//! A best board as it is printed, once the verifier has agreed with its score.

use crate::cli::Error;
use crate::format::squares::{Conventions, write_stated_configuration};
use crate::format::stored::Style;
use crate::format::text::counted;
use crate::format::triominos::write_pyramid;
use crate::optimise::{Measure, NoRim, holes};
use crate::puzzle::present::{GridPresenter, PyramidPresenter};
use crate::puzzle::{AnyPuzzle, Piece, Puzzle, Value, either};
use crate::verify::{Verifier, placed_conflicts};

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
        let length = out.len();
        let score = match self.puzzle {
            AnyPuzzle::Pyramid(puzzle) => {
                let mut tiling = self.faces.as_chunks().0.to_vec();
                if may_turn {
                    PyramidPresenter::default().orient(puzzle, &mut tiling);
                }
                write_pyramid(out, puzzle.board, &tiling, style.layout);
                Verifier::default().score(puzzle, &tiling).ok()
            }
            AnyPuzzle::Grid(puzzle) => {
                let (mut presenter, tiling) = (GridPresenter::default(), self.faces.as_chunks().0);
                let filled = match may_turn {
                    true => presenter.oriented(puzzle, tiling),
                    false => presenter.as_it_lies(puzzle, tiling),
                };
                let matched = Verifier::default().score_completed(puzzle, filled).ok();
                if self.measure == Measure::Edges {
                    write_stated_configuration(out, filled, style.conventions);
                    matched
                } else {
                    let partial = without_conflicts(puzzle, filled);
                    write_stated_configuration(out, &partial, style.conventions);
                    matched
                        .and(placed_conflicts(&partial).is_empty().then_some(partial.placed.len()))
                }
            }
        };
        if score != Some(self.score) {
            out.truncate(length);
            return Err(Error::new("internal error: the best board fails its check"));
        }
        Ok(())
    }
}

fn without_conflicts(puzzle: &Puzzle<4>, filled: &Puzzle<4>) -> Puzzle<4> {
    let tiling: Vec<Piece<4>> = filled.placed_by_cell().into_iter().flatten().collect();
    let (holes, mut partial) = (holes(puzzle, &tiling), filled.clone());
    partial.placed.retain(|placement| !holes[placement.cell]);
    partial
}

/// `464/480 edges match`.
pub fn score_in_words(puzzle: &AnyPuzzle, measure: Measure, score: usize) -> String {
    let what = if measure == Measure::Edges { "edges match" } else { "pieces placed" };
    format!("{score}/{} {what}", either!(puzzle, puzzle => measure.of_perfect(puzzle.board)))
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
