//! The programs that a teacher may ask for, and how each one's output is judged.

use std::collections::BTreeSet;
use std::process::ExitStatus;

use super::Test;
use crate::check::{self, Checker, Criteria, Demand, Ruling, Sources, Verdict};
use crate::language::say;
use crate::run::{Ending, Execution, template};
use format::lines::Lines;
use format::names::size_name;
use format::squares::{number, words};
use format::stream::{Event, Reader};
use format::{MALFORMED, Note};
use puzzle::{AnyPuzzle, Board};
use search::{Limits, Outcome, Solver};

/// The work spent on refuting a generated grid. Past it, the grid gets the benefit of the doubt.
const REFUTE_NODES: u64 = 50_000_000;
/// A grid with this many inner edges does not get a single colour by chance.
const VARIED_EDGES: usize = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

/// What is thought of one output.
#[derive(Default)]
pub struct Finding {
    pub fault: Option<String>,
    pub is_content_right: bool,
    pub has_false_no: bool,
    pub problem: usize,
    pub line: Option<u64>,
    pub solution: Vec<u8>,
}

impl Task {
    const ALL: [Self; 5] = [Self::Solve, Self::All, Self::Count, Self::Validate, Self::Create];
    pub const NAMES: &[&str] = &["solve", "all", "count", "validePuzzle", "creepuzzle"];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|task| task.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// What it asks of each problem, if it is a solver.
    pub fn demand(self) -> Option<Demand> {
        match self {
            Self::Solve => Some(Demand::One),
            Self::All => Some(Demand::All),
            Self::Count => Some(Demand::Count),
            Self::Validate | Self::Create => None,
        }
    }

    /// How the assignments call the program. Those on squares name a file.
    pub fn usual_command(self, is_squares: bool) -> String {
        let file = if is_squares { " {input}" } else { "" };
        match self {
            Self::Solve => format!("{{program}}{file}"),
            Self::All | Self::Count => format!("{{program}} --{}{file}", self.name()),
            Self::Validate => "{program} {input}".into(),
            Self::Create => "{program} {rows} {cols} {colours} {output}".into(),
        }
    }

    /// The values of its own placeholders.
    pub(super) fn arguments(self, test: &Test) -> Vec<(&'static str, String)> {
        let request = request(&test.input).filter(|_| self == Self::Create).into_iter().flatten();
        template::REQUEST.into_iter().zip(request.map(|number| number.to_string())).collect()
    }

    /// Status 2 is how `solveur` itself ends after a malformed problem.
    pub(super) fn is_normal(self, status: ExitStatus, output: &[u8]) -> bool {
        let says_malformed = || memchr::memmem::find(output, MALFORMED.as_bytes()).is_some();
        self == Self::Validate || status.success() || status.code() == Some(2) && says_malformed()
    }

    /// Fails if the test is wrong.
    pub(super) fn judge(
        self,
        test: &Test,
        run: &Execution,
        criteria: Criteria,
        limits: Limits,
    ) -> Result<Finding, String> {
        let is_whole = !matches!(run.ending, Ending::OutputLimit | Ending::Interrupted);
        let output = if is_whole { &run.output[..] } else { &[] };
        let fault = match self.demand() {
            Some(demand) => {
                return judge_solver(test, output, Criteria { demand, ..criteria }, limits);
            }
            None if self == Self::Validate => judge_validator(test, output, run, criteria)?,
            None => {
                let request = request(&test.input).ok_or("expected 'ROWS COLS COLOURS'")?;
                judge_generator(request, output, criteria, limits)
            }
        };
        Ok(Finding { fault, ..Finding::default() })
    }
}

fn judge_solver(
    test: &Test,
    output: &[u8],
    criteria: Criteria,
    limits: Limits,
) -> Result<Finding, String> {
    let sources = Sources::of_bytes(&test.input, output, test.answer.as_deref());
    let summary =
        Checker::new(sources, criteria, limits).summary().map_err(|error| error.to_string())?;
    let worst = summary.worst.as_ref();
    let fault = worst.map(Verdict::to_string);
    if summary.is_empty() || summary.ruling() == Ruling::JuryFailure {
        return Err(fault.unwrap_or("no problem found".into()));
    }
    Ok(Finding {
        fault,
        is_content_right: summary.is_content_right(),
        has_false_no: summary.has_false_no,
        problem: worst.map_or(1, |worst| worst.problem),
        line: worst.and_then(Verdict::faulty_line),
        solution: worst.map_or(Vec::new(), |worst| worst.solution().to_vec()),
    })
}

