//! Marks one program on the tiers of one task.
//!
//! The first tests are run several ways, to find how the program expects to be called. Every test
//! is then run that way, so a habit costs its stated part of the mark and hides nothing else.

use super::grader::{Abort, Contestant, Grader};
use super::habit::Habit;
use super::mark::{Counterexample, Marks, Rejection, TierMark};
use super::shrink;
use super::suite::{Test, Tier};
use super::task::Task;
use super::trial::{Allowances, Attempt, Trial};
use crate::check::{self, Criteria, Demand};
use crate::run::Ending;
use crate::run::template::INPUT;
use format::squares::{NESW, Sides};
use format::stream::{Event, Reader};
use format::{MALFORMED, NO_SOLUTION};
use puzzle::AnyPuzzle;
use search::Limits;

/// How many tests are used to find a program's habits.
const PROBES: usize = 3;
/// The work spent on solving a failed problem, in order to cut smaller ones from its solution.
const SHRINK_NODES: u64 = 20_000_000;

pub struct Examination<'a> {
    grader: &'a Grader<'a>,
    contestant: &'a Contestant,
    task: Task,
    allowances: Allowances,
    /// Whether the program got any of the first tests right.
    pub has_right_answer: bool,
}

/// How a program did on the first tests, when it was run one way.
struct Probing {
    /// The way it was run, and what was learnt of how it ends.
    allowances: Allowances,
    right: usize,
    has_timed_out: bool,
}

impl<'a> Examination<'a> {
    /// Finds the way to run the program that gets the first tests right.
    pub fn start(
        grader: &'a Grader,
        contestant: &'a Contestant,
        task: Task,
    ) -> Result<Self, Abort> {
        let allowances = Allowances::default();
        let examination = Self { grader, contestant, task, allowances, has_right_answer: false };
        let probes = examination.probes().len();
        let mut best = examination.probe(allowances, false)?;
        let alternatives = examination.alternatives(best.has_timed_out);
        for allowances in alternatives {
            if best.right == probes {
                break;
            }
            // A program that works as it is, or an order of sides, could pass one test by luck.
            let needs_all = best.right > 0 || allowances.sides.is_some();
            let probing = examination.probe(allowances, needs_all)?;
            if probing.right > best.right && (probing.right == probes || !needs_all) {
                best = probing;
            }
        }
        Ok(Self { allowances: best.allowances, has_right_answer: best.right > 0, ..examination })
    }

    /// Runs every test. Each tier's mark is shown to `on_tier`, which returns false to stop.
    pub fn mark(mut self, mut on_tier: impl FnMut(&mut TierMark) -> bool) -> Result<Marks, Abort> {
        let suite = &self.grader.suite;
        let mut marks = Marks::new(suite);
        marks.add_habit(self.allowances.gets_file_name.then_some(Habit::TakesFileName));
        marks.add_habit(self.allowances.sides.map(Habit::OtherSides));
        for tier in suite.tiers_of(self.task) {
            let mut mark = self.mark_tier(tier, &mut marks)?;
            if !on_tier(&mut mark) {
                return Err(Abort::Interrupted);
            }
            marks.tiers.push(mark);
        }
        self.forfeit_if_nothing_is_solved(&mut marks.tiers);
        Ok(marks)
    }

