//! What the backtrackers have in common.

use crate::Faces;
use puzzle::Piece;
use puzzle::random::{Random, scramble};

/// Why an engine handed control back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// This many boards are full. [`Engine::write`] can read them until the next run.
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

    /// The nodes since the last start.
    fn nodes(&self) -> u64;

    fn write(&self, solution: usize, tiling: &mut [Piece<S>]);
}

/// An engine whose search can go on in another run.
pub trait Resumable<const S: usize>: Engine<S> {
    /// Describes the search as words that a checkpoint stores. The first word is a [`fingerprint`]
    /// of the numbering that the others rely on. A release that changes their meaning must change
    /// the fingerprint too.
    fn save(&self) -> Vec<u64>;

    /// Goes on from saved words. If they do not fit, returns `None` and stays on the empty board.
    fn restore(&mut self, words: &[u64]) -> Option<()>;
}

pub fn fingerprint(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(1, |hash, word| scramble(hash ^ word).wrapping_add(1))
}

/// An engine for long searches, which are sampled and cut into cubes.
pub trait Explorer<const S: usize>: Engine<S> {
    /// Starts afresh at `path`, which holds the faces of the first steps, or else at the first node
    /// after it. The search will meet only nodes that share the first `floor` steps of that path.
    fn start(&mut self, path: &[Faces<S>], floor: usize);

    /// The path to the first node that is still to search, if there is one.
    fn frontier(&mut self) -> Option<Vec<Faces<S>>>;

    /// Dives at random, and adds to `widths[depth]` an unbiased estimate of the number of nodes
    /// at that depth. Start afresh before running again.
    fn dive(&mut self, random: &mut Random, widths: &mut [f64]);
}
