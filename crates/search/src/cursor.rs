//! A place in an exhaustive search, described without reference to how the search is tuned.
//!
//! A [`VariableOrder`] defines a tree: its nodes are the ways to fill its first cells.
//! Siblings are ordered by their faces, read clockwise from the cell's lead side. Faces are
//! ordered by how many unplaced faces show the same value, then by value. Stored files rely on
//! these definitions, so they must never change.

use super::End;
use super::resumable::{History, Recorder};
use puzzle::{Puzzle, Rim, Value};

/// How a search meets only one of the turns of each solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// It meets them all.
    Kept,
    /// The first cell is the pyramid's centre, and its piece lies in its smallest turn.
    Centre,
    /// The kind on the first cell is not after the kinds on the cells that it turns into.
    Orbit,
    /// The first cell is a corner of the grid. It holds this piece, or on an oblong grid the
    /// order's first corner that is not opposite does.
    Corner { piece: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub cell: usize,
    pub lead: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariableOrder {
    /// Every empty cell, once.
    pub stages: Vec<Stage>,
    pub symmetry: Symmetry,
    /// The nodes at this depth are dealt out to the shards.
    pub shard_depth: usize,
}

/// One of `count` disjoint parts of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 0.
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub order: VariableOrder,
    /// The first node still to search: for each stage down to it, the faces from the lead side on.
    pub path: Vec<Value>,
    /// What was counted before that node.
    pub solutions: u128,
    pub nodes: u64,
    /// How many rounds of the portfolio are over.
    pub round: u32,
}

impl Cursor {
    /// Whether a search of `puzzle` can resume from here.
    pub fn fits<const S: usize>(&self, puzzle: &Puzzle<S>) -> bool {
        let VariableOrder { stages, symmetry, shard_depth } = &self.order;
        let placed = puzzle.placed.iter().map(|placement| placement.cell);
        let mut cells: Vec<usize> = stages.iter().map(|stage| stage.cell).chain(placed).collect();
        cells.sort_unstable();
        let mut values = puzzle.pieces.as_flattened().to_vec();
        values.sort_unstable();
        let (may_turn, is_free) =
            (puzzle.rules.turns && puzzle.placed.is_empty(), puzzle.rules.rim == Rim::Free);
        let symmetry_fits = match *symmetry {
            Symmetry::Kept => true,
            Symmetry::Centre => may_turn && S == 3,
            Symmetry::Orbit => may_turn && (is_free || S == 3),
            Symmetry::Corner { piece } => may_turn && S == 4 && !is_free && piece < cells.len(),
        };
        cells.into_iter().eq(0..puzzle.board.cells())
            && stages.iter().all(|stage| stage.lead < S)
            && symmetry_fits
            && *shard_depth <= stages.len()
            && self.path.len().is_multiple_of(S)
            && self.path.len() <= S * stages.len()
            && self.path.iter().all(|value| values.binary_search(value).is_ok())
    }
}

/// Which part of a search to run, and who follows it.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// A shard of several is searched by the cubes alone. `Complete` then speaks of that shard,
    /// unless its proof is one of presolve's.
    pub shard: Shard,
    /// It must [fit](Cursor::fits), and come from the same query and shard.
    pub resume: Option<&'a Cursor>,
    /// The solutions that a list has shown before, end to end. They are shown first, and only once.
    pub listed: &'a [Value],
    pub watch: Option<Watch<'a>>,
    /// What the earlier runs have done outside the cubes. It must come from the same query.
    pub history: Option<&'a History>,
    pub recorder: Option<Recorder<'a>>,
}

impl Scope<'_> {
    pub const WHOLE: Self = Self {
        shard: Shard::WHOLE,
        resume: None,
        listed: &[],
        watch: None,
        history: None,
        recorder: None,
    };

    /// Whether the search covers the whole tree and has not been probed by an earlier run.
    #[inline]
    pub fn is_fresh(&self) -> bool {
        self.shard == Shard::WHOLE
            && self.resume.is_none()
            && self.history.is_none_or(|history| !history.has_probed)
    }
}

/// Told of each cube that is counted, from any thread but one at a time.
pub type Watch<'a> = &'a (dyn Fn(&Progress) + Sync);

/// How far the cubes have come, resumed work included.
pub struct Progress<'a> {
    pub nodes: u64,
    pub expected_nodes: Option<f64>,
    pub solutions: u128,
    /// Set when they come to rest: for good, or with `Stop::Nodes` to give another method a turn.
    /// After `Complete` or `Enough`, only the cursor's order has a meaning.
    pub end: Option<End>,
    pub cursor: &'a dyn Fn() -> Cursor,
}
