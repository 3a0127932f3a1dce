//! The cubes in depth-first order, and the sum of their results.
//!
//! Cubes may finish in any order, but only an unbroken run from the first is ever counted. So the
//! totals and the place reached do not depend on how many threads took part.

use std::collections::VecDeque;

use super::split::Cube;
use crate::{End, Faces, Proof, Stop, Tally};
use puzzle::Piece;

/// No thread works further ahead than this many cubes.
const WINDOW: usize = 4096;

/// The result of searching one cube.
pub struct CubeResult<const S: usize> {
    pub tally: Tally,
    pub nodes: u64,
    /// The solution, if the query wants just one and the cube has found it.
    pub solution: Option<Vec<Piece<S>>>,
    /// The cubes that cover what is left of this one, in order.
    pub rest: Vec<Cube<S>>,
}

struct Entry<const S: usize> {
    cube: Cube<S>,
    /// The ticket is set once a thread has taken the cube.
    ticket: Option<u64>,
    result: Option<CubeResult<S>>,
}

pub struct Queue<const S: usize> {
    entries: VecDeque<Entry<S>>,
    tickets: u64,
    /// The totals of the counted cubes.
    pub solutions: u128,
    pub nodes: u64,
    pub first_solution: Option<Vec<Piece<S>>>,
    /// Counting pauses once `nodes` reaches this.
    goal: u64,
    at_most: u128,
    has_enough: bool,
    stop: Option<Stop>,
    /// The number of threads that are waiting for a cube.
    pub waiting: usize,
}

impl<const S: usize> Queue<S> {
    pub fn new(root: Option<Cube<S>>, (solutions, nodes): (u128, u64), at_most: u128) -> Self {
        Self {
            entries: root.into_iter().map(Entry::from).collect(),
            tickets: 0,
            solutions,
            nodes,
            first_solution: None,
            goal: 0,
            at_most,
            has_enough: false,
            stop: None,
            waiting: 0,
        }
    }

    pub fn set_goal(&mut self, goal: u64) {
        self.goal = goal;
        self.count();
    }

    pub fn is_running(&self) -> bool {
        self.stop.is_none() && self.may_count() && !self.entries.is_empty()
    }

    /// Why the search is not running.
    pub fn end(&self) -> End {
        if self.has_enough {
            End::Enough
        } else if self.entries.is_empty() {
            End::Complete(Proof::Exhausted)
        } else {
            End::Stopped(self.stop.unwrap_or(Stop::Nodes))
        }
    }

    /// The first node that is not counted yet.
    pub fn place(&self) -> &[Faces<S>] {
        self.entries.front().map_or(&[], |entry| &entry.cube.path)
    }

    /// The earliest cube that is free and may still count, with its ticket.
    pub fn take(&mut self) -> Option<(u64, Cube<S>)> {
        let is_last = |entry: &Entry<S>| {
            entry.result.as_ref().is_some_and(|result| result.tally.end == End::Enough)
        };
        let mut useful = self.entries.iter_mut().take(WINDOW).take_while(|entry| !is_last(entry));
        let entry = useful.find(|entry| entry.ticket.is_none())?;
        self.tickets += 1;
        entry.ticket = Some(self.tickets);
        Some((self.tickets, entry.cube.clone()))
    }

    /// Records a cube's result, and returns whether that allowed any cube to be counted.
    pub fn record_result(&mut self, ticket: u64, mut result: CubeResult<S>) -> bool {
        let place = self.entries.iter().take_while(|entry| entry.ticket != Some(ticket)).count();
        for cube in result.rest.drain(..).rev() {
            self.entries.insert(place + 1, cube.into());
        }
        match result.tally.end {
            End::Stopped(stop) if stop != Stop::Nodes => self.stop = Some(stop),
            _ => {}
        }
        self.entries[place].result = Some(result);
        self.count();
        place == 0
    }

    fn may_count(&self) -> bool {
        !self.has_enough && self.nodes < self.goal
    }

    fn count(&mut self) {
        while self.may_count()
            && let Some(result) = self.entries.front_mut().and_then(|first| first.result.take())
        {
            self.entries.pop_front();
            let CubeResult { tally, nodes, solution, .. } = result;
            self.solutions = self.solutions.saturating_add(tally.solutions).min(self.at_most);
            self.nodes += nodes;
            self.first_solution = solution;
            self.has_enough = tally.end == End::Enough || self.solutions == self.at_most;
        }
    }
}

impl<const S: usize> From<Cube<S>> for Entry<S> {
    fn from(cube: Cube<S>) -> Self {
        Self { cube, ticket: None, result: None }
    }
}
