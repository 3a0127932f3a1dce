//! What the methods other than the cubes have done, so that a resumed search does not repeat it.

/// The methods whose state is not saved. A turn of theirs that is cut short starts again.
#[derive(Clone, Copy)]
pub enum Attempt {
    Heuristics,
    CountByTable,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    /// Whether the short search that opens a run has failed.
    pub has_probed: bool,
    /// For each [`Attempt`]: twice the number of rounds that are over, plus 1 if its attempt in
    /// the next round was cut short.
    pub attempts: [u32; 2],
    /// Bit `id` is set if the member with that id is of no further use.
    pub retired: u64,
    pub members: Vec<MemberState>,
}

/// The saved state of one member, which is an exact search that takes turns with the cubes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemberState {
    /// The id identifies the member's engine, and the form of the puzzle that it searches.
    pub id: u32,
    /// Whether the member's coarse form is known to have a solution.
    pub is_guide: bool,
    /// The number of rounds that have given the member its nodes.
    pub rounds: u32,
    /// The nodes of its last turn that the member has not spent yet.
    pub nodes_owed: u64,
    /// The solutions that the member has counted.
    pub counted: u128,
    /// The engine's own description of its search.
    pub engine: Vec<u64>,
}

/// A callback that keeps the history of a running search. Its first argument updates a history, and
/// its second says whether a method's turn has ended. An update is slow, so it may be skipped in
/// the middle of a turn.
pub type Recorder<'a> = &'a (dyn Fn(&dyn Fn(&mut History), bool) + Sync);
