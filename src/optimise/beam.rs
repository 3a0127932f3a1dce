//! The solver's beam, paying for mismatches, and the polish of its board.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::attempt::Attempt;
use super::local::{Bag, anneal};
use super::race::Appetite;
use super::record;
use super::regions::Regions;
use crate::puzzle::{Board, Piece, Puzzle};
use crate::search::finders::{Lenient, fill};
use crate::search::{Arena, Stock, Stop};

/// A thread with less memory than this would keep too few boards to be of use.
const BYTES_WORTH_A_THREAD: usize = 64 << 20;

/// What a mismatch costs, as the logarithm of a number of completions.
const PENALTY: f64 = 6.0;
/// The part of an attempt that goes to the whole board. The polish has the rest.
const WHOLE_BOARD_SHARE: f64 = 0.6;
/// A wider beam may have been narrowed to fit the memory, and would seem cheaper than it is.
const WIDEST_MEASURED: u64 = 4096;

/// A beam gains from more memory and longer attempts than the local search that it falls back on.
pub fn appetite(local: Appetite) -> Appetite {
    let bytes = local.bytes.max(BYTES_WORTH_A_THREAD);
    Appetite { bytes, most_nodes: local.most_nodes.saturating_mul(16) }
}

pub struct Beam<'a, const S: usize> {
    puzzle: &'a Puzzle<S>,
    bag: &'a Bag<S>,
    /// What it costs to take one board one cell further, as last measured.
    nodes_a_step: AtomicU64,
}

impl<'a, const S: usize> Beam<'a, S> {
    pub fn new(puzzle: &'a Puzzle<S>, bag: &'a Bag<S>) -> Self {
        Self { puzzle, bag, nodes_a_step: AtomicU64::new(guess_nodes_a_step(bag)) }
    }

    /// Anneals instead when even the narrowest beam would not fit the attempt or the memory.
    pub fn run(&self, attempt: &mut Attempt<S>) {
        let nodes = (attempt.nodes() as f64 * WHOLE_BOARD_SHARE) as u64;
        if self.width(self.puzzle, nodes) == 0 || self.fill_and_polish(nodes, attempt).is_err() {
            anneal::run(self.bag, attempt);
        }
    }

    fn fill_and_polish(&self, nodes: u64, attempt: &mut Attempt<S>) -> Result<(), Stop> {
        let regions = Regions::new(self.bag);
        let width = self.width(self.puzzle, nodes);
        let (mut best, spent) =
            search(self.puzzle, regions.whole_order().as_deref(), width, attempt)?;
        if width <= WIDEST_MEASURED {
            let steps = width * self.bag.free_cells().len() as u64;
            self.nodes_a_step.store(spent.div_ceil(steps), Relaxed);
        }

        let sizes = regions.sizes();
        let nodes =
            (spent as f64 * (1.0 / WHOLE_BOARD_SHARE - 1.0)) as u64 / sizes.len().max(1) as u64;
        for size in sizes {
            if attempt.progress().is_none() {
                break;
            }
            let (puzzle, order) = regions.reopen(&best.tiling, size, &mut attempt.random);
            let width = self.width(&puzzle, nodes.min(attempt.nodes_left())).max(1);
            let (other, _) = search(&puzzle, order.as_deref(), width, attempt)?;
            // An equal board is taken too, as it gives the next region something new.
            if other.mismatches <= best.mismatches {
                best = other;
            }
        }
        Ok(())
    }

    /// The width at which a puzzle costs about so many nodes.
    fn width(&self, puzzle: &Puzzle<S>, nodes: u64) -> u64 {
        let cells = puzzle.pieces.len() - puzzle.placed.len();
        nodes / cells as u64 / self.nodes_a_step.load(Relaxed).max(1)
    }
}

/// What the narrowest beam costs, on the high side.
fn guess_nodes_a_step<const S: usize>(bag: &Bag<S>) -> u64 {
    let (poses, values) = (bag.poses().len() as u64, bag.values() as u64);
    // Identical pieces are tried once.
    let poses = poses.min(values.saturating_pow(S as u32));
    let (matching_one_side, matching_two) = (poses / values, poses / values / values);
    // A grid's cell looks at one side only when nothing matches two: for its last values² poses.
    let with_one_side =
        matching_one_side.min(if Board::<S>::IS_PYRAMID { u64::MAX } else { values });
    16 + 2 * matching_two + 4 * with_one_side
}

struct Filled<const S: usize> {
    tiling: Vec<Piece<S>>,
    mismatches: usize,
}

/// Runs one beam and offers its board. Returns that, and the nodes spent.
fn search<const S: usize>(
    puzzle: &Puzzle<S>,
    order: Option<&[usize]>,
    width: u64,
    attempt: &mut Attempt<S>,
) -> Result<(Filled<S>, u64), Stop> {
    let arena = Arena::with_ceiling(attempt.memory);
    let stock = Stock::new(puzzle, &arena)?;
    let width = usize::try_from(width).unwrap_or(usize::MAX);
    let settings = Lenient { width, penalty: PENALTY, seed: attempt.random.word() };
    let mut tiling = Vec::new();
    let nodes = fill(&stock, order, &settings, attempt.alarm(), &arena, &mut tiling)?;
    attempt.spend(nodes + puzzle.pieces.len() as u64);
    let mismatches = record::mismatches(puzzle.board, &tiling);
    attempt.offer(mismatches, || tiling.clone());
    Ok((Filled { tiling, mismatches }, nodes))
}
