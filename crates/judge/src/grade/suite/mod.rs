//! The built-in tests.
//!
//! Teachers keep seeds, so that late work meets the same tests: a tier's recipes and its place in
//! its table must never change. So a search may only be asked what no tuning can alter, such as a
//! count.

mod squares;
mod tools;
mod triominos;

use super::scheme::Terms;
use super::{Task, Test, Tier};
use format::squares::Conventions;
use puzzle::random::{Random, scramble};
use search::generate::Failure;

/// Which suite is wanted.
#[derive(Clone, Copy)]
pub struct Assignment {
    pub is_squares: bool,
    pub task: Task,
    pub seed: u64,
    /// No board has more rows or columns.
    pub max_rows: usize,
    /// Triominos keep to this many values, but for one more tier.
    pub values: Option<usize>,
    pub conventions: Conventions,
}

impl Assignment {
    /// With fewer, unsolvable and unique pyramids are too rare.
    pub const MIN_VALUES: usize = 10;
}

/// A row of a suite's table.
struct TierSpec<R: 'static> {
    name: &'static str,
    about: &'static str,
    /// From small to large.
    recipes: &'static [R],
}

const fn tier<R>(name: &'static str, about: &'static str, recipes: &'static [R]) -> TierSpec<R> {
    TierSpec { name, about, recipes }
}

/// The wanted tiers. What one holds does not depend on the others.
pub fn built_in(
    assignment: &Assignment,
    terms: Terms,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Result<Vec<Tier>, Failure> {
    let drawer = Drawer { assignment, terms, is_wanted };
    match (assignment.task, assignment.is_squares) {
        (Task::Solve, false) => drawer.tiers(triominos::SOLVING, triominos::inputs),
        (Task::All | Task::Count, false) => drawer.tiers(triominos::COUNTING, triominos::inputs),
        (Task::Solve, true) => drawer.tiers(squares::SOLVING, squares::inputs),
        (Task::All | Task::Count, true) => drawer.tiers(squares::COUNTING, squares::inputs),
        (Task::Validate, _) => drawer.tiers(tools::VALIDATING, tools::configurations),
        (Task::Create, _) => drawer.tiers(tools::CREATING, tools::requests),
    }
}

type Inputs = Result<Vec<Vec<u8>>, Failure>;

struct Drawer<'a> {
    assignment: &'a Assignment,
    terms: Terms,
    is_wanted: &'a dyn Fn(&str) -> bool,
}

impl Drawer<'_> {
    /// A tier that is left with no test is dropped.
    fn tiers<R>(
        &self,
        table: &[TierSpec<R>],
        inputs: fn(&TierSpec<R>, &Assignment, Random) -> Inputs,
    ) -> Result<Vec<Tier>, Failure> {
        let (mut seeds, mut tiers) = (Random::new(scramble(self.assignment.seed)), Vec::new());
        let seeded = table.iter().map(|spec| (spec, Random::new(seeds.word())));
        for (spec, random) in seeded.filter(|(spec, _)| (self.is_wanted)(spec.name)) {
            let test =
                |(input, number)| Test { name: format!("test {number}"), input, answer: None };
            let tests =
                inputs(spec, self.assignment, random)?.into_iter().zip(1..).map(test).collect();
            tiers.push(Tier {
                name: spec.name.into(),
                about: spec.about,
                terms: self.terms,
                tests,
            });
        }
        tiers.retain(|tier| !tier.tests.is_empty());
        Ok(tiers)
    }
}
