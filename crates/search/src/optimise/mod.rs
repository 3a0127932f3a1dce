//! Finds the best board that a budget allows.
//!
//! Every board has the right colour all round its rim, and the placed pieces in place. Only inner
//! edges may mismatch. A method is a function that makes one [`Attempt`] of a given size.
//! [`Restarts`] calls it again and again, and the [`Incumbent`] keeps the best board of all.
//!
//! | Module                          | Job                                                  |
//! |---------------------------------|------------------------------------------------------|
//! | `first_board`, `start`          | make a first legal board, at random or from the user's |
//! | `beam`, `orders`                | the default method: the solver's beam, with a penalty |
//! | `polish`, `regions`, `exact`    | lift a region of a full board, and fill it again     |
//! | `local`                         | annealing and the genetic algorithm                  |

mod attempt;
mod beam;
mod exact;
mod first_board;
mod incumbent;
mod local;
mod measure;
mod orders;
mod polish;
mod regions;
mod request;
mod restarts;
mod start;
#[cfg(test)]
mod tests;

use attempt::Attempt;
use beam::BeamMethod;
pub use first_board::NoRim;
use first_board::random_tiling;
use incumbent::Incumbent;
pub use incumbent::{Best, Improvement, Watcher};
pub use local::genetic::MIN_POPULATION;
use local::{PoseIndex, annealing, genetic};
use measure::placed_mismatches;
pub use measure::{Measure, holes};
pub use request::{Method, Parameters, Request};
use restarts::{Restarts, Schedule, is_sized_by_nodes};
pub use start::{Misfit, Start};

pub use crate::heuristic::{Snapshot, SnapshotSink};
use crate::{Budget, Limits, Outcome, Query, Solver, Stop};
use puzzle::random::Random;
use puzzle::{Piece, Puzzle};

/// On a board of up to this size, a brief annealing comes first. It takes milliseconds. Without it,
/// a run that ends during the solver's turn would print a random board.
const MAX_WARM_UP_CELLS: u64 = 4096;
const WARM_UP_NODES_PER_CELL: u64 = 64;
/// The ordinary solver gets this many nodes, and this many more for each cell.
const SOLVER_NODES: u64 = 1 << 21;
const SOLVER_NODES_PER_CELL: u64 = 64;
/// The brief annealing and the solver each take at most one part in this many of a node limit.
const PRELIMINARY_PARTS: u64 = 16;
/// The solver takes at most this share of a time limit.
const SOLVER_TIME_SHARE: f64 = 0.25;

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
    let incumbent = &Incumbent::new(puzzle, request.measure, limits.clock, watcher);
    let (budget, mut random) = (Budget::new(limits), Random::new(request.seed));
    let first = match request.start {
        Some(start) => start.tiling.clone(),
        None => random_tiling(puzzle, &mut random)?,
    };
    incumbent.offer_tiling(&first);
    // With a region, every piece outside it counts as placed from here on.
    let confined = request.start.and_then(|start| start.confine(puzzle));
    let puzzle = confined.as_ref().unwrap_or(puzzle);
    let keeps_placed_pieces =
        |known: &&[_]| puzzle.placed.iter().all(|at| known[at.cell] == puzzle.pieces[at.piece]);
    if let Some(known) = request.known.filter(keeps_placed_pieces) {
        incumbent.offer_tiling(known);
    }
    if puzzle.placed.len() == puzzle.pieces.len() {
        incumbent.raise_lower_bound(incumbent.faults());
    } else if request.measure == Measure::Edges {
        incumbent.raise_lower_bound(placed_mismatches(puzzle));
    }
    Ok(incumbent.finish(improve(puzzle, first, request, incumbent, budget, random)))
}

/// Runs the chosen method, and returns what ended the work.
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
    if is_beam && can_search && cells <= MAX_WARM_UP_CELLS && !is_over(&budget) {
        let nodes = (WARM_UP_NODES_PER_CELL * cells).min(budget.limits.nodes / PRELIMINARY_PARTS);
        budget.lend(nodes, |budget| {
            let attempt = &mut Attempt::new(budget, incumbent, request.seed);
            annealing::run(&PoseIndex::new(puzzle, &first), Parameters::default(), attempt);
        });
    }
    if is_beam && !is_over(&budget) {
        consult_solver(puzzle, &mut budget, incumbent);
    }
    if is_over(&budget) || !can_search {
        return budget.check().err().unwrap_or(Stop::Memory);
    }

    budget.memory -= PoseIndex::bytes(puzzle);
    let index = &PoseIndex::new(puzzle, &first);
    drop(first);
    let schedule = Schedule::of_local_search(index.free_cells().len(), min_bytes);
    let restart = |schedule, method: &(dyn Fn(&mut Attempt<S>) + Sync)| {
        Restarts::new(incumbent, budget, schedule).run(random, method)
    };
    let parameters = request.parameters;
    match request.method {
        Method::Beam => {
            let beam = BeamMethod::new(puzzle, index, request, budget.memory);
            restart(beam.schedule(schedule), &|attempt| beam.run(attempt))
        }
        Method::Anneal => restart(schedule, &|attempt| annealing::run(index, parameters, attempt)),
        Method::Genetic { crossover } => {
            restart(schedule, &|attempt| genetic::run(index, parameters, crossover, attempt))
        }
    }
}

/// Gives the ordinary solver a moment, so that an easy puzzle of any size comes out perfect. If the
/// solver proves that there is no solution, a board with one mismatch will end the work.
fn consult_solver<const S: usize>(
    puzzle: &Puzzle<S>,
    budget: &mut Budget,
    incumbent: &Incumbent<S>,
) {
    let nodes = SOLVER_NODES + SOLVER_NODES_PER_CELL * puzzle.pieces.len() as u64;
    let (mut solver, mut tiling) = (Solver::default(), Vec::new());
    let outcome = budget.lend(nodes.min(budget.limits.nodes / PRELIMINARY_PARTS), |budget| {
        if !is_sized_by_nodes(budget.limits) {
            budget.cut_time(SOLVER_TIME_SHARE);
        }
        solver.find_within(puzzle, Query::FIRST, budget, &mut tiling)
    });
    incumbent.add_nodes(solver.stats().nodes);
    match outcome {
        Outcome::Solved => incumbent.offer_tiling(&tiling),
        Outcome::Impossible(_) => incumbent.raise_lower_bound(1),
        Outcome::Unknown(_) => {}
    }
}
