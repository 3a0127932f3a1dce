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

/// How the values of a coarse form are grouped.
///
/// A value is *lone* if a single piece has all of its faces, so that it can never be matched. The
/// lone values always form a group of their own, which matches nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    /// No other values are merged, so every coarse solution gives a real one.
    Lone,
    /// The values form this many families, whose members tend to lie on the same pieces.
    Families { count: usize },
    /// The values form two classes. Bit `r` of `class` gives the class of the `r`th rarest value.
    Split { class: u64 },
    /// The values whose bits are set in `class` form one group, and the others stay apart.
    OneClass { class: u64 },
}
