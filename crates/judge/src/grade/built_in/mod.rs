//! The built-in suites.
//!
//! Their tiers follow the assignments: small boards are the strict minimum, any size is the normal
//! goal, and speed is the bonus. A seed gives the same tests on every machine, so a search is only
//! asked what does not depend on its speed. Seeds may change between releases.

mod cheap;
mod descriptions;
mod speed;
mod squares;
mod table;
mod tools;
mod triominos;

pub use descriptions::describe;
pub use table::Assignment;

use super::suite::{Test, Tier};
use super::task::Task;
use puzzle::random::{Random, scramble};
use search::generate::Failure;
use table::{Inputs, TierSpec};

/// The tiers of an assignment whose names are wanted. A tier's tests do not depend on the others.
pub fn tiers(
    assignment: &Assignment,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Result<Vec<Tier>, Failure> {
    let mut tiers = Vec::new();
    let tools = Task::TOOLS.into_iter().filter(|_| assignment.has_tools);
    for task in [assignment.task].into_iter().chain(tools) {
        let drawing = Drawing { assignment, task, is_wanted };
        tiers.extend(match (task, assignment.is_squares) {
            (Task::Solve, false) => drawing.tiers(triominos::SOLVING, triominos::inputs),
            (Task::All | Task::Count, false) => {
                drawing.tiers(triominos::COUNTING, triominos::inputs)
            }
            (Task::Solve, true) => drawing.tiers(squares::SOLVING, squares::inputs),
            (Task::All | Task::Count, true) => drawing.tiers(squares::COUNTING, squares::inputs),
            (Task::Validate, _) => drawing.tiers(tools::VALIDATING, tools::configurations),
            (Task::Create, _) => drawing.tiers(tools::CREATING, tools::requests),
        }?);
    }
    Ok(tiers)
}

/// Draws the tests of one task.
struct Drawing<'a> {
    assignment: &'a Assignment,
    task: Task,
    is_wanted: &'a dyn Fn(&str) -> bool,
}

impl Drawing<'_> {
    /// A tier that is left with no test is dropped.
    fn tiers<R>(
        &self,
        table: &[TierSpec<R>],
        inputs: fn(&TierSpec<R>, &Assignment, Random) -> Inputs,
    ) -> Result<Vec<Tier>, Failure> {
        let Self { assignment, task, is_wanted } = *self;
        let (mut seeds, mut tiers) = (Random::new(scramble(assignment.seed)), Vec::new());
        for spec in table {
            let random = Random::new(seeds.word());
            let is_tool = task != assignment.task;
            let name =
                if is_tool { format!("{}-{}", task.name(), spec.name) } else { spec.name.into() };
            if !is_wanted(&name) {
                continue;
            }
            let test =
                |(input, number)| Test { name: format!("test {number}"), input, answer: None };
            let tests = inputs(spec, assignment, random)?.into_iter().zip(1..).map(test).collect();
            let run = task.usual_command(assignment.is_squares);
            tiers.push(Tier { name, about: None, task, run, terms: spec.terms(), tests });
        }
        tiers.retain(|tier| !tier.tests.is_empty());
        Ok(tiers)
    }
}
