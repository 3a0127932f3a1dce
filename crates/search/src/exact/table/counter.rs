//! Answers a count by table, with or without `--up-to-rotation`.
//!
//! Burnside's lemma counts up to rotation: the number of classes is the mean, over the turns of the
//! board, of the number of solutions that the turn leaves unchanged.
//!
//! With placed pieces, a turned solution need not be a solution. The lemma is then applied to all
//! the turns of all the solutions, which are counted by inclusion and exclusion. That gives
//!
//! ```text
//! classes = sum over turns t, and over sets T of turns that hold 0, of  -(-1)^|T| N(t, T) / |T|
//! ```
//!
//! where `N(t, T)` counts the boards that `t` leaves unchanged, and that show the placed pieces
//! turned by each turn in `T`. Nearly always, too few equal pieces exist for any term but the first.

use super::layers::{self, Counting};
use crate::{Budget, Context, End, Instance, Proof, Query, Stop, Tally, presolve};
use puzzle::{Placement, Puzzle, turned};

/// Every term's divisor divides this.
const COMMON_DIVISOR: i64 = 12;

/// A count of some solutions, which adds `count / divisor` to the answer.
#[derive(Clone, Copy)]
struct Term {
    /// The solutions must be unchanged by this turn.
    turn: usize,
    /// Bit `t` is set if the solutions must also show the placed pieces turned by `t`.
    placed_turns: u32,
    /// The divisor is negative for a term that is subtracted.
    divisor: i64,
}

pub struct TableCounter<'a, const S: usize> {
    context: Context<'a, S>,
    bytes: usize,
    /// The terms that are not in the sum yet. The last one is being counted by `counting`.
    terms: Vec<Term>,
    counting: Option<Counting<'a>>,
    /// The sum so far is `whole + twelfths / 12`. It may wrap on the way, but not in the end.
    whole: u128,
    twelfths: i64,
}

impl<'a, const S: usize> TableCounter<'a, S> {
    /// The table will take at most `bytes` of the context's arena.
    pub fn new(context: Context<'a, S>, bytes: usize) -> Self {
        let terms = terms(context.puzzle, context.query);
        Self { context, bytes, terms, counting: None, whole: 0, twelfths: 0 }
    }

    /// Goes on counting. After [`Stop::Nodes`], another call continues. [`Stop::Memory`] means that
    /// the table cannot hold this puzzle.
    pub fn run(&mut self, budget: &mut Budget) -> Result<Tally, Stop> {
        let at_most = self.context.query.at_most;
        while let Some(&term) = self.terms.last() {
            let count = self.count(term, budget)?;
            if count == u128::MAX {
                // A class has at most one solution for each turn, so there are at least this many.
                let solutions = at_most.min(count / S as u128);
                let end = if solutions == at_most { End::Enough } else { Stop::Overflow.into() };
                return Ok(Tally { solutions, end });
            }
            let divisor = u128::from(term.divisor.unsigned_abs());
            self.whole = match term.divisor > 0 {
                true => self.whole.wrapping_add(count / divisor),
                false => self.whole.wrapping_sub(count / divisor),
            };
            self.twelfths += (count % divisor) as i64 * COMMON_DIVISOR / term.divisor;
            self.terms.pop();
            self.counting = None;
        }
        let total = self.whole.wrapping_add_signed((self.twelfths / COMMON_DIVISOR).into());
        let end = if total >= at_most { End::Enough } else { End::Complete(Proof::Exhausted) };
        Ok(Tally { solutions: total.min(at_most), end })
    }

    fn count(&mut self, term: Term, budget: &mut Budget) -> Result<u128, Stop> {
        let Context { puzzle, arena, .. } = self.context;
        let counting = match &mut self.counting {
            Some(counting) => counting,
            none => {
                let Some(puzzle) = with_turned_placements(puzzle, term) else { return Ok(0) };
                let instance = Instance::new(&puzzle, arena)?;
                if presolve::quick_proof(&instance).is_some() {
                    return Ok(0);
                }
                none.insert(layers::start(instance, term.turn, self.bytes, arena)?)
            }
        };
        counting(budget)
    }
}

/// The terms of the sum. The plain count comes last, so it runs first: it is the widest.
fn terms<const S: usize>(puzzle: &Puzzle<S>, query: Query) -> Vec<Term> {
    if !query.up_to_rotation || !puzzle.rules.turns {
        return vec![Term { turn: 0, placed_turns: 1, divisor: 1 }];
    }
    let (turns, mut terms) = (puzzle.board.turns(), Vec::new());
    let all_turns: u32 = turns.clone().map(|turn| 1 << turn).sum();
    for turn in turns.clone() {
        if puzzle.placed.is_empty() {
            terms.push(Term { turn, placed_turns: 1, divisor: turns.len() as i64 });
            continue;
        }
        for placed_turns in (1..=all_turns).filter(|set| set & 1 == 1 && set & !all_turns == 0) {
            let size = i64::from(placed_turns.count_ones());
            let divisor = if size % 2 == 1 { size } else { -size };
            terms.push(Term { turn, placed_turns, divisor });
        }
    }
    terms.reverse();
    terms
}

/// The puzzle with all the pieces placed that a term implies. Returns `None` if they clash on a
/// cell, or if there are too few of them.
fn with_turned_placements<const S: usize>(puzzle: &Puzzle<S>, term: Term) -> Option<Puzzle<S>> {
    let mut result = puzzle.clone();
    let mut piece_on = vec![None; puzzle.board.cells()];
    puzzle.placed.iter().for_each(|at| piece_on[at.cell] = Some(puzzle.pieces[at.piece]));
    let mut unplaced: Vec<usize> = puzzle.unplaced().map(|(piece, _)| piece).collect();

    let first_turns = (0..S).filter(|turn| term.placed_turns >> turn & 1 == 1);
    for turn in first_turns.flat_map(|first| (0..S).map(move |n| (first + n * term.turn) % S)) {
        for placement in &puzzle.placed {
            let cell = puzzle.board.turn_cell(placement.cell, turn);
            let faces = turned(puzzle.pieces[placement.piece], turn);
            match piece_on[cell].replace(faces) {
                Some(earlier) if earlier == faces => continue,
                Some(_) => return None,
                None => {}
            }
            let kind = puzzle.rules.kind(faces);
            let is_alike = |&piece: &usize| puzzle.rules.kind(puzzle.pieces[piece]) == kind;
            let piece = unplaced.swap_remove(unplaced.iter().position(is_alike)?);
            result.pieces[piece] = faces;
            result.placed.push(Placement { piece, cell });
        }
    }
    result.placed.sort_by_key(|placement| placement.piece);
    Some(result)
}
