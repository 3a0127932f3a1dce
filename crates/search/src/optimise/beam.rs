//! The solver's beam, paying for mismatches: on the whole board, and on regions of it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Journal, Measure, Request, Snapshot, exact, orders};
use crate::heuristic::goes_depth_first;
use crate::heuristic::incumbent::{self, Incumbent};
use crate::heuristic::local::{PoseIndex, Trial, annealing};
use crate::heuristic::mismatches::{Lenient, fill};
use crate::{Arena, Budget, Instance, Stop};
use puzzle::{Board, Piece, Puzzle};

/// A thread with less memory than this would keep too few boards to be of use.
pub const BYTES_WORTH_A_THREAD: usize = 64 << 20;

/// The part of a trial that goes to the whole board. The polish has the rest.
const WHOLE_BOARD_SHARE: f64 = 0.88;
/// A wide beam's states are cheaper than the narrowest's, and some generations get more of them.
const ROOM_TO_WIDEN: u64 = 8;
/// With a board to start from: the parts of a trial that go to its empty cells, to its polish, and
/// to seeing whether a new board could catch up.
const GAP_SHARE: f64 = 0.25;
const START_SHARE: f64 = 0.125;
const SCOUT_SHARE: f64 = 0.04;

pub struct Beam<'a, const S: usize> {
    pub puzzle: &'a Puzzle<S>,
    pub index: &'a PoseIndex<S>,
    request: &'a Request<'a, S>,
    /// What it costs the narrowest beam to go one cell further, on the high side.
    pub nodes_a_step: u64,
    pub takes_every_thread: bool,
    /// Whether the journal holds a beam that no trial has taken up yet.
    is_to_resume: AtomicBool,
}

pub struct Filled<const S: usize> {
    pub tiling: Vec<Piece<S>>,
    pub faults: usize,
}

impl<const S: usize> Filled<S> {
    pub fn new(tiling: Vec<Piece<S>>, incumbent: &Incumbent<S>) -> Self {
        Self { faults: incumbent.faults_of(&tiling), tiling }
    }
}

impl<'a, const S: usize> Beam<'a, S> {
    pub fn new(
        puzzle: &'a Puzzle<S>,
        index: &'a PoseIndex<S>,
        request: &'a Request<'a, S>,
        memory: usize,
    ) -> Self {
        let takes_every_thread = Instance::new(puzzle, &Arena::with_ceiling(memory))
            .is_ok_and(|instance| goes_depth_first(&instance, instance.empty_cells));
        let is_for_these_cells = |snapshot: &Snapshot| {
            let mut cells: Vec<_> = snapshot.cells.iter().map(|&cell| cell as u32).collect();
            cells.sort_unstable();
            cells.dedup();
            cells.len() == index.free_cells().len()
                && index.free_cells().iter().all(|cell| cells.binary_search(cell).is_ok())
        };
        let resumed = request.journal.and_then(|journal| journal.resumed);
        let is_to_resume = (takes_every_thread && resumed.is_some_and(is_for_these_cells)).into();
        let nodes_a_step = guess_nodes_a_step(index);
        Self { puzzle, index, request, nodes_a_step, takes_every_thread, is_to_resume }
    }

    /// The size of the trial that an earlier run left unfinished.
    pub fn resumed_nodes(&self) -> Option<u64> {
        let snapshot = self.request.journal?.resumed.filter(|_| self.is_to_resume.load(Relaxed))?;
        Some((snapshot.nodes_left as f64 / WHOLE_BOARD_SHARE) as u64)
    }

    /// Anneals instead when even the narrowest beam would not fit the trial or the memory.
    pub fn run(&self, trial: &mut Trial<S>) {
        let cells = self.index.free_cells().len();
        if cells <= exact::MAX_CELLS && self.request.measure == Measure::Edges {
            self.try_to_prove(trial);
        }
        let narrowest = self.nodes_a_step * cells as u64;
        if trial.nodes < narrowest || self.fill_and_polish(trial).is_err() {
            annealing::run(self.index, trial);
        }
    }

    fn try_to_prove(&self, trial: &mut Trial<S>) {
        let (incumbent, order) = (trial.incumbent, orders::lines(self.index));
        let (mut tiling, bound) = (self.puzzle.pieces.clone(), incumbent.faults());
        trial.budget.lend(trial.budget.left() / 4 * 3, |budget| {
            let found = exact::search(self.puzzle, &order, bound, budget, &mut tiling);
            incumbent.count(budget.spent());
            if found.mismatches < bound {
                incumbent.offer(found.mismatches, || tiling);
            }
            if found.is_least {
                incumbent.raise_goal(found.mismatches);
            }
        });
    }

