//! What the caller chooses about one beam.

use crate::Cpu;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The most states in a generation. The memory and the budget may allow fewer, down to one.
    pub width: usize,
    /// In bytes.
    pub memory: usize,
    pub scoring: Scoring,
    pub seed: u64,
    pub cpu: Cpu,
}

/// How partial boards are scored.
#[derive(Clone, Copy, Debug)]
pub struct Scoring {
    /// What a mismatch costs, as the logarithm of a number of completions. `None` forbids them.
    pub penalty: Option<f64>,
    /// Whether a piece pays the penalty once, however many of its sides mismatch.
    pub charges_by_piece: bool,
    /// Whether the score expects a free rim to take the faces that cannot pair up. A narrow beam
    /// on a large pyramid should not, because it rarely gets one given piece to the rim.
    pub trusts_the_rim: bool,
    /// Whether a pyramid's states get the lookahead of `ring`, at several times the cost.
    pub counts_the_ring: bool,
    /// Whether solutions are so rare that children which look poor must be scored too.
    pub has_few_solutions: bool,
}
