//! The default method: a lenient beam fills the whole board, and `polish` then improves its end.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::attempt::Attempt;
use super::exact;
use super::local::{PoseIndex, annealing};
use super::measure::Measure;
use super::orders;
use super::polish::{Filled, Polisher, Reach};
use super::request::{Parameters, Request};
use super::restarts::Schedule;
use super::start::Start;
use crate::heuristic::{Snapshot, SnapshotSink, goes_depth_first, most_useful_nodes};
use crate::{Arena, Instance, Stop};
use puzzle::Puzzle;

/// A thread with less memory than this would keep too few boards to be of use.
const MIN_BYTES_PER_THREAD: usize = 64 << 20;
/// The largest breadth-first attempt is this many times the largest of annealing.
const GROWTH_OVER_ANNEALING: u64 = 16;
/// [`Schedule::last_parts`] for a depth-first beam. The attempts before the last then leave a good
/// board for a run that is stopped early.
const LAST_PARTS: u64 = 4;
/// The share of an attempt that goes to the whole board. The polish has the rest.
const WHOLE_BOARD_SHARE: f64 = 0.88;
/// With a board to start from, these shares of an attempt go to the board's empty cells, to its
/// polish, and to a small beam that shows whether a new board could catch up.
const GAP_SHARE: f64 = 0.25;
const START_POLISH_SHARE: f64 = 0.125;
const SAMPLE_SHARE: f64 = 0.04;

pub struct BeamMethod<'a, const S: usize> {
    puzzle: &'a Puzzle<S>,
    index: &'a PoseIndex<S>,
    request: &'a Request<'a, S>,
    polisher: Polisher<'a, S>,
    memory: usize,
    /// Whether a wide beam is searched depth first, and so keeps every thread busy by itself.
    is_depth_first: bool,
    /// Whether the request holds a snapshot that no attempt has resumed yet.
    is_to_resume: AtomicBool,
}

impl<'a, const S: usize> BeamMethod<'a, S> {
    pub fn new(
        puzzle: &'a Puzzle<S>,
        index: &'a PoseIndex<S>,
        request: &'a Request<'a, S>,
        memory: usize,
    ) -> Self {
        let polisher = Polisher::new(puzzle, index, request.measure);
        let is_depth_first = Instance::new(puzzle, &Arena::with_ceiling(memory))
            .is_ok_and(|instance| goes_depth_first(&instance, instance.empty_cells));
        let is_for_these_cells = |snapshot: &Snapshot| {
            let free = index.free_cells();
            snapshot.cells.len() == free.len()
                && free.iter().all(|&cell| snapshot.cells.contains(&(cell as usize)))
        };
        let resumed = request.snapshots.and_then(|sink| sink.resumed);
        let is_to_resume = (is_depth_first && resumed.is_some_and(is_for_these_cells)).into();
        Self { puzzle, index, request, polisher, memory, is_depth_first, is_to_resume }
    }

    /// Adapts the schedule of local search to beams.
    pub fn schedule(&self, local: Schedule) -> Schedule {
        if !self.is_depth_first {
            return Schedule {
                max_nodes: local.max_nodes.saturating_mul(GROWTH_OVER_ANNEALING),
                bytes_per_thread: local.bytes_per_thread.max(MIN_BYTES_PER_THREAD),
                ..local
            };
        }
        let max_nodes = most_useful_nodes(self.index.free_cells().len(), self.memory);
        let mut schedule =
            Schedule { max_nodes, last_parts: LAST_PARTS, bytes_per_thread: usize::MAX, ..local };
        let resumed = self.request.snapshots.and_then(|sink| sink.resumed);
        if let Some(snapshot) = resumed.filter(|_| self.is_to_resume.load(Relaxed)) {
            let nodes = (snapshot.nodes_left as f64 / WHOLE_BOARD_SHARE) as u64;
            (schedule.next_nodes, schedule.speed) = (nodes.clamp(1, max_nodes), self.request.speed);
        }
        schedule
    }

