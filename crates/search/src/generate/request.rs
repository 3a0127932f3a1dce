//! What to generate, and why it may not be possible.

use std::fmt;
use std::time::Duration;

use super::{Mix, Pattern};
use puzzle::{Board, Rim, Rules};

/// Even with 36 values, a taller pyramid has a tree that no search exhausts.
const MAX_PROVED_ROWS: usize = 10;

/// What is promised about each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Cut from a filled board.
    Solvable,
    /// Every face is drawn on its own, so nothing is promised.
    Random,
    /// No solution, though exchanging two faces would give one and counting does not show it.
    Unsolvable,
    /// One solution up to rotation.
    Unique,
    /// No solution, though flipping one piece would give one.
    Mirror,
    /// Cut from a board that shows a pattern.
    Pattern(Pattern),
    /// Triominos only. Nothing is promised.
    Mix(Mix),
}

impl Kind {
    /// As users write them, in the order of [`Self::ALL`].
    pub const NAMES: [&str; 14] = [
        "solvable",
        "random",
        "unsolvable",
        "unique",
        "mirror",
        "dominant",
        "bands",
        "stripes",
        "halves",
        "periodic",
        "random-dominant",
        "few-kinds",
        "two-families",
        "doubles",
    ];
    const ALL: [Self; 14] = [
        Self::Solvable,
        Self::Random,
        Self::Unsolvable,
        Self::Unique,
        Self::Mirror,
        Self::Pattern(Pattern::Dominant),
        Self::Pattern(Pattern::Bands),
        Self::Pattern(Pattern::Stripes),
        Self::Pattern(Pattern::Halves),
        Self::Pattern(Pattern::Periodic),
        Self::Mix(Mix::Dominant),
        Self::Mix(Mix::FewKinds),
        Self::Mix(Mix::TwoFamilies),
        Self::Mix(Mix::Doubles),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|&known| known == name).map(|index| Self::ALL[index])
    }

    pub fn needs_proof(self) -> bool {
        self == Self::Unique || self.is_near_miss()
    }

    pub fn is_near_miss(self) -> bool {
        matches!(self, Self::Unsolvable | Self::Mirror)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Request<const S: usize> {
    pub board: Board<S>,
    pub kind: Kind,
    /// Only a grid may have other rules than the standard ones.
    pub rules: Rules,
    /// How many values, or colours other than the rim's and the rim colours.
    pub values: usize,
    /// Grids only: the size of a separate set for the edges along the frame, or 0 for none.
    pub rim_colours: usize,
    /// Grids only: how many pieces start on their cells.
    pub hints: usize,
    /// The work allowed for one puzzle. It decides when to give up, never what is drawn.
    pub nodes: u64,
    pub time: Option<Duration>,
}

impl<const S: usize> Request<S> {
    pub const MAX_VALUES: usize = if S == 3 { 36 } else { Board::<4>::MAX_COLOURS };

    /// A request with enough values for the search to settle it, where the size allows.
    pub fn new(board: Board<S>, kind: Kind) -> Self {
        let values = match (Board::<S>::IS_PYRAMID, kind) {
            (_, Kind::Pattern(pattern)) => pattern.usual_values(board),
            (_, Kind::Mix(mix)) => mix.usual_values(board.rows()),
            (true, Kind::Solvable | Kind::Random) => 16,
            (true, _) => board.cells().max(4),
            (false, _) => (board.rows() + board.cols()).max(board.cells() / 4),
        };
        let values = values.min(Self::MAX_VALUES);
        let time = Some(Duration::from_secs(10));
        let rules = Rules::standard::<S>();
        Self { board, kind, rules, values, rim_colours: 0, hints: 0, nodes: u64::MAX, time }
    }

    /// The same request under other rules, with the values that suit them.
    pub fn under(self, rules: Rules) -> Self {
        // With no frame to hold on to, the same colours leave many more solutions.
        let is_loose = S == 4 && rules.rim == Rim::Free && rules.turns && self.kind.needs_proof();
        let values = if is_loose { self.values.max(self.board.cells()) } else { self.values };
        Self { rules, values: values.min(Self::MAX_VALUES), ..self }
    }

    /// Refuses what is known to fail, before any work.
    pub fn check(&self) -> Result<(), Failure> {
        let values = self.values.saturating_add(self.rim_colours);
        let is_tall = Board::<S>::IS_PYRAMID && self.board.rows() > MAX_PROVED_ROWS;
        if self.values == 0 || values > Self::MAX_VALUES {
            Err(Failure::Values { most: Self::MAX_VALUES })
        } else if let Some(cause) = self.impossibility(values) {
            Err(Failure::Impossible(cause))
        } else if self.kind.needs_proof() && is_tall && values > 1 {
            Err(Failure::TooTall)
        } else {
            Ok(())
        }
    }

    fn impossibility(&self, values: usize) -> Option<&'static str> {
        let cells = self.board.cells();
        let is_small_pyramid = Board::<S>::IS_PYRAMID && self.board.rows() < 3;
        let (is_framed, turns) = (self.rules.rim != Rim::Free, self.rules.turns);
        let is_strip = is_framed && self.board.rows().min(self.board.cols()) == 1;
        let has_few_values = Board::<S>::IS_PYRAMID && values < 3;
        Some(match self.kind {
            _ if self.hints > cells => "there are more pieces to place than cells",
            _ if self.rim_colours > 0 && !is_framed => "a free rim has no frame for rim colours",
            Kind::Mix(_) if !Board::<S>::IS_PYRAMID => "this kind is for triominos only",
            Kind::Pattern(Pattern::Halves) | Kind::Mix(Mix::TwoFamilies | Mix::Doubles)
                if self.values < 2 =>
            {
                "this kind takes at least two values"
            }
            Kind::Mirror if !turns => "the mirror kind is one of pieces that turn",
            kind if !kind.is_near_miss() => return None,
            _ if values == 1 => "with a single value, the pieces always fit",
            _ if cells == 1 => "a single piece always fits",
            _ if self.hints == cells => "a near miss needs at least one unplaced piece",
            Kind::Mirror if has_few_values => "a flip only changes a piece with three values",
            Kind::Mirror if is_small_pyramid || is_strip => {
                "on a board this small, a flipped piece always finds a place"
            }
            Kind::Unsolvable if is_strip && self.hints == 0 => {
                "counting refutes every unsolvable strip, so none is a near miss"
            }
            _ => return None,
        })
    }
}

/// Why there is no next puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The number of values is out of range.
    Values { most: usize },
    /// No such puzzle exists.
    Impossible(&'static str),
    /// No proof could end.
    TooTall,
    /// Every candidate was settled, and none was of the kind.
    NoneFound,
    /// The work ran out before a candidate of the kind was proved.
    Unproved,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Values { most } => write!(f, "there must be from 1 to {most} values in all"),
            Self::Impossible(cause) => write!(f, "no such problem exists: {cause}"),
            Self::TooTall => write!(f, "this kind cannot be proved past {MAX_PROVED_ROWS} rows"),
            Self::NoneFound => f.write_str("found no problem of this kind"),
            Self::Unproved => {
                f.write_str("could not prove a problem of this kind within the limit")
            }
        }
    }
}
