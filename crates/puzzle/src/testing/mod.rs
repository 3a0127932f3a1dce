//! What the unit tests share: a naive solver, and seeded puzzles to put to it.

pub mod naive;
pub mod puzzles;
