//! A beam of any width, in fixed memory and on every core.
//!
//! A beam keeps the boards that pass some score at each depth. Were those thresholds known, a
//! depth-first search would meet the same boards, and could be cut into tasks that share nothing.
//! So the cells are taken in *stages*. In each, a `pilot` finds the thresholds that the budget can
//! pay for, the threads `descend` from the stage's roots, and the best `arrivals` are the next roots.
//! Roots are kept as `paths`, and a `snapshot` of the best lets a later run go on.

mod arrivals;
mod descend;
mod paths;
mod pilot;
mod snapshot;

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use arrivals::Arrivals;
use descend::{Descent, Stack};
use paths::Paths;
use pilot::{Course, Pilot};
pub use snapshot::{Journal, Snapshot};

use super::Settings;
use super::layer::{Layer, Layers};
use super::residual::Residual;
use super::score::{Score, Scores};
use super::states::Packing;
use crate::lock::lock;
use crate::numeric::ln;
use crate::{Arena, Budget, Instance, Partial, Stop};

/// A path has a number for each cell, and a thread a state for each.
const MAX_CELLS: usize = 1024;
/// A narrower beam is cheaper kept whole, and too short to share.
const MIN_NODES_A_CELL: u64 = 1 << 16;
/// A state with a ring costs more, and so does the pilot's sample.
const MIN_NODES_A_CELL_WITH_RING: u64 = 1 << 18;
const NODES_WORTH_A_THREAD: u64 = 1 << 17;
const MIN_ROOTS: usize = 1 << 10;
/// The generations of a stage. It is longer when its roots are far fewer than its width.
const MIN_STAGE: usize = 4;
const MAX_STAGE: usize = 40;
/// The generations added each time that the width grows by a factor e.
const STAGE_GROWTH: f64 = 5.0;
/// Neighbouring roots share most of their path, so a task takes several.
const ROOTS_A_TASK: usize = 16;
/// A stage drops its least promising roots once it has taken this many times its forecast.
const MAX_OVERRUN: f64 = 1.5;
/// It looks when one task in so many is done, and so on. A fixed point is the same for all threads.
const WAVES: [usize; 5] = [64, 24, 8, 3, 1];
/// A few tasks hold most of the work, so each may take this many times its share.
const MAX_TASK_SHARES: u64 = 8;

/// Whether a wide beam over so many cells goes by thresholds.
///
/// Within a stage, boards that differ only in their past are not merged. So it takes a puzzle whose
/// pieces are few among those that could be, where such twins are rare.
pub fn goes_depth_first<const S: usize>(instance: &Instance<S>, cells: usize) -> bool {
    let (kinds, possible) = (instance.kinds.len(), instance.values.len().saturating_pow(S as u32));
    cells <= MAX_CELLS && 8 * S * kinds <= possible && 8 * kinds >= 7 * instance.empty_cells
}

pub fn pays(cells: usize, settings: &Settings, budget: &Budget) -> bool {
    let has_ring = settings.scoring.counts_the_ring;
    let least = if has_ring { MIN_NODES_A_CELL_WITH_RING } else { MIN_NODES_A_CELL };
    budget.left() / cells.max(1) as u64 >= least
        && most_roots(cells, settings.memory).min(settings.width) >= MIN_ROOTS
}

/// A quarter of the memory is left to the pilot, the threads and the snapshots.
fn most_roots(cells: usize, memory: usize) -> usize {
    memory / 4 * 3 / (2 * Paths::bytes_each(cells) + Arrivals::bytes_each(2 * MAX_STAGE))
}

/// Leaves the best board's choices in `path`, and returns how many there are.
pub fn search<const S: usize>(
    (partial, layers): (&Partial<S>, &mut Layers<S>),
    (packing, scores): (Packing, &mut Scores),
    (settings, journal): (&Settings, Option<Journal>),
    budget: &mut Budget,
    path: &mut [u32],
) -> Result<usize, Stop> {
    let (residual, cells) = (layers.residual, path.len());
    let most = most_roots(cells, settings.memory).max(1);
    let arena = &Arena::with_ceiling(settings.memory / 8);
    let (mut roots, mut next_roots) = (Paths::start(cells), Paths::start(cells));
    let mut stack = Stack::new(residual, packing, arena)?;
    let mut pilot = Pilot::new(residual, packing, settings, budget, arena)?;
    let snapshot = journal.and_then(|journal| journal.resumed);
    let mut resumed = snapshot.and_then(|it| it.restore(partial, &mut stack, scores, &mut roots));
    while roots.depth() < cells {
        let base = stack.refresh(roots.path(roots.leader()), scores);
        let (arrived, share) = resumed.take().unwrap_or((Paths::start(0), 1.0));
        let end = (arrived.depth() > 0).then_some(arrived.depth());
        let mut stage =
            stage_layers(layers, scores, roots.depth(), end, pilot.width() / most as f64);
        let plan = Plan { residual, packing, scores, settings, layers: &stage, base };
        let course = pilot.fly(&plan, &roots, &mut stack, (most, share, end.is_none()), budget);
        stage.truncate(course.thresholds.len());
        let plan = &Plan { residual, packing, scores, settings, layers: &stage, base };
        let mut arrivals = Arrivals::new(course.kept, plan.cells());
        arrivals.admit(&arrived, &mut roots)?;
        let stage = Stage::new(plan, &course, &roots, arrivals);
        let left = budget.left();
        let save =
            |journal: Journal| (journal.save)(Some(Snapshot::of(partial, &stage, share, left)));
        let ended = stage.run(budget, &|| _ = journal.filter(|it| (it.is_due)()).map(save));
        ended.inspect_err(|_| _ = journal.map(save))?;
        pilot.learn(stage.nodes.load(Relaxed));
        lock(&stage.arrivals).settle(&roots, &mut next_roots)?;
        if next_roots.len() == 0 {
            break;
        }
        std::mem::swap(&mut roots, &mut next_roots);
    }
    journal.inspect(|journal| (journal.save)(None));
    path.iter_mut().zip(roots.path(roots.leader())).for_each(|(to, &choice)| *to = choice.into());
    Ok(roots.depth())
}

