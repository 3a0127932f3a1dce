//! What the tables of the built-in suites are made of.

use std::time::Duration;

use crate::grade::suite::Terms;
use crate::grade::task::Task;
use format::squares::Conventions;
use search::generate::Failure;

pub const LARGER: &str = "larger";
pub const SPEED: &str = "speed";
/// A program that fails the speed tier uses up this time twice, so the time decides how long a
/// class takes.
const SPEED_TIME: Duration = Duration::from_secs(1);

/// Which suite is wanted.
#[derive(Clone, Copy)]
pub struct Assignment {
    pub is_squares: bool,
    pub task: Task,
    /// Whether `validePuzzle` and `creepuzzle` are marked too.
    pub has_tools: bool,
    pub seed: u64,
    /// No board has more rows or columns.
    pub max_rows: usize,
    /// Triominos keep to this many values, except in the tier `alphabet`.
    pub values: usize,
    pub conventions: Conventions,
}

impl Assignment {
    /// With fewer values, unsolvable and unique pyramids are too rare.
    pub const MIN_VALUES: usize = 10;
    /// The values from 0 to F. A program that reads no other then loses only `alphabet`.
    pub const USUAL_VALUES: usize = 16;
    /// The values from 0 to Z.
    pub const MAX_VALUES: usize = 36;
}

/// The inputs of a tier's tests.
pub type Inputs = Result<Vec<Vec<u8>>, Failure>;

/// A row of a suite's table.
pub struct TierSpec<R: 'static> {
    pub name: &'static str,
    weight: u32,
    /// Whether a tier that would give partial credit gives all or nothing.
    is_indivisible: bool,
    /// What to draw for each test, from small to large.
    pub recipes: &'static [R],
}

pub const fn tier<R>(name: &'static str, weight: u32, recipes: &'static [R]) -> TierSpec<R> {
    TierSpec { name, weight, is_indivisible: false, recipes }
}

impl<R> TierSpec<R> {
    pub const fn indivisible(self) -> Self {
        Self { is_indivisible: true, ..self }
    }

    pub fn terms(&self) -> Terms {
        let usual = Terms { weight: self.weight.into(), ..Terms::DEFAULT };
        // A program may well answer "no" past the size that it handles. That loses these two
        // tiers, and must not also cost it the marks of the strict minimum.
        let beyond_minimum =
            Terms { partial_credit: !self.is_indivisible, false_no_cost: 0.0, ..usual };
        match self.name {
            LARGER => beyond_minimum,
            SPEED => Terms { time: SPEED_TIME, ..beyond_minimum },
            _ => usual,
        }
    }
}
