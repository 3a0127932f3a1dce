//! Runs an engine, and turns the full boards that it meets into counted or listed solutions.

use std::ops::ControlFlow;

use super::engine::{Engine, Event};
use super::symmetry::SymmetryRule;
use crate::budget::POLL_NODES;
use crate::{Budget, End, Pool, Proof, Query, Stop, Tally};
use puzzle::{Piece, Puzzle};

/// Writing this many cells takes as long as searching a cube, so the run pauses after that many.
const MAX_WRITTEN_CELLS: usize = 1 << 20;

/// Where the solutions go, besides being counted.
pub enum Sink<'s, 'a, 'v, const S: usize> {
    /// Scratch space for one solution. If a single solution is wanted, it is left there.
    Tiling(&'s mut [Piece<S>]),
    Pool(&'s mut Pool<'a, 'v, S>),
}

#[derive(Clone, Copy)]
pub struct Enumerator<'a, const S: usize> {
    pub puzzle: &'a Puzzle<S>,
    pub query: Query,
    pub rule: SymmetryRule,
}

impl<const S: usize> Enumerator<'_, S> {
    /// Runs a started engine until its tree or the budget ends. The run stops only between batches,
    /// so every solution that the engine has passed has been counted.
    #[inline]
    pub fn run(&self, engine: &mut dyn Engine<S>, mut sink: Sink<S>, budget: &mut Budget) -> Tally {
        let (mut solutions, mut written, mut checked) = (0, 0, budget.check());
        let end = loop {
            match checked {
                Ok(()) if budget.left() > 0 && written < MAX_WRITTEN_CELLS => {}
                _ => break End::Stopped(checked.err().unwrap_or(Stop::Nodes)),
            }
            let before = engine.nodes();
            let event = engine.run(before + budget.left().min(POLL_NODES));
            checked = budget.spend(engine.nodes() - before);
            let boards = match event {
                Event::Exhausted => break End::Complete(Proof::Exhausted),
                Event::Paused => continue,
                Event::Solutions(boards) => boards,
            };
            match &mut sink {
                Sink::Tiling(tiling) if !self.must_sift() => {
                    if self.query.wants_one() {
                        engine.write(0, tiling);
                    }
                    solutions += u128::from(boards as u64 * self.copies());
                }
                sink => {
                    if (0..boards)
                        .try_for_each(|at| self.take(engine, at, sink, &mut solutions))
                        .is_break()
                    {
                        break End::Enough;
                    }
                    written += boards * self.copies() as usize * self.puzzle.pieces.len();
                    checked = checked.and(budget.check());
                }
            }
            if solutions >= self.query.at_most {
                break End::Enough;
            }
        };
        Tally { solutions: solutions.min(self.query.at_most), end }
    }

    /// How many solutions each full board stands for.
    #[inline]
    fn copies(&self) -> u64 {
        let is_one = self.query.up_to_rotation || self.query.wants_one();
        if is_one { 1 } else { self.rule.weight(self.puzzle.board) }
    }

    /// Whether the engine meets every turn of a solution, though only one counts.
    #[inline]
    fn must_sift(&self) -> bool {
        self.query.up_to_rotation && self.rule == SymmetryRule::Kept && !self.query.wants_one()
    }

    /// Counts the solutions that a full board stands for. With a pool, only those that are new to
    /// the pool count.
    fn take(
        &self,
        engine: &dyn Engine<S>,
        board: usize,
        sink: &mut Sink<S>,
        solutions: &mut u128,
    ) -> ControlFlow<()> {
        for copy in 0..self.copies() as usize {
            let tiling = match sink {
                Sink::Tiling(tiling) => &mut **tiling,
                Sink::Pool(pool) => &mut *pool.tiling,
            };
            engine.write(board, tiling);
            if copy > 0 {
                self.puzzle.board.turn_tiling(tiling, copy * S / self.copies() as usize);
            }
            match sink {
                Sink::Tiling(tiling) => *solutions += u128::from(self.is_smallest_turn(tiling)),
                Sink::Pool(pool) if self.must_sift() && !self.is_smallest_turn(pool.tiling) => {}
                Sink::Pool(pool) => {
                    let known = pool.len;
                    let flow = pool.add();
                    *solutions += u128::from(pool.len - known);
                    flow?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Whether this solution is the one that stands for its turns.
    fn is_smallest_turn(&self, tiling: &[Piece<S>]) -> bool {
        let board = self.puzzle.board;
        let mut turns = board.turns().skip(1).filter(|&turn| self.puzzle.allows_turn(tiling, turn));
        turns.all(|turn| {
            let turned = (0..tiling.len()).map(|cell| board.piece_after_turn(tiling, cell, turn));
            tiling.iter().copied().le(turned)
        })
    }
}

impl<'s, 'a, 'v, const S: usize> Sink<'s, 'a, 'v, S> {
    pub fn again(&mut self) -> Sink<'_, 'a, 'v, S> {
        match self {
            Self::Tiling(tiling) => Sink::Tiling(tiling),
            Self::Pool(pool) => Sink::Pool(pool),
        }
    }

    /// The sink for a search on the pool's own thread. A count does not go through the pool.
    #[inline]
    pub fn of(pool: &'s mut Pool<'a, 'v, S>, query: Query) -> Self {
        if query.is_listing() || query.wants_one() {
            Self::Pool(pool)
        } else {
            Self::Tiling(pool.tiling)
        }
    }
}
