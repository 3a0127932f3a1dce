//! Trials of growing size, on every core, until the budget is gone.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::heuristic::incumbent::Incumbent;
use crate::heuristic::local::Trial;
use crate::{Budget, Limits, Stop};
use puzzle::random::{Random, scramble};

const FIRST_NODES_A_CELL: u64 = 16;
/// Nothing is known of the speed before the first trial, so it must be short.
const MAX_FIRST_NODES: u64 = 1 << 21;
/// Each trial is this much larger than the one before.
const GROWTH: u64 = 4;
/// A trial that would take more than one part in so many of what is left takes all of it.
const LAST_BEYOND_ONE_IN: u64 = 16;
/// Easy boards are finished by smaller trials than this, and start no thread.
const NODES_WORTH_THREADS: u64 = 1 << 19;

/// A node limit sizes the trials by itself, so that the run repeats. The clock then only cuts it
/// short.
pub fn is_counted(limits: &Limits) -> bool {
    limits.nodes != u64::MAX || limits.time.is_none()
}

/// The short trials finish easy boards at once, leave a fair board for an early Ctrl-C, and
/// measure the speed by which the last one is sized. That one has nine tenths of the budget.
///
/// With a budget of time, each core may run a series of its own. A budget of nodes makes one
/// series, so that the result does not depend on how many cores there are.
#[derive(Clone, Copy)]
pub struct Restarts<'a, 'i, const S: usize> {
    incumbent: &'a Incumbent<'i, S>,
    budget: Budget<'a>,
    next_nodes: u64,
    /// Beyond this size, starting again gains more than going on.
    max_nodes: u64,
    /// The nodes and the time of the last trial.
    last: Option<(u64, Duration)>,
}

impl<'a, 'i, const S: usize> Restarts<'a, 'i, S> {
    pub fn new(
        incumbent: &'a Incumbent<'i, S>,
        budget: Budget<'a>,
        cells: usize,
        max_nodes: u64,
    ) -> Self {
        let next_nodes = (FIRST_NODES_A_CELL * cells as u64).min(MAX_FIRST_NODES);
        Self { incumbent, budget, next_nodes, max_nodes, last: None }
    }

    /// Makes the next trial one that an earlier run left with so many nodes, at this speed.
    pub fn resume(self, nodes: Option<u64>, speed: Option<(u64, Duration)>) -> Self {
        nodes.map_or(self, |nodes| Self { next_nodes: nodes.max(1), last: speed, ..self })
    }

    /// A thread is started only if each can have `min_bytes`.
    pub fn run(
        mut self,
        min_bytes: usize,
        mut random: Random,
        method: impl Fn(&mut Trial<S>) + Sync,
    ) -> Stop {
        if let Err(stop) = self.run_below(NODES_WORTH_THREADS, &method, &mut random) {
            return stop;
        }
        let limits = self.budget.limits;
        let room = if is_counted(limits) { 1 } else { self.budget.memory / min_bytes };
        let permits = std::iter::from_fn(|| limits.cores.permit()).take(room.saturating_sub(1));
        let helpers = permits.collect::<Vec<_>>().len();
        self.budget.memory /= 1 + helpers;
        let seeds = AtomicU64::new(random.word());
        let finish = || {
            let mut random = Random::new(scramble(seeds.fetch_add(1, Relaxed)));
            { self }.run_below(u64::MAX, &method, &mut random).err().unwrap_or(Stop::Nodes)
        };
        limits.cores.share(helpers, || _ = finish(), finish)
    }

    /// Makes the trials that come before one of size `limit`, or says what ended them.
    fn run_below(
        &mut self,
        limit: u64,
        method: &impl Fn(&mut Trial<S>),
        random: &mut Random,
    ) -> Result<(), Stop> {
        loop {
            self.budget.check()?;
            if self.budget.left() == 0 || self.incumbent.is_unbeatable() {
                return Err(Stop::Nodes);
            } else if self.next_nodes >= limit && limit < u64::MAX {
                return Ok(());
            }
            let left = self.nodes_left();
            let is_last = self.next_nodes > left / LAST_BEYOND_ONE_IN;
            let nodes = if is_last { left.min(self.max_nodes) } else { self.next_nodes };
            let (incumbent, start) = (self.incumbent, self.budget.now());
            self.last = Some(self.budget.lend(nodes.max(1), |budget| {
                if nodes == left && !is_counted(budget.limits) {
                    budget.fill_time(1.0);
                }
                method(&mut Trial::new(budget, incumbent, random.word()));
                (budget.spent(), budget.now() - start)
            }));
            if !is_last {
                self.next_nodes = GROWTH.saturating_mul(self.next_nodes).min(self.max_nodes);
            }
        }
    }

    /// What the rest of the budget is worth: exactly, or at the speed of the last trial.
    fn nodes_left(&self) -> u64 {
        match (self.last, self.budget.time_left()) {
            (Some((nodes @ 1.., time)), Some(left)) if !is_counted(self.budget.limits) => {
                (nodes as f64 * left.div_duration_f64(time)) as u64
            }
            _ => self.budget.left(),
        }
    }
}
