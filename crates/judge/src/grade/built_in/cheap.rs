//! Chooses puzzles that the textbook backtracker answers at once.
//!
//! A test of correctness must not be lost to the clock, even in Python. Students try the pieces
//! and their turns in different orders, so a puzzle must be cheap in many orders.

use puzzle::random::Random;
use puzzle::{Puzzle, turned};
use search::generate::{Failure, textbook_steps};

/// The work of a cheap puzzle: its steps times its pieces, since each step scans every piece.
/// Plain Python does this much in about a tenth of a second.
const CHEAP_WORK: u64 = 100_000;
/// Counting stops at this many times the cheap work.
const MAX_EXCESS: u64 = 3;
/// The most orders of the pieces that are tried, including the puzzle's own. A puzzle that is easy
/// in nearly every order may still be hopeless in a few, so many are needed.
const MAX_ORDERS: usize = 200;
/// No more orders are tried once they have cost this many times the cheap work together.
const TOTAL_WORK_FACTOR: u64 = 3;
/// After this many puzzles that are not cheap, the cheapest of them is taken.
const MAX_DRAWS: usize = 40;

/// The number of steps within which a backtracker should answer a cheap puzzle of this size.
fn cheap_steps<const S: usize>(puzzle: &Puzzle<S>) -> u64 {
    CHEAP_WORK / puzzle.pieces.len() as u64
}

/// Draws puzzles until one is cheap.
pub fn draw_cheap<const S: usize>(
    random: &mut Random,
    mut draw: impl FnMut() -> Result<Puzzle<S>, Failure>,
) -> Result<Puzzle<S>, Failure> {
    let mut best = draw()?;
    let mut best_steps = most_steps(&best, MAX_EXCESS * cheap_steps(&best), random);
    for _ in 0..MAX_DRAWS {
        if best_steps <= cheap_steps(&best) {
            break;
        }
        let puzzle = draw()?;
        let steps = most_steps(&puzzle, best_steps, random);
        if steps < best_steps {
            (best, best_steps) = (puzzle, steps);
        }
    }
    Ok(best)
}

/// The most steps that the puzzle costs in any of several orders, or `at_most` if that is less.
fn most_steps<const S: usize>(puzzle: &Puzzle<S>, at_most: u64, random: &mut Random) -> u64 {
    let (positions, mut pieces): (Vec<_>, Vec<_>) = puzzle.unplaced().unzip();
    let (mut reordered, mut most) = (puzzle.clone(), 0);
    let mut total = 0;
    for _ in 0..MAX_ORDERS {
        let steps = textbook_steps(&reordered, at_most);
        (most, total) = (most.max(steps), total + steps);
        if most == at_most || total > TOTAL_WORK_FACTOR * cheap_steps(puzzle) {
            break;
        }
        random.shuffle(&mut pieces);
        for (&position, &piece) in positions.iter().zip(&pieces) {
            reordered.pieces[position] = turned(piece, random.below(S));
        }
    }
    most
}
