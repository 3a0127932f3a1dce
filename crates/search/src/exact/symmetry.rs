//! Symmetry breaking: the search visits one rotation of each solution, and skips the others.

use std::ops::Range;

use crate::Symmetry;
use crate::order::Plan;
use crate::presolve::Kind;
use crate::{Faces, Instance};
use puzzle::Board;

/// A [`Symmetry`] in terms of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SymmetryRule {
    #[default]
    Kept,
    Centre,
    Orbit,
    Corner {
        kind: usize,
    },
}

impl SymmetryRule {
    /// A rule for a plan that starts at the pyramid's centre or in a corner of the grid.
    ///
    /// A `strict` rule keeps exactly one rotation of each solution, as a count requires.
    #[inline]
    pub fn first_candidate<const S: usize>(instance: &Instance<S>, strict: bool) -> Self {
        Self::without_corner_pieces(instance, strict)
            .or_else(|| Self::corners(instance).next())
            .unwrap_or(Self::Kept)
    }

    /// Every rule for a plan that starts in a corner of the grid. They are all strict.
    pub fn corners<const S: usize>(instance: &Instance<S>) -> impl Iterator<Item = Self> {
        corner_kinds(instance).map(|kind| Self::Corner { kind })
    }

    #[inline]
    fn without_corner_pieces<const S: usize>(instance: &Instance<S>, strict: bool) -> Option<Self> {
        if instance.rim.is_some() && !Board::<S>::IS_PYRAMID
            || !instance.turns
            || instance.has_placed_pieces()
        {
            None
        } else if !Board::<S>::IS_PYRAMID || instance.board.rows().is_multiple_of(3) {
            (!strict || instance.kinds.len() == instance.empty_cells).then_some(Self::Orbit)
        } else {
            let has_all_turns = |kind: &Kind<S>| kind.distinct_turns() == S;
            (!strict || instance.kinds.iter().all(has_all_turns)).then_some(Self::Centre)
        }
    }

    /// Whether a plan that starts on `cell` can apply the rule.
    pub fn suits<const S: usize>(self, board: Board<S>, cell: usize) -> bool {
        match self {
            Self::Kept => true,
            Self::Orbit => board.turns().skip(1).all(|turn| board.turn_cell(cell, turn) != cell),
            Self::Centre => board.turn_cell(cell, 1) == cell,
            Self::Corner { .. } => board.neighbours(cell).iter().flatten().count() == 2,
        }
    }

    /// How many solutions each one that the search meets stands for, if the rule is strict.
    pub fn weight<const S: usize>(self, board: Board<S>) -> u64 {
        if self == Self::Kept { 1 } else { board.turns().len() as u64 }
    }

    /// Whether the first cell may show `faces`, a turn of `kind`.
    #[inline]
    pub fn allows_first<const S: usize>(
        self,
        instance: &Instance<S>,
        kind: usize,
        faces: Faces<S>,
    ) -> bool {
        match self {
            Self::Centre => faces == instance.kinds[kind].faces,
            Self::Corner { kind: pinned } => kind == pinned || instance.board.turns().len() < S,
            Self::Kept | Self::Orbit => true,
        }
    }

    /// Whether the first cell may show only the smallest turn of its kind.
    #[inline]
    pub fn fixes_first_turn(self) -> bool {
        self == Self::Centre
    }

    /// The kinds allowed on the [`tied_steps`], given the kind on the first cell.
    #[inline]
    pub fn allowed_after(self, first: usize, kinds: usize) -> Range<usize> {
        match self {
            Self::Orbit => first..kinds,
            Self::Corner { kind } if kind != first => kind..kind + 1,
            _ => 0..kinds,
        }
    }

    pub fn stored<const S: usize>(self, instance: &Instance<S>, pieces: &[[u32; S]]) -> Symmetry {
        match self {
            Self::Kept => Symmetry::Kept,
            Self::Centre => Symmetry::Centre,
            Self::Orbit => Symmetry::Orbit,
            Self::Corner { kind } => {
                let piece = pieces.iter().position(|&piece| instance.kind_of(piece) == kind);
                Symmetry::Corner { piece: piece.unwrap_or_default() }
            }
        }
    }

    pub fn restored<const S: usize>(
        symmetry: Symmetry,
        instance: &Instance<S>,
        pieces: &[[u32; S]],
    ) -> Self {
        match symmetry {
            Symmetry::Kept => Self::Kept,
            Symmetry::Centre => Self::Centre,
            Symmetry::Orbit => Self::Orbit,
            Symmetry::Corner { piece } => Self::Corner { kind: instance.kind_of(pieces[piece]) },
        }
    }
}

/// The steps on which a rule may restrict the kind according to the first step's.
pub fn tied_steps<const S: usize>(instance: &Instance<S>, plan: &Plan<S>) -> [Option<usize>; 3] {
    let board = instance.board;
    let (Some(first), false) = (plan.steps.first(), instance.has_placed_pieces()) else {
        return [None; 3];
    };
    let first = first.cell as usize;
    let step_on = |cell: usize| Some(plan.step_of[cell] as usize).filter(|&step| step > 0);
    if instance.rim.is_none() || Board::<S>::IS_PYRAMID {
        let turns = [1, 2, 3].map(|index| board.turns().nth(index));
        return turns.map(|turn| step_on(board.turn_cell(first, turn?)));
    }
    let (row, col) = board.position(first);
    let beside = [board.cell(row, board.cols() - 1 - col), board.cell(board.rows() - 1 - row, col)];
    let is_oblong = board.turns().len() < S;
    [beside.into_iter().filter_map(step_on).min().filter(|_| is_oblong), None, None]
}

/// The kinds that have a single piece, which must lie in a corner of the empty grid.
fn corner_kinds<const S: usize>(instance: &Instance<S>) -> impl Iterator<Item = usize> {
    let board = instance.board;
    let has_four_corners = !Board::<S>::IS_PYRAMID && board.rows().min(board.cols()) > 1;
    let kinds = if has_four_corners && instance.turns && !instance.has_placed_pieces() {
        instance.kinds
    } else {
        &[]
    };
    let is_rim = |rank| Some(rank) == instance.rim;
    let corners = kinds.iter().enumerate().filter(move |(_, kind)| {
        (0..S).any(|side| is_rim(kind.faces[side]) && is_rim(kind.faces[(side + 1) % S]))
    });
    let all_needed = corners.clone().map(|(_, kind)| kind.count).sum::<u32>() == 4;
    corners.filter(move |(_, kind)| all_needed && kind.count == 1).map(|(index, _)| index)
}
