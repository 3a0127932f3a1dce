//! Searches that are stopped and resumed many times, against the naive solver.

use super::*;
use crate::exact::{Event, Propagation, Resumable, TableSearch};
use crate::presolve::{self, Coarse};
use crate::{Arena, Cpu, Instance, Mode, Tuning};
use puzzle::testing::{naive, puzzles};

/// A puzzle as it is drawn, and a structured variant of it.
fn variants<const S: usize>(puzzle: Puzzle<S>, seed: u64) -> impl Iterator<Item = Puzzle<S>> {
    puzzles::structured(puzzle.clone(), seed).into_iter().chain([puzzle])
}

/// Counts the solutions of an engine that is rebuilt from its saved words after every step.
fn count_in_steps<const S: usize>(puzzle: &Puzzle<S>, is_table: bool) -> Option<usize> {
    let (mut words, mut solutions) = (None::<Vec<u64>>, 0);
    loop {
        let arena = &Arena::default();
        let instance = &Instance::new(puzzle, arena).unwrap();
        if presolve::quick_proof(instance).is_some() {
            return None;
        }
        let coarse = Coarse::identity(instance);
        let mut engine: Box<dyn Resumable<S>> = match is_table {
            true => Box::new(TableSearch::new(coarse, 1 << 20, arena).unwrap()?),
            false => Box::new(Propagation::new(coarse, Cpu::PORTABLE, arena).unwrap()),
        };
        words.inspect(|words| engine.restore(words).expect("its own words fit"));
        match engine.run(engine.nodes() + 40) {
            Event::Exhausted => return Some(solutions),
            Event::Solutions(count) => solutions += count,
            Event::Paused => {}
        }
        words = Some(engine.save());
    }
}

/// Resumes from the bytes of the checkpoint until the search ends. Returns its tally, and how many
/// runs started from a member's state.
fn in_short_runs<const S: usize>(puzzle: &Puzzle<S>, job: Job) -> (Tally, usize) {
    let tuning = Tuning { probe_nodes: 0, round_nodes: 256, cube_nodes: 16, ..Tuning::default() };
    let (mut checkpoint, mut resumed) = (Checkpoint::new(job), 0);
    let store = Some(Store { is_due: &|| false, save: &|_| {} });
    let mut nodes = 300;
    for _ in 0..1_000 {
        let before = checkpoint.clone();
        let (limits, mut shown) = (Limits { nodes, ..Limits::default() }, 0);
        let visit = &mut |_: &mut _| {
            shown += 1;
            ControlFlow::Continue(())
        };
        let (mut solver, budget) =
            (Solver { tuning, ..Solver::default() }, &mut Budget::new(&limits));
        let tally = solver.resume(puzzle, &mut checkpoint, (store, None), budget, visit);
        if !matches!(tally.end, End::Stopped(_)) {
            assert!(checkpoint.job.query.mode == Mode::Count || shown == tally.solutions);
            return (tally, resumed);
        }
        // Measuring the tree takes some thousands of nodes, which a run must have to go further.
        nodes = if checkpoint == before { nodes + 4_500 } else { nodes };
        resumed += usize::from(!checkpoint.history.members.is_empty());
    }
    panic!("no headway on {puzzle:?}");
}

fn check<const S: usize>(puzzle: &Puzzle<S>, any: AnyPuzzle) -> usize {
    let (count, mut resumed) = (naive::solutions(puzzle).len(), 0);
    if count > 300 {
        return 0;
    }
    for is_table in [false, true] {
        assert!(count_in_steps(puzzle, is_table).is_none_or(|it| it == count), "{puzzle:?}");
    }
    for query in [Query::FIRST, Query::COUNT, Query::ALL] {
        let job = Job { puzzle: any.clone(), query, shard: Shard::WHOLE };
        let (tally, runs) = in_short_runs(puzzle, job);
        assert_eq!(tally.solutions, query.at_most.min(count as u128), "{query:?} {puzzle:?}");
        resumed += runs;
    }
    resumed
}

#[test]
fn a_search_that_is_resumed_again_and_again_matches_the_naive_solver() {
    let cases = std::env::var("SOLVEUR_CASES").map_or(15, |cases| cases.parse().unwrap());
    let mut resumed = 0;
    for seed in 0..cases {
        for pyramid in variants(puzzles::small_pyramid(seed), seed) {
            // A checkpoint cannot hold a pyramid with placed pieces.
            let pyramid = Puzzle::new(pyramid.board, pyramid.pieces);
            resumed += check(&pyramid, AnyPuzzle::Pyramid(pyramid.clone()));
        }
        for grid in [puzzles::small_grid(seed), puzzles::small_variant(seed)] {
            for grid in variants(grid, seed) {
                resumed += check(&grid, AnyPuzzle::Grid(grid.clone()));
            }
        }
    }
    assert!(resumed > 20, "{resumed}");
}