    fn trial(&self, tier: &'a Tier, allowances: Allowances) -> Trial<'a> {
        Trial { grader: self.grader, contestant: self.contestant, tier, allowances }
    }

    /// The first test of each of the first tiers. If tiers are few, their next tests follow.
    fn probes(&self) -> Vec<(&'a Tier, &'a Test)> {
        let tiers = self.grader.suite.tiers_of(self.task);
        let round = |at| tiers.clone().filter_map(move |tier| Some((tier, tier.tests.get(at)?)));
        (0..PROBES).flat_map(round).take(PROBES).collect()
    }

    /// Runs the first tests. A time-out ends the series, and so does any failure if it `needs_all`.
    fn probe(&self, allowances: Allowances, needs_all: bool) -> Result<Probing, Abort> {
        let mut probing = Probing { allowances, right: 0, has_timed_out: false };
        for (tier, test) in self.probes() {
            let attempt = self.trial(tier, probing.allowances).attempt(test)?;
            learn(&mut probing.allowances, &attempt);
            if attempt.is_content_right() {
                probing.right += 1;
            } else if attempt.ending == Ending::TimeLimit || needs_all {
                probing.has_timed_out = attempt.ending == Ending::TimeLimit;
                break;
            }
        }
        Ok(probing)
    }

    /// The other ways to run a program that fails some of the first tests.
    fn alternatives(&self, has_timed_out: bool) -> Vec<Allowances> {
        let (usual, mut alternatives) = (Allowances::default(), Vec::new());
        let Some(&(tier, test)) =
            self.probes().first().filter(|_| !self.grader.suite.policy.is_version_1)
        else {
            return alternatives;
        };
        if has_timed_out {
            alternatives.push(Allowances { is_line_buffered: true, ..usual });
        }
        if self.task.demand().is_some() && !self.trial(tier, usual).mentions(INPUT) {
            alternatives.push(Allowances { gets_file_name: true, ..usual });
        }
        // There are 23 other orders, which is too many for a program that uses up its time.
        if !has_timed_out && self.is_about_squares(test) {
            let ours = self.grader.criteria.dialect.conventions.sides.unwrap_or(NESW);
            let orders = orders_of_sides().filter(|&sides| sides != ours);
            alternatives.extend(orders.map(|sides| Allowances { sides: Some(sides), ..usual }));
        }
        alternatives
    }

    fn is_about_squares(&self, test: &Test) -> bool {
        let mut reader = Reader::new(&test.input[..], self.grader.criteria.dialect);
        while let Ok(Some(event)) = reader.next_event() {
            if let Event::Problem(puzzle, _) = event {
                return matches!(puzzle, AnyPuzzle::Grid(_));
            }
        }
        Task::TOOLS.contains(&self.task)
    }

    /// Marks one tier, and adds any habit that shows in it to `marks`.
    fn mark_tier(&mut self, tier: &'a Tier, marks: &mut Marks) -> Result<TierMark, Abort> {
        // After an overrun, larger tests would overrun too. With partial credit, the next test may
        // need another speed-up, so it takes two overruns in a row to end the tier.
        let has_second_chance = tier.terms.partial_credit && !self.grader.suite.policy.is_version_1;
        let (mut mark, mut overruns) = (TierMark::new(tier), 0);
        for test in &tier.tests {
            let attempt = self.trial(tier, self.allowances).attempt(test)?;
            learn(&mut self.allowances, &attempt);
            marks.add_habit(attempt.habit);
            let is_overrun = attempt.ending == Ending::TimeLimit && !attempt.is_content_right();
            overruns = if is_overrun { overruns + 1 } else { 0 };
            mark.add(attempt.failure, attempt.usage);
            if overruns > usize::from(has_second_chance) {
                break;
            }
        }
        mark.failure = mark.failure.map(|failure| self.shrink(tier, failure)).transpose()?;
        Ok(mark)
    }

    /// The smallest input that can be found on which the program still fails.
    fn shrink(&self, tier: &'a Tier, mut failure: Counterexample) -> Result<Counterexample, Abort> {
        let Grader { criteria, limits, shrinks_timeouts, .. } = self.grader;
        // A tier with partial credit tests speed, and a smaller input says nothing about that.
        let may_time_out = *shrinks_timeouts && !tier.terms.partial_credit;
        if self.task.demand().is_none() || failure.fault == Rejection::TimeLimit && !may_time_out {
            return Ok(failure);
        }
        let excerpts = |failure: &Counterexample| {
            shrink::excerpts(&failure.input, failure.problem, criteria.dialect)
        };
        while let Some(smaller) = self.first_to_fail(tier, excerpts(&failure), &failure)? {
            failure = smaller;
        }
        let limits = Limits { nodes: SHRINK_NODES, ..*limits };
        let top_rows = shrink::top_rows(&failure.input, criteria.dialect, &limits);
        Ok(self.first_to_fail(tier, top_rows, &failure)?.unwrap_or(failure))
    }

    /// The first of `inputs` whose failure is as grave as the `known` one.
    fn first_to_fail(
        &self,
        tier: &'a Tier,
        inputs: Vec<Vec<u8>>,
        known: &Counterexample,
    ) -> Result<Option<Counterexample>, Abort> {
        for input in inputs {
            let test = Test { name: String::new(), input, answer: None };
            let failure = match self.trial(tier, self.allowances).attempt(&test) {
                Ok(attempt) => attempt.failure,
                Err(Abort::BadTest { .. }) => None,
                Err(abort) => return Err(abort),
            };
            match failure {
                // A part of a cheap test need not be cheap, and being slow is another fault.
                Some(Counterexample { fault: Rejection::TimeLimit, .. })
                    if known.fault != Rejection::TimeLimit =>
                {
                    break;
                }
                Some(failure) if failure.is_of_content() >= known.is_of_content() => {
                    return Ok(Some(failure));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// Takes every mark from a program that says "no" falsely and solves nothing. Penalties alone
    /// would still pay such a program on a suite in which most tests have no solution.
    fn forfeit_if_nothing_is_solved(&self, marks: &mut [TierMark]) {
        let suite = &self.grader.suite;
        let solves_a_test = |(mark, tier): (&TierMark, &Tier)| {
            let mut tests = tier.tests.iter().zip(&mark.is_test_right);
            tests.any(|(test, &is_right)| is_right && self.may_be_solvable(test))
        };
        if !suite.policy.is_version_1
            && marks.iter().any(TierMark::is_penalised)
            && !marks.iter().zip(suite.tiers_of(self.task)).any(solves_a_test)
        {
            marks.iter_mut().for_each(|mark| mark.is_forfeited = true);
        }
    }

    /// False only if every problem of the test is proved to have no solution.
    fn may_be_solvable(&self, test: &Test) -> bool {
        let criteria = Criteria { demand: Demand::One, ..self.grader.criteria };
        let is_refusal = |line: &str| ["", NO_SOLUTION, MALFORMED].contains(&line.trim());
        !check::jury_answers(&test.input, criteria, self.grader.limits)
            .is_ok_and(|answers| String::from_utf8_lossy(&answers).lines().all(is_refusal))
    }
}

/// Notes how the program ends, so that the next tests allow for that.
fn learn(allowances: &mut Allowances, attempt: &Attempt) {
    if attempt.habit == Some(Habit::MissesEndOfInput) {
        allowances.prints_surplus = true;
        allowances.never_ends |= attempt.ending.is_endless();
    }
}

/// The 24 orders of a square's four sides.
fn orders_of_sides() -> impl Iterator<Item = Sides> {
    let quadruples = (0..256).map(|code| [code / 64, code / 16 % 4, code / 4 % 4, code % 4]);
    quadruples.filter(|sides| NESW.iter().all(|side| sides.contains(side)))
}
