//! Turning the full boards that an engine meets into counted solutions.

use std::ops::ControlFlow;

use super::engine::{Engine, Event};
use super::symmetry::Rule;
use crate::puzzle::{Piece, Puzzle};
use crate::search::{Counting, End, Proof, Stop, Tally};

/// The work between two looks at the clock, in nodes: under a millisecond of batches.
const POLL_NODES: u64 = 1 << 16;

pub type Visitor<'v, const S: usize> = dyn FnMut(&[Piece<S>]) -> ControlFlow<()> + 'v;

/// What is asked of an exact search.
#[derive(Clone, Copy)]
pub struct Census<'a, const S: usize> {
    pub puzzle: &'a Puzzle<S>,
    pub counting: Counting,
    /// One solution is wanted, not a number: the search leaves it in its tiling.
    pub wants_one: bool,
}

impl<const S: usize> Census<'_, S> {
    /// Runs a started engine to the end, or until `poll` stops it.
    ///
    /// `poll` is told the nodes so far, and returns how many the engine may reach.
    #[inline]
    pub(super) fn take(
        &self,
        engine: &mut dyn Engine<S>,
        rule: Rule,
        tiling: &mut Vec<Piece<S>>,
        mut visitor: Option<&mut Visitor<S>>,
        mut poll: impl FnMut(u64) -> Result<u64, Stop>,
    ) -> Tally {
        let Counting { up_to_rotation, at_most } = self.counting;
        let copies = if up_to_rotation { 1 } else { rule.weight(self.puzzle.board) };
        let must_sift = up_to_rotation && rule == Rule::Kept && !self.wants_one;
        let (mut solutions, mut until, mut cells_read) = (0, 0, 0);
        let end = loop {
            if solutions >= at_most {
                break End::Enough;
            }
            if engine.nodes() >= until || cells_read >= POLL_NODES {
                match poll(engine.nodes()) {
                    Ok(most) => (until, cells_read) = (most.min(engine.nodes() + POLL_NODES), 0),
                    Err(stop) => break End::Stopped(stop),
                }
            }
            let boards = match engine.run(until) {
                Event::Exhausted => break End::Complete(Proof::Exhausted),
                Event::Paused => continue,
                Event::Solutions(boards) => boards,
            };
            if self.wants_one {
                engine.write(0, tiling);
            }
            if visitor.is_none() && !must_sift {
                solutions += boards as u64 * copies;
                continue;
            }
            cells_read += (boards * self.puzzle.board.cells()) as u64;
            let flow = (0..boards).try_for_each(|board| {
                engine.write(board, tiling);
                let copies =
                    if must_sift { u64::from(self.is_smallest_turn(tiling)) } else { copies };
                self.show(tiling, copies, &mut solutions, visitor.as_deref_mut())
            });
            if flow.is_break() {
                break End::Enough;
            }
        };
        Tally { solutions: solutions.min(at_most), end }
    }

    /// Counts and shows `copies` turns of a solution.
    fn show(
        &self,
        tiling: &mut [Piece<S>],
        copies: u64,
        solutions: &mut u64,
        mut visitor: Option<&mut Visitor<S>>,
    ) -> ControlFlow<()> {
        for copy in 0..copies {
            if copy > 0 {
                self.puzzle.board.turn_tiling(tiling, S / copies as usize);
            }
            *solutions += 1;
            visitor.as_mut().map_or(ControlFlow::Continue(()), |visit| visit(tiling))?;
            if *solutions >= self.counting.at_most {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    /// Whether this solution is the one that stands for its turns.
    fn is_smallest_turn(&self, tiling: &[Piece<S>]) -> bool {
        let board = self.puzzle.board;
        let mut turns = board.turns().skip(1).filter(|&turn| self.puzzle.allows_turn(tiling, turn));
        turns.all(|turn| {
            let turned = (0..tiling.len()).map(|cell| board.piece_after_turn(tiling, cell, turn));
            tiling.iter().copied().le(turned)
        })
    }
}
