//! Large neighbourhood search: lift a region, lay it again, and keep the result unless it is worse.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::beam::{Beam, Filled};
use super::exact;
use super::orders::Reading;
use super::regions::{Regions, holding};
use crate::heuristic::incumbent::mismatches;
use crate::heuristic::local::Trial;
use crate::lock::lock;
use crate::{Budget, Stop};
use puzzle::{Board, Piece, Puzzle};

/// The regions that are searched side by side. It is fixed, so that threads change no result.
const BATCH: usize = 4;
/// The batches that go to the end of the board, with ever smaller regions.
const TAIL_BATCHES: u64 = 4;
/// Below this, the beam before has already seen every arrangement that counts.
const MIN_TAIL: usize = 16;
const MIN_WINDOW: usize = 6;
const MAX_WINDOW: usize = 128;
/// A window gets this many times the nodes of the narrowest beam, or up to 2^11 times more.
const MIN_WINDOW_WIDTH: u64 = 16;
/// A region of up to this size is searched exactly.
const MAX_EXACT_CELLS: usize = 12;
const NODES_WORTH_A_THREAD: u64 = 1 << 16;

struct Refill<const S: usize> {
    puzzle: Puzzle<S>,
    order: Option<Vec<usize>>,
    seed: u64,
}

impl<const S: usize> Beam<'_, S> {
    /// Spends a share of what the trial has left. A beam's own mismatches are at the end of the
    /// board. Those of a `foreign` one may be anywhere, and half of the work goes round them.
    pub fn polish(
        &self,
        mut best: Filled<S>,
        share: f64,
        is_foreign: bool,
        trial: &mut Trial<S>,
    ) -> Result<(), Stop> {
        let (cells, nodes) = (self.index.free_cells().len(), trial.budget.left() as f64 * share);
        let for_tails = nodes as u64 / (1 + u64::from(is_foreign));
        let (mut tail, end) = (cells / 3, trial.budget.spent() + nodes as u64);
        for round in 0.. {
            let left = end.saturating_sub(trial.budget.spent()).min(trial.budget.left());
            if trial.progress().is_none() || round >= TAIL_BATCHES && !is_foreign {
                break;
            }
            let (regions, random) =
                (Regions::new(self.index, &best.tiling, &mut trial.random), &mut trial.random);
            let (batch, each): (Vec<_>, u64) = if round < TAIL_BATCHES {
                let sizes = [(); BATCH].map(|()| {
                    let size = tail;
                    tail = tail * 9 / 10;
                    size
                });
                let sizes = sizes.into_iter().filter(|&size| size >= MIN_TAIL);
                (sizes.map(|size| regions.tail(size)).collect(), for_tails / TAIL_BATCHES)
            } else {
                let size = (MIN_WINDOW + random.below(MIN_WINDOW)) << random.below(4);
                let size = size.min(MAX_WINDOW).min(cells);
                let nodes = (MIN_WINDOW_WIDTH * self.nodes_a_step) << random.below(size.min(12));
                let windows = (0..BATCH).map(|_| regions.window(size, random));
                (windows.collect(), nodes * (BATCH * size) as u64)
            };
            let (each, largest) =
                (each.min(left) / BATCH as u64, batch.first().map_or(0, Vec::len));
            if each <= self.nodes_a_step * largest as u64 {
                if round >= TAIL_BATCHES { break } else { continue }
            }
            let refills = batch.into_iter().map(|region| {
                let (puzzle, order) = self.reopen(&best.tiling, region, trial);
                Refill { puzzle, order, seed: trial.random.word() }
            });
            let refills: Vec<_> = refills.collect();
            for tiling in self.refill_all(&refills, each, trial) {
                let other = self.offer(tiling, trial);
                // An equal board is taken too, as it gives the next region something new.
                if other.faults <= best.faults {
                    best = other;
                }
            }
            trial.spend((BATCH * best.tiling.len()) as u64);
        }
        trial.budget.check()
    }

    /// The puzzle in which only a region is to fill, and an order for it.
    pub fn reopen(
        &self,
        tiling: &[Piece<S>],
        mut region: Vec<usize>,
        trial: &mut Trial<S>,
    ) -> (Puzzle<S>, Option<Vec<usize>>) {
        let (reading, is_crosswise) =
            (Reading::drawn(&mut trial.random), trial.random.below(2) == 0);
        region.sort_by_key(|&cell| {
            let (line, place) = reading.of(self.puzzle.board, cell);
            if is_crosswise { (place, line) } else { (line, place) }
        });
        let puzzle = holding(self.puzzle, tiling, &region);
        (puzzle, (!Board::<S>::IS_PYRAMID || region.len() <= MAX_EXACT_CELLS).then_some(region))
    }

    /// The boards of the refills that ended, in their order.
    fn refill_all(
        &self,
        refills: &[Refill<S>],
        each: u64,
        trial: &mut Trial<S>,
    ) -> Vec<Vec<Piece<S>>> {
        let (next, results) = (AtomicUsize::new(0), Mutex::new(vec![(None, 0); refills.len()]));
        let mut fresh = trial.budget.split(each);
        fresh.memory /= BATCH;
        let work = || {
            while let Some((index, refill)) =
                refills.iter().enumerate().nth(next.fetch_add(1, Relaxed))
            {
                let mut budget = fresh;
                let tiling = budget.check().ok().and_then(|()| self.refill(refill, &mut budget));
                lock(&results)[index] = (tiling, budget.spent());
            }
        };
        let helpers = if each < NODES_WORTH_A_THREAD { 0 } else { refills.len().saturating_sub(1) };
        fresh.limits.cores.share(helpers, work, work);
        let results = std::mem::take(&mut *lock(&results));
        let nodes = results.iter().map(|&(_, nodes)| nodes).sum();
        trial.budget.charge(nodes);
        trial.incumbent.count(nodes);
        results.into_iter().filter_map(|(tiling, _)| tiling).collect()
    }

    fn refill(
        &self,
        Refill { puzzle, order, seed }: &Refill<S>,
        budget: &mut Budget,
    ) -> Option<Vec<Piece<S>>> {
        let Some(order) = order.as_ref().filter(|order| order.len() <= MAX_EXACT_CELLS) else {
            return self.fill(puzzle, order.as_deref(), *seed, None, budget).ok();
        };
        let (mut tiling, bound) =
            (puzzle.pieces.clone(), mismatches(puzzle.board, &puzzle.pieces) + 1);
        (exact::search(puzzle, order, bound, budget, &mut tiling).mismatches < bound)
            .then_some(tiling)
    }
}
