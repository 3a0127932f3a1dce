//! What the backtrackers have in common.

use crate::puzzle::Piece;
use crate::random::Random;
use crate::search::Faces;

/// Why an engine handed control back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// This many boards are full. They can be read until the next call.
    Solutions(usize),
    Paused,
    Exhausted,
}

/// A resumable depth-first search of one tree. A node is one piece laid, or one block.
pub trait Engine<const S: usize> {
    /// Goes to the empty board. Call it before the first run.
    fn restart(&mut self);

    /// Searches on, and pauses once [`nodes`](Self::nodes) reaches `until`.
    fn run(&mut self, until: u64) -> Event;

    /// Since the last start.
    fn nodes(&self) -> u64;

    fn write(&self, solution: usize, tiling: &mut Vec<Piece<S>>);
}

/// An engine for long searches, which are sampled and cut into parts.
pub trait Explorer<const S: usize>: Engine<S> {
    /// Starts afresh, on the subtree below `prefix`: the faces of the first steps.
    fn start(&mut self, prefix: &[Faces<S>]);

    /// Dives at random, and adds to `widths[depth]` an unbiased estimate of the number of nodes
    /// at that depth. Start afresh before running again.
    fn probe(&mut self, random: &mut Random, widths: &mut [f64]);
}
