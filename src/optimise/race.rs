//! Attempts of growing size, on every core, until the budget is gone.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::attempt::{Attempt, Budget, is_counted};
use super::record::Record;
use crate::random::{Random, scramble};
use crate::search::{Limits, Stop};

const FIRST_NODES_A_CELL: u64 = 16;
/// Nothing is known of the speed before the first attempt, so it must be short.
const FIRST_NODES_AT_MOST: u64 = 1 << 21;
/// Each attempt is this much larger than the one before.
const GROWTH: u64 = 4;
/// An attempt that would take more than one part in so many of what is left takes all of it.
const LAST_BEYOND_ONE_IN: u64 = 16;
/// Easy boards are finished by smaller attempts than this, and start no thread.
const NODES_WORTH_THREADS: u64 = 1 << 19;

/// What a method can put to use.
#[derive(Clone, Copy)]
pub struct Appetite {
    /// A thread is started only if each can have this much.
    pub bytes: usize,
    /// Beyond this size, starting again gains more than going on.
    pub most_nodes: u64,
}

/// The short attempts finish easy boards at once, leave a fair board for an early Ctrl-C, and
/// measure the speed by which the last one is sized. That one has nine tenths of the budget.
///
/// With a budget of time, each core runs a series of its own. A budget of nodes is spent by one
/// thread, so that the result does not depend on how many there are.
pub struct Race<'a, const S: usize> {
    pub record: &'a Record<'a, S>,
    pub limits: &'a Limits<'a>,
    /// For all threads together, in bytes.
    pub memory: usize,
    /// Without a placed piece.
    pub cells: usize,
    pub random: Random,
}

impl<const S: usize> Race<'_, S> {
    pub fn run(mut self, appetite: Appetite, method: impl Fn(&mut Attempt<S>) + Sync) -> Stop {
        let budget = Budget::new(self.record, self.limits);
        let next_nodes = (FIRST_NODES_A_CELL * self.cells as u64).min(FIRST_NODES_AT_MOST);
        let (most_nodes, memory) = (appetite.most_nodes, self.memory);
        let mut series = Series { budget, earlier: budget, next_nodes, most_nodes, memory };
        if let Some(stop) = series.run_below(NODES_WORTH_THREADS, &method, &mut self.random) {
            return stop;
        }
        let helpers = self.helpers(appetite.bytes);
        series.memory /= 1 + helpers;
        let seeds = AtomicU64::new(self.random.word());
        let finish = || {
            let mut random = Random::new(scramble(seeds.fetch_add(1, Relaxed)));
            series.clone().run_below(u64::MAX, &method, &mut random).unwrap_or(Stop::Nodes)
        };
        self.limits.cores.share(helpers, || _ = finish(), finish)
    }

    fn helpers(&self, bytes: usize) -> usize {
        let most =
            if is_counted(self.limits) { 0 } else { (self.memory / bytes).saturating_sub(1) };
        let permits: Vec<_> =
            std::iter::from_fn(|| self.limits.cores.permit()).take(most).collect();
        permits.len()
    }
}

/// The attempts of one thread.
#[derive(Clone)]
struct Series<'a, const S: usize> {
    budget: Budget<'a, S>,
    /// As it was before the last attempt.
    earlier: Budget<'a, S>,
    next_nodes: u64,
    most_nodes: u64,
    memory: usize,
}

impl<const S: usize> Series<'_, S> {
    /// Makes the attempts that come before one of size `limit`, or says what ended them.
    fn run_below(
        &mut self,
        limit: u64,
        method: &impl Fn(&mut Attempt<S>),
        random: &mut Random,
    ) -> Option<Stop> {
        while self.budget.stop().is_none() && self.next_nodes < limit {
            let left = self.budget.nodes_left(&self.earlier);
            let is_last = self.next_nodes > left / LAST_BEYOND_ONE_IN;
            let nodes = if is_last { left.min(self.most_nodes) } else { self.next_nodes };
            let mut attempt = Attempt::new(self.budget, nodes, self.memory, random.word());
            if nodes == left {
                attempt.take_all_the_time();
            }
            method(&mut attempt);
            self.earlier = std::mem::replace(&mut self.budget, attempt.budget);
            if !is_last {
                self.next_nodes = (GROWTH * self.next_nodes).min(self.most_nodes);
            }
        }
        self.budget.stop()
    }
}
