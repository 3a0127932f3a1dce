//! Generates puzzles from a seed.
//!
//! Users keep seeds, so the random draws made here, and their order, must never change. The search
//! is only ever asked how many solutions a puzzle has, which no tuning can affect. When the search
//! cannot tell within the limits, the generator gives up: moving on to another candidate would tie
//! the output to the speed of the machine.

mod counting;
mod draft;
mod edges;
mod hill_climbing;
mod request;
mod structure;
#[cfg(test)]
mod tests;
mod textbook;
mod twins;

pub use puzzle::generation::Failure;
pub use request::{Kind, Request};
pub use structure::{Mix, Pattern};
pub use textbook::textbook_steps;

use puzzle::random::Random;
use puzzle::{Puzzle, Rim};

use crate::{Budget, Compiled, Limits, Solver};
use draft::Draft;

/// How many puzzles are drawn, at most, in search of one with the wanted number of steps.
const MAX_CANDIDATES: usize = 100_000;

/// An endless stream of puzzles, in constant memory.
pub struct Generator<const S: usize> {
    request: Request<S>,
    random: Random,
    solver: Solver,
    draft: Draft<S>,
    /// Memory for the order of the pieces, reused from puzzle to puzzle.
    order: Vec<u32>,
    puzzle: Puzzle<S>,
}

impl<const S: usize> Generator<S> {
    pub fn new(request: Request<S>, seed: u64) -> Result<Self, Failure> {
        request.check()?;
        Ok(Self {
            request,
            random: Random::new(seed),
            solver: Solver::default(),
            draft: Draft::new(&request),
            order: Vec::new(),
            puzzle: Puzzle { rules: request.rules, ..Puzzle::new(request.board, Vec::new()) },
        })
    }

    /// The next puzzle. This can fail only if the request [needs a search](Request::needs_search).
    pub fn draw(&mut self) -> Result<&Puzzle<S>, Failure> {
        (Compiled::get().generate)(self).map(|()| &self.puzzle)
    }

    /// Draws candidates until one costs the textbook backtracker a number of steps in the range.
    pub(crate) fn draw_in_range(&mut self) -> Result<(), Failure> {
        let Request { nodes, time, steps, .. } = self.request;
        let time = time.filter(|_| self.request.needs_search());
        let limits = Limits { nodes, time, ..Limits::default() };
        let budget = &mut Budget::new(&limits);
        self.draw_candidate(budget)?;
        let Some((least, most)) = steps else { return Ok(()) };

        // Counting can stop as soon as the answer is known.
        let enough = most.checked_add(1).unwrap_or(least);
        let mut hardest_below = None;
        for _ in 0..MAX_CANDIDATES {
            match textbook::count_steps(&self.puzzle, enough, budget) {
                Some(steps) if steps < least => hardest_below = hardest_below.max(Some(steps)),
                Some(steps) if steps <= most => return Ok(()),
                Some(_) => {}
                None => break,
            }
            match self.draw_candidate(budget) {
                Err(Failure::Unproved) => break,
                other => other?,
            }
        }
        Err(hardest_below.map_or(Failure::TooHard, |steps| Failure::TooEasy { steps }))
    }

    fn draw_candidate(&mut self, budget: &mut Budget) -> Result<(), Failure> {
        let Self { request, random, solver, draft, order, puzzle } = self;
        match request.kind {
            Kind::Pattern(pattern) => draft.paint(pattern, request, random),
            Kind::Mix(mix) => draft.mix(mix, request, random),
            Kind::Solvable | Kind::Random => {
                draft.plant(request, random);
                if request.kind == Kind::Random {
                    draft.redraw_all_but_hints(request, random);
                }
                twins::remove_if_asked(draft, request, random, budget)?;
            }
            Kind::Unsolvable | Kind::Unique | Kind::Mirror => {
                *draft = hill_climbing::proved_draft(request, solver, random, budget)?;
            }
        }
        draft.scatter(random, order, puzzle);
        if let Rim::Colour(rim @ 1..) = request.rules.rim {
            // A draft's rim is 0, so the two colours trade places.
            let faces = puzzle.pieces.as_flattened_mut().iter_mut();
            faces.filter(|face| [0, rim].contains(face)).for_each(|face| *face ^= rim);
        }
        Ok(())
    }
}
