//! Generating puzzles.

use std::time::Duration;

use super::error::Error;
use super::{Puzzle, Rules, Shape, Stop};
use format::messages::generator;
use puzzle::AnyPuzzle;
use search::Limits;
use search::generate::{self, Failure, Request};

/// What is promised about a generated puzzle. The last three need a proof, so a small board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Cut from a filled board.
    Solvable,
    /// Every face is drawn on its own, so nothing is promised.
    Random,
    /// One solution up to rotation.
    Unique,
    /// No solution, though exchanging two faces would give one.
    Unsolvable,
    /// No solution, though flipping one piece would give one.
    Mirror,
}

/// What to generate. A seed gives the first puzzle of `solveur generate` with the same options,
/// on every platform and in every release.
///
/// ```
/// # use solveur::{Count, Generator, Kind, Shape, Solver};
/// let puzzle = Generator::new(Shape::Grid(3, 4), Kind::Unique).values(5).generate(1)?;
/// assert_eq!(Solver::new().up_to_rotation(true).count(&puzzle), Count::Exactly(1));
/// # Ok::<(), solveur::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    shape: Shape,
    kind: Kind,
    values: Option<usize>,
    rim_colours: usize,
    placed: usize,
    rules: Option<Rules>,
    time: Option<Duration>,
}

impl Generator {
    /// The number of values suits the size, until it is set.
    pub fn new(shape: Shape, kind: Kind) -> Self {
        Self { shape, kind, values: None, rim_colours: 0, placed: 0, rules: None, time: None }
    }

    /// How many values, or colours besides the rim's, the faces are drawn from. With halves, this
    /// is the number of pictures.
    pub fn values(self, values: usize) -> Self {
        Self { values: Some(values), ..self }
    }

    /// For a grid: this many more colours, used only along the frame.
    pub fn rim_colours(self, rim_colours: usize) -> Self {
        Self { rim_colours, ..self }
    }

    /// Leaves this many pieces on their cells.
    pub fn placed(self, placed: usize) -> Self {
        Self { placed, ..self }
    }

    /// Rules other than the standard ones.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// When to give up a proof: 10 seconds by default. It never changes what is generated.
    ///
    /// `wasm32-unknown-unknown` has no clock. There, a limit set here gives [`Stop::NoClock`], and
    /// the default is about as much counted work.
    pub fn time_limit(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// The puzzle of this seed.
    pub fn generate(&self, seed: u64) -> Result<Puzzle, Error> {
        if self.time.is_some() && !Limits::HAS_SYSTEM_CLOCK {
            return Err(Error::Stopped(Stop::NoClock));
        }
        let mut empty = Puzzle(self.shape.board()?);
        if let Some(rules) = self.rules {
            empty = empty.with_rules(rules)?;
        }
        let puzzle = match &empty.0 {
            AnyPuzzle::Pyramid(empty) => self.draw(empty, seed).map(AnyPuzzle::Pyramid),
            AnyPuzzle::Grid(empty) => self.draw(empty, seed).map(AnyPuzzle::Grid),
        };
        puzzle.map(Puzzle).map_err(|failure| match failure {
            Failure::Unproved if Limits::HAS_SYSTEM_CLOCK => Error::Stopped(Stop::Time),
            Failure::Unproved => Error::Stopped(Stop::Nodes),
            _ => Error::Invalid(generator::failure(failure).into()),
        })
    }

    fn draw<const S: usize>(
        &self,
        empty: &puzzle::Puzzle<S>,
        seed: u64,
    ) -> Result<puzzle::Puzzle<S>, Failure> {
        let kind = match self.kind {
            Kind::Solvable => generate::Kind::Solvable,
            Kind::Random => generate::Kind::Random,
            Kind::Unique => generate::Kind::Unique,
            Kind::Unsolvable => generate::Kind::Unsolvable,
            Kind::Mirror => generate::Kind::Mirror,
        };
        let usual = Request::new(empty.board, kind).under(empty.rules);
        let (values, time) = (self.values.unwrap_or(usual.values), self.time.or(usual.time));
        let (rim_colours, hints) = (self.rim_colours, self.placed);
        let nodes =
            if Limits::HAS_SYSTEM_CLOCK { usual.nodes } else { Limits::NODES_WITHOUT_CLOCK };
        generate::Generator::new(
            Request { values, rim_colours, hints, nodes, time, ..usual },
            seed,
        )?
        .draw()
        .cloned()
    }
}
