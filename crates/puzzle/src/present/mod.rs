//! Turning the tiling that a search found into the verified board that is shown.
//!
//! A solution stays a solution when the whole board is turned. One turn is chosen by a fixed rule,
//! so that a puzzle with one solution up to rotation has exactly one right output.

mod apex;
mod configuration;
#[cfg(test)]
mod tests;

use apex::ApexRule;
pub use configuration::ConfigurationBuilder;

use crate::verify::{Fault, Filled, Verified, Verifier};
use crate::{Piece, Puzzle};

/// Which turn of the whole board is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// The turn that the fixed rule chooses.
    Standard,
    /// The board as the search found it, for a list in which each turn counts.
    AsFound,
}

/// Orients and verifies boards of one shape. Its memory is reused from board to board.
#[derive(Default)]
pub struct Presenter<const S: usize> {
    apex: ApexRule,
    configurations: ConfigurationBuilder<S>,
    verifier: Verifier,
}

impl<const S: usize> Presenter<S> {
    /// Orients a solution, and then verifies it in the form in which it will be written.
    #[inline]
    pub fn solution<'a>(
        &'a mut self,
        puzzle: &Puzzle<S>,
        tiling: &'a mut [Piece<S>],
        orientation: Orientation,
    ) -> Result<Verified<'a, S>, Fault> {
        let (filled, verifier) = self.orient(puzzle, tiling, orientation);
        verifier.verify(puzzle, filled)
    }

    /// Like [`solution`](Self::solution), for an optimiser's board whose inner edges may not match.
    pub fn best_board<'a>(
        &'a mut self,
        puzzle: &Puzzle<S>,
        tiling: &'a mut [Piece<S>],
        orientation: Orientation,
    ) -> Result<Verified<'a, S>, Fault> {
        let (filled, verifier) = self.orient(puzzle, tiling, orientation);
        verifier.verify_with_mismatches(puzzle, filled)
    }

    #[inline]
    fn orient<'a>(
        &'a mut self,
        puzzle: &Puzzle<S>,
        tiling: &'a mut [Piece<S>],
        orientation: Orientation,
    ) -> (Filled<'a, S>, &'a mut Verifier) {
        let Self { apex, configurations, verifier } = self;
        let drawn = puzzle.as_pyramid().filter(|_| !puzzle.is_list());
        let filled = match (drawn, orientation) {
            (Some(pyramid), Orientation::Standard) => {
                apex.orient(pyramid, tiling.as_flattened_mut().as_chunks_mut().0);
                Filled::Tiling(tiling)
            }
            (Some(_), Orientation::AsFound) => Filled::Tiling(tiling),
            (None, Orientation::Standard) => {
                Filled::Configuration(configurations.oriented(puzzle, tiling))
            }
            (None, Orientation::AsFound) => {
                Filled::Configuration(configurations.as_it_lies(puzzle, tiling))
            }
        };
        (filled, verifier)
    }
}

/// The puzzle with every piece placed where a verified board has it.
pub fn completed<const S: usize>(puzzle: &Puzzle<S>, board: Verified<S>) -> Puzzle<S> {
    match board.filled() {
        Filled::Tiling(tiling) => {
            ConfigurationBuilder::default().as_it_lies(puzzle, tiling).clone()
        }
        Filled::Configuration(configuration) => configuration.clone(),
    }
}
