//! What to generate, and why it may not be possible.

use std::time::Duration;

use puzzle::generation::{Conflict, Failure, Impossibility};
use puzzle::{Board, Rim, Rules};

use super::{Mix, Pattern};

/// Even with 36 values, a taller pyramid has a tree that no search exhausts.
const MAX_PROVED_ROWS: usize = 10;
/// How many values a pyramid has by default, if no search has to settle it.
const USUAL_PYRAMID_VALUES: usize = 16;
const DEFAULT_TIME: Duration = Duration::from_secs(10);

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
    /// Triominos with structure that come from no board, so nothing is promised.
    Mix(Mix),
}

impl Kind {
    /// The names that users write, in the order of [`Self::ALL`].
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

    /// Whether a search must count the solutions of each candidate.
    pub fn needs_proof(self) -> bool {
        self == Self::Unique || self.is_near_miss()
    }

    /// Whether the puzzle has no solution, but is one small change away from having one.
    pub fn is_near_miss(self) -> bool {
        matches!(self, Self::Unsolvable | Self::Mirror)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Request<const S: usize> {
    pub board: Board<S>,
    pub kind: Kind,
    pub rules: Rules,
    /// How many values there are, besides the rim's and the rim colours. With halves, this counts
    /// pictures, each of which gives two values.
    pub values: usize,
    /// For a grid: how many more colours are kept for the edges along the frame, or 0 for none.
    pub rim_colours: usize,
    /// How many pieces start on their cells.
    pub hints: usize,
    /// Whether to lift each hint that the solution does not need in order to be unique.
    pub minimal: bool,
    /// Whether all pieces must be different, even after a turn.
    pub distinct: bool,
    /// The least and the most [steps](super::textbook_steps) that a puzzle may cost.
    pub steps: Option<(u64, u64)>,
    /// The work allowed for one puzzle. The limits decide when to give up, never what is drawn.
    pub nodes: u64,
    pub time: Option<Duration>,
}

impl<const S: usize> Request<S> {
    /// A triomino's values are digits and capital letters.
    pub const MAX_VALUES: usize = if S == 3 { 36 } else { Board::<4>::MAX_COLOURS };

    /// A request with enough values for the search to settle it, where the size allows.
    pub fn new(board: Board<S>, kind: Kind) -> Self {
        let values = match (Board::<S>::IS_PYRAMID, kind) {
            (_, Kind::Pattern(pattern)) => pattern.usual_values(board),
            (_, Kind::Mix(mix)) => mix.usual_values(board.rows()),
            (true, Kind::Solvable | Kind::Random) => USUAL_PYRAMID_VALUES,
            (true, _) => board.cells().max(4),
            (false, _) => (board.rows() + board.cols()).max(board.cells() / 4),
        };
        Self {
            board,
            kind,
            rules: Rules::standard::<S>(),
            values: values.min(Self::MAX_VALUES),
            rim_colours: 0,
            hints: 0,
            minimal: false,
            distinct: false,
            steps: None,
            nodes: u64::MAX,
            time: Some(DEFAULT_TIME),
        }
    }

    /// The same request under other rules, with the number of values that suits them.
    pub fn under(self, rules: Rules) -> Self {
        // A grid without a frame has many more solutions for the same number of colours.
        let is_loose = S == 4 && rules.rim == Rim::Free && rules.turns && self.kind.needs_proof();
        let values = if is_loose { self.values.max(self.board.cells()) } else { self.values };
        let request = Self { rules, ..self };
        Self { values: values.div_ceil(request.halves()).min(request.most_values()), ..request }
    }

    /// The largest sum of `values` and `rim_colours` that the rules allow.
    pub fn most_values(&self) -> usize {
        // A pyramid's rim takes one of its symbols.
        let rim = usize::from(
            Board::<S>::IS_PYRAMID && self.rules.rim != Rim::Free && !self.rules.halves,
        );
        (Self::MAX_VALUES - rim) / self.halves()
    }

    /// How many different faces each of the `values` gives.
    pub(super) fn halves(&self) -> usize {
        if self.rules.halves { 2 } else { 1 }
    }

    /// Whether drawing a puzzle takes a search, which may be long and may fail.
    pub fn needs_search(&self) -> bool {
        self.kind.needs_proof() || self.distinct || self.steps.is_some()
    }

    /// Refuses what is known to fail, before any work.
    pub fn check(&self) -> Result<(), Failure> {
        let values = self.values.saturating_add(self.rim_colours);
        let is_tall = Board::<S>::IS_PYRAMID && self.board.rows() > MAX_PROVED_ROWS;
        if self.values == 0 || values > self.most_values() {
            Err(Failure::Values { most: self.most_values() })
        } else if let Some(conflict) = self.conflict() {
            Err(Failure::Conflict(conflict))
        } else if let Some(cause) = self.impossibility(values * self.halves()) {
            Err(Failure::Impossible(cause))
        } else if self.kind.needs_proof() && is_tall && values > 1 && self.hints == 0 {
            Err(Failure::TooTall { most_rows: MAX_PROVED_ROWS })
        } else {
            Ok(())
        }
    }

    fn conflict(&self) -> Option<Conflict> {
        let Self { rules, kind, .. } = *self;
        let has_frame = !Board::<S>::IS_PYRAMID && rules.rim != Rim::Free;
        let is_plain = Board::<S>::IS_PYRAMID && rules == Rules::standard::<S>() && self.hints == 0;
        Some(match kind {
            _ if self.rim_colours > 0 && !has_frame => Conflict::RimColoursWithoutFrame,
            _ if rules.halves && matches!(rules.rim, Rim::Colour(1..)) => Conflict::HalfOnRim,
            _ if self.minimal && kind != Kind::Unique => Conflict::MinimalWithoutUnique,
            Kind::Mix(_) if !is_plain => Conflict::MixWithoutPlainTriominos,
            Kind::Mix(_) | Kind::Pattern(_) if self.distinct => Conflict::DistinctWithStructure,
            Kind::Mirror if !rules.turns => Conflict::MirrorWithoutTurns,
            _ => return None,
        })
    }

    /// `faces` is the number of different faces, besides the rim's.
    fn impossibility(&self, faces: usize) -> Option<Impossibility> {
        let (cells, is_pyramid) = (self.board.cells(), Board::<S>::IS_PYRAMID);
        let has_rim = self.rules.rim != Rim::Free;
        let is_small_pyramid = is_pyramid && self.board.rows() < 3 && self.hints == 0;
        let is_strip = has_rim && self.board.rows().min(self.board.cols()) == 1;
        let all_faces = faces + usize::from(has_rim);
        Some(match self.kind {
            _ if self.hints > cells => Impossibility::MorePlacedThanCells,
            _ if self.distinct && self.kinds_of_piece(all_faces as u64) < cells as u64 => {
                Impossibility::TooFewKinds
            }
            Kind::Pattern(Pattern::Halves) | Kind::Mix(Mix::TwoFamilies | Mix::Doubles)
                if self.values < 2 =>
            {
                Impossibility::StructureOfOneValue
            }
            kind if !kind.is_near_miss() => return None,
            _ if faces == 1 => Impossibility::OneValueAlwaysFits,
            _ if cells == 1 => Impossibility::OnePieceAlwaysFits,
            _ if self.hints == cells => Impossibility::NoUnplacedPiece,
            Kind::Mirror if is_pyramid && all_faces < 3 => Impossibility::FlipChangesNothing,
            Kind::Mirror if is_small_pyramid || is_strip => Impossibility::FlippedPieceAlwaysFits,
            Kind::Unsolvable if is_strip && self.hints == 0 => Impossibility::NoNearMissOnStrip,
            _ => return None,
        })
    }

    /// How many different pieces `k` different faces make, by Burnside's lemma if pieces turn.
    fn kinds_of_piece(&self, k: u64) -> u64 {
        match (self.rules.turns, Board::<S>::IS_PYRAMID) {
            (false, _) => k.pow(S as u32),
            (true, true) => (k.pow(3) + 2 * k) / 3,
            (true, false) => (k.pow(4) + k.pow(2) + 2 * k) / 4,
        }
    }
}
