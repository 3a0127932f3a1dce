//! Finds a draft with one solution, or none, by keeping each small change that adds no solution.

use super::counting::survives_counting;
use super::draft::Draft;
use super::{Failure, Request};
use crate::{Budget, End, Limits, Query, Solver};
use puzzle::random::Random;

/// Drafts with this many solutions or more are all equally bad. Seeds depend on it.
const TOO_MANY: u64 = 1000;
/// Changes tried before starting afresh. Seeds depend on it.
const STEPS: usize = 1000;
const FRESH_STARTS: usize = 100;
/// What preparing a draft costs for each cell, in nodes.
const SET_UP_COST: u64 = 50;

pub fn to_proved_draft<const S: usize>(
    request: &Request<S>,
    solver: &mut Solver,
    random: &mut Random,
) -> Result<Draft<S>, Failure> {
    let limits = Limits { nodes: request.nodes, time: request.time, ..Limits::default() };
    let mut climb = Climb { request, solver, budget: Budget::new(&limits) };
    for _ in 0..FRESH_STARTS {
        if let Some(draft) = climb.start_afresh(random)? {
            return Ok(draft);
        }
    }
    Err(Failure::NoneFound)
}

struct Climb<'a, const S: usize> {
    request: &'a Request<S>,
    solver: &'a mut Solver,
    budget: Budget<'a>,
}

impl<const S: usize> Climb<'_, S> {
    fn start_afresh(&mut self, random: &mut Random) -> Result<Option<Draft<S>>, Failure> {
        let kind = self.request.kind;
        let goal = if kind.is_near_miss() { 0 } else { 1 };
        let mut draft = Draft::even(self.request, random);
        let (mut best, mut fewest) = (draft.clone(), TOO_MANY);
        for _ in 0..STEPS {
            let solutions = self.solutions(&draft, TOO_MANY.min(fewest + 1))?;
            if solutions == goal {
                return Ok(Some(draft));
            } else if solutions <= fewest {
                (best, fewest) = (draft, solutions);
            }
            draft = best.clone();
            if fewest == TOO_MANY {
                draft = Draft::even(self.request, random);
            } else if kind.is_near_miss() && random.below(4) == 0 {
                draft.choose_flaw(kind, random);
            } else {
                draft.exchange_edges(random);
            }
        }
        Ok(None)
    }

    /// The solutions up to rotation, up to `at_most`, which a hopeless near miss also scores.
    fn solutions(&mut self, draft: &Draft<S>, at_most: u64) -> Result<u64, Failure> {
        self.budget.charge(SET_UP_COST * self.request.board.cells() as u64);
        if self.budget.left() == 0 || self.budget.check().is_err() {
            return Err(Failure::Unproved);
        }
        let puzzle = draft.puzzle();
        if self.request.kind.is_near_miss() && (draft.is_intact() || !survives_counting(&puzzle)) {
            return Ok(at_most);
        }
        let query = Query { up_to_rotation: true, at_most: at_most.into(), ..Query::COUNT };
        let tally = self.solver.count(&puzzle, query, &mut self.budget);
        match tally.end {
            End::Complete(_) | End::Enough => Ok(tally.solutions as u64),
            End::Stopped(_) => Err(Failure::Unproved),
        }
    }
}
