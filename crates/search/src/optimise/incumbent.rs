//! The best board so far, which every thread shares.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::measure::{Measure, mismatches, placed_mismatches};
use crate::Stop;
use crate::lock::lock;
use puzzle::{Piece, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Improvement {
    pub elapsed: Duration,
    /// The nodes that all threads have spent.
    pub nodes: u64,
    /// The best board's score.
    pub matched: usize,
}

/// A function that is shown each better board.
pub type Watcher<'a, const S: usize> = &'a mut (dyn FnMut(Improvement, &[Piece<S>]) + Send);

/// The best board that was seen.
pub struct Best<const S: usize> {
    pub tiling: Vec<Piece<S>>,
    pub progress: Improvement,
    /// What ended the work, or `None` if no board can be better.
    pub stop: Option<Stop>,
}

/// A board's *faults* are how far its score is from a perfect one.
pub struct Incumbent<'a, const S: usize> {
    puzzle: &'a Puzzle<S>,
    measure: Measure,
    clock: fn() -> Duration,
    started: Duration,
    /// No board has fewer faults than this.
    lower_bound: AtomicUsize,
    /// The faults of the best board.
    faults: AtomicUsize,
    nodes: AtomicU64,
    board_and_watcher: Mutex<(Vec<Piece<S>>, Watcher<'a, S>)>,
}

impl<'a, const S: usize> Incumbent<'a, S> {
    /// Starts the clock. A board must be offered before anything is read.
    pub fn new(
        puzzle: &'a Puzzle<S>,
        measure: Measure,
        clock: fn() -> Duration,
        watcher: Watcher<'a, S>,
    ) -> Self {
        Self {
            puzzle,
            measure,
            clock,
            started: clock(),
            lower_bound: AtomicUsize::new(placed_mismatches(puzzle)),
            faults: AtomicUsize::new(usize::MAX),
            nodes: AtomicU64::new(0),
            board_and_watcher: Mutex::new((Vec::new(), watcher)),
        }
    }

    pub fn lower_bound(&self) -> usize {
        self.lower_bound.load(Relaxed)
    }

    /// Records a proof that every board has at least so many faults.
    pub fn raise_lower_bound(&self, faults: usize) {
        self.lower_bound.fetch_max(faults, Relaxed);
    }

    pub fn is_unbeatable(&self) -> bool {
        self.faults() <= self.lower_bound()
    }

    /// The faults of the best board.
    pub fn faults(&self) -> usize {
        self.faults.load(Relaxed)
    }

    pub fn faults_of(&self, tiling: &[Piece<S>]) -> usize {
        self.measure.faults(self.puzzle, tiling)
    }

    pub fn tiling(&self) -> Vec<Piece<S>> {
        lock(&self.board_and_watcher).0.clone()
    }

    /// Keeps a board if it is the best so far. `tiling` is called only if the board may be.
    #[inline(never)]
    pub fn offer(&self, mismatches: usize, tiling: &dyn Fn() -> Vec<Piece<S>>) {
        // Lifting one piece ends at most `S` mismatches.
        let is_by_edges = self.measure == Measure::Edges;
        if mismatches.div_ceil(if is_by_edges { 1 } else { S }) < self.faults() {
            let tiling = tiling();
            let faults = if is_by_edges { mismatches } else { self.faults_of(&tiling) };
            let (best, watcher) = &mut *lock(&self.board_and_watcher);
            if faults < self.faults.fetch_min(faults, Relaxed) {
                *best = tiling;
                watcher(self.progress(), best);
            }
        }
    }

    /// [Offers](Self::offer) a board whose mismatches have not been counted.
    pub fn offer_tiling(&self, tiling: &[Piece<S>]) {
        self.offer(mismatches(self.puzzle, tiling), &|| tiling.to_vec());
    }

    pub fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub fn finish(&self, stop: Stop) -> Best<S> {
        let tiling = std::mem::take(&mut lock(&self.board_and_watcher).0);
        Best { tiling, progress: self.progress(), stop: (!self.is_unbeatable()).then_some(stop) }
    }

    fn progress(&self) -> Improvement {
        Improvement {
            elapsed: (self.clock)() - self.started,
            nodes: self.nodes.load(Relaxed),
            matched: self.measure.perfect_score(self.puzzle.board) - self.faults(),
        }
    }
}
