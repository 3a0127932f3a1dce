//! The best board so far, shared by every thread.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::measure::Measure;
use crate::Stop;
use crate::lock::lock;
use puzzle::{Board, Piece, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Improvement {
    pub elapsed: Duration,
    /// Over all threads.
    pub nodes: u64,
    /// The best board's score.
    pub matched: usize,
}

/// Shown each better board.
pub type Watcher<'a, const S: usize> = &'a mut (dyn FnMut(Improvement, &[Piece<S>]) + Send);

/// The best board that was seen.
pub struct Best<const S: usize> {
    pub tiling: Vec<Piece<S>>,
    pub progress: Improvement,
    /// What ended the work, or `None` if no board can be better.
    pub stop: Option<Stop>,
}

pub struct Incumbent<'a, const S: usize> {
    puzzle: &'a Puzzle<S>,
    pub measure: Measure,
    /// No board has fewer faults.
    goal: AtomicUsize,
    clock: fn() -> Duration,
    started: Duration,
    faults: AtomicUsize,
    nodes: AtomicU64,
    guarded: Mutex<(Vec<Piece<S>>, Watcher<'a, S>)>,
}

impl<'a, const S: usize> Incumbent<'a, S> {
    /// Starts the clock. A board must be offered before anything is read.
    pub fn new(puzzle: &'a Puzzle<S>, clock: fn() -> Duration, watcher: Watcher<'a, S>) -> Self {
        Self {
            puzzle,
            measure: Measure::Edges,
            clock,
            started: clock(),
            goal: AtomicUsize::new(placed_clashes(puzzle)),
            faults: AtomicUsize::new(usize::MAX),
            nodes: AtomicU64::new(0),
            guarded: Mutex::new((Vec::new(), watcher)),
        }
    }

    pub fn by(self, measure: Measure) -> Self {
        Self { measure, ..self }
    }

    /// A board with no more mismatches cannot be beaten.
    pub fn goal(&self) -> usize {
        self.goal.load(Relaxed)
    }

    /// After a proof that every board has at least so many faults.
    pub fn raise_goal(&self, faults: usize) {
        self.goal.fetch_max(faults, Relaxed);
    }

    pub fn is_unbeatable(&self) -> bool {
        self.faults() <= self.goal()
    }

    /// Those of the best board.
    pub fn faults(&self) -> usize {
        self.faults.load(Relaxed)
    }

    pub fn faults_of(&self, tiling: &[Piece<S>]) -> usize {
        self.measure.faults(self.puzzle, tiling)
    }

    pub fn tiling(&self) -> Vec<Piece<S>> {
        self.lock().0.clone()
    }

    /// Keeps a board if it is the best so far. `tiling` is called only if it may be.
    pub fn offer(&self, mismatches: usize, tiling: impl FnOnce() -> Vec<Piece<S>>) {
        let is_exact = self.measure == Measure::Edges;
        if mismatches.div_ceil(if is_exact { 1 } else { S }) < self.faults() {
            let tiling = tiling();
            let faults = if is_exact { mismatches } else { self.faults_of(&tiling) };
            let (best, watcher) = &mut *self.lock();
            if faults < self.faults.fetch_min(faults, Relaxed) {
                *best = tiling;
                watcher(self.progress(), best);
            }
        }
    }

    pub fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub fn finish(&self, stop: Stop) -> Best<S> {
        let tiling = std::mem::take(&mut self.lock().0);
        Best { tiling, progress: self.progress(), stop: (!self.is_unbeatable()).then_some(stop) }
    }

    pub fn progress(&self) -> Improvement {
        Improvement {
            elapsed: (self.clock)() - self.started,
            nodes: self.nodes.load(Relaxed),
            matched: self.measure.of_perfect(self.puzzle.board) - self.faults.load(Relaxed),
        }
    }

    fn lock(&self) -> MutexGuard<'_, (Vec<Piece<S>>, Watcher<'a, S>)> {
        lock(&self.guarded)
    }
}

pub fn mismatches<const S: usize>(board: Board<S>, tiling: &[Piece<S>]) -> usize {
    mismatches_among(board, |cell| Some(tiling[cell]))
}

/// The mismatches between placed pieces.
pub fn placed_clashes<const S: usize>(puzzle: &Puzzle<S>) -> usize {
    if puzzle.placed.is_empty() {
        return 0;
    }
    let placed = puzzle.placed_by_cell();
    mismatches_among(puzzle.board, |cell| placed[cell])
}

fn mismatches_among<const S: usize>(
    board: Board<S>,
    piece_on: impl Fn(usize) -> Option<Piece<S>>,
) -> usize {
    let around = |cell| {
        let neighbours = board.neighbours(cell);
        let differs = |side: usize| {
            let other = neighbours[side].filter(|&other| other < cell)?;
            Some(piece_on(cell)?[side] != piece_on(other)?[Board::<S>::facing(side)])
        };
        (0..S).filter(|&side| differs(side) == Some(true)).count()
    };
    (0..board.cells()).map(around).sum()
}