    /// Makes one attempt. It anneals instead if even the narrowest beam would not fit the attempt or
    /// the memory, or if the beam cannot complete the rim.
    pub fn run(&self, attempt: &mut Attempt<S>) {
        let cells = self.index.free_cells().len();
        if cells <= exact::MAX_CELLS && self.request.measure == Measure::Edges {
            self.search_exactly(attempt);
        }
        let narrowest = self.polisher.nodes_per_cell * cells as u64;
        if attempt.nodes < narrowest || self.fill_and_polish(attempt).is_err() {
            annealing::run(self.index, Parameters::default(), attempt);
        }
    }

    /// Gives three quarters of the attempt to branch and bound, which may prove a board the best.
    fn search_exactly(&self, attempt: &mut Attempt<S>) {
        let (incumbent, order) = (attempt.incumbent, orders::lines(self.index));
        let (mut tiling, bound) = (self.puzzle.pieces.clone(), incumbent.faults());
        attempt.budget.lend(attempt.budget.left() / 4 * 3, |budget| {
            let found = exact::search(self.puzzle, &order, bound, budget, &mut tiling);
            incumbent.add_nodes(budget.spent());
            if found.mismatches < bound {
                incumbent.offer_tiling(&tiling);
            }
            if found.is_least {
                incumbent.raise_lower_bound(found.mismatches);
            }
        });
    }

    fn fill_and_polish(&self, attempt: &mut Attempt<S>) -> Result<(), Stop> {
        let sink = self.request.snapshots.filter(|_| self.is_depth_first);
        let resumed =
            sink.and_then(|sink| sink.resumed).filter(|_| self.is_to_resume.swap(false, Relaxed));
        if attempt.progress().is_none() {
            return Ok(());
        }
        if let Some(start) = self.request.start.filter(|_| resumed.is_none())
            && !self.improve_start(start, attempt)?
        {
            return Ok(());
        }
        let order = match resumed {
            Some(snapshot) => Some(snapshot.cells.clone()),
            None => orders::whole(self.puzzle, self.index, &mut attempt.random),
        };
        let sink = sink.map(|sink| SnapshotSink { resumed, ..sink });
        let filled =
            self.search(self.puzzle, order.as_deref(), WHOLE_BOARD_SHARE, sink, attempt)?;
        self.polisher.polish(filled, 1.0, Reach::End, attempt)
    }

    /// Fills the gaps of the user's board, and polishes the best board. Returns whether a new board
    /// might still beat that one. If not, the whole attempt has gone to the polish.
    fn improve_start(&self, start: &Start<S>, attempt: &mut Attempt<S>) -> Result<bool, Stop> {
        let incumbent = attempt.incumbent;
        let best = || Filled::new(incumbent.tiling(), incumbent);
        if !start.gaps.is_empty() {
            let gaps = self.polisher.reopen(&start.tiling, start.gaps.clone(), &mut attempt.random);
            self.search(&gaps.puzzle, gaps.order.as_deref(), GAP_SHARE, None, attempt)?;
        }
        self.polisher.polish(best(), START_POLISH_SHARE, Reach::Anywhere, attempt)?;
        let order = orders::whole(self.puzzle, self.index, &mut attempt.random);
        let sample = self.search(self.puzzle, order.as_deref(), SAMPLE_SHARE, None, attempt)?;
        // A beam twenty times as wide as the sample's has about an eighth fewer faults.
        let may_catch_up = sample.faults * 7 / 8 <= incumbent.faults();
        if !may_catch_up {
            self.polisher.polish(best(), 1.0, Reach::Anywhere, attempt)?;
        }
        Ok(may_catch_up)
    }

    /// Runs one beam on a share of what the attempt has left, and offers its board.
    #[inline(never)]
    fn search(
        &self,
        puzzle: &Puzzle<S>,
        order: Option<&[usize]>,
        share: f64,
        snapshots: Option<SnapshotSink>,
        attempt: &mut Attempt<S>,
    ) -> Result<Filled<S>, Stop> {
        let (nodes, seed) = ((attempt.budget.left() as f64 * share) as u64, attempt.random.word());
        let fills_time = attempt.budget.fills_time();
        let tiling = attempt.budget.lend(nodes, |budget| {
            if fills_time {
                budget.fill_time(share);
            }
            let tiling = self.polisher.fill(puzzle, order, seed, snapshots, budget);
            attempt.incumbent.add_nodes(budget.spent());
            tiling
        })?;
        Ok(Filled::offered(tiling, attempt))
    }
}
