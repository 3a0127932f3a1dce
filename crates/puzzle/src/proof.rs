//! The reasons why a puzzle has no solution. The search finds them, and `format` words them.

use crate::Value;

/// Why there is no solution, or no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// The exact search tried every arrangement.
    Exhausted,
    /// Two placed pieces touch with different values.
    PlacedClash { cells: [usize; 2] },
    /// A placed piece shows a colour on the rim.
    PlacedOnRim { cell: usize },
    /// The rim and the placed pieces wait for more faces of a value than the other pieces have.
    ValueShortage { value: Value, wanted: usize, held: usize },
    /// Inner edges use faces in pairs, so each value with an odd count needs a free outer face.
    OddValues { odd: usize, free_faces: usize },
    /// Each inner edge takes both halves of a picture, so the halves that are in excess of their
    /// mates each need a free outer face.
    UnpairedHalves { unpaired: usize, free_faces: usize },
    /// The pieces fall into groups that share no value, more groups than the board has regions.
    Families { smallest: usize },
    /// Some pieces can touch the others on fewer faces than any border around them has edges.
    Bottleneck { pieces: usize, faces: usize, border: usize },
    /// One piece has more faces of a value than all else can match, and no face is free.
    LoneValue { value: Value },
    /// More pieces have a face that nothing else can match than there are cells on the rim.
    RimPieces { pieces: usize, cells: usize },
    /// More pieces have two faces that nothing else can match than there are corners.
    CornerPieces { pieces: usize, corners: usize },
    /// Fewer pieces can lie on cells with this many rim sides or more than the grid has such cells.
    FrameShortage { rim_sides: usize, pieces: usize, cells: usize },
    /// Along the frame, a colour leaves the pieces more often than it enters them, or less often.
    FrameImbalance { value: Value },
    /// No piece fits an empty cell, given the rim and the placed pieces around it.
    DeadCell { cell: usize },
    /// There is no arrangement even when the values of each group match each other.
    Coarse(Grouping),
}

/// How values are grouped. The lone ones always form a group that matches nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    /// Nothing else is merged, so every coarse solution gives a real one.
    Lone,
    /// The values on at most so many faces are one.
    Rare { faces: u32 },
    /// All but so many of the commonest values are one.
    AllBut { commonest: usize },
    /// So many of the commonest values are one.
    Common { values: usize },
    /// So many families of values that tend to share pieces.
    Families { count: usize },
    /// Of two such families, one alone: that of the commonest value, or the other.
    OneFamily { has_commonest: bool },
}

impl Grouping {
    /// Those that the portfolio tries.
    pub const ALL: [Self; 12] = [
        Self::Lone,
        Self::Families { count: 2 },
        Self::Families { count: 3 },
        Self::Families { count: 4 },
        Self::OneFamily { has_commonest: true },
        Self::OneFamily { has_commonest: false },
        Self::AllBut { commonest: 1 },
        Self::AllBut { commonest: 2 },
        Self::Rare { faces: 2 },
        Self::Rare { faces: 4 },
        Self::Common { values: 2 },
        Self::Common { values: 4 },
    ];
}
