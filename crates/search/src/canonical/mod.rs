//! Finds the solution that the textbook backtracker meets first, but much faster than it would.
//!
//! The textbook fills the cells in order. In each it tries the unused pieces in input order, each
//! read from its first face, then from its second, and so on.

mod textbook;

use std::ops::ControlFlow;

use textbook::Textbook;

use super::order::{Plan, planner};
use super::{Arena, Budget, Candidates, End, Instance, Outcome, Partial, Query, Scope, Solver};
use super::{Stop, Tally, Visitor};
use puzzle::{Piece, Puzzle};

/// For every so many nodes of a probe, one more solution is listed, and a burst of the textbook is one
/// step longer.
const PROBE_NODES_PER_STEP: u64 = 256;
/// Listing the solutions may cost this many times as much as finding one.
const LISTING_FACTOR: u64 = 16;

impl Solver {
    pub(super) fn canonical<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        budget: &mut Budget,
        visit: &mut Visitor<S>,
    ) -> Result<Tally, Stop> {
        let mut tiling = Vec::new();
        match self.find_within(puzzle, Query::FIRST, budget, &mut tiling) {
            Outcome::Solved => {}
            Outcome::Impossible(proof) => {
                return Ok(Tally { solutions: 0, end: End::Complete(proof) });
            }
            Outcome::Unknown(stop) => return Err(stop),
        }
        let mut arena = std::mem::take(&mut self.textbook_arena);
        arena.reset(budget.memory);
        let found = budget.lend(u64::MAX, |budget| {
            Oracle { solver: self, budget, arena: &arena }.make_first(puzzle, &mut tiling)
        });
        self.textbook_arena = arena;
        found?;
        tiling.as_flattened().clone_into(&mut self.tiling);
        let _ = visit(&mut tiling);
        Ok(Tally { solutions: 1, end: End::Enough })
    }
}

/// Asks the fast search which partial boards can be completed. All its questions share one budget.
struct Oracle<'a, 'b> {
    solver: &'a mut Solver,
    budget: &'a mut Budget<'b>,
    arena: &'a Arena,
}

impl Oracle<'_, '_> {
    /// Replaces the solution in `tiling` by the one that the textbook meets first.
    fn make_first<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        tiling: &mut Vec<Piece<S>>,
    ) -> Result<(), Stop> {
        let instance = Instance::new(puzzle, self.arena)?;
        let candidates = Candidates::new(&instance, self.arena)?;
        let plan = Plan::along(0..puzzle.board.cells(), &instance, self.arena)?;
        let partial = Partial::empty(&instance, &candidates, &plan, self.arena)?;
        let mut textbook = Textbook::new(puzzle, partial, self.arena)?;
        self.budget.memory -= self.arena.held();
        if instance.empty_cells > planner::MAX_CELLS
            || !self.pick_among_few(puzzle, &mut textbook, tiling)?
        {
            self.steer(&mut textbook, tiling)?;
            textbook.partial.write(tiling);
        }
        Ok(())
    }

    /// Lists the solutions and keeps the textbook's first. Returns false if there are too many to
    /// list.
    fn pick_among_few<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        textbook: &mut Textbook<S>,
        first: &mut [Piece<S>],
    ) -> Result<bool, Stop> {
        let unit = self.solver.tuning.probe_nodes;
        let query = Query { at_most: u128::from(2 + unit / PROBE_NODES_PER_STEP), ..Query::ALL };
        let first_tries = self.arena.copy(textbook.tries_of(first))?;
        let mut keep_first = |tiling: &mut [Piece<S>]| {
            let tries = textbook.tries_of(tiling);
            if *tries < *first_tries {
                first_tries.copy_from_slice(tries);
                first.copy_from_slice(tiling);
            }
            ControlFlow::Continue(())
        };
        let tally = self.budget.lend(LISTING_FACTOR * (self.solver.stats.nodes + unit), |budget| {
            self.solver.run(puzzle, query, Scope::WHOLE, budget, &mut keep_first)
        });
        Ok(matches!(tally.end, End::Complete(_)))
    }

    /// Runs the textbook in short bursts, and after each burst moves it out of any subtree that has
    /// no solution. `witness` is a solution that agrees with the textbook's board down to depth
    /// `sure`.
    fn steer<const S: usize>(
        &mut self,
        textbook: &mut Textbook<S>,
        witness: &mut Vec<Piece<S>>,
    ) -> Result<(), Stop> {
        let (pruning, unit) = (self.solver.tuning.pruning, self.solver.tuning.probe_nodes);
        let mut sure = 0;
        loop {
            for _ in 0..unit / PROBE_NODES_PER_STEP + 2 * textbook.cells_left() as u64 {
                if textbook.cells_left() == 0 {
                    return Ok(());
                } else if self.budget.left() == 0 {
                    return Err(Stop::Nodes);
                }
                textbook.step(pruning);
                self.budget.spend(1)?;
                self.budget.check()?;
            }
            if textbook.cells_left() == 0 {
                return Ok(());
            }
            sure = self.deepest_solvable(textbook, sure, witness)?;
            if sure < textbook.depth() {
                textbook.skip_subtree(sure + 1, pruning);
            }
        }
    }

    /// The greatest depth at which the textbook's board can still be completed. The search doubles
    /// its step, and then bisects.
    fn deepest_solvable<const S: usize>(
        &mut self,
        textbook: &Textbook<S>,
        sure: usize,
        witness: &mut Vec<Piece<S>>,
    ) -> Result<usize, Stop> {
        let (mut sure, mut lost, mut leap) =
            (textbook.agreement(witness, sure), textbook.depth() + 1, 1);
        let mut tiling = Vec::new();
        while sure + 1 < lost {
            let depth = (sure + leap).min(sure.midpoint(lost));
            let puzzle = textbook.puzzle_at(depth);
            match self.solver.find_within(&puzzle, Query::FIRST, self.budget, &mut tiling) {
                Outcome::Solved => {
                    std::mem::swap(witness, &mut tiling);
                    (sure, leap) = (textbook.agreement(witness, depth), (2 * leap).min(lost));
                }
                Outcome::Impossible(_) => lost = depth,
                Outcome::Unknown(stop) => return Err(stop),
            }
        }
        Ok(sure)
    }
}