/// The layers from `depth` to `end`, or as many as suit so many boards for each root.
fn stage_layers<'s, 'a: 's, const S: usize>(
    layers: &mut Layers<'a, S>,
    scores: &'s Scores,
    mut depth: usize,
    end: Option<usize>,
    crowding: f64,
) -> Vec<Layer<'s, S>> {
    let extra = (STAGE_GROWTH * ln(crowding.max(1.0))) as usize;
    let generations = MAX_STAGE.min(MIN_STAGE + extra);
    let mut stage = Vec::<Layer<S>>::new();
    while depth < layers.residual.steps.len()
        && end.map_or(stage.len() < generations, |end| depth < end && stage.len() < MAX_STAGE)
    {
        let mut layer = layers.at(depth, scores);
        // A ring is counted for several boards at once, and so only for roots.
        match stage.len() {
            len if layer.has_ring() && len > extra => break,
            len @ 1.. => stage[len - 1].skip_ring(&mut layer),
            0 => {}
        }
        depth += layer.stride.cells();
        stage.push(layer);
    }
    stage
}

/// What the pilot and the threads read during a stage.
struct Plan<'a, const S: usize> {
    residual: &'a Residual<'a, S>,
    packing: Packing,
    scores: &'a Scores<'a>,
    settings: &'a Settings,
    layers: &'a [Layer<'a, S>],
    /// Scores are counted from this one, which is the best root's.
    base: Score,
}

impl<const S: usize> Plan<'_, S> {
    fn cells(&self) -> usize {
        self.layers.iter().map(|layer| layer.stride.cells()).sum()
    }
}

struct Stage<'a, const S: usize> {
    plan: &'a Plan<'a, S>,
    course: &'a Course,
    roots: &'a Paths,
    /// Ranges of roots. The most promising take longest, and come first.
    tasks: Vec<Range<usize>>,
    is_done: Vec<AtomicBool>,
    arrivals: Mutex<Arrivals>,
    nodes: AtomicU64,
}

impl<'a, const S: usize> Stage<'a, S> {
    fn new(plan: &'a Plan<S>, course: &'a Course, roots: &'a Paths, arrivals: Arrivals) -> Self {
        let tasks = roots.tasks(ROOTS_A_TASK);
        let is_done = tasks.iter().map(|_| AtomicBool::new(false)).collect();
        let (arrivals, nodes) = (Mutex::new(arrivals), AtomicU64::new(0));
        Self { plan, course, roots, tasks, is_done, arrivals, nodes }
    }

    fn run(&self, budget: &mut Budget, after_task: &(impl Fn() + Sync)) -> Result<(), Stop> {
        let (allowed, before) = ((MAX_OVERRUN * self.course.nodes as f64) as u64, budget.spent());
        // When the machine slows, a late stage must not take the time of those that follow.
        let (started, share) = (budget.progress(), allowed as f64 / budget.left().max(1) as f64);
        let (clock, due) = (*budget, started + (1.0 - started) * (2.0 * share).min(0.99));
        let is_late = || clock.fills_time() && clock.progress() > due;
        let mut done = 0;
        for end in WAVES.map(|one_in| self.tasks.len().div_ceil(one_in)) {
            budget.check()?;
            let (spent, tasks) = (budget.spent() - before, done..end);
            if spent < allowed && done < end {
                let each = (allowed - spent) / (1 + tasks.len() as u64 / MAX_TASK_SHARES);
                let ended = self.wave(tasks, budget.split(each), &is_late, after_task);
                budget.charge(self.nodes.load(Relaxed) - spent);
                ended?;
            }
            done = end;
        }
        Ok(())
    }

    /// A task's result depends on the task alone, so it does not matter which thread takes it.
    fn wave(
        &self,
        tasks: Range<usize>,
        each: Budget,
        is_late: &(impl Fn() -> bool + Sync),
        after_task: &(impl Fn() + Sync),
    ) -> Result<(), Stop> {
        let (next, stop) = (AtomicUsize::new(tasks.start), Mutex::new(None));
        let work = || -> Result<(), Stop> {
            let (arena, mut budget) = (Arena::default(), each.split(u64::MAX));
            let mut descent = Descent::new(self, &arena)?;
            loop {
                let task = next.fetch_add(1, Relaxed);
                if task >= tasks.end || task > 0 && is_late() {
                    return Ok(());
                }
                budget.lend(each.left(), |budget| {
                    let ended = descent.search(self.tasks[task].clone(), budget);
                    self.nodes.fetch_add(budget.spent(), Relaxed);
                    ended
                })?;
                self.is_done[task].store(true, Relaxed);
                after_task();
            }
        };
        let work = || work().unwrap_or_else(|cause| *lock(&stop) = Some(cause));
        let room = self.plan.settings.memory / 16 / Descent::bytes(self.plan);
        let worth = (self.course.nodes / NODES_WORTH_A_THREAD).min(tasks.len() as u64 - 1);
        each.limits.cores.share(room.min(worth as usize), work, work);
        lock(&stop).map_or(Ok(()), Err)
    }
}
