//! Search by constraint propagation, which learns from its failures which cells to fill first.
//!
//! A *pose* is one turn of one kind of piece. Each pose has the set of cells where it may still
//! lie. A node lays one pose and propagates, and its other branch forbids that pose on that cell.
//! Restarts become ever rarer, and cease at the first solution. So the search is complete, and
//! meets each solution once.

mod bipartitions;
mod branching;
mod consistency;
mod matching;
mod network;
mod saving;
mod trail;

use branching::{Brancher, Weights};
use consistency::Propagator;
use network::{Network, WORD, bits};
use trail::{Branch, Trail};

use super::engine::{Engine, Event};
use crate::presolve::Coarse;
use crate::{Arena, Cpu, Instance, Rank, Stop};
use puzzle::Piece;

/// Reading this many words takes about as long as a node of the other engines.
const WORDS_PER_NODE: u64 = 16;
/// The conflicts before the first restart, and how much longer each run is than the last.
const FIRST_RESTART: u64 = 50;
const RESTART_GROWTH: f64 = 1.3;

pub struct Propagation<'a, const S: usize> {
    network: Network<'a, S>,
    propagator: Propagator<'a>,
    weights: Weights<'a>,
    brancher: Brancher<'a>,
    /// For each depth: the network's rows.
    levels: &'a mut [u64],
    level_len: usize,
    /// For each depth: the cell and the pose that was laid there.
    decisions: &'a mut [(usize, usize)],
    depth: usize,
    trail: Trail<'a>,
    /// The cell and the pose of the last branch, whether it laid that pose or forbade it.
    last: (usize, usize),
    state: State,
    /// The conflicts left until the next restart, and the current interval between restarts. This
    /// is `None` once restarts cease.
    restarts: Option<(u64, f64)>,
    /// Whether a turned solution is a solution too.
    is_symmetric: bool,
    cpu: Cpu,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Searching,
    Solved,
    Exhausted,
}

impl<'a, const S: usize> Propagation<'a, S> {
    /// The most memory that a search can take.
    pub fn bytes(instance: &Instance<S>) -> usize {
        let row = (S + 1) * instance.kinds.len() + S * instance.values.len();
        let level = (size_of::<u64>() * row).saturating_mul(instance.empty_cells.div_ceil(WORD));
        let trail = size_of::<Branch>() * S * instance.kinds.len();
        level.saturating_add(trail).saturating_mul(instance.empty_cells + 4)
    }

    pub fn new(coarse: Coarse<'a, S>, cpu: Cpu, arena: &'a Arena) -> Result<Self, Stop> {
        let (network, instance) = (Network::new(coarse, arena)?, coarse.instance);
        let level_len = network.words.len() * network.row_len();
        let mut this = Self {
            propagator: Propagator::new(&network, arena)?,
            weights: Weights::new(&network, arena)?,
            brancher: Brancher::new(&network, 0, arena)?,
            levels: arena.filled((instance.empty_cells + 1) * level_len, 0)?,
            level_len,
            decisions: arena.filled(instance.empty_cells, (0, 0))?,
            depth: 0,
            trail: Trail::new(instance.empty_cells, network.poses.len(), arena)?,
            last: (0, 0),
            state: State::Searching,
            restarts: None,
            is_symmetric: false,
            network,
            cpu,
        };
        this.restart();
        Ok(this)
    }

    /// Starts afresh, with only the faces that `allows(cell, side, rank)` accepts.
    pub fn confine(&mut self, allows: impl Fn(usize, usize, Rank) -> bool) {
        self.network.open(&mut self.levels[..self.level_len], allows);
        self.propagator.reopen();
        self.trail.clear();
        self.restarts = Some((FIRST_RESTART, FIRST_RESTART as f64));
        (self.depth, self.state) = (0, State::Searching);
        self.is_symmetric = false;
    }

