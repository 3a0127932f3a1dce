//! What one problem may spend, and what it has spent so far.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::Cores;

/// The work between two looks at the clock: about a millisecond.
pub const POLL_NODES: u64 = 1 << 16;

/// The ceilings on one problem. Only the nodes and the memory steer a search, so that it repeats.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub nodes: u64,
    pub time: Option<Duration>,
    /// In bytes.
    pub memory: usize,
    pub cores: &'a Cores,
    /// Raised from outside, by a signal for example, to end the work early.
    pub interrupt: &'a AtomicBool,
    /// The time since any fixed moment.
    pub clock: fn() -> Duration,
    /// Called by each busy thread about once a millisecond, with its nodes since its last call.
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
    /// One thread, for as long as it takes.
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

/// The running account of one thread's work.
///
/// Running out of nodes is no error: a search reads [`left`](Self::left), and ends where it can.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub limits: &'a Limits<'a>,
    /// In bytes.
    pub memory: usize,
    nodes: u64,
    spent: u64,
    /// The nodes since the last heartbeat.
    unreported: u64,
    deadline: Option<Duration>,
    /// The start and the length of a time to fill. `nodes` is then only a forecast.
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

    /// A fresh account of `nodes` under the same deadline, for another thread.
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

    /// Makes it last for a share of the time left, whatever the speed. The run will not repeat.
    pub fn fill_time(&mut self, share: f64) {
        self.span = self.time_left().map(|time| (self.now(), time.mul_f64(share)));
    }

    /// Ends it after a share of the time left.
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

    /// With a time to fill, the nodes that fit in the rest of it at the speed seen so far.
    #[inline]
    pub fn left(&self) -> u64 {
        match self.span.map(|_| self.progress()) {
            Some(gone) if gone > 0.1 || self.spent >= self.nodes => {
                (self.spent as f64 * (1.0 / gone - 1.0)) as u64
            }
            _ => self.nodes.saturating_sub(self.spent),
        }
    }

    /// The share that is gone, from 0 to 1.
    pub fn progress(&self) -> f64 {
        match self.span {
            Some((start, time)) => self.now().saturating_sub(start).div_duration_f64(time).min(1.0),
            None => 1.0 - self.nodes.saturating_sub(self.spent) as f64 / self.nodes as f64,
        }
    }

    /// Counts work, and now and then beats the heartbeat and [checks](Self::check).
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

    /// Counts work that was done on a [`split`](Self::split) account.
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
