//! Finds a draft with exactly one solution, or with none, by hill climbing: a small random change
//! is kept if it adds no solution.

use puzzle::random::Random;

use super::counting::survives_counting;
use super::draft::Draft;
use super::{Failure, Request, twins};
use crate::{Budget, End, Query, Solver};

/// Drafts with this many solutions or more are all equally bad. Seeds depend on this number.
const TOO_MANY_SOLUTIONS: u64 = 1000;
/// How many changes are tried before a restart. Seeds depend on this number.
const CHANGES_PER_RESTART: usize = 1000;
/// For a near miss, one change in this many moves the flaw. Seeds depend on this number.
const CHANGES_PER_NEW_FLAW: usize = 4;
const MAX_RESTARTS: usize = 100;
/// What preparing a draft for the search costs.
const SET_UP_NODES_PER_CELL: u64 = 50;

/// A draft that the search has proved to be of the requested kind.
pub fn proved_draft<const S: usize>(
    request: &Request<S>,
    solver: &mut Solver,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Draft<S>, Failure> {
    let mut climber = Climber { request, solver, budget };
    for _ in 0..MAX_RESTARTS {
        if let Some(mut draft) = climber.climb(random)? {
            if request.minimal {
                climber.remove_needless_hints(&mut draft, random)?;
            }
            return Ok(draft);
        }
    }
    Err(Failure::NoneFound)
}

struct Climber<'a, 'b, const S: usize> {
    request: &'a Request<S>,
    solver: &'a mut Solver,
    budget: &'a mut Budget<'b>,
}

impl<const S: usize> Climber<'_, '_, S> {
    /// One climb from a new random draft.
    fn climb(&mut self, random: &mut Random) -> Result<Option<Draft<S>>, Failure> {
        let kind = self.request.kind;
        let goal = if kind.is_near_miss() { 0 } else { 1 };
        let mut draft = Draft::even(self.request, random);
        let (mut best, mut fewest) = (draft.clone(), TOO_MANY_SOLUTIONS);
        for _ in 0..CHANGES_PER_RESTART {
            twins::remove_if_asked(&mut draft, self.request, random, self.budget)?;
            let solutions = self.solutions(&draft, TOO_MANY_SOLUTIONS.min(fewest + 1))?;
            if solutions == goal {
                return Ok(Some(draft));
            } else if solutions <= fewest {
                (best, fewest) = (draft, solutions);
            }
            draft = best.clone();
            if fewest == TOO_MANY_SOLUTIONS {
                draft = Draft::even(self.request, random);
            } else if kind.is_near_miss() && random.below(CHANGES_PER_NEW_FLAW) == 0 {
                draft.choose_flaw(kind, random);
            } else {
                draft.exchange_edges(random);
            }
        }
        Ok(None)
    }

    /// Lifts each hint, in random order, if the solution stays unique without it. One pass is
    /// enough, because lifting other hints later can only add solutions.
    fn remove_needless_hints(
        &mut self,
        draft: &mut Draft<S>,
        random: &mut Random,
    ) -> Result<(), Failure> {
        let mut hints: Vec<usize> =
            (0..draft.is_hint.len()).filter(|&cell| draft.is_hint[cell]).collect();
        random.shuffle(&mut hints);
        for cell in hints {
            draft.is_hint[cell] = false;
            draft.is_hint[cell] = self.solutions(draft, 2)? > 1;
        }
        Ok(())
    }

    /// The number of solutions up to rotation, capped at `at_most`. A draft that could not serve
    /// as a near miss also scores `at_most`.
    fn solutions(&mut self, draft: &Draft<S>, at_most: u64) -> Result<u64, Failure> {
        self.budget.charge(SET_UP_NODES_PER_CELL * self.request.board.cells() as u64);
        if self.budget.left() == 0 || self.budget.check().is_err() {
            return Err(Failure::Unproved);
        }
        let puzzle = draft.puzzle();
        if self.request.kind.is_near_miss() {
            // The flaw may have made two pieces equal.
            let has_twins = self.request.distinct && twins::has_twins(&puzzle);
            if has_twins || draft.is_intact() || !survives_counting(&puzzle) {
                return Ok(at_most);
            }
        }
        let query = Query { up_to_rotation: true, at_most: at_most.into(), ..Query::COUNT };
        let tally = self.solver.count(&puzzle, query, self.budget);
        match tally.end {
            End::Complete(_) | End::Enough => Ok(tally.solutions as u64),
            End::Stopped(_) => Err(Failure::Unproved),
        }
    }
}
