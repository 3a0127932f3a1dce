//! The best board within a budget.
//!
//! A method is one function that makes a trial of a given size. [`Restarts`] calls it with
//! growing sizes, on every core, and the [`Incumbent`] keeps the best board that any trial offers.
//! Every board has a right rim and the placed pieces in place. Only inner edges may differ.

mod beam;
mod exact;
mod orders;
mod polish;
mod regions;
mod restarts;
mod start;
#[cfg(test)]
mod tests;

use std::time::Duration;

use beam::Beam;
use restarts::{Restarts, is_counted};
pub use start::{Misfit, Start};

pub use crate::heuristic::incumbent::{Best, Improvement, Watcher};
use crate::heuristic::incumbent::{Incumbent, mismatches, placed_clashes};
pub use crate::heuristic::local::start::NoRim;
use crate::heuristic::local::start::any_tiling;
use crate::heuristic::local::{self, PoseIndex, Trial, annealing, genetic};
pub use crate::heuristic::local::{MIN_POPULATION, Parameters};
pub use crate::heuristic::measure::{Measure, holes};
pub use crate::heuristic::{Journal, Snapshot};
use crate::{Budget, Limits, Outcome, Query, Solver, Stop};
use puzzle::random::Random;
use puzzle::{Piece, Puzzle};

/// A first, hasty annealing takes milliseconds up to this size. Without it, a budget or a signal
/// that ends during the solver's turn would leave a random board.
const MAX_SKETCHED_CELLS: u64 = 4096;
const SKETCH_NODES_A_CELL: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Beam,
    Anneal,
    Genetic { crossover: bool },
}

#[derive(Clone, Copy)]
pub struct Request<'a, const S: usize> {
    pub method: Method,
    pub seed: u64,
    pub parameters: Parameters,
    /// With [`Measure::Pieces`], the placed pieces must be free of conflict.
    pub measure: Measure,
    /// The result is no worse.
    pub start: Option<&'a Start<S>>,
    /// A legal tiling that an earlier run found. It stands until it is beaten.
    pub known: Option<&'a [Piece<S>]>,
    pub journal: Option<Journal<'a>>,
    /// Some nodes and the time that they took, if an earlier run knows.
    pub speed: Option<(u64, Duration)>,
}

impl<const S: usize> Request<'_, S> {
    pub fn new(method: Method, seed: u64) -> Self {
        let (parameters, measure) = Default::default();
        Self {
            method,
            seed,
            parameters,
            measure,
            start: None,
            known: None,
            journal: None,
            speed: None,
        }
    }
}

/// Fills the board as well as `limits` allow. Without a time or a number of nodes, only an
/// interrupt or a board that cannot be beaten ends the work.
pub fn optimise<const S: usize>(
    puzzle: &Puzzle<S>,
    request: &Request<S>,
    limits: &Limits,
    watcher: Watcher<S>,
) -> Result<Best<S>, NoRim> {
    (crate::Compiled::get().optimise)(puzzle, request, limits, watcher)
}

pub(crate) fn run<const S: usize>(
    puzzle: &Puzzle<S>,
    request: &Request<S>,
    limits: &Limits,
    watcher: Watcher<S>,
) -> Result<Best<S>, NoRim> {
    let incumbent = &Incumbent::new(puzzle, limits.clock, watcher).by(request.measure);
    let (budget, mut random) = (Budget::new(limits), Random::new(request.seed));
    let first = match request.start {
        Some(start) => start.tiling.clone(),
        None => any_tiling(puzzle, &mut random)?,
    };
    incumbent.offer(mismatches(puzzle.board, &first), || first.clone());
    let confined = request.start.and_then(|start| start.confine(puzzle));
    let puzzle = confined.as_ref().unwrap_or(puzzle);
    let is_confined =
        |known: &&[_]| puzzle.placed.iter().all(|at| known[at.cell] == puzzle.pieces[at.piece]);
    if let Some(known) = request.known.filter(is_confined) {
        incumbent.offer(mismatches(puzzle.board, known), || known.to_vec());
    }
    if puzzle.placed.len() == puzzle.pieces.len() {
        incumbent.raise_goal(incumbent.faults());
    } else if request.measure == Measure::Edges {
        incumbent.raise_goal(placed_clashes(puzzle));
    }
    Ok(incumbent.finish(improve(puzzle, first, request, incumbent, budget, random)))
}

