//! Seeded puzzles.
//!
//! Users keep seeds, so every draw made here, and their order, is a promise. The search is only
//! ever asked how many solutions a puzzle has, which no tuning can change. When it cannot tell,
//! the generator gives up: moving on to another candidate would tie the output to its speed.

mod climb;
mod counting;
mod draft;
mod edges;
mod request;
mod structure;
#[cfg(test)]
mod tests;
mod textbook;

pub use request::{Failure, Kind, Request};
pub use structure::{Mix, Pattern};
pub use textbook::textbook_steps;

use crate::Solver;
use draft::Draft;
use puzzle::random::Random;
use puzzle::{Puzzle, Rim};

/// An endless stream of puzzles, in constant memory.
pub struct Generator<const S: usize> {
    request: Request<S>,
    random: Random,
    solver: Solver,
    draft: Draft<S>,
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

    /// The next puzzle. Only the kinds that need a proof can fail.
    pub fn draw(&mut self) -> Result<&Puzzle<S>, Failure> {
        let Self { request, random, solver, draft, order, puzzle } = self;
        match request.kind {
            Kind::Solvable => draft.plant(request, random),
            Kind::Pattern(pattern) => draft.paint(pattern, request, random),
            Kind::Mix(mix) => draft.mix(mix, request, random),
            Kind::Random => {
                draft.plant(request, random);
                draft.redraw_all_but_hints(request, random);
            }
            Kind::Unsolvable | Kind::Unique | Kind::Mirror => {
                *draft = climb::to_proved_draft(request, solver, random)?;
            }
        }
        draft.scatter(random, order, puzzle);
        if let Rim::Colour(rim @ 1..) = request.rules.rim {
            // A draft's rim is 0, so the two colours trade places.
            let faces = puzzle.pieces.as_flattened_mut().iter_mut();
            faces.filter(|face| [0, rim].contains(face)).for_each(|face| *face ^= rim);
        }
        Ok(puzzle)
    }
}