    fn fill_and_polish(&self, trial: &mut Trial<S>) -> Result<(), Stop> {
        let incumbent = trial.incumbent;
        let best = || Filled::new(incumbent.tiling(), incumbent);
        let journal = self.request.journal.filter(|_| self.takes_every_thread);
        let resumed =
            journal.and_then(|it| it.resumed).filter(|_| self.is_to_resume.swap(false, Relaxed));
        if trial.progress().is_none() {
            return Ok(());
        } else if let Some(start) = self.request.start.filter(|_| resumed.is_none()) {
            if !start.gaps.is_empty() {
                let (gaps, order) = self.reopen(&start.tiling, start.gaps.clone(), trial);
                self.search(&gaps, order.as_deref(), GAP_SHARE, None, trial)?;
            }
            self.polish(best(), START_SHARE, true, trial)?;
            let order = orders::whole(self.puzzle, self.index, &mut trial.random);
            let scout = self.search(self.puzzle, order.as_deref(), SCOUT_SHARE, None, trial)?;
            // A beam twenty times as wide has about an eighth fewer faults.
            if scout.faults * 7 / 8 > incumbent.faults() {
                return self.polish(best(), 1.0, true, trial);
            }
        }
        let order = match resumed {
            Some(snapshot) => Some(snapshot.cells.clone()),
            None => orders::whole(self.puzzle, self.index, &mut trial.random),
        };
        let journal = journal.map(|journal| Journal { resumed, ..journal });
        let filled =
            self.search(self.puzzle, order.as_deref(), WHOLE_BOARD_SHARE, journal, trial)?;
        self.polish(filled, 1.0, false, trial)
    }

    /// Runs one beam on a share of what the trial has left, and offers its board.
    fn search(
        &self,
        puzzle: &Puzzle<S>,
        order: Option<&[usize]>,
        share: f64,
        journal: Option<Journal>,
        trial: &mut Trial<S>,
    ) -> Result<Filled<S>, Stop> {
        let (nodes, seed) = ((trial.budget.left() as f64 * share) as u64, trial.random.word());
        let fills_time = trial.budget.fills_time();
        let tiling = trial.budget.lend(nodes, |budget| {
            if fills_time {
                budget.fill_time(share);
            }
            let tiling = self.fill(puzzle, order, seed, journal, budget);
            trial.incumbent.count(budget.spent());
            tiling
        })?;
        Ok(self.offer(tiling, trial))
    }

    pub fn fill(
        &self,
        puzzle: &Puzzle<S>,
        order: Option<&[usize]>,
        seed: u64,
        journal: Option<Journal>,
        budget: &mut Budget,
    ) -> Result<Vec<Piece<S>>, Stop> {
        let arena = Arena::with_ceiling(budget.memory);
        let instance = Instance::new(puzzle, &arena)?;
        let width = budget.left() / instance.empty_cells as u64 / self.nodes_a_step;
        let width = usize::try_from(width.saturating_mul(ROOM_TO_WIDEN)).unwrap_or(usize::MAX);
        let measure = self.request.measure;
        let settings = Lenient { width, measure, journal, ..Lenient::new(&instance, seed) };
        let mut tiling = puzzle.pieces.clone();
        fill(&instance, order, &settings, &arena, budget, &mut tiling).map(|()| tiling)
    }

    pub fn offer(&self, tiling: Vec<Piece<S>>, trial: &mut Trial<S>) -> Filled<S> {
        trial.spend(tiling.len() as u64);
        trial.offer(incumbent::mismatches(self.puzzle.board, &tiling), || tiling.clone());
        Filled::new(tiling, trial.incumbent)
    }
}

fn guess_nodes_a_step<const S: usize>(index: &PoseIndex<S>) -> u64 {
    let (poses, values) = (index.poses().len() as u64, index.values() as u64);
    // Identical pieces are tried once.
    let poses = poses.min(values.saturating_pow(S as u32));
    let (matching_one_side, matching_two) = (poses / values, poses / values / values);
    // A grid's cell looks at one side only when nothing matches two: for its last values² poses.
    let with_one_side =
        matching_one_side.min(if Board::<S>::IS_PYRAMID { u64::MAX } else { values });
    16 + 2 * matching_two + 4 * with_one_side
}
