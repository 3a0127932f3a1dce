//! Large neighbourhood search: lifts a region of a full board, fills it again, and keeps the result
//! unless it is worse.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::attempt::Attempt;
use super::exact;
use super::incumbent::Incumbent;
use super::local::PoseIndex;
use super::measure::{Measure, mismatches};
use super::orders::Direction;
use super::regions::{Regions, holding};
use crate::heuristic::SnapshotSink;
use crate::heuristic::lenient::LenientBeam;
use crate::lock::lock;
use crate::sorting::sort_by_key;
use crate::{Arena, Budget, Instance, Stop};
use puzzle::random::Random;
use puzzle::{Board, Piece, Puzzle};

/// How many regions are searched side by side. The number is fixed, so that threads change no result.
const BATCH: usize = 4;
/// This many first batches refill the *tail*, which is the cells that a beam fills last. The first
/// tail is a third of the board, and each is a tenth smaller than the one before.
const TAIL_BATCHES: u64 = 4;
/// In a smaller tail than this, the first beam has already seen every arrangement that counts.
const MIN_TAIL: usize = 16;
/// The bounds on the cells of a *window*, which is a region round a mismatch.
const MIN_WINDOW: usize = 6;
const MAX_WINDOW: usize = 128;
/// A window's beam has this width, doubled a random number of times below the second bound.
const MIN_WINDOW_WIDTH: u64 = 16;
const WIDTH_DOUBLINGS: usize = 12;
/// A region of up to this size is searched exactly.
const MAX_EXACT_CELLS: usize = 12;
const MIN_NODES_PER_THREAD: u64 = 1 << 16;
/// A beam may be this many times wider than [`Polisher::nodes_per_cell`] suggests, because its
/// states cost less than the narrowest beam's, and some generations get more nodes than others.
const ROOM_TO_WIDEN: u64 = 8;

/// A full board.
pub struct Filled<const S: usize> {
    tiling: Vec<Piece<S>>,
    pub faults: usize,
}

impl<const S: usize> Filled<S> {
    pub fn new(tiling: Vec<Piece<S>>, incumbent: &Incumbent<S>) -> Self {
        Self { faults: incumbent.faults_of(&tiling), tiling }
    }

    /// Also offers the board as the best so far.
    pub fn offered(tiling: Vec<Piece<S>>, attempt: &mut Attempt<S>) -> Self {
        attempt.spend(tiling.len() as u64);
        attempt.incumbent.offer_tiling(&tiling);
        Self::new(tiling, attempt.incumbent)
    }
}

/// Where a board's mismatches are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// In the tail, as a beam leaves them.
    End,
    /// Anywhere, as in a user's board. Half of the work then goes to windows.
    Anywhere,
}

/// A region to fill again.
pub struct Refill<const S: usize> {
    /// The puzzle in which every piece outside the region is placed.
    pub puzzle: Puzzle<S>,
    pub order: Option<Vec<usize>>,
    seed: u64,
}

pub struct Polisher<'a, const S: usize> {
    puzzle: &'a Puzzle<S>,
    index: &'a PoseIndex<S>,
    measure: Measure,
    /// A generous guess of what one cell costs the narrowest beam.
    pub nodes_per_cell: u64,
}

impl<'a, const S: usize> Polisher<'a, S> {
    pub fn new(puzzle: &'a Puzzle<S>, index: &'a PoseIndex<S>, measure: Measure) -> Self {
        let (poses, values) = (index.poses().len() as u64, index.values() as u64);
        // Identical pieces are tried once.
        let poses = poses.min(values.saturating_pow(S as u32));
        let (matching_one_side, matching_two) = (poses / values, poses / values / values);
        // A grid's beam tries the poses that match one side only when none matches two. That
        // happens once about values² poses are left, of which `values` match one side.
        let with_mismatch =
            if Board::<S>::IS_PYRAMID { matching_one_side } else { matching_one_side.min(values) };
        Self { puzzle, index, measure, nodes_per_cell: 16 + 2 * matching_two + 4 * with_mismatch }
    }

    /// Improves a board with a share of what the attempt has left.
    #[inline(never)]
    pub fn polish(
        &self,
        mut best: Filled<S>,
        share: f64,
        reach: Reach,
        attempt: &mut Attempt<S>,
    ) -> Result<(), Stop> {
        let nodes = (attempt.budget.left() as f64 * share) as u64;
        let tail_nodes = if reach == Reach::End { nodes } else { nodes / 2 };
        let (cells, end) = (self.index.free_cells().len(), attempt.budget.spent() + nodes);
        let mut tail = cells / 3;
        for round in 0.. {
            let is_tail = round < TAIL_BATCHES;
            if attempt.progress().is_none() || !is_tail && reach == Reach::End {
                break;
            }
            let random = &mut attempt.random;
            let regions = Regions::new(self.puzzle, self.index, &best.tiling, random);
            let (mut batch, mut nodes_each) =
                (Vec::new(), tail_nodes / TAIL_BATCHES / BATCH as u64);
            if is_tail {
                for _ in 0..BATCH {
                    batch.extend((tail >= MIN_TAIL).then(|| regions.tail(tail)));
                    tail = tail * 9 / 10;
                }
            } else {
                let size = (MIN_WINDOW + random.below(MIN_WINDOW)) << random.below(4);
                let size = size.min(MAX_WINDOW).min(cells);
                let width = MIN_WINDOW_WIDTH << random.below(size.min(WIDTH_DOUBLINGS));
                batch.extend((0..BATCH).map(|_| regions.window(size, random)));
                nodes_each = width * self.nodes_per_cell * size as u64;
            }
            let left = end.saturating_sub(attempt.budget.spent()).min(attempt.budget.left());
            let nodes_each = nodes_each.min(left / BATCH as u64);
            if nodes_each <= self.nodes_per_cell * batch.first().map_or(0, Vec::len) as u64 {
                if is_tail { continue } else { break }
            }
            let refills: Vec<_> =
                batch.into_iter().map(|region| self.reopen(&best.tiling, region, random)).collect();
            for tiling in self.refill_all(&refills, nodes_each, attempt) {
                let other = Filled::offered(tiling, attempt);
                // An equal board is taken too, since it gives the next region something new.
                if other.faults <= best.faults {
                    best = other;
                }
            }
            attempt.spend((BATCH * best.tiling.len()) as u64);
        }
        attempt.budget.check()
    }

