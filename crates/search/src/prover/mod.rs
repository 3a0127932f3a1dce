//! Writes proofs that a puzzle has no solution, for `scripts/check-proof`. `docs/proofs.md`
//! describes their format.
//!
//! The checker is a plain backtracker, and a proof tells it which values to merge and what to
//! branch on. The fast engines log nothing: once they have said no, the prover runs the checker's
//! search again, under several choices side by side, until one of them ends.

mod branching;
mod position;
mod problem;
mod tree;

use puzzle::{Proof, Puzzle, Value};

use crate::{Budget, Stop};
use branching::Strategy;
use position::Position;
use problem::{Class, Problem};
use tree::{Outcome, Tree};

/// The largest grid has this many cells. Taller pyramids would take too much memory.
const MAX_CELLS: usize = 1 << 16;
/// The attempts take turns, and each turn lasts this many nodes.
const NODES_PER_TURN: u64 = 1 << 12;
/// The strategy that usually wins gets turns this many times longer.
const FAVOURITE_SHARE: u64 = 4;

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
    let problems: Vec<Problem> = mergers.iter().map(|classes| problem.merged(classes)).collect();
    let strategies = [Strategy::Lookahead, Strategy::FewestFits];
    let memory = budget.memory / (problems.len() * strategies.len());
    let mut attempts = Vec::new();
    for (classes, problem) in mergers.iter().zip(&problems) {
        let favourite = if classes.is_empty() { Strategy::Lookahead } else { Strategy::FewestFits };
        for strategy in strategies {
            let Some(mut position) = Position::start(problem) else {
                return Ok(Some(merge_lines(classes)));
            };
            let nodes = NODES_PER_TURN * if strategy == favourite { FAVOURITE_SHARE } else { 1 };
            if position.find_kinds() {
                attempts.push(Attempt {
                    classes,
                    tree: Tree::new(position, strategy, memory),
                    nodes,
                });
            }
        }
    }
    let mut next = 0;
    while !attempts.is_empty() {
        next %= attempts.len();
        let Attempt { classes, tree, nodes } = &mut attempts[next];
        match budget.lend(*nodes, |budget| tree.resume(budget))? {
            Outcome::Refuted(steps) => return Ok(Some(merge_lines(classes) + &steps)),
            Outcome::Unfinished if budget.left() == 0 => return Err(Stop::Nodes),
            Outcome::Unfinished => next += 1,
            Outcome::Hopeless => drop(attempts.remove(next)),
        }
    }
    Ok(None)
}

/// A search on the problem with some classes of values merged.
struct Attempt<'a> {
    classes: &'a [Class],
    tree: Tree<'a>,
    /// The length of its turns.
    nodes: u64,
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