    /// Propagates, and takes a branch.
    #[inline(always)]
    fn step(&mut self) {
        let (network, rows) =
            (&self.network, &mut self.levels[self.depth * self.level_len..][..self.level_len]);
        let has_failed = self.propagator.run(network, rows, self.depth, &mut self.weights).is_err();
        self.brancher.note(has_failed);
        if has_failed {
            self.weights.blame_decision(self.last.0, network.kind_of(self.last.1));
            return self.backtrack();
        }
        self.propagator.work += 3 * rows.len() as u64 + 4 * network.cells.len() as u64;
        if let Some((0, interval)) = self.restarts {
            let interval = interval * RESTART_GROWTH;
            self.restarts = Some((interval as u64, interval));
            if self.depth > 0 {
                self.depth = 0;
                self.trail.undo_to(0);
                return;
            }
        }
        match self.brancher.choose(network, rows, &self.weights) {
            Some(decision) => self.lay(decision),
            None => (self.state, self.restarts, self.is_symmetric) = (State::Solved, None, false),
        }
    }

    #[inline(always)]
    fn lay(&mut self, (cell, pose): (usize, usize)) {
        let (parent, below) =
            self.levels[self.depth * self.level_len..].split_at_mut(self.level_len);
        let child = &mut below[..self.level_len];
        child.copy_from_slice(parent);
        let (row, bit) = (&mut child[cell / WORD * self.network.row_len()..], 1 << (cell % WORD));
        row[..self.network.poses.len()].iter_mut().for_each(|cells| *cells &= !bit);
        row[pose] |= bit;
        self.propagator.touch(cell);
        (self.decisions[self.depth], self.last) = ((cell, pose), (cell, pose));
        self.trail.push(self.depth, (cell, pose), true);
        self.depth += 1;
    }

    /// Forbids the last pose laid.
    #[inline(always)]
    fn backtrack(&mut self) {
        let Some(depth) = self.depth.checked_sub(1) else {
            self.state = State::Exhausted;
            return;
        };
        (self.depth, self.last, self.state) = (depth, self.decisions[depth], State::Searching);
        self.trail.undo_to(depth);
        if let Some((conflicts, _)) = &mut self.restarts {
            *conflicts = conflicts.saturating_sub(1);
        }
        // What fails on the empty board fails on the turned one.
        let turns = if depth == 0 && self.is_symmetric { S } else { 1 };
        for turn in self.network.instance.board.turns().take(turns) {
            self.forbid(if turn == 0 { self.last } else { self.network.turn(self.last, turn) });
        }
    }

    #[inline(always)]
    fn forbid(&mut self, (cell, pose): (usize, usize)) {
        let row = self.depth * self.level_len + cell / WORD * self.network.row_len();
        let (cells, bit) = (&mut self.levels[row + pose], 1 << (cell % WORD));
        if *cells & bit != 0 {
            self.trail.push(self.depth, (cell, pose), false);
        }
        *cells &= !bit;
        self.propagator.touch(cell);
    }
}

impl<const S: usize> Engine<S> for Propagation<'_, S> {
    fn restart(&mut self) {
        self.confine(|_, _, _| true);
        let instance = self.network.instance;
        self.is_symmetric = instance.turns && !instance.has_placed_pieces();
    }

    fn run(&mut self, until: u64) -> Event {
        if self.state == State::Solved {
            self.backtrack();
        }
        self.cpu.run(
            #[inline(always)]
            |_| {
                while self.state == State::Searching && self.nodes() < until {
                    self.step();
                }
            },
        );
        match self.state {
            State::Searching => Event::Paused,
            State::Solved => Event::Solutions(1),
            State::Exhausted => Event::Exhausted,
        }
    }

    fn nodes(&self) -> u64 {
        self.propagator.work / WORDS_PER_NODE
    }

    fn write(&self, _: usize, tiling: &mut [Piece<S>]) {
        let network = &self.network;
        network.instance.start_tiling(tiling);
        let rows = &self.levels[self.depth * self.level_len..][..self.level_len];
        for (word, row) in rows.chunks_exact(network.row_len()).enumerate() {
            for (&cells, &faces) in row.iter().zip(network.poses) {
                for bit in bits(cells) {
                    tiling[network.cells[word * WORD + bit]] = network.instance.piece(faces);
                }
            }
        }
    }
}
