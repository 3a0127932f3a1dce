//! A solver for edge-matching puzzles: pyramids of triominos and grids of squares.
//!
//! Build a [`Puzzle`], or get one from a [`Reader`] or a [`Generator`], and give it to a
//! [`Solver`]. Every solution is verified, "impossible" is always a proof, and bad data gives an
//! [`Error`], never a panic.
//!
//! ```
//! use solveur::{Outcome, Puzzle, Shape, Solver};
//!
//! let puzzle = Puzzle::new(Shape::Pyramid(2), [[1, 2, 3], [1, 3, 4], [1, 5, 6], [4, 7, 8]])?;
//! let Outcome::Solved(solution) = Solver::new().solve(&puzzle)? else { panic!("it has one") };
//! assert_eq!(solution.position(3), Some((0, 0)));
//! print!("{solution}");
//! # Ok::<(), solveur::Error>(())
//! ```
//!
//! With `default-features = false`, the command line is left out, and the library also builds for
//! `wasm32-unknown-unknown`.

#![warn(missing_docs)]

mod api;

pub use api::{
    Count, Error, Generator, Kind, Outcome, Puzzle, Reader, Rules, Shape, Solutions, Solver, Stop,
};
