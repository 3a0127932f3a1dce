//! Shares the roots of one stage among the threads, and keeps the stage within its budget.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::descend::{Descent, ROOTS_PER_TASK, Shared};
use super::paths::Paths;
use super::plan::{StagePlan, Thresholds};
use super::top_k::TopK;
use crate::lock::lock;
use crate::sorting::{descending, sorted_indices};
use crate::{Arena, Budget, Stop};

/// Tasks get fewer roots each when there would be fewer tasks than this.
const MIN_TASKS: usize = 256;
const MIN_NODES_PER_THREAD: u64 = 1 << 17;
/// A stage drops its least promising roots once it has cost this many times its forecast.
const MAX_OVERRUN: f64 = 1.5;
/// The cost is checked between batches of tasks: after 1/64 of them, after 1/24, and so on. The
/// result then does not depend on the speed of any thread.
const BATCH_ENDS: [usize; 5] = [64, 24, 8, 3, 1];
/// A few tasks hold most of the work, so each may take this many times its share.
const MAX_TASK_SHARES: u64 = 8;
/// The threads' working memory may take one part in this many of the beam's.
const THREAD_MEMORY_PARTS: usize = 16;

/// A range of roots that one thread searches.
pub struct Task {
    pub roots: Range<usize>,
    pub is_done: AtomicBool,
}

/// Cuts the roots into tasks. The most promising tasks take longest, and come first.
pub fn tasks(roots: &Paths) -> Vec<Task> {
    let size = ROOTS_PER_TASK.min(roots.len().div_ceil(MIN_TASKS));
    let range = |task: usize| task * size..roots.len().min((task + 1) * size);
    let best = |task| range(task).map(|root| descending(roots.rating(root).score)).min();
    let order = sorted_indices((0..roots.len().div_ceil(size)).filter_map(best));
    order.map(|task| Task { roots: range(task), is_done: false.into() }).collect()
}

pub struct Stage<'a, const S: usize> {
    pub plan: &'a StagePlan<'a, S>,
    pub thresholds: &'a Thresholds,
    pub roots: &'a Paths,
    pub tasks: Vec<Task>,
    pub leaves: Mutex<TopK>,
    nodes: AtomicU64,
}

impl<'a, const S: usize> Stage<'a, S> {
    pub fn new(
        plan: &'a StagePlan<S>,
        thresholds: &'a Thresholds,
        roots: &'a Paths,
        tasks: Vec<Task>,
        leaves: TopK,
    ) -> Self {
        Self { plan, thresholds, roots, tasks, leaves: Mutex::new(leaves), nodes: 0.into() }
    }

    /// What the finished tasks have cost.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn run(&self, budget: &mut Budget, after_task: &(dyn Fn() + Sync)) -> Result<(), Stop> {
        let allowed = (MAX_OVERRUN * self.thresholds.nodes as f64) as u64;
        // Under a time limit, a stage ends after twice its share of the time. Otherwise, a slow
        // spell of the machine would leave no time for the stages that follow.
        let (started, share) = (budget.progress(), allowed as f64 / budget.left().max(1) as f64);
        let (clock, due) = (*budget, started + (1.0 - started) * (2.0 * share).min(0.99));
        let is_late = || clock.fills_time() && clock.progress() > due;
        let mut start = 0;
        for end in BATCH_ENDS.map(|parts| self.tasks.len().div_ceil(parts)) {
            budget.check()?;
            let (spent, batch) = (self.nodes(), start..end);
            if spent < allowed && !batch.is_empty() {
                let per_task = (allowed - spent) / (1 + batch.len() as u64 / MAX_TASK_SHARES);
                let ended = self.run_batch(batch, budget.split(per_task), &is_late, after_task);
                budget.charge(self.nodes() - spent);
                ended?;
            }
            start = end;
        }
        Ok(())
    }

    /// A task's result depends on the task alone, so it does not matter which thread takes it.
    #[inline(never)]
    fn run_batch(
        &self,
        batch: Range<usize>,
        per_task: Budget,
        is_late: &(dyn Fn() -> bool + Sync),
        after_task: &(dyn Fn() + Sync),
    ) -> Result<(), Stop> {
        let Self { plan, thresholds, roots, ref leaves, .. } = *self;
        let shared = Shared { plan, thresholds: &thresholds.by_layer, roots, leaves };
        let (next, stop) = (AtomicUsize::new(batch.start), Mutex::new(None));
        let take_tasks = || -> Result<(), Stop> {
            let (arena, mut budget) = (Arena::default(), per_task.split(u64::MAX));
            let mut descent = Descent::new(shared, &arena)?;
            loop {
                let index = next.fetch_add(1, Relaxed);
                if index >= batch.end || index > 0 && is_late() {
                    return Ok(());
                }
                budget.lend(per_task.left(), |budget| {
                    let ended = descent.search(self.tasks[index].roots.clone(), budget);
                    self.nodes.fetch_add(budget.spent(), Relaxed);
                    ended
                })?;
                self.tasks[index].is_done.store(true, Relaxed);
                after_task();
            }
        };
        let work: &(dyn Fn() + Sync) =
            &|| take_tasks().unwrap_or_else(|cause| *lock(&stop) = Some(cause));
        let room = plan.settings.memory / THREAD_MEMORY_PARTS / Descent::bytes(plan);
        let useful = (thresholds.nodes / MIN_NODES_PER_THREAD).min(batch.len() as u64 - 1);
        per_task.limits.cores.share(room.min(useful as usize), work, work);
        lock(&stop).map_or(Ok(()), Err)
    }
}