    /// Lifts the pieces of a region, and draws an order in which to fill it.
    #[inline(never)]
    pub fn reopen(
        &self,
        tiling: &[Piece<S>],
        mut region: Vec<usize>,
        random: &mut Random,
    ) -> Refill<S> {
        let (direction, is_crosswise) = (Direction::drawn(random), random.below(2) == 0);
        let position = |&cell: &usize| direction.line_and_place(self.puzzle.board, cell);
        // The second sort decides, and the first breaks its ties.
        for is_by_line in [is_crosswise, !is_crosswise] {
            sort_by_key(&mut region, |cell| {
                let (line, place) = position(cell);
                (if is_by_line { line } else { place }) as u32
            });
        }
        let puzzle = holding(self.puzzle, tiling, &region);
        let keeps_order = !Board::<S>::IS_PYRAMID || region.len() <= MAX_EXACT_CELLS;
        Refill { puzzle, order: keeps_order.then_some(region), seed: random.word() }
    }

    /// Returns the boards of the refills that succeeded, in their order.
    fn refill_all(
        &self,
        refills: &[Refill<S>],
        nodes_each: u64,
        attempt: &mut Attempt<S>,
    ) -> Vec<Vec<Piece<S>>> {
        let (next, results) = (AtomicUsize::new(0), Mutex::new([const { (None, 0) }; BATCH]));
        let mut fresh = attempt.budget.split(nodes_each);
        fresh.memory /= BATCH;
        let work: &(dyn Fn() + Sync) = &|| {
            loop {
                let (index, mut budget) = (next.fetch_add(1, Relaxed), fresh);
                let Some(refill) = refills.get(index) else { break };
                let tiling = budget.check().ok().and_then(|()| self.refill(refill, &mut budget));
                lock(&results)[index] = (tiling, budget.spent());
            }
        };
        let is_shared = nodes_each >= MIN_NODES_PER_THREAD;
        let helpers = if is_shared { refills.len().saturating_sub(1) } else { 0 };
        fresh.limits.cores.share(helpers, work, work);
        let results = std::mem::take(&mut *lock(&results));
        let nodes = results.iter().map(|&(_, nodes)| nodes).sum();
        attempt.budget.charge(nodes);
        attempt.incumbent.add_nodes(nodes);
        results.into_iter().filter_map(|(tiling, _)| tiling).collect()
    }

    fn refill(&self, refill: &Refill<S>, budget: &mut Budget) -> Option<Vec<Piece<S>>> {
        let Refill { puzzle, order, seed } = refill;
        let Some(order) = order.as_ref().filter(|order| order.len() <= MAX_EXACT_CELLS) else {
            return self.fill(puzzle, order.as_deref(), *seed, None, budget).ok();
        };
        let (mut tiling, bound) = (puzzle.pieces.clone(), mismatches(puzzle, &puzzle.pieces) + 1);
        let found = exact::search(puzzle, order, bound, budget, &mut tiling);
        (found.mismatches < bound).then_some(tiling)
    }

    /// Fills a puzzle's empty cells with one beam, as wide as the budget allows. A beam that cannot
    /// complete the rim fails with [`Stop::Nodes`].
    #[inline(never)]
    pub fn fill(
        &self,
        puzzle: &Puzzle<S>,
        order: Option<&[usize]>,
        seed: u64,
        snapshots: Option<SnapshotSink>,
        budget: &mut Budget,
    ) -> Result<Vec<Piece<S>>, Stop> {
        let arena = Arena::with_ceiling(budget.memory);
        let instance = Instance::new(puzzle, &arena)?;
        let width = budget.left() / instance.empty_cells as u64 / self.nodes_per_cell;
        let beam = LenientBeam {
            width: usize::try_from(width.saturating_mul(ROOM_TO_WIDEN)).unwrap_or(usize::MAX),
            charges_by_piece: self.measure == Measure::Pieces,
            order,
            snapshots,
            ..LenientBeam::new(&instance, seed)
        };
        let mut tiling = puzzle.pieces.clone();
        let is_full = beam.fill(&instance, &arena, budget, &mut tiling)?;
        is_full.then_some(tiling).ok_or(Stop::Nodes)
    }
}