/// Says what ended the work.
fn improve<const S: usize>(
    puzzle: &Puzzle<S>,
    first: Vec<Piece<S>>,
    request: &Request<S>,
    incumbent: &Incumbent<S>,
    mut budget: Budget,
    random: Random,
) -> Stop {
    budget.memory = budget.memory.saturating_sub(2 * size_of_val(&first[..]));
    let min_bytes = local::min_bytes(puzzle.board);
    let can_search = PoseIndex::bytes(puzzle) + min_bytes <= budget.memory;
    let is_over = |budget: &Budget| budget.check().is_err() || incumbent.is_unbeatable();

    let (cells, is_beam) = (puzzle.pieces.len() as u64, request.method == Method::Beam);
    if is_beam && can_search && cells <= MAX_SKETCHED_CELLS && !is_over(&budget) {
        budget.lend((SKETCH_NODES_A_CELL * cells).min(budget.limits.nodes / 16), |budget| {
            let trial = &mut Trial::new(budget, incumbent, request.seed);
            annealing::run(&PoseIndex::new(puzzle, first.clone()), trial);
        });
    }
    if is_beam && !is_over(&budget) {
        consult_solver(puzzle, &mut budget, incumbent);
    }
    if is_over(&budget) || !can_search {
        return budget.check().err().unwrap_or(Stop::Memory);
    }

    budget.memory -= PoseIndex::bytes(puzzle);
    let index = PoseIndex::new(puzzle, first);
    let cells = index.free_cells().len();
    // About a second for a 10 x 10 grid, and most of a minute for 16 x 16.
    let max_nodes = (cells as u64 + 4).saturating_pow(4) / 4;
    let restarts = |max_nodes| Restarts::new(incumbent, budget, cells, max_nodes);
    if is_beam {
        let beam = Beam::new(puzzle, &index, request, budget.memory);
        // One beam that keeps every thread busy gains from any budget, and is never repeated.
        let (max_nodes, bytes) = match beam.takes_every_thread {
            true => (u64::MAX, usize::MAX),
            false => (max_nodes.saturating_mul(16), min_bytes.max(beam::BYTES_WORTH_A_THREAD)),
        };
        let restarts = restarts(max_nodes).resume(beam.resumed_nodes(), request.speed);
        return restarts.run(bytes, random, |trial| beam.run(trial));
    }
    restarts(max_nodes).run(min_bytes, random, |trial| {
        trial.parameters = request.parameters;
        match request.method {
            Method::Genetic { crossover } => genetic::run(&index, crossover, trial),
            _ => annealing::run(&index, trial),
        }
    })
}

/// Gives the ordinary solver a moment, so that an easy puzzle of any size comes out perfect. If
/// it proves that none can, a board with one mismatch will end the work.
fn consult_solver<const S: usize>(
    puzzle: &Puzzle<S>,
    budget: &mut Budget,
    incumbent: &Incumbent<S>,
) {
    const NODES: u64 = 1 << 21;
    const NODES_A_CELL: u64 = 64;
    let nodes = (NODES + NODES_A_CELL * puzzle.pieces.len() as u64).min(budget.limits.nodes / 16);
    let (mut solver, mut tiling) = (Solver::default(), Vec::new());
    let outcome = budget.lend(nodes, |budget| {
        if !is_counted(budget.limits) {
            budget.cut_time(0.25);
        }
        solver.find_within(puzzle, Query::FIRST, budget, &mut tiling)
    });
    incumbent.count(solver.stats().nodes);
    match outcome {
        Outcome::Solved => incumbent.offer(0, || tiling),
        Outcome::Impossible(_) => incumbent.raise_goal(1),
        Outcome::Unknown(_) => {}
    }
}