/// The program's words decide, or else its exit status.
fn judge_validator(
    test: &Test,
    output: &[u8],
    run: &Execution,
    criteria: Criteria,
) -> Result<Option<String>, String> {
    let language = criteria.language;
    let mut reader = Reader::new(&test.input[..], criteria.dialect);
    let flaw = loop {
        break match reader.next_event().map_err(|error| error.to_string())? {
            Some(Event::Problem(AnyPuzzle::Grid(grid), _)) => check::of_placed(grid, criteria),
            Some(Event::Malformed(Note { line, text })) => Some(say!(
                language,
                "line {line}: {text}",
                "la ligne {line} est mal formée, ou sa case est prise ou hors de la grille"
            )),
            Some(Event::Warning(_) | Event::Waiting) => continue,
            _ => return Err("no configuration found".into()),
        };
    };
    let succeeds = matches!(run.ending, Ending::Exited(status) if status.success());
    let says_valid = check::says_valid(output).or_else(|| check::says_valid(&run.errors));
    Ok(match (says_valid.unwrap_or(succeeds), flaw) {
        (true, Some(flaw)) => Some(say!(
            language,
            "accepts an invalid configuration: {flaw}",
            "accepte une configuration invalide : {flaw}"
        )),
        (false, None) => {
            Some(say!(language, "refuses a valid configuration", "refuse une configuration valide"))
        }
        _ => None,
    })
}

fn judge_generator(
    [rows, cols, colours]: [usize; 3],
    output: &[u8],
    criteria: Criteria,
    limits: Limits,
) -> Option<String> {
    let language = criteria.language;
    let grid = match check::configuration(output, criteria) {
        Some(Ok(grid)) => grid,
        Some(Err(Note { line, text })) => {
            return Some(say!(language, "line {line}: {text}", "ligne {line} : {text}"));
        }
        None => {
            return Some(say!(language, "writes no configuration", "n'écrit aucune configuration"));
        }
    };
    let used: BTreeSet<_> = grid.pieces.as_flattened().iter().copied().collect();
    let mut taken = BTreeSet::new();
    let is_impossible = || {
        let limits = Limits { nodes: REFUTE_NODES, ..limits };
        matches!(Solver::default().find(&grid, &limits, &mut Vec::new()), Outcome::Impossible(_))
    };
    if grid.board != Board::grid(rows, cols) {
        let size = size_name(grid.board);
        Some(say!(
            language,
            "a grid of {size}, not {rows} x {cols}",
            "une grille de {size} au lieu de {rows} x {cols}"
        ))
    } else if let Some(colour) = used.last().filter(|&&colour| colour as usize > colours) {
        Some(say!(
            language,
            "colour {colour} is not from 0 to {colours}",
            "la couleur {colour} n'est pas entre 0 et {colours}"
        ))
    } else if used.len() <= 2 && colours > 2 && grid.board.inner_edges() >= VARIED_EDGES {
        Some(say!(
            language,
            "uses at most one of the {colours} colours",
            "utilise au plus une des {colours} couleurs"
        ))
    } else if !grid.placed.iter().all(|placement| taken.insert(placement.cell)) {
        Some(say!(language, "two pieces share a cell", "deux pièces sont sur la même case"))
    } else {
        check::of_placed(&grid, criteria).or_else(|| {
            is_impossible().then(|| {
                say!(language, "the grid has no solution", "la grille n'a pas de solution")
            })
        })
    }
}

/// `ROWS COLS COLOURS`, on the first line.
fn request(input: &[u8]) -> Option<[usize; 3]> {
    let mut lines = Lines::new(input);
    let count = |word| usize::try_from(number(word)?).ok().filter(|&count| count > 0);
    words(lines.next_line().ok()??.text).map(count).collect::<Option<Vec<_>>>()?.try_into().ok()
}
