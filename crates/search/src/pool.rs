//! The solution pool. Every method hands its solutions to it, so that none is shown twice.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::{Mode, Query, Visitor};
use puzzle::{Piece, Puzzle};

/// The hashes of solutions. With 128 bits, a collision is less likely than a fault of the machine.
pub type Hashes = HashSet<u128>;

/// The most memory that a remembered solution takes, which is while the set doubles.
pub const BYTES_PER_SOLUTION: usize = 64;

/// A larger set than this is not kept for the next problem, which would have to clear it.
const KEPT_CAPACITY: usize = 1 << 10;

pub struct Pool<'a, 'v, const S: usize> {
    /// Where a method writes a solution before it calls [`add`](Self::add).
    pub tiling: &'a mut [Piece<S>],
    /// The number of distinct solutions so far.
    pub len: u64,
    puzzle: &'a Puzzle<S>,
    query: Query,
    seen: &'a mut Hashes,
    /// How many more solutions may be remembered. Once this is 0, it stays 0.
    room: usize,
    visit: &'a mut Visitor<'v, S>,
}

impl<'a, 'v, const S: usize> Pool<'a, 'v, S> {
    #[inline]
    pub fn new(
        puzzle: &'a Puzzle<S>,
        query: Query,
        seen: &'a mut Hashes,
        tiling: &'a mut [Piece<S>],
        visit: &'a mut Visitor<'v, S>,
    ) -> Self {
        if !seen.is_empty() {
            seen.clear();
            seen.shrink_to(KEPT_CAPACITY);
        }
        let room = if query.wants_one() { 0 } else { usize::MAX };
        Self { tiling, len: 0, puzzle, query, seen, room, visit }
    }

    /// Whether the pool remembers every solution so far. If not, only the cubes may add more, since
    /// they never meet a solution twice.
    pub fn is_open(&self) -> bool {
        self.room > 0 || self.len == 0
    }

    /// Lets the pool remember this many more solutions, unless it has already stopped remembering.
    pub fn set_room(&mut self, solutions: usize) {
        self.room = if self.room > 0 { solutions } else { 0 };
    }

    pub fn remembered(&self) -> usize {
        self.seen.len()
    }

    /// Takes the solution in `tiling`, unless it is known. Breaks when no more are wanted.
    #[inline]
    pub fn add(&mut self) -> ControlFlow<()> {
        if (self.room > 0 || !self.seen.is_empty()) && !self.remember() {
            return ControlFlow::Continue(());
        }
        self.len += 1;
        if self.query.mode != Mode::Count {
            (self.visit)(self.tiling)?;
        }
        if u128::from(self.len) < self.query.at_most {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    /// Returns whether the solution is new.
    fn remember(&mut self) -> bool {
        let (board, tiling) = (self.puzzle.board, &*self.tiling);
        let turns =
            board.turns().skip(1).filter(|_| self.query.up_to_rotation && self.puzzle.rules.turns);
        let turned =
            |turn| hash((0..tiling.len()).map(|at| board.piece_after_turn(tiling, at, turn)));
        let key = turns.map(turned).fold(hash(tiling.iter().copied()), u128::min);
        if self.room == 0 {
            return !self.seen.contains(&key);
        }
        let is_new = self.seen.insert(key);
        self.room = self.seen.try_reserve(1).map_or(0, |()| self.room - usize::from(is_new));
        is_new
    }
}

fn hash<const S: usize>(pieces: impl Iterator<Item = Piece<S>>) -> u128 {
    const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    pieces.fold(ODD, |hash, piece| {
        let faces = piece.iter().fold(0, |faces, &value| faces << 32 | u128::from(value));
        (hash ^ faces).wrapping_mul(ODD).rotate_left(61)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use puzzle::Board;
    use puzzle::random::Random;
    use puzzle::testing::puzzles;

    #[test]
    fn a_turned_solution_is_new_unless_turns_are_one_class() {
        let (board, random) = (Board::pyramid(3), &mut Random::new(1));
        let [first, other] = [(); 2].map(|()| puzzles::tiling(board, 0..9, random));
        let mut turned = first.clone();
        board.turn_tiling(&mut turned, 1);
        let puzzle = Puzzle::new(board, first.clone());
        for (up_to_rotation, distinct) in [(false, 3), (true, 2)] {
            let (query, seen) = (Query { up_to_rotation, ..Query::ALL }, &mut Hashes::new());
            let (tiling, visit) = (&mut first.clone(), &mut |_: &mut _| ControlFlow::Continue(()));
            let mut pool = Pool::new(&puzzle, query, seen, tiling, visit);
            for solution in [&first, &turned, &other, &first] {
                pool.tiling.copy_from_slice(solution);
                assert!(pool.add().is_continue());
            }
            assert_eq!(pool.len, distinct);
        }
    }
}
