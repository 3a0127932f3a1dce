//! A grid without a solution is often a good puzzle read the wrong way. This finds the right way.
//!
//! Each likely reading must pass a quick test of its frame, then the counting proofs and a short
//! search.

use super::rules;
use super::squares::{Conventions, NESW, NSWE, NWES, Sides};
use crate::puzzle::{Puzzle, Rim, Rules, Value, frame};
use crate::search::{Limits, Outcome, Solver};
use crate::verify::placed_conflicts;

/// A few milliseconds for each reading.
const NODES: u64 = 200_000;

/// What to tell the user of a grid that has no solution as it was read under `conventions`.
pub fn other_reading(grid: &Puzzle<4>, conventions: Conventions) -> Option<String> {
    let read_as = grid.read_as.map(|sides| sides.map(usize::from));
    let written = read_as.or(conventions.sides).unwrap_or(NESW);
    let (sides, rules, is_solved) = likely_reading(grid, written)?;
    let mut options = rules::options(grid.rules, rules);
    if sides != written {
        options += &format!(" --sides {}", Conventions::sides_name(sides));
    }
    let claim = if is_solved { "there is one" } else { "the counts allow one" };
    Some(format!("no solution as it is read, but {claim} with{options}"))
}

/// The sides, the rules, and whether the search found a solution under them.
fn likely_reading(grid: &Puzzle<4>, written: Sides) -> Option<(Sides, Rules, bool)> {
    let orders = orders(grid, written);
    let under = |rules: Rules| {
        let others = orders.clone().filter(|&sides| (sides, rules) != (written, grid.rules));
        let passed = others.filter_map(|sides| Some((sides, trial(grid, written, sides, rules)?)));
        let mut open = None;
        for (sides, is_solved) in passed {
            if is_solved {
                return Some((sides, rules, true));
            }
            // Without a strict frame the counts allow nearly any order, so they are no evidence.
            let is_framed = |colour| frame::is_frame_colour(grid.board, &grid.pieces, colour);
            if rules.rim.colour().is_some_and(is_framed) || rules.rim != grid.rules.rim {
                open = open.or(Some((sides, rules, false)));
            }
        }
        open
    };
    let rim = grid.rules.rim.colour();
    if rim.is_none_or(|colour| frame::is_frame_colour(grid.board, &grid.pieces, colour)) {
        return under(grid.rules);
    }
    let with = |rim| Rules { rim, ..grid.rules };
    let colours = frequent_colours(grid);
    let is_framed = |&colour: &Value| frame::is_frame_colour(grid.board, &grid.pieces, colour);
    if let Some(colour) = colours.into_iter().find(is_framed) {
        return under(with(Rim::Colour(colour))).or_else(|| under(with(Rim::Free)).filter(|r| r.2));
    }
    if rim.is_some_and(|colour| frame::may_close(grid.board, &grid.pieces, colour, |piece| piece)) {
        return under(grid.rules);
    }
    under(Rules::TETRAVEX).filter(|reading| reading.2).or_else(|| under(with(Rim::Free)))
}

/// The colours with as many faces as the frame.
fn frequent_colours(grid: &Puzzle<4>) -> Vec<Value> {
    let mut faces = grid.pieces.as_flattened().to_vec();
    faces.sort_unstable();
    let runs = faces.chunk_by(|a, b| a == b);
    runs.filter(|run| run.len() == grid.board.rim_faces()).map(|run| run[0]).collect()
}

/// Up to turns and mirror images there are three orders. Only placed pieces, or an oblong whose
/// pieces cannot turn, tell the others apart.
fn orders(grid: &Puzzle<4>, written: Sides) -> impl Iterator<Item = Sides> + Clone {
    let is_oblong = grid.board.rows() != grid.board.cols();
    let takes_all = (is_oblong && !grid.rules.turns) || !placed_conflicts(grid).is_empty();
    let class = |sides: Sides| sides.iter().position(|&side| side == (sides[0] + 2) % 4);
    let usual = [NESW, NSWE, NWES];
    let words = (0..if takes_all { 256 } else { 0 }).map(|n| [6, 4, 2, 0].map(|at| n >> at & 3));
    let rare =
        words.filter(move |sides| (0..4).all(|s| sides.contains(&s)) && !usual.contains(sides));
    let others = usual.into_iter().chain(rare).filter(move |&sides| sides != written);
    [written]
        .into_iter()
        .chain(others.filter(move |&sides| takes_all || class(sides) != class(written)))
}

/// `None` if the file has no solution when read this way either, or else whether one was found.
fn trial(grid: &Puzzle<4>, written: Sides, sides: Sides, rules: Rules) -> Option<bool> {
    let [from, to] = [written, sides].map(|sides| Conventions { sides: Some(sides), base: 0 });
    let reorder = |piece| to.piece(from.columns(piece));
    if !rules
        .rim
        .colour()
        .is_none_or(|rim| frame::may_close(grid.board, &grid.pieces, rim, reorder))
    {
        return None;
    }
    let pieces = grid.pieces.iter().copied().map(reorder).collect();
    let other = Puzzle { placed: grid.placed.clone(), rules, ..Puzzle::new(grid.board, pieces) };
    let limits = Limits { nodes: NODES, ..Limits::default() };
    match Solver::default().find(&other, &limits, &mut Vec::new()) {
        Outcome::Impossible(_) => None,
        outcome => Some(outcome == Outcome::Solved),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::squares::NSEW;
    use crate::puzzle::Board;
    use crate::random::Random;
    use crate::testing::puzzles::{scattered, tiling};

    /// Planted grids of 4 x 4 to 8 x 8, each with enough colours to be settled at once.
    fn grids(seed: u64) -> impl Iterator<Item = Puzzle<4>> {
        let mut random = Random::new(seed);
        (0..300).map(move |index| {
            let side = 4 + index % 5;
            let board = Board::grid(side, side);
            let colours = (2 * side + random.below(2 * side)) as Value;
            scattered(board, &tiling(board, 1..1 + colours, &mut random), 0, &mut random)
        })
    }

    fn is_solvable(grid: &Puzzle<4>) -> bool {
        Solver::default().find(grid, &Limits::default(), &mut Vec::new()) == Outcome::Solved
    }

    #[test]
    fn a_wrong_order_of_sides_is_named() {
        for (index, mut grid) in grids(1).enumerate() {
            let (order, name) = [(NSWE, "NSWE"), (NWES, "NWES"), (NSEW, "NSWE")][index % 3];
            let written = Conventions { sides: Some(order), base: 0 };
            grid.pieces.iter_mut().for_each(|piece| *piece = written.columns(*piece));
            assert!(!is_solvable(&grid));
            let advice = other_reading(&grid, Conventions::default()).unwrap();
            assert!(advice.ends_with(&format!("with --sides {name}")), "{advice}");
        }
    }

    #[test]
    fn a_mirrored_piece_gets_no_advice() {
        let mut unsolvable = 0;
        for (index, mut grid) in grids(2).enumerate() {
            grid.pieces[index % 16].reverse();
            if !is_solvable(&grid) {
                unsolvable += 1;
                assert_eq!(other_reading(&grid, Conventions::default()), None, "{grid:?}");
            }
        }
        assert!(unsolvable > 200);
    }
}
