//! Counts a finder's work, and minds the alarm as it goes.

use crate::search::{Alarm, Stop};

/// About a millisecond.
const NODES_BETWEEN_CHECKS: u64 = 1 << 16;

pub struct Meter<'a> {
    alarm: Alarm<'a>,
    nodes: u64,
    next_check: u64,
}

impl<'a> Meter<'a> {
    pub fn new(alarm: Alarm<'a>) -> Self {
        Self { alarm, nodes: 0, next_check: 0 }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline]
    pub fn spend(&mut self, nodes: usize) -> Result<(), Stop> {
        self.nodes += nodes as u64;
        if self.nodes >= self.next_check {
            self.next_check = self.nodes + NODES_BETWEEN_CHECKS;
            self.alarm.check()?;
        }
        Ok(())
    }
}
