//! One run of a method, and the budget that it draws on.

use std::time::Duration;

use super::record::Record;
use crate::puzzle::Piece;
use crate::random::Random;
use crate::search::{Alarm, Limits, Stop};

/// A node limit fits the schedules by itself, so that the run repeats. The clock then only cuts
/// it short.
pub fn is_counted(limits: &Limits) -> bool {
    limits.nodes != u64::MAX || limits.time.is_none()
}

/// What one thread has spent.
#[derive(Clone, Copy)]
pub struct Budget<'a, const S: usize> {
    record: &'a Record<'a, S>,
    limits: &'a Limits<'a>,
    spent: u64,
    /// The share of the whole that is gone, from 0 to 1.
    used: f64,
}

impl<'a, const S: usize> Budget<'a, S> {
    /// Takes on what the record has counted so far.
    pub fn new(record: &'a Record<'a, S>, limits: &'a Limits<'a>) -> Self {
        let mut budget = Self { record, limits, spent: record.progress().nodes, used: 0.0 };
        budget.spend(0);
        budget
    }

    /// What the rest is worth: exactly, or at the speed seen since `earlier`.
    pub fn nodes_left(&self, earlier: &Self) -> u64 {
        if is_counted(self.limits) || self.spent == earlier.spent {
            return self.limits.nodes.saturating_sub(self.spent);
        }
        let speed = (self.spent - earlier.spent) as f64 / (self.used - earlier.used);
        (speed * (1.0 - self.used)) as u64
    }

    /// Why the work must end, if it must.
    pub fn stop(&self) -> Option<Stop> {
        let run_out = if is_counted(self.limits) { Stop::Nodes } else { Stop::Time };
        let has_run_out = self.used >= 1.0 || self.spent >= self.limits.nodes;
        self.record.stop().or(has_run_out.then_some(run_out))
    }

    fn spend(&mut self, nodes: u64) {
        self.spent += nodes;
        self.record.count(nodes);
        self.used = match self.limits.time.filter(|_| !is_counted(self.limits)) {
            Some(time) => self.record.started.elapsed().div_duration_f64(time),
            None => self.spent as f64 / self.limits.nodes as f64,
        };
    }
}

pub struct Attempt<'a, const S: usize> {
    pub random: Random,
    /// In bytes.
    pub memory: usize,
    pub budget: Budget<'a, S>,
    nodes: u64,
    /// It has all the time that is left, and its nodes are only a forecast.
    is_timed: bool,
    at_start: Budget<'a, S>,
    spent_at_last_offer: u64,
}

impl<'a, const S: usize> Attempt<'a, S> {
    pub fn new(budget: Budget<'a, S>, nodes: u64, memory: usize, seed: u64) -> Self {
        let (random, nodes) = (Random::new(seed), nodes.max(1));
        let (at_start, spent_at_last_offer) = (budget, budget.spent);
        Self { random, memory, budget, nodes, is_timed: false, at_start, spent_at_last_offer }
    }

    /// Under a budget of time, makes the attempt last as long as that, whatever its speed.
    pub fn take_all_the_time(&mut self) {
        self.is_timed = !is_counted(self.budget.limits);
    }

    /// What is left to an attempt that takes all the time.
    pub fn time_left(&self) -> Option<Duration> {
        let time = self.budget.limits.time.filter(|_| self.is_timed)?;
        Some(time.saturating_sub(self.budget.record.started.elapsed()))
    }

    /// The size of the attempt.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn nodes_left(&self) -> u64 {
        match self.budget.spent - self.at_start.spent {
            1.. if self.is_timed => self.budget.nodes_left(&self.at_start),
            spent => self.nodes.saturating_sub(spent),
        }
    }

    /// The number of mismatches at which to stop.
    pub fn goal(&self) -> usize {
        self.budget.record.goal()
    }

    pub fn alarm(&self) -> &'a Alarm<'a> {
        &self.budget.record.alarm
    }

    pub fn spend(&mut self, nodes: u64) {
        self.budget.spend(nodes);
    }

    /// How far the attempt has come, from 0 up to 1, or `None` when it must end.
    pub fn progress(&self) -> Option<f64> {
        let of_nodes = 1.0 - self.nodes_left() as f64 / self.nodes as f64;
        let of_budget = (self.budget.used - self.at_start.used) / (1.0 - self.at_start.used);
        let progress = if self.is_timed { of_budget } else { of_nodes.max(of_budget) };
        (self.nodes_left() > 0 && self.budget.stop().is_none()).then_some(progress)
    }

    /// Keeps a board if it is the best so far. `tiling` is called only then.
    pub fn offer(&mut self, mismatches: usize, tiling: impl FnOnce() -> Vec<Piece<S>>) {
        self.spent_at_last_offer = self.budget.spent;
        self.budget.record.offer(mismatches, tiling);
    }

    pub fn nodes_since_last_offer(&self) -> u64 {
        self.budget.spent - self.spent_at_last_offer
    }
}
