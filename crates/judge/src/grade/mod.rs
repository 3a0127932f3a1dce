//! Runs a contestant's program on tiers of tests, and marks it.

pub mod folder;
mod mark;
pub mod report;
pub mod scheme;
mod shrink;
pub mod suite;
mod task;
mod trial;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

pub use mark::{Counterexample, Rejection, Score, TierMark};
pub use task::Task;

use super::check::{self, Criteria, Demand};
use super::run::{Quota, Runner};
use format::{MALFORMED, NO_SOLUTION};
use scheme::Terms;
use search::Limits;
use trial::Trial;

/// A submission may not write a larger file.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// Tests, and how a program is put to them.
#[derive(Debug)]
pub struct Suite {
    pub task: Task,
    /// The command that builds a submission, if the teacher gives one.
    pub build: Option<String>,
    /// The command of each run, with placeholders.
    pub run: String,
    pub tiers: Vec<Tier>,
}

/// Tests that earn their mark together.
#[derive(Debug)]
pub struct Tier {
    pub name: String,
    /// What a built-in tier holds.
    pub about: &'static str,
    pub terms: Terms,
    /// From small to large.
    pub tests: Vec<Test>,
}

/// The input of one run.
#[derive(Debug)]
pub struct Test {
    pub name: String,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

/// A program that is ready to run.
pub struct Contestant {
    /// What `{program}` stands for.
    pub words: Vec<OsString>,
    /// Where a submission was built.
    pub folder: Option<PathBuf>,
}

/// Why there is no mark.
pub enum Abort {
    /// The first word of the command, and the cause.
    CannotRun(OsString, io::Error),
    /// No temporary file can be made.
    NoScratch(io::Error),
    BadTest {
        test: String,
        cause: String,
    },
    Interrupted,
}

pub struct Grader<'a> {
    pub suite: Suite,
    pub runner: Runner<'a>,
    pub criteria: Criteria,
    /// For the checker's own searches.
    pub limits: Limits<'a>,
    /// Bytes of standard output.
    pub output_limit: usize,
    /// Each such attempt may cost the whole time limit, which a class cannot afford.
    pub shrinks_timeouts: bool,
}

impl Grader<'_> {
    /// Whether the content of its answer to the very first test is right.
    pub fn seems_to_work(&self, contestant: &Contestant) -> bool {
        let tier = &self.suite.tiers[0];
        let attempt = self.trial(contestant, tier).attempt(&tier.tests[0]);
        attempt.is_ok_and(|(failure, _)| failure.is_none_or(|failure| !failure.is_of_content()))
    }

    fn trial<'a>(&'a self, contestant: &'a Contestant, tier: &Tier) -> Trial<'a> {
        let Terms { time, memory, .. } = tier.terms;
        let file = contestant.folder.as_ref().map(|_| MAX_FILE_BYTES.max(self.output_limit as u64));
        let quota = Quota { time, output: self.output_limit, memory, file };
        Trial { grader: self, contestant, quota }
    }

    pub fn mark(&self, contestant: &Contestant, tier: &Tier) -> Result<TierMark, Abort> {
        let trial = self.trial(contestant, tier);
        let mut mark = TierMark::new(tier);
        for (position, test) in tier.tests.iter().enumerate() {
            let (failure, usage) = trial.attempt(test)?;
            let is_late =
                failure.as_ref().is_some_and(|failure| failure.fault == Rejection::TimeLimit);
            mark.add(position, failure, usage);
            // Larger tests would time out too.
            if is_late {
                break;
            }
        }
        mark.failure = mark.failure.map(|failure| trial.shrink(failure)).transpose()?;
        Ok(mark)
    }

    /// Takes every mark from a program that says "no" falsely and solves nothing. Penalties alone
    /// would still pay such a program on a suite in which most tests have no solution.
    pub fn forfeit_if_nothing_is_solved(&self, marks: &mut [TierMark]) {
        let solves_a_test = |(mark, tier): (&TierMark, &Tier)| {
            mark.right_tests.iter().any(|&position| self.may_be_solvable(&tier.tests[position]))
        };
        if marks.iter().any(|mark| mark.is_penalised() && mark.terms.requires_a_solution)
            && !marks.iter().zip(&self.suite.tiers).any(solves_a_test)
        {
            marks.iter_mut().for_each(|mark| mark.is_forfeited = true);
        }
    }

    /// False only if every problem of the test is proved to have no solution.
    fn may_be_solvable(&self, test: &Test) -> bool {
        let criteria = Criteria { demand: Demand::One, ..self.criteria };
        let is_refusal = |line: &str| ["", NO_SOLUTION, MALFORMED].contains(&line.trim());
        !check::jury_answers(&test.input, criteria, self.limits)
            .is_ok_and(|answers| String::from_utf8_lossy(&answers).lines().all(is_refusal))
    }
}
