//! What one problem may spend, and what it has spent so far.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::Cores;

/// The clock is read after this many nodes, which take about a millisecond.
pub const POLL_NODES: u64 = 1 << 16;

/// The limits on one problem. Only `nodes` and `memory` affect the search's choices, so that a run
/// can be repeated exactly.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub nodes: u64,
    pub time: Option<Duration>,
    /// The most memory that the search may take, in bytes.
    pub memory: usize,
    pub cores: &'a Cores,
    /// Another thread or a signal handler sets this flag to end the work early.
    pub interrupt: &'a AtomicBool,
    /// Returns the time since any fixed moment.
    pub clock: fn() -> Duration,
    /// Each busy thread calls this about once a millisecond, with the nodes since its last call.
    pub heartbeat: &'a (dyn Fn(u64) + Sync),
}

impl Limits<'_> {
    pub const DEFAULT_MEMORY: usize = 512 << 20;
    /// Whether the default clock runs. On `wasm32-unknown-unknown`, `Instant` panics.
    pub const HAS_SYSTEM_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));
    /// The work of about ten seconds, which replaces a default time limit where no clock runs.
    pub const NODES_WITHOUT_CLOCK: u64 = 10_000 * POLL_NODES;
}

impl Default for Limits<'_> {
    /// One thread, and no limit on time or nodes.
    fn default() -> Self {
        static ONE_CORE: Cores = Cores::new(1);
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self {
            nodes: u64::MAX,
            time: None,
            memory: Self::DEFAULT_MEMORY,
            cores: &ONE_CORE,
            interrupt: &NEVER,
            clock: system_clock,
            heartbeat: &|_| {},
        }
    }
}

/// The time since the first call, or zero where the system has no clock.
fn system_clock() -> Duration {
    use std::{sync::LazyLock, time::Instant};
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    if !Limits::HAS_SYSTEM_CLOCK {
        return Duration::ZERO;
    }
    START.elapsed()
}

/// Why work ended before the question was settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Nodes,
    Time,
    Memory,
    Interrupted,
    /// The puzzle has more solutions than a `u128` can count.
    Overflow,
}

/// The work that one thread has done, and what it may still do.
///
/// Running out of nodes is no error: a search reads [`left`](Self::left), and ends where it can.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub limits: &'a Limits<'a>,
    /// The memory that this work may take, in bytes.
    pub memory: usize,
    nodes: u64,
    spent: u64,
    /// The nodes since the last heartbeat.
    unreported: u64,
    deadline: Option<Duration>,
    /// The start and the length of a time that the work should fill. If this is set, `nodes` is
    /// only a forecast.
    span: Option<(Duration, Duration)>,
}

impl<'a> Budget<'a> {
    /// Starts the clock.
    #[inline]
    pub fn new(limits: &'a Limits<'a>) -> Self {
        let Limits { nodes, time, memory, clock, .. } = *limits;
        let deadline = time.map(|time| clock().saturating_add(time));
        Self { limits, memory, nodes, spent: 0, unreported: 0, deadline, span: None }
    }

    /// A new budget of `nodes` under the same deadline, for another thread.
    #[inline]
    pub fn split(&self, nodes: u64) -> Self {
        Self { nodes, spent: 0, unreported: 0, span: None, ..*self }
    }

    /// Gives `work` up to `nodes` of what is left, and charges what it spends.
    #[inline]
    pub fn lend<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut part = Self { unreported: self.unreported, ..self.split(nodes.min(self.left())) };
        let result = work(&mut part);
        (self.spent, self.unreported) = (self.spent + part.spent, part.unreported);
        result
    }

    /// Makes the budget last for a share of the time left, whatever the speed. The run can then not
    /// be repeated exactly.
    pub fn fill_time(&mut self, share: f64) {
        self.span = self.time_left().map(|time| (self.now(), time.mul_f64(share)));
    }

    /// Moves the deadline forward, so that only a share of the time left remains.
    pub fn cut_time(&mut self, share: f64) {
        self.deadline = self.time_left().map(|time| self.now() + time.mul_f64(share));
    }

    pub fn fills_time(&self) -> bool {
        self.span.is_some()
    }

    pub fn now(&self) -> Duration {
        (self.limits.clock)()
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_sub(self.now()))
    }

    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The nodes left. With a time to fill, these are the nodes that fit in the rest of that time
    /// at the speed seen so far.
    #[inline]
    pub fn left(&self) -> u64 {
        match self.span.map(|_| self.progress()) {
            Some(gone) if gone > 0.1 || self.spent >= self.nodes => {
                (self.spent as f64 * (1.0 / gone - 1.0)) as u64
            }
            _ => self.nodes.saturating_sub(self.spent),
        }
    }

    /// The share of the budget that is spent, from 0 to 1.
    pub fn progress(&self) -> f64 {
        match self.span {
            Some((start, time)) => self.now().saturating_sub(start).div_duration_f64(time).min(1.0),
            None => 1.0 - self.nodes.saturating_sub(self.spent) as f64 / self.nodes as f64,
        }
    }

    /// Counts work. After every [`POLL_NODES`], it also calls the heartbeat and
    /// [`check`](Self::check).
    #[inline]
    pub fn spend(&mut self, nodes: u64) -> Result<(), Stop> {
        self.spent += nodes;
        self.unreported += nodes;
        if self.unreported < POLL_NODES {
            return Ok(());
        }
        (self.limits.heartbeat)(std::mem::take(&mut self.unreported));
        self.check()
    }

    /// Counts work that was done on a [`split`](Self::split) budget.
    pub fn charge(&mut self, nodes: u64) {
        self.spent += nodes;
    }

    /// Fails once the work is cancelled or out of time.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        if self.limits.interrupt.load(Relaxed) {
            Err(Stop::Interrupted)
        } else if self.deadline.is_some_and(|deadline| self.now() >= deadline) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }
}
