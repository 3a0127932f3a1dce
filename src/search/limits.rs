//! What one problem may spend.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Cores;

/// The ceilings on one problem.
#[derive(Clone, Copy, Debug)]
pub struct Limits<'a> {
    pub nodes: u64,
    pub time: Option<Duration>,
    /// In bytes.
    pub memory: usize,
    pub cores: &'a Cores,
    /// Raised from outside, by a signal for example, to end the work early.
    pub interrupt: &'a AtomicBool,
}

impl Limits<'_> {
    pub const DEFAULT_MEMORY: usize = 512 << 20;

    /// Starts the clock.
    pub fn alarm(&self) -> Alarm<'_> {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        Alarm { deadline, interrupt: self.interrupt }
    }
}

impl Default for Limits<'_> {
    /// One thread, for as long as it takes.
    fn default() -> Self {
        static ONE_CORE: Cores = Cores::new(1);
        static NEVER: AtomicBool = AtomicBool::new(false);
        let memory = Self::DEFAULT_MEMORY;
        Self { nodes: u64::MAX, time: None, memory, cores: &ONE_CORE, interrupt: &NEVER }
    }
}

/// Why work ended before the question was settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Nodes,
    Time,
    Memory,
    Interrupted,
}

/// The limits that do not depend on counted work. They may end a search but never steer it.
#[derive(Clone, Copy, Debug)]
pub struct Alarm<'a> {
    deadline: Option<Instant>,
    interrupt: &'a AtomicBool,
}

impl Alarm<'_> {
    /// Reads the clock, so ask about once a millisecond.
    pub fn check(&self) -> Result<(), Stop> {
        if self.interrupt.load(Relaxed) {
            Err(Stop::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }
}
