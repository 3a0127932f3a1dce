//! The reasons why the generator makes no puzzle. The generator finds them, and `format` words them.

/// Why there is no next puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The number of values is not from 1 to `most`.
    Values { most: usize },
    /// Two parts of the request do not go together.
    Conflict(Conflict),
    /// No such puzzle exists.
    Impossible(Impossibility),
    /// No search could exhaust a pyramid of more than `most_rows` rows.
    TooTall { most_rows: usize },
    /// Every candidate was settled, and none was of the kind.
    NoneFound,
    /// The work ran out before a candidate of the kind was proved.
    Unproved,
    /// The pieces could not all be made different.
    Twins,
    /// No candidate cost the textbook backtracker a number of steps in the range, and some cost
    /// fewer. The hardest of those cost `steps`.
    TooEasy { steps: u64 },
    /// Every candidate cost the textbook backtracker too many steps.
    TooHard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    /// Only a grid whose rim has a colour has edges for rim colours.
    RimColoursWithoutFrame,
    /// The kinds that come from no board are for triominos, under the standard rules and unplaced.
    MixWithoutPlainTriominos,
    /// The kinds with structure repeat pieces on purpose.
    DistinctWithStructure,
    /// Clues are only needed to make a solution unique.
    MinimalWithoutUnique,
    /// The rim of a puzzle of halves is free or blank.
    HalfOnRim,
    /// Flipping is defined for pieces that turn.
    MirrorWithoutTurns,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impossibility {
    MorePlacedThanCells,
    StructureOfOneValue,
    /// The values make fewer different pieces than the board has cells.
    TooFewKinds,
    OneValueAlwaysFits,
    OnePieceAlwaysFits,
    NoUnplacedPiece,
    /// A triomino with fewer than three values is its own mirror image.
    FlipChangesNothing,
    FlippedPieceAlwaysFits,
    /// Counting refutes every strip that has no solution.
    NoNearMissOnStrip,
}
