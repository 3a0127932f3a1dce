//! How a program did on each tier, and what that is worth.

use super::habit::Habit;
use super::suite::{Policy, Suite, Terms, Tier};
use crate::language::Language;
use crate::run::Usage;

/// The kind of fault for which a test fails.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rejection {
    /// The submission could not be built or started.
    #[default]
    NotRun,
    /// Only the format is wrong.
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
    /// The input as the program got it, if it was rewritten in another order of sides.
    pub rewritten_input: Option<Vec<u8>>,
    /// The start of what the program printed.
    pub output: Vec<u8>,
    /// The line of the output that is at fault.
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
    /// The teacher's own description of the tier.
    pub about: Option<String>,
    pub terms: Terms,
    pub tests: usize,
    /// The number of tests whose content and format are both right.
    pub passed: usize,
    /// The number of tests whose content is right, in any format.
    pub right: usize,
    /// For each test that was run: whether its content is right.
    pub(super) is_test_right: Vec<bool>,
    has_false_no: bool,
    /// Whether the tier earns nothing because the program solved no test of the suite.
    pub is_forfeited: bool,
    /// The smallest failure that was found. A fault of content is preferred to one of format.
    pub failure: Option<Counterexample>,
    /// The file in which the failing input was saved.
    pub saved: Option<String>,
    pub usage: Option<Usage>,
}

impl TierMark {
    pub(super) fn new(tier: &Tier) -> Self {
        Self {
            tier: tier.name.clone(),
            about: tier.about.clone(),
            terms: tier.terms,
            tests: tier.tests.len(),
            passed: 0,
            right: 0,
            is_test_right: Vec::new(),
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

    /// Counts the tier's next test.
    pub(super) fn add(&mut self, failure: Option<Counterexample>, usage: Option<Usage>) {
        // A pass is `None`, a fault of format `Some(false)`, and a fault of content `Some(true)`.
        let gravity =
            |failure: &Option<Counterexample>| failure.as_ref().map(Counterexample::is_of_content);
        let is_right = gravity(&failure) != Some(true);
        self.passed += usize::from(failure.is_none());
        self.right += usize::from(is_right);
        self.is_test_right.push(is_right);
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

    /// The failure whose input the student may see, if there is one.
    pub fn public_failure(&self) -> Option<&Counterexample> {
        let was_run = |failure: &&Counterexample| failure.fault != Rejection::NotRun;
        self.failure.as_ref().filter(was_run).filter(|_| self.terms.shows_inputs)
    }

    /// The detail for the student. A detail quotes the pieces or the program's own text, so it is
    /// withheld with the inputs.
    pub fn public_detail(&self, language: Language) -> Option<&str> {
        let is_public = self.terms.shows_inputs || self.fault() == Some(Rejection::NotRun);
        self.detail().map(|detail| if is_public { detail } else { self.verdict(language) })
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

    /// Whether a false "no" in this tier costs the other tiers something.
    pub fn is_penalised(&self) -> bool {
        self.has_false_no && self.terms.false_no_cost > 0.0
    }

    /// The weight that the tier earns. A penalty makes it negative.
    pub fn earned(&self) -> f64 {
        self.earned_at(self.terms.format_cost)
    }

    fn earned_at(&self, format_cost: f64) -> f64 {
        if self.is_penalised() {
            return -self.terms.false_no_cost * self.terms.weight;
        } else if self.is_forfeited {
            return 0.0;
        }
        let share = |good: usize| match self.terms.partial_credit {
            true => good as f64 / self.tests as f64,
            false => f64::from(good == self.tests),
        };
        let misformatted = share(self.right) - share(self.passed);
        self.terms.weight * (share(self.right) - format_cost * misformatted)
    }
}

/// Everything that is known of one program or submission.
pub struct Marks {
    pub policy: Policy,
    pub tiers: Vec<TierMark>,
    pub habits: Vec<Habit>,
    /// The files of a submission that were marked: one for each task.
    pub programs: Vec<String>,
    /// Why a submission could not be unpacked, built or run. Such a submission has no mark.
    pub obstacle: Option<String>,
    /// The teacher's own mark out of 100, which replaces the computed one.
    pub teachers_percent: Option<f64>,
    pub remark: Option<String>,
}

/// The marks of the tiers, added up.
pub struct Score {
    /// The sum of the tiers' weights.
    pub weight: f64,
    /// The fraction of that weight that is earned, after the habits' costs.
    pub share: f64,
    /// The share out of 100, rounded down so that 100 means full marks.
    pub percent: u32,
    /// The same, with the format and the habits forgiven.
    pub content_percent: u32,
}

impl Score {
    /// A fraction as a whole percentage, rounded down. The margin absorbs floating-point errors.
    pub fn round(share: f64) -> u32 {
        (100.0 * share + 1e-9) as u32
    }
}

impl Marks {
    pub fn new(suite: &Suite) -> Self {
        Self {
            policy: suite.policy,
            tiers: Vec::new(),
            habits: Vec::new(),
            programs: Vec::new(),
            obstacle: None,
            teachers_percent: None,
            remark: None,
        }
    }

    /// Adds the marks of another task.
    pub fn append(&mut self, other: Self) {
        self.tiers.extend(other.tiers);
        self.programs.extend(other.programs);
        self.programs.dedup();
        other.habits.into_iter().for_each(|habit| self.add_habit(Some(habit)));
    }

    /// Notes a habit once. A program that misses the end of its input may also crash there, which
    /// is the same fault.
    pub(super) fn add_habit(&mut self, habit: Option<Habit>) {
        let is_new = |habit: &Habit| self.habits.iter().all(|known| known.index() != habit.index());
        self.habits.extend(habit.filter(is_new));
        if self.habits.contains(&Habit::MissesEndOfInput) {
            self.habits.retain(|&habit| habit != Habit::CrashesAtExit);
        }
    }

    /// The fraction of the mark that the habits cost together.
    pub fn habit_cost(&self) -> f64 {
        self.habits.iter().map(|&habit| self.policy.cost(habit)).sum::<f64>().min(1.0)
    }

    pub fn score(&self) -> Score {
        let weight: f64 = self.tiers.iter().map(|mark| mark.terms.weight).sum();
        // The tiers of one task may all have a weight of 0.
        let share = |earned: fn(&TierMark) -> f64| {
            (self.tiers.iter().map(earned).sum::<f64>() / weight.max(f64::MIN_POSITIVE)).max(0.0)
        };
        let content_percent = Score::round(share(|mark| mark.earned_at(0.0)));
        let share = share(TierMark::earned) * (1.0 - self.habit_cost());
        Score { weight, share, percent: Score::round(share), content_percent }
    }

    /// The mark to hand back, out of 100, if there is one.
    pub fn percent(&self) -> Option<f64> {
        self.teachers_percent.or(self.obstacle.is_none().then(|| self.score().percent.into()))
    }

    pub fn content_percent(&self) -> Option<f64> {
        self.obstacle.is_none().then(|| self.score().content_percent.into())
    }

    pub fn is_full(&self) -> bool {
        self.percent() == Some(100.0)
    }
}
