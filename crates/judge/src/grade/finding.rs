//! Judges the output of one run, for each task.

use std::collections::BTreeSet;

use super::suite::Test;
use super::task::Task;
use crate::check::{self, Checker, Content, Criteria, Demand, Ruling, Sources, Verdict};
use crate::language::say;
use crate::run::Execution;
use format::Note;
use format::names::size_name;
use format::stream::{Event, Reader};
use puzzle::{AnyPuzzle, Board};
use search::{Limits, Outcome, Solver};

/// The work spent on refuting a generated grid. Past it, the grid gets the benefit of the doubt.
const REFUTE_NODES: u64 = 50_000_000;
/// A grid with this many inner edges does not get a single colour by chance.
const VARIED_EDGES: usize = 24;
/// Each cut of an output is checked anew, so a long stream gets no more than this many.
const MAX_CUTS: usize = 16;

/// What is concluded of one output, however the run ended.
#[derive(Default)]
pub struct Finding {
    /// The worst fault, of content or of format.
    pub fault: Option<String>,
    pub is_content_right: bool,
    /// Whether the fault is a wrong answer, rather than a missing or unfinished one.
    pub is_wrong_answer: bool,
    pub has_false_no: bool,
    /// Whether a validator said nothing, so that its exit status was taken for its answer.
    pub rests_on_status: bool,
    /// Whether right answers were followed by further ones, which were ignored.
    pub has_surplus: bool,
    /// The problem at fault, from 1.
    pub problem: usize,
    /// The line of the output that is at fault.
    pub line: Option<u64>,
    /// A solution that the program denies, or nothing.
    pub solution: Vec<u8>,
    problems: usize,
}

/// When to ignore what a solver prints after its last answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Surplus {
    Judged,
    /// Ignored only if the content is otherwise wrong. A board that is printed twice may also be a
    /// draft followed by the answer, which is a mere fault of format.
    IgnoredIfWrong,
    Ignored,
}

pub struct Judge<'a> {
    pub task: Task,
    pub criteria: Criteria,
    pub limits: Limits<'a>,
    pub surplus: Surplus,
}

impl Judge<'_> {
    /// Fails if the test itself is wrong.
    pub fn judge(&self, test: &Test, run: &Execution) -> Result<Finding, String> {
        if let Some(demand) = self.task.demand() {
            return self.judge_solver(test, &run.output, demand);
        }
        let words = check::says_valid(&run.output).or_else(|| check::says_valid(&run.errors));
        let fault = match self.task.request(&test.input) {
            Some(request) => judge_generator(request, &run.output, self.criteria, self.limits),
            None if self.task == Task::Create => return Err("expected 'ROWS COLS COLOURS'".into()),
            None => judge_validator(test, words.unwrap_or(run.ending.is_success()), self.criteria)?,
        };
        Ok(Finding {
            is_content_right: fault.is_none(),
            rests_on_status: self.task == Task::Validate
                && check::says_valid(&run.output).is_none(),
            fault,
            ..Finding::default()
        })
    }

    fn judge_solver(&self, test: &Test, output: &[u8], demand: Demand) -> Result<Finding, String> {
        let criteria = Criteria { demand, ..self.criteria };
        let whole = self.check(test, output, criteria)?;
        let may_cut = match self.surplus {
            Surplus::Judged => false,
            Surplus::IgnoredIfWrong => !whole.is_content_right,
            Surplus::Ignored => whole.fault.is_some(),
        };
        // The length of a list is part of its answer.
        if !may_cut || demand == Demand::All {
            return Ok(whole);
        }
        // A program that shows each board unsolved first prints two answers for each problem.
        let surplus_lines = check::answer_lines(output, criteria).skip(whole.problems);
        let cuts = surplus_lines.take(whole.problems.min(MAX_CUTS) + 1);
        // Text after the last answer, such as an endless error message, shows as a fault of format.
        for line in cuts.chain(whole.line.filter(|_| whole.is_content_right)) {
            let kept = output.split_inclusive(|&byte| byte == b'\n').take(line as usize - 1);
            let cut = self.check(test, &output[..kept.map(<[u8]>::len).sum()], criteria)?;
            if cut.is_content_right {
                return Ok(Finding { has_surplus: true, ..cut });
            }
        }
        Ok(whole)
    }

    fn check(&self, test: &Test, output: &[u8], criteria: Criteria) -> Result<Finding, String> {
        let sources = Sources::of_bytes(&test.input, output, test.answer.as_deref());
        let checker = Checker::new(sources, criteria, self.limits);
        let summary = checker.summary().map_err(|error| error.to_string())?;
        let worst = summary.worst.as_ref();
        let fault = worst.map(Verdict::to_string);
        if summary.is_empty() || summary.ruling() == Ruling::JuryFailure {
            return Err(fault.unwrap_or("no problem found".into()));
        }
        let is_wrong =
            |worst: &Verdict| matches!(worst.content, Content::Wrong(_) | Content::FalseNo { .. });
        Ok(Finding {
            fault,
            is_content_right: summary.is_content_right(),
            is_wrong_answer: worst.is_some_and(is_wrong),
            has_false_no: summary.has_false_no,
            problem: worst.map_or(1, |worst| worst.problem),
            line: worst.and_then(Verdict::faulty_line),
            solution: worst.map_or(Vec::new(), |worst| worst.solution().to_vec()),
            problems: summary.problems,
            ..Finding::default()
        })
    }
}

/// What is wrong with a validator's verdict, if anything.
fn judge_validator(
    test: &Test,
    says_valid: bool,
    criteria: Criteria,
) -> Result<Option<String>, String> {
    let language = criteria.language;
    let mut reader = Reader::new(&test.input[..], criteria.dialect);
    let flaw = loop {
        break match reader.next_event().map_err(|error| error.to_string())? {
            Some(Event::Problem(AnyPuzzle::Grid(grid), _)) => check::of_placed(grid, criteria),
            Some(Event::Malformed(Note { line, text })) => {
                Some(say!(language, "line {line}: {text}", "ligne {line} : {text}"))
            }
            Some(Event::Warning(_) | Event::Waiting) => continue,
            _ => return Err("no configuration found".into()),
        };
    };
    Ok(match (says_valid, flaw) {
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

/// What is wrong with a generator's grid, if anything.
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
