//! The programs that a teacher may ask for.

use crate::check::Demand;
use format::lines::Lines;
use format::squares::{number, words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    #[default]
    Solve,
    All,
    Count,
    /// Says whether a configuration is valid.
    Validate,
    /// Writes a solvable grid. A test is the line `ROWS COLS COLOURS`.
    Create,
}

impl Task {
    const ALL: [Self; 5] = [Self::Solve, Self::All, Self::Count, Self::Validate, Self::Create];
    pub const NAMES: &[&str] = &["solve", "all", "count", "validePuzzle", "creepuzzle"];
    /// The programs that the squares project asks for besides its solver.
    pub const TOOLS: [Self; 2] = [Self::Validate, Self::Create];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|task| task.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Splits the name of a tier such as `validePuzzle-rim` into its tool and the rest.
    pub fn of_tier(name: &str) -> Option<(Self, &str)> {
        let (tool, rest) = name.split_once('-')?;
        Some((Self::named(tool).filter(|task| Self::TOOLS.contains(task))?, rest))
    }

    /// What the task asks of each problem, if it is a solver's.
    pub fn demand(self) -> Option<Demand> {
        match self {
            Self::Solve => Some(Demand::One),
            Self::All => Some(Demand::All),
            Self::Count => Some(Demand::Count),
            Self::Validate | Self::Create => None,
        }
    }

    /// How the assignments call the program. The one on squares names a file.
    pub fn usual_command(self, is_squares: bool) -> String {
        let file = if is_squares { " {input}" } else { "" };
        match self {
            Self::Solve => format!("{{program}}{file}"),
            Self::All | Self::Count => format!("{{program}} --{}{file}", self.name()),
            Self::Validate => "{program} {input}".into(),
            Self::Create => "{program} {rows} {cols} {colours} {output}".into(),
        }
    }

    /// The rows, columns and colours that a test of `creepuzzle` asks for, on its first line.
    pub(super) fn request(self, input: &[u8]) -> Option<[usize; 3]> {
        let mut lines = Lines::new(input);
        let line = lines.next_line().ok()?.filter(|_| self == Self::Create)?;
        let count = |word| usize::try_from(number(word)?).ok().filter(|&count| count > 0);
        words(line.text).map(count).collect::<Option<Vec<_>>>()?.try_into().ok()
    }
}
