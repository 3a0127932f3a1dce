//! Writes proofs that a puzzle has no solution, for `scripts/check-proof`. `docs/proofs.md`
//! describes their format.
//!
//! The checker is a plain backtracker, and a proof tells it which values to merge and what to
//! branch on. The fast engines log nothing: once they have said no, the prover runs the checker's
//! search again, under several choices in turn, until one of them ends.

mod branching;
mod position;
mod problem;
mod tree;

use puzzle::{Proof, Puzzle, Value};

use crate::{Budget, Stop};
use branching::Strategy;
use problem::{Class, Problem};
use tree::Attempt;

/// The largest grid has this many cells. Taller pyramids would take too much memory.
const MAX_CELLS: usize = 1 << 16;
/// What each attempt may spend in the first round.
const FIRST_ROUND_NODES: u64 = 1 << 15;
/// Each round gives its attempts this many times the nodes of the round before.
const GROWTH: u64 = 4;

/// The lines that prove what the solver found for this `reason`. Gives `None` if every proof that
/// the prover can make is too large for the checker.
pub fn prove<const S: usize>(
    puzzle: &Puzzle<S>,
    reason: Proof,
    budget: &mut Budget,
) -> Result<Option<String>, Stop> {
    if puzzle.pieces.len() > MAX_CELLS {
        return Ok(None);
    }
    // Only the conversion is generic, so the prover itself is compiled once for both shapes.
    search_for_proof(&Problem::new(puzzle), &crate::culprits(reason, puzzle), budget)
}

fn search_for_proof(
    problem: &Problem,
    culprits: &[Vec<Value>],
    budget: &mut Budget,
) -> Result<Option<String>, Stop> {
    if problem.has_unbalanced_frame() {
        return Ok(Some("frame\n".into()));
    }
    let mergers = mergers(problem, culprits);
    let mut choices = Vec::new();
    for classes in &mergers {
        choices.extend([Strategy::Lookahead, Strategy::FewestFits].map(|it| Some((classes, it))));
    }
    let mut nodes = FIRST_ROUND_NODES;
    while choices.iter().any(Option::is_some) {
        for choice in &mut choices {
            let Some((classes, strategy)) = *choice else { continue };
            let is_last_attempt = budget.left() <= nodes;
            let merged = &problem.merged(classes);
            match budget.lend(nodes, |budget| tree::refute(merged, strategy, budget))? {
                Attempt::Refuted(steps) => return Ok(Some(merge_lines(classes) + &steps)),
                Attempt::Unfinished if is_last_attempt => return Err(Stop::Nodes),
                Attempt::Unfinished => {}
                Attempt::Hopeless => *choice = None,
            }
        }
        nodes = nodes.saturating_mul(GROWTH);
    }
    Ok(None)
}

/// The ways of merging values that are worth a try: not at all, as the solver's `culprits` say,
/// and likewise with all other values but the rim's in one more class.
fn mergers(problem: &Problem, culprits: &[Vec<Value>]) -> Vec<Vec<Class>> {
    let mut classes = vec![Class::new(); culprits.len() + 1];
    for number in (0..problem.shown_values).filter(|&number| number != problem.rim) {
        let class = culprits.iter().position(|set| set.contains(&problem.values[number]));
        classes[class.unwrap_or(culprits.len())].push(number);
    }
    let mut mergers = Vec::new();
    for count in [0, culprits.len(), classes.len()] {
        let merger: Vec<Class> =
            classes[..count].iter().filter(|it| it.len() > 1).cloned().collect();
        if !mergers.contains(&merger) {
            mergers.push(merger);
        }
    }
    mergers
}

fn merge_lines(classes: &[Class]) -> String {
    let mut lines = String::new();
    for class in classes {
        lines += "merge";
        class.iter().for_each(|number| lines += &format!(" {number}"));
        lines.push('\n');
    }
    lines
}
