//! What a search is asked, and what it can conclude.

use std::ops::ControlFlow;

use super::Stop;
use puzzle::{Piece, Proof};

/// The question that is put to a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    pub mode: Mode,
    /// Whether solutions that differ only by a turn of the whole board count as one.
    pub up_to_rotation: bool,
    /// The search stops once it has this many solutions.
    pub at_most: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Any one solution.
    First,
    /// The solution that the textbook backtracker meets first.
    Canonical,
    Count,
    All,
}

impl Query {
    /// The value of `at_most` that asks for every solution.
    pub const NO_LIMIT: u128 = u128::MAX;

    pub const FIRST: Self = Self { mode: Mode::First, up_to_rotation: false, at_most: 1 };
    pub const CANONICAL: Self = Self { mode: Mode::Canonical, ..Self::FIRST };
    pub const COUNT: Self = Self { mode: Mode::Count, at_most: Self::NO_LIMIT, ..Self::FIRST };
    pub const ALL: Self = Self { mode: Mode::All, ..Self::COUNT };

    /// Whether a single solution is enough, so that a search may skip those that resemble others.
    #[inline]
    pub fn wants_one(self) -> bool {
        self.at_most == 1
    }

    /// Whether several solutions are to be shown as they are found.
    #[inline]
    pub fn is_listing(self) -> bool {
        self.mode == Mode::All && !self.wants_one()
    }
}

/// A callback for each solution, unless solutions are only counted. The callback may overwrite the
/// tiling.
pub type Visitor<'v, const S: usize> = dyn FnMut(&mut [Piece<S>]) -> ControlFlow<()> + 'v;

/// The answer to "is there a solution?".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Solved,
    Impossible(Proof),
    Unknown(Stop),
}

/// The answer to "how many?".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub solutions: u128,
    pub end: End,
}

/// Why counting ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// There is no other solution.
    Complete(Proof),
    /// `at_most` was reached, or the visitor had seen enough.
    Enough,
    Stopped(Stop),
}

impl From<Stop> for End {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl End {
    /// The outcome of a search for one solution that ended this way.
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Enough => Outcome::Solved,
            Self::Complete(proof) => Outcome::Impossible(proof),
            Self::Stopped(stop) => Outcome::Unknown(stop),
        }
    }
}

/// What the last question cost, and what settled it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub nodes: u64,
    pub method: Method,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    #[default]
    Refutation,
    Exact,
    Greedy,
    Beam,
    Propagation,
    Table,
    Coarsening,
}
