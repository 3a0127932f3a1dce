//! A place in an exhaustive search, described without reference to how the search is tuned.
//!
//! A [`VariableOrder`] defines a tree: its nodes are the ways to fill its first cells.
//! Siblings are ordered by their faces, read clockwise from the cell's lead side. Faces are
//! ordered by how many unplaced faces show the same value, then by value. Stored files rely on
//! these definitions, so they must never change.

use super::End;
use super::history::{History, Recorder};
use puzzle::{Puzzle, Rim, Value};

/// How a search picks one of the rotations of each solution, so as to skip the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// The search meets every rotation.
    Kept,
    /// The first cell is the pyramid's centre, and its piece lies in its smallest turn.
    Centre,
    /// The kind on the first cell is no later, in the order of kinds, than those on the cells that
    /// the first cell turns into.
    Orbit,
    /// The first cell is a corner of the grid, and holds this piece. On an oblong grid, the piece
    /// may instead lie on the order's first corner that is not opposite that cell.
    Corner { piece: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub cell: usize,
    pub lead: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariableOrder {
    /// Each empty cell appears once, with the side from which its faces are read.
    pub stages: Vec<Stage>,
    pub symmetry: Symmetry,
    /// The nodes at this depth are dealt out to the shards.
    pub shard_depth: usize,
}

/// One of `count` disjoint parts of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// The index runs from 0 to `count - 1`.
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub order: VariableOrder,
    /// The path to the first node that is still to search. For each stage down to that node, it
    /// holds the faces from the lead side on.
    pub path: Vec<Value>,
    /// The solutions and nodes that were counted before that node.
    pub solutions: u128,
    pub nodes: u64,
    /// The number of rounds of the schedule that are over.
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

/// Which part of a search to run, and whom to tell of its progress.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// A partial shard is searched by the cubes alone. `End::Complete` then applies only to that
    /// shard, unless its proof comes from `presolve`.
    pub shard: Shard,
    /// The cursor must [fit](Cursor::fits) the puzzle, and come from the same query and shard.
    pub resume: Option<&'a Cursor>,
    /// The faces of the solutions that earlier runs have listed, end to end. Those solutions are
    /// shown first, and never again.
    pub listed: &'a [Value],
    pub watch: Option<Watch<'a>>,
    /// What earlier runs of the same query have done outside the cubes.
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

/// A callback for each cube that is counted. Any thread may call it, but only one at a time.
pub type Watch<'a> = &'a (dyn Fn(&Progress) + Sync);

/// How far the cubes have come, resumed work included.
pub struct Progress<'a> {
    pub nodes: u64,
    pub expected_nodes: Option<f64>,
    pub solutions: u128,
    /// This is set when the cubes stop: for good, or with `Stop::Nodes` to give another method a
    /// turn. After `Complete` or `Enough`, only the cursor's order has a meaning.
    pub end: Option<End>,
    pub cursor: &'a dyn Fn() -> Cursor,
}
