//! A suite: tiers of tests, and the rules by which they are marked.

use std::time::Duration;

use super::habit::Habit;
use super::task::Task;

#[derive(Debug)]
pub struct Suite {
    /// The main task. In the squares project, some tiers have another.
    pub task: Task,
    /// The command that builds a submission, if the teacher gives one.
    pub build: Option<String>,
    pub policy: Policy,
    pub tiers: Vec<Tier>,
}

impl Suite {
    /// The tasks of the tiers, each once, in order.
    pub fn tasks(&self) -> Vec<Task> {
        let mut tasks: Vec<Task> = self.tiers.iter().map(|tier| tier.task).collect();
        tasks.dedup();
        tasks
    }

    pub fn tiers_of(&self, task: Task) -> impl Iterator<Item = &Tier> + Clone {
        self.tiers.iter().filter(move |tier| tier.task == task)
    }

    /// The length of the longest name of a tier, in characters.
    pub fn name_width(&self) -> usize {
        self.tiers.iter().map(|tier| tier.name.chars().count()).max().unwrap_or(0)
    }
}

/// Tests that earn their marks together. The tiers of one task follow each other in a suite.
#[derive(Debug)]
pub struct Tier {
    pub name: String,
    /// The teacher's own description, for the feedback.
    pub about: Option<String>,
    pub task: Task,
    /// The command of each run, with placeholders.
    pub run: String,
    pub terms: Terms,
    /// There is at least one test. Small ones come first.
    pub tests: Vec<Test>,
}

/// The input of one run.
#[derive(Debug)]
pub struct Test {
    pub name: String,
    pub input: Vec<u8>,
    /// The jury's answer. Without one, the checker searches when it must.
    pub answer: Option<Vec<u8>>,
}

/// How one tier is marked. A cost is a fraction of the tier's weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terms {
    pub weight: f64,
    /// Whether each test earns its share. Otherwise, all must pass.
    pub partial_credit: bool,
    pub time: Duration,
    /// The memory limit in bytes.
    pub memory: Option<u64>,
    /// What right answers lose for their format.
    pub format_cost: f64,
    /// What a false "no" takes from the other tiers, besides losing this one.
    pub false_no_cost: f64,
    /// Whether the student may see a failing input, and text that could give it away.
    pub shows_inputs: bool,
}

impl Terms {
    pub const DEFAULT: Self = Self {
        weight: 1.0,
        partial_credit: false,
        time: Duration::from_secs(2),
        memory: None,
        format_cost: 0.1,
        false_no_cost: 0.5,
        shows_inputs: true,
    };
}

/// The rules that concern the whole mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Policy {
    /// The highest mark.
    pub out_of: f64,
    /// The fraction of the mark that each habit costs, in the order of [`Habit::ALL`].
    pub habit_costs: [f64; Habit::ALL.len()],
    /// A scheme of version 1 knows no habits, ends a tier at its first time-out, and pays a true
    /// "no" even if the program solves nothing.
    pub is_version_1: bool,
}

impl Policy {
    /// The assignment on squares gives no order of sides, so another order is free.
    pub const DEFAULT: Self =
        Self { out_of: 100.0, habit_costs: [0.05, 0.05, 0.1, 0.0], is_version_1: false };

    pub fn cost(&self, habit: Habit) -> f64 {
        self.habit_costs[habit.index()]
    }
}
