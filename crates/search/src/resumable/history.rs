//! What the methods other than the cubes have done, so that a resumed search does not repeat it.

/// The heuristics, which cannot be resumed: an attempt that is cut short starts again.
#[derive(Clone, Copy)]
pub enum Heuristic {
    Constructive,
    Beam,
    Annealing,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    /// Whether the short search that opens a run has failed.
    pub has_probed: bool,
    /// For each [`Heuristic`]: twice the number of rounds that are over, plus 1 if its attempt in
    /// the next round was cut short.
    pub attempts: [u32; 3],
    /// Bit `id` is set if the member with that id is of no further use.
    pub retired: u64,
    pub members: Vec<MemberState>,
}

/// Where one of the exact searches that take turns with the cubes stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemberState {
    /// Identifies the method, and the form of the puzzle that it searches.
    pub id: u32,
    /// Whether its coarse form is known to have a solution.
    pub is_guide: bool,
    /// How many rounds have given it their share of nodes.
    pub rounds: u32,
    /// The nodes of those shares that it has not spent yet.
    pub nodes_owed: u64,
    /// The solutions that it has counted.
    pub counted: u128,
    /// The engine's own description of its search.
    pub engine: Vec<u64>,
}

/// Keeps the history of a running search. The first argument brings a history up to date, and the
/// second says whether a method's turn has ended. Within a turn, the slow update may be skipped.
pub type Recorder<'a> = &'a (dyn Fn(&dyn Fn(&mut History), bool) + Sync);
