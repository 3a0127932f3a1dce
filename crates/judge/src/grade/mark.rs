//! How a program did on each tier, and what that is worth.

use super::Tier;
use super::scheme::Terms;
use crate::language::Language;
use crate::run::Usage;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rejection {
    /// The submission could not be built or started.
    #[default]
    NotRun,
    /// The content is right.
    Format,
    WrongAnswer,
    Crash,
    TimeLimit,
    OutputLimit,
    MemoryLimit,
}

/// An input that a program fails, and how.
#[derive(Clone, Debug, Default)]
pub struct Counterexample {
    pub fault: Rejection,
    /// One line, in which the program's own text is escaped.
    pub detail: String,
    pub input: Vec<u8>,
    /// The start of what the program answered, and the line at fault.
    pub output: Vec<u8>,
    pub line: Option<u64>,
    /// A solution that the program denies, or nothing.
    pub solution: Vec<u8>,
    /// The problem at fault, from 1.
    pub(super) problem: usize,
    pub(super) has_false_no: bool,
}

impl Counterexample {
    /// Whether more than the format is wrong.
    pub(super) fn is_of_content(&self) -> bool {
        self.fault != Rejection::Format
    }
}

pub struct TierMark {
    pub tier: String,
    pub terms: Terms,
    pub tests: usize,
    pub passed: usize,
    /// Tests whose content is right, in any format.
    pub right: usize,
    /// The positions of those tests in the tier.
    pub(super) right_tests: Vec<usize>,
    has_false_no: bool,
    /// Whether the tier earns nothing because the program solved no test of the suite.
    pub is_forfeited: bool,
    /// The smallest that was found. A fault of content comes before one of format.
    pub failure: Option<Counterexample>,
    /// Where its input was saved.
    pub saved: Option<String>,
    pub usage: Option<Usage>,
}

impl TierMark {
    pub(super) fn new(tier: &Tier) -> Self {
        Self {
            tier: tier.name.clone(),
            terms: tier.terms,
            tests: tier.tests.len(),
            passed: 0,
            right: 0,
            right_tests: Vec::new(),
            has_false_no: false,
            is_forfeited: false,
            failure: None,
            saved: None,
            usage: None,
        }
    }

    pub fn not_run(tier: &Tier, cause: &str) -> Self {
        let failure = Counterexample { detail: cause.to_owned(), ..Counterexample::default() };
        Self { failure: Some(failure), ..Self::new(tier) }
    }

    /// Counts the test at this position in the tier.
    pub(super) fn add(
        &mut self,
        position: usize,
        failure: Option<Counterexample>,
        usage: Option<Usage>,
    ) {
        let gravity =
            |failure: &Option<Counterexample>| failure.as_ref().map(Counterexample::is_of_content);
        self.passed += usize::from(failure.is_none());
        if gravity(&failure) != Some(true) {
            self.right += 1;
            self.right_tests.push(position);
        }
        self.has_false_no |= failure.as_ref().is_some_and(|failure| failure.has_false_no);
        self.usage = Usage::total([self.usage, usage]);
        if gravity(&failure) > gravity(&self.failure) {
            self.failure = failure;
        }
    }

    pub fn fault(&self) -> Option<Rejection> {
        self.failure.as_ref().map(|failure| failure.fault)
    }

    pub fn detail(&self) -> Option<&str> {
        self.failure.as_ref().map(|failure| failure.detail.as_str())
    }

    pub fn verdict(&self, language: Language) -> &'static str {
        let (english, french) = match self.fault() {
            None => ("pass", "réussi"),
            Some(Rejection::NotRun) => ("not run", "non exécuté"),
            Some(Rejection::Format) => ("wrong format", "format incorrect"),
            Some(Rejection::WrongAnswer) => ("wrong answer", "réponse fausse"),
            Some(Rejection::Crash) => ("crash", "plantage"),
            Some(Rejection::TimeLimit) => ("time limit", "temps dépassé"),
            Some(Rejection::OutputLimit) => ("output limit", "sortie trop longue"),
            Some(Rejection::MemoryLimit) => ("memory limit", "mémoire dépassée"),
        };
        if language == Language::French { french } else { english }
    }

    pub fn is_penalised(&self) -> bool {
        self.has_false_no && self.terms.false_no_cost > 0.0
    }

    /// The weight that it earns, which a penalty makes negative.
    pub fn earned(&self) -> f64 {
        self.earned_at(self.terms.format_cost)
    }

    fn earned_at(&self, format_cost: f64) -> f64 {
        if self.is_forfeited && !self.is_penalised() {
            return 0.0;
        }
        let share = |good: usize| match self.terms.partial_credit {
            true => good as f64 / self.tests as f64,
            false => f64::from(good == self.tests),
        };
        let earned = share(self.right) - format_cost * (share(self.right) - share(self.passed));
        self.terms.weight * if self.is_penalised() { -self.terms.false_no_cost } else { earned }
    }
}

/// A whole suite's marks, added up.
pub struct Score {
    /// The sum of the weights, which is never 0.
    pub weight: f64,
    /// From 0 to 1.
    pub share: f64,
    /// Out of 100, rounded down so that 100 means full marks.
    pub percent: u32,
    /// The same, were the format free.
    pub content_percent: u32,
}

impl Score {
    pub fn of(marks: &[TierMark]) -> Self {
        let weight: f64 = marks.iter().map(|mark| mark.terms.weight).sum();
        let share =
            |earned: fn(&TierMark) -> f64| marks.iter().map(earned).sum::<f64>().max(0.0) / weight;
        let (share, content) = (share(TierMark::earned), share(|mark| mark.earned_at(0.0)));
        Self { weight, share, percent: Self::round(share), content_percent: Self::round(content) }
    }

    /// A share as a whole percentage. The margin absorbs errors of floating point.
    pub fn round(share: f64) -> u32 {
        (100.0 * share + 1e-9) as u32
    }
}
