//! Makes attempts of growing size, on every core, until the budget is spent.
//!
//! The short attempts finish easy boards at once, leave a fair board for an early Ctrl-C, and
//! measure the speed by which the last one is sized.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::attempt::Attempt;
use super::incumbent::Incumbent;
use crate::{Budget, Limits, Stop};
use puzzle::random::{Random, scramble};

const FIRST_NODES_PER_CELL: u64 = 16;
/// Nothing is known of the speed before the first attempt, so that one must be short.
const MAX_FIRST_NODES: u64 = 1 << 21;
/// Each attempt is this many times larger than the one before.
const GROWTH: u64 = 4;
/// Easy boards are finished by smaller attempts than this, which start no thread.
const MIN_NODES_FOR_THREADS: u64 = 1 << 19;

/// Whether the attempts are sized by nodes alone, so that the run repeats exactly. A time limit
/// then only cuts the run short.
pub fn is_sized_by_nodes(limits: &Limits) -> bool {
    limits.nodes != u64::MAX || limits.time.is_none()
}

/// How a method's attempts are sized.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub next_nodes: u64,
    /// Attempts stop growing at this size, beyond which starting again gains more than going on.
    pub max_nodes: u64,
    /// An attempt that would take more than one part in this many of what is left takes all of it,
    /// up to `max_nodes`.
    pub last_parts: u64,
    /// Threads make separate attempts only if each can have this much memory.
    pub bytes_per_thread: usize,
    /// The nodes and the time of the last attempt.
    pub speed: Option<(u64, Duration)>,
}

impl Schedule {
    pub fn of_local_search(cells: usize, bytes_per_thread: usize) -> Self {
        Self {
            next_nodes: (FIRST_NODES_PER_CELL * cells as u64).min(MAX_FIRST_NODES),
            // This is about a second for a 10 x 10 grid, and most of a minute for 16 x 16.
            max_nodes: (cells as u64 + 4).saturating_pow(4) / 4,
            last_parts: 16,
            bytes_per_thread,
            speed: None,
        }
    }
}

/// A method, as a function that makes one attempt.
type Method<'m, const S: usize> = &'m (dyn Fn(&mut Attempt<S>) + Sync);

/// With a budget of time, each core may run its own series of attempts. A budget of nodes makes one
/// series, so that the result does not depend on how many cores there are.
#[derive(Clone, Copy)]
pub struct Restarts<'a, 'i, const S: usize> {
    incumbent: &'a Incumbent<'i, S>,
    budget: Budget<'a>,
    schedule: Schedule,
}

impl<'a, 'i, const S: usize> Restarts<'a, 'i, S> {
    pub fn new(incumbent: &'a Incumbent<'i, S>, budget: Budget<'a>, schedule: Schedule) -> Self {
        Self { incumbent, budget, schedule }
    }

    /// Returns what ended the work.
    #[inline(never)]
    pub fn run(mut self, mut random: Random, method: Method<S>) -> Stop {
        if let Err(stop) = self.run_until(Some(MIN_NODES_FOR_THREADS), method, &mut random) {
            return stop;
        }
        let limits = self.budget.limits;
        let room = self.budget.memory / self.schedule.bytes_per_thread;
        let most_helpers = if is_sized_by_nodes(limits) { 0 } else { room.saturating_sub(1) };
        let permits = std::iter::from_fn(|| limits.cores.permit()).take(most_helpers);
        let helpers = permits.collect::<Vec<_>>().len();
        self.budget.memory /= 1 + helpers;
        let seeds = AtomicU64::new(random.word());
        let run_series = || {
            let mut random = Random::new(scramble(seeds.fetch_add(1, Relaxed)));
            { self }.run_until(None, method, &mut random).err().unwrap_or(Stop::Nodes)
        };
        let help: &(dyn Fn() + Sync) = &|| _ = run_series();
        limits.cores.share(helpers, help, &run_series as &dyn Fn() -> Stop)
    }

    /// Makes attempts until the next would have at least `size` nodes, or the work must stop.
    #[inline(never)]
    fn run_until(
        &mut self,
        size: Option<u64>,
        method: Method<S>,
        random: &mut Random,
    ) -> Result<(), Stop> {
        loop {
            let Schedule { next_nodes, max_nodes, last_parts, .. } = self.schedule;
            self.budget.check()?;
            if self.budget.left() == 0 || self.incumbent.is_unbeatable() {
                return Err(Stop::Nodes);
            } else if size.is_some_and(|size| next_nodes >= size) {
                return Ok(());
            }
            let left = self.nodes_left();
            let is_last = next_nodes > left / last_parts;
            let nodes = if is_last { left.min(max_nodes) } else { next_nodes };
            let (incumbent, start) = (self.incumbent, self.budget.now());
            self.schedule.speed = Some(self.budget.lend(nodes.max(1), |budget| {
                if nodes == left && !is_sized_by_nodes(budget.limits) {
                    budget.fill_time(1.0);
                }
                method(&mut Attempt::new(budget, incumbent, random.word()));
                (budget.spent(), budget.now() - start)
            }));
            if !is_last {
                self.schedule.next_nodes = GROWTH.saturating_mul(next_nodes).min(max_nodes);
            }
        }
    }

    /// The nodes that are left, or that fit in the time left at the speed of the last attempt.
    fn nodes_left(&self) -> u64 {
        match (self.schedule.speed, self.budget.time_left()) {
            (Some((nodes @ 1.., time)), Some(left)) if !is_sized_by_nodes(self.budget.limits) => {
                (nodes as f64 * left.div_duration_f64(time)) as u64
            }
            _ => self.budget.left(),
        }
    }
}
